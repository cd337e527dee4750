import runpy

import pytest
from langchain_core.language_models import FakeListChatModel
from langchain_core.tools import tool

from reactcli import AgentRunner, ReactError
from reactcli.models.chat import estimate_tokens
from tests.pdfs import ROOT
from tests.server import Fault, act, final


def test_tasks_interleave_and_take_a_persons_input_or_action(library, server):
    agent = AgentRunner.from_library(library)
    first, second = agent.create_task("One?").task_id, agent.create_task("Two?").task_id
    server.script(act("calculate", "1+1"), final("Page two [1]."), final("2"))

    assert agent.run_step(first, input="Mind the tide").observation == "1+1 = 2"
    assert "Mind the tide" in server.prompt()
    step = agent.run_step(second, action=("read_page", {"document": "harbour", "page": 2}))
    assert (step.by, step.is_last, len(server.requests)) == ("user", False, 1)
    assert len(agent.get_upcoming_steps(first)) == 1
    with pytest.raises(ReactError, match="not ended"):
        agent.finalize_response(first)

    assert agent.run_step(second).is_last
    assert "tide" not in server.prompt()
    assert agent.run_step(first).is_last
    assert (len(agent.get_completed_steps(first)), agent.get_upcoming_steps(first)) == (2, [])
    assert agent.finalize_response(second).citations[0].page == 2
    with pytest.raises(ReactError, match="has ended"):
        agent.run_step(first)


def test_chat_remembers_and_query_does_not(library, server):
    agent = AgentRunner.from_library(library)
    server.script(act("lookup", "Kittiwake"), final("2022 [1]"), final("x"), final("2022 [1]"))
    agent.chat("When did she start?")
    agent.query("Other?")
    assert "she start" not in server.prompt()
    assert agent.chat("Sure?").citations[0].page == 2
    assert "she start" in server.prompt()
    assert "Other?" not in server.prompt()


@tool
def flood(times: int) -> str:
    """Says a lot."""
    return "water " * times


def test_any_langchain_model_and_no_documents():
    model = FakeListChatModel(responses=[act("flood", 2), final("Wet.")])
    response = AgentRunner.from_tools([flood], model=model).query("Go")
    assert (response.steps[0].observation, response.answer) == ("water water ", "Wet.")


def test_huge_observations_stay_within_the_context(server):
    server.script(*(act("flood", 50_000 + n) for n in range(7)), final("Wet."))
    assert AgentRunner.from_tools([flood], context=4096).query("Go").answer == "Wet."
    assert max(estimate_tokens(server.prompt(n)) for n in range(8)) < 4096


def test_an_overflow_shrinks_the_prompt(server):
    server.script(act("flood", 9000))
    overflow = Fault(400, "This model's maximum context length is 4096 tokens")
    server.otherwise = lambda body: overflow if len(str(body)) > 20_000 else final("Wet.")
    assert AgentRunner.from_tools([flood]).query("Go").answer == "Wet."


def test_two_hundred_turns_fit_and_keep_what_was_cited(library):
    sizes = []

    class Measured(FakeListChatModel):
        def _call(self, messages, *arguments, **options):
            sizes.append("".join(message.content for message in messages))
            return super()._call(messages, *arguments, **options)

    replies = [
        act("lookup", "Kittiwake"),
        final("In 2022 [1]."),
        *[final("Well, " * 30 + "well.")] * 198,
    ]
    model = Measured(responses=[*replies, final("Still 2022 [1].")])
    agent = AgentRunner.from_library(library, model, context=4096)
    for question in ["When did the ferry start?", *(f"Small talk {n}" for n in range(198))]:
        agent.chat(question)
    response = agent.chat("Again, when did the ferry start?")
    assert (response.citations[0].page, response.unsupported) == (2, [])
    assert "Skerry Island" in sizes[-1]
    assert max(map(estimate_tokens, sizes)) < 4096


def test_cost_where_a_price_is_configured(library, server):
    server.script(final("x"))
    agent = AgentRunner.from_library(library, price_input=2, price_output=10)
    assert agent.query("Go").usage.cost == pytest.approx(0.0003)


def test_the_retriever_works_in_a_chain(library):
    chain = library.as_retriever(k=2) | (lambda found: [d.metadata["page"] for d in found])
    pages = chain.invoke("oil spill exercise")
    assert (pages[0], len(pages)) == (5, 2)


def test_the_step_by_step_example(server, monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    server.script(final("412 [1]"))
    runpy.run_path("examples/step_by_step.py")
    assert "page 1: It was founded in 1961 and employs 412" in capsys.readouterr().out
