"""The protocol for small models. Scripts prove its plumbing, and a real model its grammars."""

from array import array
from functools import cache, partial
from itertools import pairwise
from typing import Literal

import pytest
from langchain_core.tools import tool

from reactcli import AgentRunner, Library
from reactcli.agent.protocols import grammar
from reactcli.history.log import Log
from reactcli.library.catalog.keywords import Keywords
from reactcli.models import downloads, local, profiles, prompt_cache
from reactcli.models.chat import estimate_tokens
from reactcli.models.tokens import tokenizer
from reactcli.retrieval.naming import named_documents
from reactcli.templates import Prompts
from tests.pdfs import CASH_FLOW, ROOT, pdf, statement
from tests.server import act, final

GUIDED = ("--protocol", "guided")
TINY = "HuggingFaceTB/SmolLM2-135M-Instruct"
TINY_TOKENIZER = downloads.Published(TINY, ("tokenizer.json",))
FEES = [[f"Fee of class {chr(65 + n)}{chr(75 + n % 9)}", f"{n}7", f"{n}3"] for n in range(1, 22)]


def search(query):
    return act("doc_search", query)


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    return cache(
        lambda rows: statement(tmp_path_factory.mktemp("tern") / "tern.pdf", [*map(list, rows)])
    )


@pytest.fixture
def tern(cli, server, ingested, report):
    """The model searches for the question, and then gives these replies."""

    def run(question, *replies, rows=CASH_FLOW):
        ingested(report(tuple(map(tuple, rows))))
        server.script(search(question), *replies)
        return cli("ask", question, "--json", *GUIDED).json

    return run


def test_the_model_takes_every_step_and_each_prompt_carries_on_the_last(ask, server):
    replies = [
        search("electric ferry"),
        act("read_page", {"document": "harbour", "page": 5}),
        act("lookup", "Kittiwake"),
        act("calculate", "2024 - 2022"),
        act("calculate_score", 2),
    ]
    options = (*GUIDED, "--tools", ROOT / "examples/score.py")
    data = ask(*replies, final("20"), options=options).json
    assert [(step["action"], step["by"], step["failed"]) for step in data["steps"]] == [
        (name, "model", False)
        for name in ("doc_search", "read_page", "lookup", "calculate", "calculate_score")
    ]
    assert (data["answer"], data["steps"][-1]["observation"]) == ("20", "20")
    sent = [request["messages"] for request in server.requests]
    assert all(later[: len(earlier)] == earlier for earlier, later in pairwise(sent))
    assert all(step["observation"] in server.prompt() for step in data["steps"])


def test_an_answer_from_a_users_tool_cites_what_went_into_it(ask):
    replies = search("accidents 2023"), act("calculate_score", 12), final("120")
    options = (*GUIDED, "--tools", ROOT / "examples/score.py")
    data = ask(*replies, question="Score the reportable accidents of 2023.", options=options).json
    assert [(cited["page"], cited["by"]) for cited in data["citations"]] == [(5, "code")]


def test_a_figure_that_was_read_nowhere_does_not_reach_a_users_tool_at_first(ask):
    replies = search("accidents 2023"), *[act("calculate_score", 77.7)] * 2, final("777")
    options = (*GUIDED, "--tools", ROOT / "examples/score.py")
    data = ask(*replies, options=options).json
    _, refused, repeated = data["steps"]
    assert refused["failed"] and "no passage gives 77.7" in refused["observation"]
    assert repeated["observation"] == "777"
    assert data["unsupported"] == ["77.7 (passed to calculate_score)"]


def test_a_guess_that_a_sound_call_replaced_leaves_no_mark(ask):
    guesses = [act("calculate_score", 77.7)] * 2
    replies = search("accidents 2023"), *guesses, act("calculate_score", 12), final("120")
    options = (*GUIDED, "--tools", ROOT / "examples/score.py")
    data = ask(*replies, question="Score 12 accidents.", options=options).json
    assert [step["observation"] for step in data["steps"][-2:]] == ["777", "120"]
    assert (data["answer"], data["unsupported"]) == ("120", [])


