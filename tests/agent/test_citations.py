import random

import pytest

from reactcli import AgentRunner, Library
from reactcli.agent.citations import check
from reactcli.agent.evidence import Evidence
from reactcli.document.drafts import draft
from reactcli.facts.passages import Passage
from tests.pdfs import pdf, statement
from tests.server import act, final

TABLE = """(in millions)
| | 2024 | 2023 |
| Sales | 1,234.5 | 980 |
| Loss | (45) | △52 |
| Margin % | 12.4 | 9 |"""


def evidence_of(*texts, name="a.pdf"):
    return Evidence([Passage(name, 7, None, t, blocks=draft(t).blocks) for t in texts])


@pytest.mark.parametrize(
    ("source", "true", "false"),
    [
        (TABLE, "1234.50", "1234.6"),
        (TABLE, "$1.2 billion", "$1.3 billion"),
        (TABLE, "$1,234.5 million", "$1,234.5 billion"),
        (TABLE, "$980M", "$980K"),
        (TABLE, "$980,000,000", "$981,000,000"),
        (TABLE, "-45", "-46"),
        (TABLE, "a loss of 52", "a loss of 53"),
        (TABLE, "12%", "13%"),
        (TABLE, "FY24", "FY25"),
        ("It cost $1.2 billion.", "$1,200 million", "$1.2 million"),
        ("We saw 48,712 birds.", "about 50,000", "50,000"),
        ("It opened in 2019.", "2019", "about 2020"),
        ("It cost RMB500 million.", "RMB500 million", "RMB900 million"),
        ("There were 12 people.", "12", "12%"),
        ("Twenty-three ships came.", "23", "24"),
        ("It rose from 3 to 5 million.", "3 million", "4 million"),
        ("Es kostet 1.234,50 Euro.", "1,234.5", "1,235.5"),
        ("예산은 3조 2천억 원이다.", "3.2 trillion won", "3.3 trillion won"),
        ("(단위: 억 원)\n합계 | 32,000 | 5", "3조 2천억 원", "3조 3천억 원"),
        ("(단위: 백만원)\n매출 | 258,935,494 | 5", "258조 9,355억 원", "258조 9,455억 원"),
        ("운영(’23.12월~)", "2023년 12월", "2022년 12월"),
        ("The ship was well-known abroad.", 'It was "Well known".', 'It was "well liked".'),
    ],
)
def test_a_figure_is_found_however_it_is_written(source, true, false):
    evidence = evidence_of(source)
    assert check(f"{true} [1]", "", evidence).unsupported == []
    assert len(check(f"{false} [1]", "", evidence).unsupported) == 1


def test_what_is_not_a_claim_is_not_flagged():
    evidence = evidence_of("Sales rose.", name="plan 31.pdf")
    answer = "1. Sales rose for two reasons in Q3 of 1999, says plan 31.pdf on page 7 [1]."
    assert check(answer, "And in 1999?", evidence).unsupported == []
    assert check("See page 8 [1].", "", evidence).unsupported == ["8"]


def test_a_figure_cannot_be_borrowed_from_an_unrelated_passage():
    texts = "The pier is 40 metres long.", "The inn has 90 beds."
    evidence = evidence_of(*texts)
    assert check("The pier is 90 metres long [1].", "", evidence).unsupported == ["90"]
    assert check("The pier is long, and the inn has 90 beds [1].", "", evidence).unsupported == []


READ = act("read_page", {"document": "harbour", "page": 4})


def test_the_model_gets_one_chance_to_mend(ask, server):
    data = ask(READ, final("Rents were 4,310 [1]."), final("Rents were 4,130 [1].")).json
    assert "4,310" in server.requests[-1]["messages"][-1]["content"]
    assert (data["unsupported"], data["citations"][0]["quote"][:13]) == ([], "Rents | 4,130")


@pytest.mark.parametrize("second", [[final("It was 4,310 [1][8].")], ["?"], []])
def test_what_stays_unsupported_is_marked_beside_the_answer(cli, server, library, second):
    server.script(READ, final("It was 4,310 [1][8]."), *second)
    assert (
        "It was 4,310 ✗ [1][8].\nUnsupported by the evidence: [8]; 4,310" in cli("ask", "Rent?").out
    )


def test_a_figure_from_an_uncited_passage_gets_its_source(ask):
    data = ask(READ, act("lookup", "salt marsh"), final("36 hectares [1].")).json
    assert [(c["page"], c["by"]) for c in data["citations"]] == [(4, "model"), (5, "code")]


def test_a_page_count_supports_no_amount(ask):
    answer = final("Rents were $5 billion [1, p. 4].")
    assert ask(READ, answer, answer).json["unsupported"] == ["$5 billion"]


@pytest.mark.parametrize("expression", ["777", "7 * 111", "700 + 77", "4130 - 3353"])
def test_a_result_is_only_as_good_as_its_inputs(ask, expression):
    answer = final("The figure is 777 [1].")
    assert ask(READ, act("calculate", expression), answer, answer).json["unsupported"] == ["777"]


