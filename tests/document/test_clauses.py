"""Laws and contracts are cited by clause."""

import random

import pytest

from reactcli import Library
from tests.offices import ingested, word
from tests.pdfs import drawn, filler, pdf
from tests.server import act, final

LAW = (
    """Article 7
Notice of a wreck
1. The master shall report a wreck to the harbour office within 72 hours.
2. The report shall give:
(a) the position of the wreck;""",
    """(b) the cargo that was aboard.
The office may ask for more.
3. Subject to Article 8(1), the report is free of charge.
Article 8
Fines
1. A master who is late shall pay up to 10 000 000 EUR.
2. Article 7 applies to tugs as well.""",
)
CONTRACT = """1. Service
   1. Access. Provider gives access to the harbour.
2. Liability
   1. Cap. Liability is capped at $5,000, subject to Section 2.2.
   2. Exceptions.
      a. The cap does not apply to fraud.
      b. The cap does not apply to pilotage.
"""


@pytest.fixture
def law(tmp_path):
    return ingested(pdf(tmp_path / "law.pdf", *LAW))


def clauses(library, name):
    flow = ((page, block) for page in library.pages(name) for block in page.flow)
    return ["".join(block.clause) for _, block in flow]


@pytest.mark.parametrize("typed", ["7(2)", "Article 7(2)", "art. 7 (2)", "7.2"])
def test_show_prints_a_clause_over_its_pages(cli, law, typed):
    shown = cli("show", "law", "--clause", typed, "--json").json
    assert (shown["clause"], [part["page"] for part in shown["pages"]]) == ("Article 7(2)", [1, 2])
    assert shown["text"].startswith("2. The report") and shown["text"].endswith("ask for more.")


def test_an_item_ends_with_its_sentence_and_a_missing_clause_is_explained(cli, law):
    assert [p.text for p in law.clause("law", "7(2)(b)")] == ["(b) the cargo that was aboard."]
    missing = cli("show", "law", "--clause", "33")
    assert missing.code == 1 and "from Article 7 to Article 8" in missing.err
    assert cli("show", "law", "--clause", "").code == 2


def test_the_outline_results_and_findings_name_the_clause(cli, law):
    assert [entry.title for entry in law.outline("law")] == [
        "Article 7 Notice of a wreck",
        "Article 8 Fines",
    ]
    [hit] = cli("search", "72 hours", "--mode", "exact", "--json").json["results"]
    assert hit["clause"] == "Article 7(1)"
    assert "late shall pay" in law.search("What does Article 8(1) say?")[0].passage.text
    [finding] = law.check("A master who is late shall pay up to €10 million.").findings
    assert (finding.verdict, finding.clause) == ("confirmed", "Article 8(1)")


def test_the_agent_follows_a_reference(cli, server, law):
    answer = "Under Art. 8(1), a master who is late pays up to 10 000 000 EUR [1]."
    server.script(act("read_page", {"clause": "Article 8(1)"}), final(answer))
    response = cli("ask", "What is the fine?", "--json").json
    assert "Article 8(1)" in response["steps"][0]["observation"]
    assert (response["citations"][0]["clause"], response["unsupported"]) == ("Article 8(1)", [])
    assert "law.pdf, page 2, Article 8(1)" in cli("log", "last").out


def test_nested_lists_are_cited_as_the_contract_cites_them(cli, tmp_path):
    (tmp_path / "old.md").write_text(CONTRACT)
    (tmp_path / "new.md").write_text(CONTRACT.replace("pilotage", "towage"))
    library = Library.open()
    library.ingest([tmp_path / "old.md", tmp_path / "new.md"])
    assert library.clause("old", "2.2(a)")[0].text == "a. The cap does not apply to fraud."
    titles = [entry.title for entry in library.outline("old")]
    assert titles == ["1. Service", "1.1 Access", "2. Liability", "2.1 Cap", "2.2 Exceptions"]
    assert "old § 2.2(b), new § 2.2(b)" in cli("diff", "old", "new").out


def test_korean_articles(tmp_path):
    library = ingested(
        word(
            tmp_path / "법.docx",
            "제4조(목적) 이 법은 항만의 안전을 목적으로 한다.",
            "제5조(신고) ① 선장은 72시간 안에 신고하여야 한다.",
            "② 신고에는 다음 각 호를 적는다.",
            "1. 선박의 위치",
            "2. 화물",
            "가. 위험물",
            "제5조의2(수수료) 신고는 무료로 한다.",
            "제5조 제1항에 따른 신고는 서면으로 한다.",
            "부칙",
            "제1조(시행일) 이 법은 공포한 날부터 시행한다.",
            "제2조(경과조치) 종전의 신고는 유효하다.",
        )
    )
    assert clauses(library, "법.docx")[1:8] == [
        "제5조 제1항",
        "제5조 제2항",
        "제5조 제2항 제1호",
        "제5조 제2항 제2호",
        "제5조 제2항 제2호 가목",
        "제5조의2",
        "제5조의2",
    ]
    for typed, start in (("제5조 ②", "② 신고"), ("제5조의2", "제5조의2"), ("부칙 제1조", "제1조")):
        assert library.clause("법.docx", typed)[0].text.startswith(start)
    assert "제5조(신고)" in [entry.title for entry in library.outline("법.docx")]


def test_lists_and_amounts_in_a_report_are_no_clauses(tmp_path):
    said = (
        "We did three things:\n1. Dredging.\n2. Lighting.\n2.5 million tonnes came in.\n(a) Rice."
    )
    assert set(clauses(ingested(pdf(tmp_path / "a.pdf", said)), "a.pdf")) == {""}


@pytest.mark.parametrize("seed", range(3))
def test_every_clause_of_a_random_contract_is_found(tmp_path, seed):
    rng, wanted = random.Random(seed), {}
    for section in range(1, 4):
        wanted[f"{section}"] = f"{section}. Title Of Part"
        for clause in range(1, rng.randint(3, 5)):
            name = f"{section}.{clause}"
            wanted[name] = f"{name} {filler(rng.random(), 1)}"
            for letter in "abcdefghij"[: rng.choice((0, 2, 10))]:
                wanted[f"{name}({letter})"] = f"({letter}) {filler(rng.random(), 1)}"
                for inner in ("i", "ii") if letter in "bh" else ():
                    wanted[f"{name}({letter})({inner})"] = f"({inner}) {filler(rng.random(), 1)}"
    library = ingested(word(tmp_path / "a.docx", *wanted.values()))
    for name, text in wanted.items():
        assert library.clause("a.docx", name)[0].text.splitlines()[0] == text, name


def test_hanging_numbers_and_items_that_are_run_in(tmp_path):
    def draw(canvas):
        clauses = {
            "Section 1.01": "Fees. (a) The fee is due in May.",
            "Section 1.02": "Rent. The tenant pays (x) the rent and (y) the rates.",
            "Section 2.01": "Notice. A notice is given in writing.",
        }
        for at, (number, text) in enumerate(clauses.items()):
            canvas.drawString(60, 700 - 30 * at, number)
            canvas.drawString(160, 700 - 30 * at, text)

    library = ingested(drawn(tmp_path / "a.pdf", draw))
    found = [library.clause("a.pdf", typed)[0].clause for typed in ("1.01(a)", "1.02(y)", "2.01")]
    assert found == ["Section 1.01(a)", "Section 1.02", "Section 2.01"]