def test_a_number_with_commas_reaches_a_users_tool_whole(ask):
    reply = 'Action: {"action": "calculate_score", "action_input": 1,142.5}'
    options = (*GUIDED, "--tools", ROOT / "examples/score.py")
    data = ask(reply, final("11425"), question="Score 1,142.5.", options=options).json
    assert (data["steps"][0]["action_input"], data["steps"][0]["observation"]) == (1142.5, "11425")


def test_an_observation_holds_only_what_is_new(ask):
    replies = search("electric ferry"), search("first electric ferry in service"), final("2022")
    first, second = ask(*replies, options=GUIDED).json["steps"]
    assert "2022" in first["observation"] and "2022" not in second["observation"]
    assert "othing new" in second["observation"] and "summarize" not in second["observation"]


def test_after_two_fruitless_steps_it_must_answer(library, server, monkeypatch):
    offered, rules = [], grammar.of_reply
    monkeypatch.setattr(
        grammar, "of_reply", lambda tools, *a, **k: offered.append(tools) or rules(tools, *a, **k)
    )
    server.script(*[search("electric ferry")] * 3, final("2022"))
    AgentRunner.from_library(library, protocol="guided").query("electric ferry")
    names = [[tool.name for tool in tools] for tools in offered]
    assert "calculate" not in names[0] and {"doc_search", "read_page", "lookup"} < set(names[2])
    assert {"list_documents", "diff"} < set(names[0])
    assert not {"summarize", "ask_user", "list_documents", "diff"} & set(names[2])
    assert names[3] == [] and "No more actions" in server.prompt()


def test_a_follow_up_is_said_again_with_what_the_model_made_of_it(library, server):
    agent = AgentRunner.from_library(library, protocol="guided")
    server.script(search("rents 2024"), final("Yes."), search("rents 2023"), final("Yes."))
    agent.chat("Were there rents in 2024?")
    assert server.prompt().endswith("Question: Were there rents in 2024?")
    agent.chat("And the year before?")
    assert server.prompt().endswith("Question: And the year before? (rents 2023)")


def test_it_is_told_of_a_name_that_no_document_has(ask):
    replies = search("the tonnage of the ferry Albatross"), *[final("NOT FOUND.")] * 2
    step, _ = ask(*replies, options=GUIDED).json["steps"]
    assert "\nThe documents do not name: albatross." in step["observation"]


@pytest.mark.parametrize(
    ("queries", "actions"),
    [(["tonnage"], ["doc_search", "Final Answer"]), (["tonnage", "weight"], ["doc_search"] * 2)],
)
def test_giving_up_after_one_search_is_sent_back_once(ask, queries, actions):
    data = ask(*map(search, queries), *[final("NOT FOUND.")] * 2, options=GUIDED).json
    assert ([step["action"] for step in data["steps"]], data["status"]) == (actions, "not_found")


def test_a_new_passage_between_fruitless_steps_does_not_keep_it_going(ask, server):
    replies = *[search("electric ferry")] * 2, *[search("accidents 2023")] * 2, final("2022")
    ask(*replies, options=GUIDED)
    assert "No more actions" in server.prompt()


def test_it_is_shown_a_short_outline(cli, server, tmp_path):
    (tmp_path / "rules.md").write_text(
        "".join(f"# Berth {n}\n\nKeep clear.\n\n" for n in range(60))
    )
    cli("ingest", "rules.md")
    server.script(act("list_documents", {"document": "rules"}), final("Keep clear."))
    [step, *_] = cli("ask", "What must I do?", "--json", *GUIDED).json["steps"]
    assert step["observation"].count("(page ") == 25


def test_every_example_keeps_to_one_question():
    for korean in (False, True):
        for example in Prompts(None)(
            "guided.examples", proves=False, claim=False, korean=korean
        ).split("==="):
            assert len({line for line in example.splitlines() if "Question:" in line}) == 1


def test_the_first_search_has_the_words_of_the_question_too(ask):
    [step] = ask(search("date"), final("2022"), options=GUIDED).json["steps"]
    assert "entered service" in step["observation"]