def test_a_chain_of_sums_on_the_evidence_is_confirmed(ask):
    sums = act("calculate", "4130 + 3990 + 3840"), act("calculate", "11960 / 12")
    data = ask(READ, *sums, final("996.7 [1]"), question="What were rents a quarter?").json
    assert [found["verdict"] for found in data["findings"]] == ["confirmed"]


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    return statement(tmp_path_factory.mktemp("tern") / "tern.pdf")


@pytest.fixture
def tern(cli, server, ingested, report):
    """Runs a command on a cash flow statement, which the model reads first."""
    ingested(report)

    def run(command, question, *replies, options=("--json",)):
        server.script(act("read_page", {"page": 1}), *map(final, replies))
        return cli(command, question, *options)

    return run


def test_last_years_figure_goes_back_with_the_reason(tern, server):
    data = tern("ask", "What was depreciation in 2023?", "602 [1]", "$655 million [1]").json
    assert "602 is the Year ended December 31, 2022 figure" in server.prompt()
    [cited], [found] = data["citations"], data["findings"]
    assert (cited["row"], cited["column"]) == ("Depreciation", "Year ended December 31, 2023")
    assert (cited["unit"], cited["quote"]) == ("$ million", "Depreciation | 655 | 602")
    assert (found["verdict"], found["page"], len(cited["boxes"])) == ("confirmed", 1, 1)


def test_a_claim_is_no_evidence_for_itself(tern):
    claim = "Depreciation was $777 million in 2023."
    for answer in (f"SUPPORTS. {claim} [1]", "SUPPORTS [1]"):
        assert tern("verify", claim, answer, answer).json["unsupported"] == ["$777 million"]
    refuted = tern("verify", claim, "REFUTES. It was $655 million, not $777 million [1].").json
    assert (refuted["verdict"], refuted["unsupported"]) == ("REFUTES", [])


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("Support staff fell, so REFUTES", "REFUTES"),
        ("Supported by grants, it grew. NOT ENOUGH INFO", "NOT ENOUGH INFO"),
        ("**Supported.** It grew.", "SUPPORTS"),
        ("Verdict: refuted", "REFUTES"),
        ("Refuted claims are listed, so this is unclear", "NOT ENOUGH INFO"),
    ],
)
def test_a_verdict_is_a_word_of_its_own(server, answer, verdict):
    server.otherwise = lambda body: final(answer)
    assert AgentRunner.from_tools([]).verify("It grew.").verdict == verdict


def test_code_cites_only_what_supports_the_sentence():
    contents = "Contents\nIntroduction 1\nSafety of the ferries 4\nFinances 9\nOutlook 12"
    evidence = evidence_of(contents, "The ferries had no accident, and safety improved.")
    assert check("Safety was bad for the crews of tankers.", "", evidence).citations == []
    moved = check("Safety of the ferries improved [1].", "", evidence)
    assert (moved.answer, moved.unsupported) == ("Safety of the ferries improved.", [])
    assert [(cited.id, cited.by) for cited in moved.citations] == [(2, "code")]
    assert check("Finances are sound [1].", "", evidence).unsupported == ["[1]"]
    assert check("Finances is the third section [1].", "", evidence).citations[0].id == 1


def test_sources_are_numbered_as_the_reader_meets_them(cli, server, tmp_path):
    Library.open().ingest(pdf(tmp_path / "a.pdf", "Otters swim.", "Herons wade.", "Moles dig."))
    script = act("read_page", {"page": "1-3"}), final("Moles dig [3], and otters swim [1].")
    server.script(*script, *script)
    out = cli("ask", "Who does what?").out
    assert "Moles dig [1], and otters swim [2]." in out and "[1] a.pdf, page 3" in out
    assert [cited["id"] for cited in cli("ask", "Who?", "--json").json["citations"]] == [3, 1]


def test_a_summary_goes_back_once(cli, server, tmp_path):
    Library.open().ingest(statement(tmp_path / "tern.pdf"))
    server.script(*(f"Depreciation was ${n} million in 2023 [1]." for n in (602, 655)))
    data = cli("summarize", "tern", "--json").json
    assert "2022 figure" in server.prompt()
    assert ("655" in data["answer"], data["unsupported"]) == (True, [])


def test_every_quote_is_on_its_page(library):
    rng = random.Random(2)
    words = [w for d in library.documents() for p in library.pages(d.name) for w in p.text.split()]
    for _ in range(60):
        query = " ".join(rng.choices(words, k=4))
        hits = library.search(query, mode="keyword")
        answer = query + "".join(f"[{n + 1}]" for n in range(len(hits)))
        citations = check(answer, "", Evidence([hit.passage for hit in hits])).citations
        assert bool(citations) == bool(hits)
        for cited in citations:
            assert cited.quote and cited.quote in library.pages(cited.document, cited.page)[0].text


def test_a_figure_on_the_way_to_a_bare_answer_does_not_contradict_it():
    evidence = evidence_of(
        "Tern biscuits are square and have 18 holes in a ring pattern.",
        "Oxley Mills has made many snacks since 1853.",
    )
    question = "When was the maker of square biscuits that have 18 holes in a ring pattern founded?"
    assert check("1853", question, evidence).unsupported == []
    assert check("1854", question, evidence).unsupported == ["1854"]
