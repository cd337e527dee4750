"""The protocol for small models. Scripts prove its plumbing, and a real model its grammars."""

from functools import cache, partial

import pytest

from reactcli import AgentRunner
from reactcli.history.log import Log
from reactcli.models import local, profiles
from tests.pdfs import CASH_FLOW, ROOT, pdf, statement

GUIDED = ("--protocol", "guided")


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    return cache(
        lambda rows: statement(tmp_path_factory.mktemp("tern") / "tern.pdf", [*map(list, rows)])
    )


@pytest.fixture
def tern(cli, server, ingested, report):
    def run(question, *replies, rows=CASH_FLOW):
        ingested(report(tuple(map(tuple, rows))))
        server.script(*replies)
        return cli("ask", question, "--json", *GUIDED).json

    return run


def test_prose_is_read_out_and_searched_again_if_that_does_not_settle_it(ask):
    data = ask(
        "It is not said.", "No", "Kittiwake", "It began in 2022.", "Yes", options=GUIDED
    ).json
    assert [(step["action"], step["by"], step["thought"]) for step in data["steps"]] == [
        ("doc_search", "code", ""),
        ("doc_search", "model", "It is not said."),
    ]
    assert (data["answer"], data["citations"][0]["page"]) == ("It began in 2022.", 2)
    assert ask("Unsaid.", "No", "Kittiwake", "Unsaid.", "No", options=GUIDED).code == 3


def test_code_copies_the_cell_that_the_model_points_at(tern):
    data = tern("What was depreciation in 2022?", "I need it.\nCell: [Depreciation | 2022]")
    assert (data["answer"], data["findings"][0]["verdict"]) == ("$602 million [1]", "confirmed")


@pytest.mark.parametrize(
    ("question", "formula", "answer"),
    [
        (
            "By what percentage did net income change in 2023?",
            "percent_change([Net income (loss) | 2022], [Net income (loss) | 2023])",
            "500%",
        ),
        (
            "By what percentage did depreciation rise in 2023?",
            "percent_change([Depreciation | 2022], [Depreciation | 2023])",
            "8.8%",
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
    data = tern(question, f"Calculate: {formula}", "Done")
    assert (data["answer"], data["unsupported"], data["citations"][0]["page"]) == (answer, [], 1)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("What was cover in 2023? Cover = net income / depreciation.", "1.89"),
        ("Give the FY2022 yield, calculated as sales of land divided by depreciation", "0.21"),
        (
            "What is the 2023 pace? Pace is defined as: A + 1. A is defined as: "
            "100 * (change in sales of land) / (average depreciation between 2022 and 2023).",
            "-9.18",
        ),
    ],
)
def test_code_follows_a_formula_that_the_question_gives(tern, question, answer):
    data = tern(question)
    assert (data["answer"], data["unsupported"], data["usage"]["model_calls"]) == (answer, [], 0)
    assert {step["by"] for step in data["steps"]} == {"code"}
    assert (data["findings"][0]["verdict"], data["citations"][0]["page"]) == ("confirmed", 1)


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
        ("change([Depreciation | 2023], [Depreciation | 2022])", "602 - 655 = -$53 million"),
        ("average(602, 655) / 2", "(602 + 655) / 2 / 2 = $314.25 million"),
    ],
)
def test_the_sum_that_runs_is_the_one_in_the_trace(tern, formula, observation):
    rows = [*CASH_FLOW, ["Tax rate", "25%", "21%"]]
    data = tern(
        "By how much did depreciation rise?", f"Calculate: {formula}", *["Done"] * 2, rows=rows
    )
    step = data["steps"][1]
    assert (step["action_input"], step["by"], step["observation"]) == (
        formula,
        "model",
        observation,
    )


def test_a_term_of_such_a_formula_is_searched_for_and_the_model_picks_its_row(tern):
    data = tern("Renewal in 2023 = capex / depreciation", "Purchases of vessels")
    assert (data["steps"][1]["action_input"], data["answer"]) == ("capex 2023", "-0.81")


def test_a_formula_for_a_year_that_no_table_has_is_left_to_the_model(tern):
    data = tern("What was cover in 2019? Cover = net income / depreciation.", "Not found")
    assert (data["status"], len(data["steps"])) == ("not_found", 1)


def test_after_a_misread_cell_no_sum_is_taken(tern):
    replies = "Answer: It was 602 USD billions.", "Calculate: [Depreciation | 2022] / 100", "Done"
    data = tern("What was depreciation in 2022?", *replies)
    assert [step["action"] for step in data["steps"]] == ["doc_search", "Final Answer"]
    assert "scale is wrong" in data["steps"][1]["observation"]


