"""`check --model`: the agent points at a proof, and code decides whether it holds."""

import pytest

from reactcli.models import entailment, profiles
from tests.server import act, final

LOOSE = "Hardly anybody took the late boat, so it was dropped."
QUOTE = "The night crossing to Port Ansel was withdrawn in 2023, because fewer than 30 people"
LARGER = "In 2024 the Authority earned more from ferry fares than it did from letting property."


@pytest.fixture
def proved(cli, server, library, monkeypatch):
    """The second judge agrees with whatever has `agreed` in it."""

    def invoke(claim, *replies, agreed=""):
        def second_judge(premise, _):
            is_proof = bool(server.requests) and agreed in premise
            return entailment.Relation.ENTAILS if is_proof else entailment.Relation.OPEN

        monkeypatch.setattr(entailment, "relation", second_judge)
        server.requests.clear()
        server.queue[:] = replies
        server.otherwise = lambda body: replies[-1]
        options = ("--doc", "harbour", "--json", "--model", "openai:scripted")
        [found] = cli("check", "-", *options, stdin=claim).json["claims"]
        return found

    return invoke


@pytest.fixture
def only_source(cli, library, tmp_path):
    """Puts a text in the report's place."""

    def ingest(text):
        (tmp_path / "harbour-note.md").write_text(text)
        cli("remove", "harbour", "--yes")
        cli("ingest", "harbour-note.md")

    return ingest


def test_no_chat_model_runs_without_the_flag(cli, server, library):
    assert cli("check", "-", stdin=LOOSE).code == 3
    assert server.requests == []
    assert cli("check", "-", "--model", "local", "--figures-only", stdin=LOOSE).code == 2


def test_what_code_has_settled_does_not_go_to_the_model(proved, server):
    assert proved("Rents fell in 2024.", final("SUPPORTS."))["verdict"] == "contradicted"
    assert server.requests == []


def test_a_quote_counts_if_it_is_on_the_page_and_the_second_judge_agrees(proved):
    search, quoting = act("doc_search", "night crossing"), final(f'SUPPORTS. "{QUOTE}"')
    claim = proved(LOOSE, search, quoting)
    [found] = claim["findings"]
    assert (claim["verdict"], found["by"], found["page"]) == ("confirmed", "model", 2)
    assert found["quote"].startswith(QUOTE)
    assert proved(LOOSE, search, quoting, agreed="nothing")["verdict"] != "confirmed"
    invented = final('SUPPORTS. "The late boat was dropped for want of passengers."')
    assert proved(LOOSE, search, invented)["verdict"] != "confirmed"


def test_a_passage_that_code_cited_is_not_the_models_proof(proved):
    restating = "SUPPORTS. The night crossing to Port Ansel was withdrawn in 2023"
    search = act("doc_search", "night crossing")
    assert proved(LOOSE, search, final(f"{restating}."))["verdict"] != "confirmed"
    assert proved(LOOSE, search, final(f"{restating} [1]."))["findings"][0]["by"] == "model"


def test_a_proof_is_not_sent_back(proved, server):
    proved(LOOSE, final(f'SUPPORTS. "{QUOTE}" It lost $7,777 a night.'))
    assert len(server.requests) == 1


def test_the_models_word_gives_no_cross(proved):
    claim = proved(LOOSE, act("doc_search", "night crossing"), final(f'REFUTES. "{QUOTE}"'))
    assert claim["verdict"] in ("unplaced", "not_found")
    assert {found["by"] for found in claim["findings"]} == {"code"}


def test_a_comparison_counts_if_its_numbers_are_cells_and_it_holds(proved):
    def compared(formula):
        calls = act("read_page", {"page": 4}), act("calculate", formula)
        return proved(LARGER, *calls, final("SUPPORTS."))

    found = compared("9720 > 4130")["findings"][-1]
    assert (found["verdict"], found["by"], len(found["facts"])) == ("confirmed", "model", 2)
    assert compared("9720 > 4131")["verdict"] != "confirmed"
    assert compared("9720 < 4130")["verdict"] != "confirmed"


def test_a_fact_divided_by_a_constant_is_no_proof_of_another_scale(proved, only_source):
    only_source("| | 2024 |\n|---|---|\n| Takings | 5,412 |\n")
    calls = act("calculate", "5412 / 1000"), final("SUPPORTS.")
    assert proved("Takings were 5.4 million in 2024.", *calls)["verdict"] == "unplaced"


def test_a_small_model_is_asked_only_where_a_formula_can_help(proved, server, monkeypatch):
    small = profiles.ChatProfile(8192, "guided", small=True)
    monkeypatch.setattr(profiles, "CHAT", {"*": small})
    assert proved(LOOSE, final("SUPPORTS."))["verdict"] != "confirmed"
    printed = "The Authority's windfall was $4,130 thousand."
    assert proved(printed, final("SUPPORTS."))["verdict"] == "unplaced"
    assert server.requests == []
    proved("The night crossing lost $7,777 a trip.", final("NOT ENOUGH INFO."))
    assert "Claim: The night crossing lost" in server.prompt()


def test_a_sum_of_two_facts_proves_only_their_scale(proved, only_source):
    table = "| | 2024 |\n|---|---|\n| Teas | $5,412 |\n| Cakes | $1,203 |\n"
    only_source(table)
    calls = act("read_page", {"page": 1}), act("calculate", "5412 + 1203"), final("SUPPORTS.")
    assert proved("The cafe took $6,615 in 2024.", *calls)["verdict"] == "confirmed"
    assert proved("The cafe took $6,615 million in 2024.", *calls)["verdict"] != "confirmed"


def test_a_score_that_was_copied_into_a_formula_is_not_shown_as_a_sum(proved, only_source):
    table = "| Ground | Score |\n|---|---|\n| Mill Lane | 31 - 17 |\n| Quay Park | 24 - 19 |\n"
    only_source(table)
    calls = act("read_page", {"page": 1}), act("calculate", "31 - 17"), final("SUPPORTS.")
    claim = proved("The tie that was staged at Mill Lane finished 31 - 17.", *calls)
    reasons = {found["reason"] for found in claim["findings"] if found["by"] == "model"}
    assert (claim["verdict"], reasons) == ("confirmed", {"The source says this."})
