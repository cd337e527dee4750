"""`reactcli check` on words, with the real entailment models: each mistake beside its true twin."""

import random

import pytest

from reactcli.checking import statements
from reactcli.checking.judges import Judges
from reactcli.checking.objections import opposed
from reactcli.checking.statements import Statement
from reactcli.checking.word_judge import WordJudge
from reactcli.document.drafts import draft
from reactcli.errors import ModelError
from reactcli.models import entailment
from reactcli.models.entailment import Relation
from tests.pdfs import ENGLISH, KOREAN
from tests.server import act, final
from tests.texts import passage_of

CONTRACT = """# Storage agreement

## 1. Payment
1.1 The Customer shall pay each invoice within 60 days of its date.

1.2 The Supplier may suspend the service if an invoice is overdue.

## 2. Confidentiality
2.1 The Supplier shall not disclose the Customer's records, except to its auditors.

2.2 The Supplier shall delete all backups when the agreement ends.

## 3. Insurance
3.1 The Supplier shall insure the warehouse against fire and flood.

3.2 The Supplier and the Customer shall keep a copy of the policy, whether or not it has lapsed.

3.3 The tenant shall appoint a fire warden where the warehouse is used by a school.
"""
LEAGUE = """# Rowing league

| Club | Home | Wins | Points |
|---|---|---|---|
| Alder | Holm | 9 | 31 |
| Birch | Skerry | 7 | 25 |
| Cedar | Holm | 4 | 18 |
| Damson | Ansel | 2 | 11 |
"""