@pytest.mark.parametrize("said", ["[Depreciation | 2022]", "602", "$602."])
def test_code_copies_the_cell_that_the_model_points_at_with_its_unit(tern, said):
    data = tern("What was depreciation in 2022?", final(said))
    assert (data["answer"], data["findings"][0]["verdict"]) == ("$602 million [1]", "confirmed")


@pytest.mark.parametrize(
    ("question", "formula", "answer"),
    [
        (
            "By what percentage did net income change in 2023?",
            "percent_change([Net income (loss) | 2022], [Net income (loss) | 2023])",
            "500%",
        ),
        ("What was the change in net income in 2023?", "1,240 - -310", "$1,550 million"),
        (
            "Purchases of vessels as a share of depreciation in 2023?",
            "percent_of([Purchases of vessels | 2023], [Depreciation | 2023])",
            "-80.92%",
        ),
        (
            "What was the average depreciation?",
            "average([Depreciation | 2022], [Depreciation | 2023])",
            "$628.5 million",
        ),
    ],
)
def test_a_sum_keeps_its_signs_its_order_and_its_unit(tern, question, formula, answer):
    data = tern(question, act("calculate", formula), final(answer))
    assert data["steps"][1]["observation"].endswith(f" = {answer}")
    assert (data["unsupported"], data["citations"][0]["page"]) == ([], 1)


@pytest.mark.parametrize(
    ("formula", "observation"),
    [
        ("1,810 * 10%", "1810 * 10% = $181 million"),
        ("1,810 * 10% - 5", "1810 * 10% - 5 = $176 million"),
        ("1,810 - 530", "1810 - 530 = $1,280 million"),
        ("1,810-530", "1810 - 530 = $1,280 million"),
        ("1,810 + [Purchases of vessels | 2023]", "1810 + (-530) = $1,280 million"),
        ("[Purchases of vessels | 2023] / [Depreciation | 2023]", "(-530) / 655 = -0.81"),
        ("[Depreciation | 2023] * [Tax rate | 2023]", "655 * 25% = $163.75 million"),
        ("[Depreciation | 2023] * (1 - [Tax rate | 2023])", "655 * (1 - 25%) = $491.25 million"),
        ("change([Tax rate | 2022], [Tax rate | 2023])", "25% - 21% = 4 percentage points"),
        ("percent_of(64, 128) * [Depreciation | 2022]", "64 / 128 * 602 = $301 million"),
        ("percent_of([Depreciation | 2022], [Depreciation | 2023])", "602 / 655 = 91.91%"),
        ("[Sales of land | 2023] / [Sales of land | 2022] * 100", "64 / 128 * 100 = 50"),
        ("change([Depreciation | 2023], [Depreciation | 2022])", "655 - 602 = $53 million"),
        ("[Depreciation | 2022] - [Depreciation | 2023]", "602 - 655 = -$53 million"),
        ("average(602, 655) / 2", "(602 + 655) / 2 / 2 = $314.25 million"),
    ],
)
def test_the_sum_that_runs_is_the_one_in_the_trace(tern, formula, observation):
    rows = [*CASH_FLOW, ["Tax rate", "25%", "21%"]]
    replies = act("calculate", formula), final("NOT FOUND")
    step = tern("By how much did depreciation rise?", *replies, rows=rows)["steps"][1]
    assert (step["action_input"], step["observation"]) == (formula, observation)


def test_the_checks_reason_comes_back_as_an_observation(tern):
    replies = final("It was 602 USD billions."), final("[Depreciation | 2022]")
    data = tern("What was depreciation in 2022?", *replies)
    assert "scale is wrong" in data["steps"][1]["observation"]
    assert (data["answer"], data["unsupported"]) == ("$602 million [1]", [])


def test_of_a_long_table_only_the_rows_that_are_asked_about_are_shown(tern):
    data = tern("What was depreciation in 2023?", final("655"), rows=CASH_FLOW + FEES)
    seen = data["steps"][0]["observation"]
    assert "> Depreciation | 655 | 602\n" in seen and seen.count("Fee of class") < 2


