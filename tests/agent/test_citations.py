import random

import pytest

from reactcli.agent.citations import check
from reactcli.agent.evidence import Evidence
from reactcli.document.passages import Passage
from tests.server import act, final

TABLE = (
    "(in millions)\n| 2024 | 2023\nSales | 1,234.5 | 980\nLoss | (45) | △52\nMargin % | 12.4 | 9"
)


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
    evidence = Evidence([Passage("a.pdf", 7, None, source)])
    assert check(f"{true} [1]", "", evidence).unsupported == []
    assert len(check(f"{false} [1]", "", evidence).unsupported) == 1


def test_what_is_not_a_claim_is_not_flagged():
    evidence = Evidence([Passage("plan 31.pdf", 7, None, "Sales rose.")], results=["0.1567"])
    answer = "1. Sales rose 15.7% in Q3 of 1999, says plan 31.pdf on page 7 [1]."
    assert check(answer, "And in 1999?", evidence).unsupported == []
    assert check("See page 8 [1].", "", evidence).unsupported == ["8"]


def test_a_figure_cannot_be_borrowed_from_an_unrelated_passage():
    texts = "The pier is 40 metres long.", "The inn has 90 beds."
    evidence = Evidence([Passage("a.pdf", 1, None, text) for text in texts])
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
        "It was 4,310 [1][8].\nUnsupported by the evidence: [8]; 4,310" in cli("ask", "Rent?").out
    )


def test_a_figure_from_an_uncited_passage_gets_its_source(ask):
    data = ask(READ, act("lookup", "salt marsh"), final("36 hectares [1].")).json
    assert [(c["page"], c["by"]) for c in data["citations"]] == [(4, "model"), (5, "code")]


def test_a_page_count_supports_no_amount(ask):
    answer = final("Rents were $5 billion [1, p. 4].")
    assert ask(READ, answer, answer).json["unsupported"] == ["5 billion"]


def test_an_operand_is_not_evidence(ask):
    answer = final("777 and 1554.")
    assert ask(act("calculate", "777 * 2"), answer, answer).json["unsupported"] == ["777"]


def test_every_quote_is_on_its_page(library):
    rng = random.Random(2)
    words = [w for d in library.documents() for p in library.pages(d.name) for w in p.text.split()]
    for _ in range(60):
        query = " ".join(rng.choices(words, k=4))
        hits = library.search(query, mode="keyword")
        answer = query + "".join(f"[{n + 1}]" for n in range(len(hits)))
        citations = check(answer, "", Evidence([hit.passage for hit in hits])).citations
        assert len(citations) == len(hits)
        for cited in citations:
            assert cited.quote and cited.quote in library.pages(cited.document, cited.page)[0].text