@pytest.fixture(scope="session")
def sources(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    for name, text in (("contract.md", CONTRACT), ("league.md", LEAGUE)):
        (folder / name).write_text(text)
    return folder / "contract.md", folder / "league.md"


@pytest.fixture
def judged(ingested, sources):
    library = ingested(ENGLISH, KOREAN, *sources)
    return lambda text, document: library.check(text, documents=document).claims[-1]


@pytest.mark.entailment
@pytest.mark.parametrize(
    ("document", "twins"),
    [
        (
            "contract",
            [
                ("The Customer must pay an invoice within 60 {}.", "days", "months"),
                ("The Supplier {} suspend the service if an invoice is overdue.", "can", "must"),
                ("The {} must insure the warehouse against fire.", "Supplier", "Customer"),
                (
                    "The Supplier must {} all backups when the agreement ends.",
                    "erase",
                    "not delete",
                ),
            ],
        ),
        (
            "harbour",
            [
                ("{} has chaired the board since 2019.", "Ines Calloway", "Maria Okafor"),
                ("The night crossing to Port Ansel was {} in 2023.", "withdrawn", "introduced"),
                ("The Authority runs the port. It employs {} people.", "412", "421"),
                ("Rents {} in 2024.", "rose", "fell"),
            ],
        ),
        (
            "league",
            [
                ("{} has the most wins.", "Alder", "Birch"),
                ("Birch has {} points than Cedar.", "more", "fewer"),
                ("{} clubs have more than 20 points.", "Two", "Three"),
            ],
        ),
    ],
)
def test_a_true_sentence_is_confirmed_and_its_false_twin_contradicted(judged, document, twins):
    found = {
        claim: [judged(claim.format(word), document).verdict for word in (true, false)]
        for claim, true, false in twins
    }
    assert found == {claim: ["confirmed", "contradicted"] for claim, *_ in twins}


@pytest.mark.entailment
def test_a_right_number_in_a_wrong_sentence_gets_no_tick(judged):
    for claim in (
        "The dredged silt was used to build 36 hectares of car parks at Heron Flats.",
        "The Authority employs 412 people, and it plans to sell the fish market.",
        "There were 7 fatal accidents in 2024.",
    ):
        assert judged(claim, "harbour").verdict != "confirmed", claim
    assert judged("The Authority employs 412 people.", "harbour").verdict == "confirmed"


@pytest.mark.entailment
def test_an_exception_is_not_passed_over(judged):
    never = judged("The Supplier may never disclose the Customer's records to anyone.", "contract")
    assert never.verdict != "confirmed"
    assert "except to its auditors" in never.findings[0].quote


@pytest.mark.entailment
def test_a_duty_may_be_shared_or_hold_for_one_kind_of_party(judged):
    for party in ("Supplier", "Customer"):
        claim = f"The {party} must keep a copy of the policy if it has lapsed."
        assert judged(claim, "contract").verdict == "confirmed", claim
    assert judged("A school must appoint a fire warden.", "contract").verdict == "unplaced"


@pytest.mark.entailment
def test_korean_is_judged_in_korean_and_from_english(judged):
    claim = "침수 조기경보 시스템은 {}년에 운영을 시작했다."
    assert judged(claim.format(2022), "garam").verdict == "confirmed"
    assert judged(claim.format(2019), "garam").verdict != "confirmed"
    drill = "매년 10월에 기름 유출 훈련을 {}."
    assert judged(drill.format("실시한다"), "harbour").verdict == "confirmed"
    assert judged(drill.format("실시하지 않는다"), "harbour").verdict != "confirmed"


def test_each_claim_has_its_own_quote_and_what_is_no_claim_is_listed(cli, judged):
    memo = (
        "# Notes on the deal\n\nThe Supplier shall insure the warehouse against fire and flood. "
        "The Supplier shall delete all backups when the agreement ends. Is that enough? "
        "We recommend signing.\n"
    )
    result = cli("check", "-", "--doc", "contract", "--json", stdin=memo)
    findings = [found for claim in result.json["claims"] for found in claim["findings"]]
    assert [(f["kind"], f["by"], f["clause"]) for f in findings] == [
        ("words", "code", "3.1"),
        ("words", "code", "2.2"),
    ]
    for claim in result.json["claims"]:
        assert claim["findings"][0]["quote"].endswith(claim["text"])
    skipped = [one["text"] for one in result.json["skipped"]]
    assert skipped == ["Notes on the deal", "Is that enough?", "We recommend signing."]
    assert (result.code, result.json["counts"]["confirmed"]) == (0, 2)


def test_words_that_no_source_has_fail_the_check_unless_only_figures_count(cli, judged):
    memo = "Penguins migrate across Antarctica in winter. The Authority employs 412 people."
    result = cli("check", "-", "--doc", "harbour", "--json", stdin=memo)
    assert [claim["verdict"] for claim in result.json["claims"]] == ["not_found", "confirmed"]
    assert result.code == 3
    assert cli("check", "-", "--doc", "harbour", "--figures-only", stdin=memo).code == 0


def test_the_page_lists_first_what_needs_a_look(cli, judged, tmp_path):
    memo = "The Authority employs 412 people. Rents fell in 2024."
    cli("check", "-", "--doc", "harbour", "--out", "a.html", stdin=memo)
    page = (tmp_path / "a.html").read_text()
    assert page.index("Rents was 3,990") < page.index("employs 412 people")


def test_the_models_score_alone_gives_no_tick(judged, monkeypatch):
    """Whichever name, figure, party or small word is changed, code objects."""
    monkeypatch.setattr(entailment, "relation", lambda *_: entailment.Relation.ENTAILS)
    words = [("Customer", "Supplier"), ("shall", "may"), ("", "not "), ("60", "90")]
    words += [("days", "weeks")]
    claim, chance = "The {} {} {}pay each invoice within {} {} of its date.", random.Random(23)
    assert judged(claim.format(*(true for true, _ in words)), "contract").verdict == "confirmed"
    for _ in range(12):
        wrong = chance.sample(range(len(words)), chance.choice((1, 1, 2)))
        false = claim.format(*(pair[at in wrong] for at, pair in enumerate(words)))
        assert judged(false, "contract").verdict != "confirmed", false


def test_with_no_entailment_model_a_memo_is_refused_and_an_answer_marked(cli, ask, monkeypatch):
    def offline(*_):
        raise ModelError("Could not download it.")

    monkeypatch.setattr(entailment, "relation", offline)
    monkeypatch.setattr(entailment, "_MISSING", set())
    monkeypatch.delenv("REACTCLI_DEBUG")
    claim = "Ines Calloway has chaired the board."
    refused = cli("check", "-", stdin=claim)
    assert refused.code == 1 and "--figures-only does without" in refused.err
    answered = ask(act("doc_search", "chair"), final(claim))
    assert (answered.code, answered.json["claims"][0]["verdict"]) == (0, "unplaced")


def test_a_memo_of_too_many_sentences_is_refused(cli, library):
    result = cli("check", "-", stdin="The ferry is blue.\n" * 5001)
    assert result.code == 2 and "the limit is 5000" in result.err


def test_two_sections_with_like_headings_are_not_one_proof(cli, tmp_path):
    (tmp_path / "rules.md").write_text(
        "# Mooring Fee Classes\n\nThe red band is for tugs.\n\n"
        "# Mooring Fee Results\n\nThis class includes yachts and dinghies.\n"
    )
    cli("ingest", "rules.md")
    claim = "The red band includes yachts and dinghies."
    assert cli("check", "-", "--json", stdin=claim).json["claims"][0]["verdict"] == "unplaced"


@pytest.mark.parametrize(
    ("heading", "is_related"), [("Mooring Fee Results", False), ("Red Band", True)]
)
def test_two_sections_are_one_proof_only_if_a_name_leads_from_one_to_the_other(heading, is_related):
    passages = (
        passage_of("# Mooring Fee Classes\n\nTugs are in the Red Band."),
        passage_of(f"# {heading}\n\nThis class costs forty crowns."),
    )
    reply = Statement((0, 12), "forty crowns", asked="What does the class of tugs cost?")

    def entail(premise, _):
        return Relation.ENTAILS if "Tugs" in premise and "forty" in premise else Relation.OPEN

    [first, *_] = WordJudge(reply, passages, Judges(None, entail), []).findings()
    assert (first.verdict == "confirmed") == is_related


def test_the_last_item_of_a_list_is_no_statement_of_its_own():
    sentence = "The yard sold ropes, nets, and spare sails, and it hired two fitters."
    assert [sentence[a:b] for a, b in statements.parts(sentence)] == [
        "The yard sold ropes, nets, and spare sails",
        "and it hired two fitters.",
    ]


def test_an_acronym_is_what_its_pronoun_stands_for():
    (_, second), _ = statements.read(
        draft("HARP holds 900 Welsh songs and is free. Its index is new.")
    )
    assert second.text == "HARP's index is new."


def test_hearsay_is_no_fact_and_two_sentences_do_not_make_a_third(cli, tmp_path):
    (tmp_path / "news.md").write_text(
        "The pilot reportedly ignored the storm warning. Ida Marsh said that the pier was unsafe. "
        "The tide was high. The wind was strong. It rained. Tom Reed owns the harbour tavern."
    )
    cli("ingest", "news.md")
    verdicts = {
        "The pilot reportedly ignored the storm warning.": "confirmed",
        "The pilot ignored the storm warning.": "unplaced",
        "Ida Marsh said that the harbour tavern was unsafe.": "unplaced",
    }
    claims = cli("check", "-", "--json", stdin=" ".join(verdicts)).json["claims"]
    assert {claim["text"]: claim["verdict"] for claim in claims} == verdicts


@pytest.mark.parametrize(
    ("source", "claim", "verdict"),
    [
        (
            "Perhaps thick fog and sleet at dawn meant that the pilot missed the buoy.",
            "The pilot missed the buoy.",
            "unplaced",
        ),
        (
            "화재의 원인은 창고의 낡은 전선으로 추정된다.",
            "화재의 원인은 창고의 낡은 전선이다.",
            "unplaced",
        ),
        (
            "위원회는 피해액 추정 결과를 시장에게 보고하였다.",
            "위원회는 결과를 시장에게 보고하였다.",
            "confirmed",
        ),
    ],
)
def test_a_guess_proves_nothing_and_an_estimate_is_no_guess(cli, tmp_path, source, claim, verdict):
    (tmp_path / "news.md").write_text(source, encoding="utf-8")
    cli("ingest", "news.md")
    assert cli("check", "-", "--json", stdin=claim).json["claims"][0]["verdict"] == verdict


def test_the_next_clause_is_no_item_of_a_list(cli, tmp_path):
    (tmp_path / "rules.md").write_text(
        "# Rules\n\n## Article 1\n\n1. The master shall take a pilot where:\n\n"
        "(a) the ship carries oil;\n\n(b) the ship is towed.\n\n"
        "2. A ferry may enter at night.\n\n## Article 2\n\n1. Tugs pay.\n\n2. Yachts wait.\n"
    )
    cli("ingest", "rules.md")
    claims = "The master shall take a pilot where the ship is towed. A ferry may enter at night."
    first, second = cli("check", "-", "--json", stdin=claims).json["claims"]
    assert first["findings"][0]["quote"].startswith("1. The master")
    assert second["findings"][0]["quote"] == "2. A ferry may enter at night."


def test_a_reason_quotes_the_whole_of_a_short_negation():
    [objection] = opposed("The ferry didn't sail.", ["The ferry sailed."], set())
    assert objection.reason == "It says “didn't”, and the source does not."


def verdicts_on(cli, tmp_path, source, claims):
    (tmp_path / "source.md").write_text(source)
    cli("ingest", "source.md")
    checked = (cli("check", "-", "--json", stdin=claim).json["claims"][0] for claim in claims)
    return [(claim["verdict"], claim["findings"][0]["reason"]) for claim in checked]


@pytest.mark.entailment
def test_one_swapped_word_gets_no_tick_and_a_synonym_does(cli, tmp_path):
    source = "We plan to extend the trial to birch and rowan if the owner renews our access."
    claims = [
        "The authors plan to expand the trial to birch and rowan.",
        "The authors plan to extend the trial to beech and rowan.",
    ]
    synonym, swapped = verdicts_on(cli, tmp_path, source, claims)
    assert (synonym[0], swapped[0]) == ("confirmed", "unplaced")
    assert "“beech”, and the source says “birch”" in swapped[1]


@pytest.mark.entailment
def test_a_figure_that_is_spelled_out_is_no_swapped_word(cli, tmp_path):
    source = "In March the council approved a 10% increase in the mooring fee."
    claim = "The council approved a ten percent increase in the mooring fee."
    assert verdicts_on(cli, tmp_path, source, [claim])[0][0] == "confirmed"


def test_each_korean_noun_must_stand_in_the_source(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(entailment, "relation", lambda *_: Relation.ENTAILS)
    source = "선장은 부두의 창고에서 선원에게 안전 교육을 실시하고 구명 조끼를 나누어 주었다."
    claims = [
        "선장은 선원에게 구명조끼를 지급했다.",
        "선장은 부두의 창고에서 승객에게 안전 교육을 실시했다.",
        "선장은 부두의 창고에서 선원에게 보안 교육을 실시했다.",
    ]
    true, *false = verdicts_on(cli, tmp_path, source, claims)
    assert true[0] == "confirmed"
    assert false == [
        ("unplaced", f"This is the nearest text. The source does not say “{noun}” here.")
        for noun in ("승객", "보안")
    ]


def test_he_is_not_taken_for_a_name_from_further_back(cli, tmp_path, monkeypatch):
    source = (
        "The inquiry heard Otto Marsh on Monday. The next witness was Tom Reed. "
        "The lighthouse lamp was dark all night, he said."
    )

    def blind_to_who(premise, _):
        return Relation.ENTAILS if premise.startswith("The lighthouse") else Relation.OPEN

    monkeypatch.setattr(entailment, "relation", blind_to_who)
    claims = [f"{who} said the lighthouse lamp was dark all night." for who in ("Reed", "Marsh")]
    found = verdicts_on(cli, tmp_path, source, claims)
    assert [verdict for verdict, _ in found] == ["confirmed", "unplaced"]


@pytest.mark.entailment
def test_a_negation_gives_no_cross_where_the_sentence_follows(cli, tmp_path):
    source = (
        "The mayor declined to comment on the flood.\n\n"
        "임대 기간은 자동으로 연장되지 아니하며, 이를 연장하려면 임대인의 동의를 받아야 한다."
    )
    claims = [
        "The mayor refused to comment on the flood.",
        "임대 기간을 연장하려면 임대인의 동의를 받아야 한다.",
    ]
    assert {verdict for verdict, _ in verdicts_on(cli, tmp_path, source, claims)} == {"unplaced"}
