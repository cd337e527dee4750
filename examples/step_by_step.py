"""Drive the agent one step at a time. Run it from the repository's root."""

from reactcli import AgentRunner, Library

library = Library.open("examples")
library.ingest(["sample_docs/harbour-report.pdf"])
agent = AgentRunner.from_library(library)

task = agent.create_task("How many people does the Authority employ?")
step = agent.run_step(task.task_id, action=("read_page", {"document": "harbour", "page": 1}))
while not step.is_last:
    print(step.action, step.action_input)
    step = agent.run_step(task.task_id)

response = agent.finalize_response(task.task_id)
print(response.answer)
for citation in response.citations:
    print(f"{citation.document}, page {citation.page}: {citation.quote}")