@pytest.mark.parametrize(("said", "answer"), [("530", "$530 million [1]"), ("64%", "64%")])
def test_digits_get_a_cells_scale_and_keep_their_own_sign_and_unit(tern, said, answer):
    assert tern("What was spent on vessels in 2023?", *[final(said)] * 2)["answer"] == answer


def test_digits_get_their_unit_after_a_step_that_failed(tern):
    question = "What was depreciation in 2022?"
    assert tern(question, search(question), final("602"))["answer"] == "$602 million [1]"


def test_a_small_context_gets_fewer_examples(ask, server):
    data = ask(search("electric ferry"), final("2022"), options=(*GUIDED, "--context", 2048)).json
    assert estimate_tokens(server.prompt()) < 2048 * 0.75
    assert "Oxley, Kent" in server.prompt() and data["steps"][0]["observation"] in server.prompt()


def test_figures_of_two_reports_stand_in_one_scale(cli, server, tmp_path):
    for name, scale, revenue in (("tern", "thousands", "558,929"), ("skua", "millions", "3,033")):
        rows = f"| | 2023 | 2022 |\n|-|-|-|\n| Revenue | {revenue} | 1,000 |\n| Wages | 20 | 10 |"
        (tmp_path / f"{name}.md").write_text(f"# Income (in {scale})\n\n{rows}\n")
    cli("ingest", "tern.md", "skua.md")
    server.script(search("revenue"), final("Skua"))
    data = cli("ask", "Which had more revenue in 2023?", "--json", *GUIDED).json
    seen = data["steps"][0]["observation"]
    assert "558.93 million (558,929 thousand)" in seen and "3,033 million" in seen


def test_a_year_does_not_drop_one_of_two_companies_that_are_compared(cli, tmp_path):
    for name, year, revenue in (("Tern", 2022, "410"), ("Skua", 2023, "730")):
        rows = (
            f"| | {year} | {year - 1} |\n|-|-|-|\n| Revenue | {revenue} | 655 |\n| Wages | 2 | 1 |"
        )
        (tmp_path / f"{name}_{year}.md").write_text(f"# {name} income (in millions)\n\n{rows}\n")
    cli("ingest", "Tern_2022.md", "Skua_2023.md")
    catalog = Library.open().store.catalog
    documents, question = Library.open().documents(), "Had Tern or Skua more revenue in 2022?"
    named = named_documents(Keywords(catalog, None), catalog, question, documents)
    assert sorted(document.name for document in named) == ["Skua_2023.md", "Tern_2022.md"]


def test_in_a_wide_table_the_row_that_is_asked_about_names_its_columns(tern):
    rows = [["", "2023", "2022", "2021"], ["Tolls", "11", "12", "23"], ["Fees", "5", "6", "11"]]
    seen = tern("What were tolls in 2021?", final("23"), rows=rows)["steps"][0]["observation"]
    assert "> Tolls | 2023: 11 | 2022: 12 | 2021: 23\n> Fees | 5 | 6 | 11" in seen


@pytest.mark.parametrize(
    ("question", "steps"),
    [("Who sold the lighthouse in 1950?", 2), ("Who built the lighthouse?", 1)],
)
def test_a_second_reader_sends_back_an_answer_that_is_not_there(ask, tmp_path, question, steps):
    text = "Ida Marsh built the lighthouse in 1911. It stands on a rock near the town of Tarn."
    options = (*GUIDED, "--pdf", pdf(tmp_path / "light.pdf", text))
    replies = search(question), final("Ida Marsh"), final("NOT FOUND.")
    data = ask(*replies, question=question, options=options).json
    assert (len(data["steps"]), data["status"]) == (
        steps,
        "answered" if steps == 1 else "not_found",
    )


def test_a_model_shows_passages_in_a_language_that_it_cannot_write(ask):
    data = ask(question="하천 수위계는 몇 대인가?", options=("--model", "local:smollm2")).json
    assert (data["status"], data["usage"]["model_calls"]) == ("not_found", 0)
    assert ("--model" in data["answer"], data["unsupported"]) == (True, [])
    assert "64대" in data["citations"][0]["quote"]


