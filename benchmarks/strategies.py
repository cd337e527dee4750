"""The six strategies on one question set: answers that contain the gold text, calls and seconds.

    python benchmarks/strategies.py QUESTIONS.jsonl LIBRARY [COUNT]

Two strategies are read off the runs of the two that begin with them, which halves the time:
cot-sc is cot-sc-react up to its vote, and react is react-cot-sc unless the cap is reached, when it
is run on its own.
"""

import sys
from collections import defaultdict
from pathlib import Path
from statistics import mean, median

from reactcli import AgentRunner, Library
from reactcli.agent.citation_marks import MARK
from reactcli.evaluation.measures import contains
from reactcli.evaluation.questions import read_questions


def main(path, name, count):
    library, rows = Library.open(name), defaultdict(list)

    def run(strategy, question):
        agent = AgentRunner.from_library(library, documents=question.file, strategy=strategy)
        task = agent.create_task(question.question)

        def record(label, step):
            answer = MARK.sub("", str(step.action_input))
            right = not answer.startswith("NOT FOUND") and contains(answer, question.answer)
            rows[label].append((right, task.usage.model_calls, task.usage.seconds))

        voted = False
        while not task.response:
            capped, step = task.at_cap, agent.run_step(task.task_id)
            if strategy == "cot-sc-react" and (step.votes or step.is_last) and not voted:
                voted = True
                record("cot-sc", step)
        record(strategy, step)
        if strategy == "react-cot-sc":
            run("react", question) if capped else record("react", step)

    # One strategy at a time, so that none finds another's passages in the prompt cache.
    for strategy in ("react-cot-sc", "cot-sc-react", "act", "cot"):
        for question in read_questions(path)[:count]:
            run(strategy, question)
        while rows:
            label, results = rows.popitem()
            right, calls, seconds = zip(*results, strict=True)
            print(
                f"{label}: {sum(right)} of {len(right)}, {mean(calls):.1f} calls (mean), "
                f"{median(seconds):.0f} s (median)",
                flush=True,
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]) if sys.argv[3:] else 20)
