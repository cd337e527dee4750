"""The same check in every answer."""

import pytest

from reactcli.checking import statements
from reactcli.checking.figures import claims_in
from reactcli.document.drafts import draft
from reactcli.language.directions import MOVE
from reactcli.language.logic import answered
from tests.server import act, final

SEARCH = act("doc_search", "electric ferry and night crossing")
TRUE = "The night crossing to Port Ansel was withdrawn in 2023 [1]."
FALSE = "The night crossing to Port Ansel was not withdrawn in 2023 [1]."


def test_a_contradicted_sentence_goes_back_once(ask, server):
    mended = ask(SEARCH, final(FALSE), final(TRUE)).json
    assert "It says “not”, and the source does not." in server.prompt()
    assert (mended["unsupported"], mended["claims"][0]["verdict"]) == ([], "confirmed")


def test_a_misstatement_that_stays_is_marked_and_is_no_example(ask, cli):
    kept = ask(SEARCH, final(FALSE), final(FALSE)).json
    assert [claim["verdict"] for claim in kept["claims"]] == ["contradicted"]
    assert "was not withdrawn" in kept["unsupported"][0]
    assert cli("export", "--format", "finetune").out == ""


def test_a_sentence_in_doubt_is_marked_where_it_stands_and_is_no_fault(cli, server, library):
    doubtful = "The Kittiwake is a popular electric ferry [1]."
    server.script(SEARCH, final(f"{doubtful} {TRUE}"))
    printed = cli("ask", "What changed in the ferry services?")
    assert printed.code == 0 and f"{doubtful} (?) {TRUE}\n" in printed.out
    assert "(?) The check could not confirm this." in printed.out + printed.err
    assert len(server.requests) == 2
    assert len(cli("export", "--format", "finetune").lines) == 1


def test_claims_on_one_passage_have_a_quote_each(ask):
    answer = f"The Kittiwake entered service on the route to Skerry Island [1]. {TRUE}"
    first, second = ask(SEARCH, final(answer)).json["claims"]
    assert "Skerry Island" in first["findings"][0]["quote"]
    assert second["findings"][0]["quote"].startswith("The night crossing")


@pytest.mark.parametrize(
    "name", ["Art. 83(4)", "Article 83(4)", "2-hop", "Articles 13 and 14", "Tables 2, 3 and 5"]
)
def test_a_name_is_no_figure(name):
    [figures] = claims_in(draft(f"Under {name} rules, 30 people may sue."))
    assert [figure.quantity.text for figure in figures] == ["30"]


def test_a_measure_of_rank_is_a_name():
    [figures] = claims_in(draft("It reaches 80% P@1 and 98% Recall@10."))
    assert [(one.quantity.text, one.quantity.unit) for one in figures] == [
        ("80%", "%"),
        ("98%", "%"),
    ]


def test_a_rate_that_rose_has_moved():
    assert [move[0] for move in MOVE.finditer("The tax rate rose to 21%.")] == ["rose"]


@pytest.mark.parametrize(
    ("question", "reply", "statement"),
    [
        ("항만을 운영하는 기관은?", "가람공사", "항만을 운영하는 기관은 가람공사이다."),
        ("위원장은 누구인가요?", "김하늘입니다.", "위원장은 김하늘입니다."),
        ("누가 위원장인가?", "김하늘", "누가 위원장인가? 김하늘"),
        ("Who chairs it?", "Ines Calloway", "Who chairs it? Ines Calloway"),
    ],
)
def test_a_short_reply_is_judged_with_its_question(question, reply, statement):
    assert answered(question, reply) == statement


@pytest.mark.entailment
@pytest.mark.parametrize(("year", "is_confirmed"), [("2023", True), ("2019", False)])
def test_a_year_alone_is_a_reply(cli, server, library, year, is_confirmed):
    server.script(SEARCH, final(f"{year} [1]"), final(f"{year} [1]"))
    [claim] = cli("ask", "When was the night crossing withdrawn?", "--json").json["claims"]
    assert (claim["verdict"] == "confirmed") == is_confirmed


@pytest.mark.entailment
@pytest.mark.parametrize(("year", "is_confirmed"), [("1654", True), ("1671", False)])
def test_an_early_year_alone_is_a_reply(cli, server, tmp_path, year, is_confirmed):
    (tmp_path / "pier.md").write_text("The pier was built in 1654. The mill burnt down in 1671.")
    cli("ingest", "pier.md")
    server.script(act("doc_search", "pier"), final(f"{year} [1]"), final(f"{year} [1]"))
    [claim] = cli("ask", "When was the pier built?", "--json").json["claims"]
    assert (claim["verdict"] == "confirmed") == is_confirmed


def test_a_choice_is_judged_with_its_question_and_not_by_its_name_alone():
    question = "Which lies further north, Port Ansel or Skerry Island?"
    [reply], _ = statements.read(draft("Skerry Island"))
    assert statements.as_reply(reply, question).statements[0].whole == f"{question} Skerry Island"


ACCOUNTS = """# Annual report 2024

| £ thousand | 2024 | 2023 | 2022 |
|---|---|---|---|
| Revenue | 8,400 | 7,900 | 7,250 |
| Staff costs | 2,310 | 2,150 | 2,040 |

| Debts due | 3 months | 6 months |
|---|---|---|
| Customers | 731 | 264 |

The port employs 215 people.

For the year ended 31 December 2024.
"""


@pytest.fixture
def replied(cli, server, tmp_path):
    (tmp_path / "accounts.md").write_text(ACCOUNTS, encoding="utf-8")
    cli("ingest", "accounts.md")

    def verdict(question, reply):
        server.script(act("read_page", {"page": 1}), *[final(f"{reply} [1]")] * 2)
        [claim] = cli("ask", question, "--json").json["claims"]
        return claim["verdict"]

    return verdict


@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    [
        ("What was the change in revenue between 2023 and 2024?", "500", "7,900"),
        ("What was the total revenue for 2023 and 2024?", "16,300", "8,400"),
        ("What was revenue in the prior year?", "7,900", "8,400"),
    ],
)
@pytest.mark.entailment
def test_a_bare_reply_takes_a_figure_for_each_period_that_was_asked(
    replied, question, right, wrong
):
    assert replied(question, right) == "confirmed"
    assert replied(question, wrong) in ("unplaced", "contradicted")


@pytest.mark.parametrize(
    ("reply", "question", "another"),
    [
        ("8,400", "How much revenue did it make in 2024?", "What was revenue in Asia in 2024?"),
        ("2,310", "What were staff costs in 2024?", "What were staff costs per head in 2024?"),
        (
            "264",
            "What debts of customers are due at 6 months?",
            "What debts of customers are due at 3 months?",
        ),
        ("215", "How many people work at the port?", "How many women work at the port?"),
    ],
)
@pytest.mark.entailment
def test_a_bare_reply_claims_all_that_its_question_says(replied, reply, question, another):
    assert (replied(question, reply), replied(another, reply)) == ("confirmed", "unplaced")


@pytest.mark.entailment
def test_a_bare_change_runs_over_the_years_that_were_asked(replied):
    question = "How much did revenue grow from 2022 to 2024?"
    assert replied(question, "1,150") == "confirmed"
    assert replied(question, "500") in ("not_found", "contradicted")
