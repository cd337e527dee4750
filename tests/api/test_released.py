"""Programs written against the released docs."""

import pytest
from langchain_core.tools import tool

import reactcli
from reactcli import AgentRunner, Library
from tests.pdfs import ENGLISH
from tests.server import act, final

FIELDS = {
    "files": "path status pages chunks message changed_pages",
    "documents": "document path pages chunks title language pending",
    "results": "document page page_label text score section passage",
    "show": "document page page_label text",
    "ask": """run question answer status model thought verdict votes citations unsupported steps
           usage""",
    "citations": "id document page page_label quote by path version",
    "steps": "thought action action_input observation by",
    "usage": "model_calls input_tokens output_tokens seconds cost",
}


def test_the_json_fields(cli, ask):
    answer = ask(act("doc_search", "electric ferry"), final("In 2022 [1].")).json
    given = {
        "files": cli("ingest", ENGLISH, "--json").json["files"][0],
        "documents": cli("list", "--json").json["documents"][0],
        "results": cli("search", "ferry", "--json").json["results"][0],
        "show": cli("show", "harbour", "--json").json,
        "ask": answer,
        "citations": answer["citations"][0],
        "steps": answer["steps"][0],
        "usage": answer["usage"],
    }
    missing = {kind: set(names.split()) - given[kind].keys() for kind, names in FIELDS.items()}
    assert not any(missing.values()), missing
    assert (answer["status"], answer["steps"][0]["by"]) == ("answered", "model")


def test_the_python_examples(server):
    library = Library.open("default")
    library.ingest([str(ENGLISH)])
    agent = AgentRunner.from_library(library, max_steps=5)
    server.script(act("doc_search", "electric ferry"), final("In 2022 [1]."))
    response = agent.query("When did the electric ferry enter service?")
    assert (response.answer, response.citations[0].page, response.unsupported) == (
        "In 2022 [1].",
        2,
        [],
    )
    assert f"{response.status} {response.steps[0].by}" == "answered model"
    server.otherwise = lambda body: final("SUPPORTS. It rose.")
    assert agent.chat("What was the surplus in 2024?").status == "answered"
    assert agent.verify("The surplus rose in 2024.").verdict == "SUPPORTS"
    assert agent.summarize("harbour", about="safety").answer
    assert library.search("salt marsh", k=3)[0].page == 5
    assert len(library.as_retriever(k=2).invoke("salt marsh")) == 2

    task = agent.create_task("How did ferry fares change?")
    agent.run_step(task.task_id, action=("read_page", {"document": "harbour", "page": 4}))
    assert len(agent.get_upcoming_steps(task.task_id)) == 1
    assert agent.propose(task.task_id).action == "Final Answer"
    step = agent.run_step(task.task_id, input="Also check the 2022 figure")
    while not step.is_last:
        step = agent.run_step(task.task_id)
    assert agent.get_completed_steps(task.task_id)[-1] == step
    assert agent.finalize_response(task.task_id).status == "answered"

    @tool
    def tide(hour: int) -> str:
        """The tide at an hour of the day."""
        return "high" if hour % 12 < 6 else "low"

    server.script(act("tide", {"hour": 3}))
    assert AgentRunner.from_tools([tide]).query("The tide at 3?").steps[0].observation == "high"


def test_the_documented_names_are_the_ones_that_are_returned_and_raised(server, library):
    @tool
    def buy(item: str) -> reactcli.Ending:
        """Buys it."""
        return reactcli.Ending(f"Bought {item}.", 0.5)

    server.script(act("buy", {"item": "rope"}))
    response = AgentRunner.from_tools([buy]).query("Buy rope.")
    assert (response.answer, response.reward) == ("Bought rope.", 0.5)
    assert (type(response), type(response.steps[0])) == (reactcli.Response, reactcli.Step)
    with pytest.raises(reactcli.ReactError, match="No document matches 'atlas'"):
        library.outline("atlas")