def test_in_a_long_table_the_model_picks_the_row_for_its_own_term(tern, server):
    rows = CASH_FLOW + [
        [f"Fee of class {chr(65 + n)}{chr(75 + n % 9)}", f"{n}7", f"{n}3"] for n in range(1, 22)
    ]
    data = tern(
        "What was 2023 cash flow capex?", "Cell: [capex | 2023]", "Purchases of vessels", rows=rows
    )
    assert "(530)" not in server.prompt(0) and "Sales of land" in server.prompt(1)
    assert data["citations"][0]["row"] == "Purchases of vessels"


def test_a_row_that_code_finds_for_the_model_is_marked_as_codes(tern):
    rows = CASH_FLOW + [
        [f"Fee of class {chr(65 + n)}{chr(75 + n % 9)}", f"{n}7", "3"] for n in range(1, 22)
    ]
    data = tern(
        "Twice the 2023 depreciation?",
        "Calculate: [depreciation | 2023] * 2",
        "Done",
        "Done",
        rows=rows,
    )
    step = data["steps"][1]
    assert (step["action_input"], step["by"]) == ("[Depreciation | 2023] * 2", "code")


def test_it_declines_when_nothing_matches(ask, tmp_path):
    options = (*GUIDED, "--pdf", pdf(tmp_path / "birds.pdf", "Puffins nest on the cliffs."))
    result = ask("volcano eruption", question="Which volcano erupted?", options=options)
    assert (result.json["status"], len(result.json["steps"])) == ("not_found", 2)


def test_a_document_in_another_language_is_searched_in_that_too(ask, server):
    replies = "하천 수위계는 몇 대인가?", "There are 64.", "Yes"
    data = ask(
        *replies, question="How many river gauges are there?", options=(*GUIDED, "--doc", "garam")
    ).json
    assert "into Korean" in server.prompt(0)
    assert [step["action_input"] for step in data["steps"]][1] == replies[0]
    assert "64대" in data["citations"][0]["quote"]


def test_a_model_shows_passages_in_a_language_that_it_cannot_write(ask):
    data = ask(question="하천 수위계는 몇 대인가?", options=("--model", "local:smollm2")).json
    assert (data["status"], data["usage"]["model_calls"]) == ("not_found", 0)
    assert ("--model" in data["answer"], data["unsupported"]) == (True, [])
    assert "64대" in data["citations"][0]["quote"]


def test_unused_blocks_and_files_of_prompts_get_a_warning(ask, tmp_path):
    (tmp_path / "guided.txt").write_text("{% block encore %}Again? {{ own }}{% endblock %}")
    (tmp_path / "sistem.txt").write_text("Hello.")
    result = ask("In 2022.", "Yes", options=(*GUIDED, "--prompts", tmp_path))
    assert result.json["answer"] == "In 2022."
    assert "not used: encore" in result.err and "name it system.txt" in result.err


def test_a_real_model_generates_under_each_grammar(library, cli, tmp_path):
    path = local.model_file("HuggingFaceTB/SmolLM2-135M-Instruct", profiles.ChatProfile())
    agent = partial(
        AgentRunner.from_library,
        library,
        f"local:{path}",
        protocol="guided",
        context=2048,
        max_steps=2,
    )
    assert "2022" in agent().query("When did the electric ferry enter service?").thought
    judged = agent().verify("The electric ferry entered service in 2022.")
    assert Log().exchanges(judged.run)[1].reply["content"] in ("True", "False", "Unknown")
    tabled = agent().query("What were rents in 2023 in the statement of income?")
    assert any(
        said.startswith("I need ") for said in (tabled.thought, *(s.thought for s in tabled.steps))
    )
    translated = agent(documents="garam").query("How many gauges?")
    assert (
        translated.steps[1].action == "doc_search" and "\n" not in translated.steps[1].action_input
    )
    options = ("--model", f"local:{path}", *GUIDED, "--context", 2048, "--max-steps", 1, "--json")
    own = cli(
        "ask", "Score 4.", "--library", "none", "--tools", ROOT / "examples/score.py", *options
    )
    assert own.json["steps"][0]["action_input"].keys() == {"count"}
    (tmp_path / "half.gguf").write_bytes(path.read_bytes()[:5_000_000])
    assert "whole GGUF" in cli("ask", "When?", "--model", "local:half.gguf").err