def test_unused_blocks_and_files_of_prompts_get_a_warning(ask, tmp_path):
    (tmp_path / "guided.txt").write_text("{% block encore %}Again? {{ own }}{% endblock %}")
    (tmp_path / "sistem.txt").write_text("Hello.")
    result = ask(search("ferry"), final("In 2022."), options=(*GUIDED, "--prompts", tmp_path))
    assert result.json["answer"] == "In 2022."
    assert "not used: encore" in result.err and "name it system.txt" in result.err


@pytest.fixture
def tiny(monkeypatch, tmp_path):
    """A real model, with saved prompts of its own. Two threads would spin beside another test."""
    path = local.model_file(TINY, profiles.ChatProfile())
    monkeypatch.setattr(prompt_cache, "folder", lambda: tmp_path / "prompts")
    local.serve.cache_clear()
    monkeypatch.setattr(local, "cores", lambda: 1)
    return path


def test_a_real_model_generates_under_each_grammar(library, cli, tmp_path, tiny):
    agent = partial(
        AgentRunner.from_library, library, f"local:{tiny}", protocol="guided", context=2048
    )
    tabled = agent(max_steps=2).query("What were rents in 2023 in the statement of income?")
    assert (
        tabled.steps[0].thought.startswith("I need") and "Rents | " in tabled.steps[0].observation
    )
    assert [*(step.thought for step in tabled.steps), tabled.thought][1].startswith("I read that")
    judged = agent(max_steps=1, strategy="act").verify("The ferry entered service in 2022.")
    said = Log().exchanges(judged.run)[-1].reply["content"]
    assert said.startswith(
        tuple(f"Final Answer: {v}" for v in ("SUPPORTS", "REFUTES", "NOT ENOUGH"))
    )

    @tool
    def book(seats: int, deck: Literal["upper", "lower"], names: list[str] | None = None) -> str:
        """Books seats."""
        return "Booked."

    own = AgentRunner.from_tools([book], f"local:{tiny}", protocol="guided", max_steps=1)
    [step] = own.query("Book 2 seats on the upper deck.").steps
    assert (step.action, step.observation) == ("book", "Booked.")
    (tmp_path / "half.gguf").write_bytes(tiny.read_bytes()[:5_000_000])
    assert "whole GGUF" in cli("ask", "When?", "--model", "local:half.gguf").err


def test_a_real_model_generates_under_the_grammar_of_a_proof(library, tiny, monkeypatch):
    small = profiles.ChatProfile(2048, "guided", small=True)
    monkeypatch.setattr(profiles, "CHAT", {"*": small})
    replies, as_json = [], grammar.as_json
    monkeypatch.setattr(grammar, "as_json", lambda text: replies.append(text) or as_json(text))
    monkeypatch.setenv("REACTCLI_MAX_STEPS", "2")
    Library.open().check("The night crossing lost $7,777 a trip.", model=f"local:{tiny}")
    formula, verdict = replies
    assert '{"action": "calculate"' in formula
    assert verdict.rstrip().endswith(("Answer: SUPPORTS.", "Answer: REFUTES.", "ENOUGH INFO."))


def test_the_examples_are_read_once_and_saved_without_the_question(library, cli, tmp_path, tiny):
    def run():
        local.serve.cache_clear()  # as in a new process
        options = "--model", f"local:{tiny}", *GUIDED, "--max-steps", 1, "--context", 2048, "--json"
        return cli("ask", "When did the electric ferry enter service?", *options)

    first = run()
    [state] = (tmp_path / "prompts").iterdir()
    encode = tokenizer(downloads.fetch(TINY_TOKENIZER) / "tokenizer.json", 100, special=False)
    saved = state.read_bytes()
    assert array("i", encode(" Ida Marsh").ids).tobytes() in saved
    assert array("i", encode(" the electric ferry").ids).tobytes() not in saved
    second = run()
    assert ("its instructions" in first.err, "its instructions" in second.err) == (True, False)
    state.write_bytes(saved[:1000])
    third = run()
    assert first.json["steps"] == second.json["steps"] == third.json["steps"]
    assert state.stat().st_size == len(saved)
