import docx

from tests import word_files
from tests.server import act, final

SEARCH = act("doc_search", "electric ferry Kittiwake")


def test_an_answer_has_real_headings_tables_and_footnotes(cli, server, library):
    answer = (
        "## Ferries\nThe Kittiwake entered service in 2022 [1]. She is painted **green** [1].\n\n"
        "| Ferry | Passengers |\n|---|---|\n| Kittiwake | 240 [1] |\n\n"
        '[Click](http://example.org) { HYPERLINK "x" } <b>\uffff'
    )
    server.script(SEARCH, final(answer), final(answer))
    cli("ask", "When?", "--doc", "harbour", "--out", "a.docx")
    file = docx.Document("a.docx")
    assert [(p.style.name, p.text) for p in file.paragraphs[:2]] == [
        ("Heading 1", "When?"),
        ("Heading 2", "Ferries"),
    ]
    assert file.tables[0].cell(1, 0).text == "Kittiwake"
    notes = word_files.footnotes("a.docx")
    assert len(notes) == 3
    assert notes[0].startswith("harbour-report.pdf, page 2: “The Authority's first electric ferry")
    assert "[Click](http://example.org)" in word_files.text(word_files.part("a.docx"))
    tags = {element.tag.removeprefix(word_files.W) for element in word_files.part("a.docx").iter()}
    assert not tags & {"hyperlink", "fldSimple", "fldChar", "instrText"}
    assert cli("ingest", "a.docx").out.startswith("skipped")


def test_a_source_that_code_matched_is_a_footnote_too(ask, cli):
    question = "침수 조기경보 시스템은 언제 운영을 시작했나요?"
    found = ask(act("doc_search", question), final("2022년"), question=question)
    assert cli("export", "last", "--out", "a.docx").code == 0
    assert len(word_files.footnotes("a.docx")) == len(found.json["citations"]) == 1
    fonts = word_files.part("a.docx", "styles").iter(f"{word_files.W}rFonts")
    assert {font.get(f"{word_files.W}eastAsia") for font in fonts} == {"Malgun Gothic"}


def test_a_summary_keeps_to_its_words_and_is_written(cli, server, library):
    first = "The Authority runs the port of Marrow Bay, its three ferry routes and the fish market."
    server.script(f"{first} [1] It was founded in 1961 and employs 412 people. [1]")
    result = cli("summarize", "harbour", "--words", 20, "--out", "a.docx", "--json")
    assert "at most 20 words" in server.prompt()
    assert result.json["answer"] == f"{first} [1]"
    assert docx.Document("a.docx").paragraphs[1].text == first
    assert cli("summarize", "harbour", "--words", 0).code == 2


def test_no_other_format_goes_under_words_name(ask, cli):
    ask(final("NOT FOUND"))
    assert cli("export", "--format", "csv", "--out", "a.docx").code == 2
    assert cli("export", "--format", "docx").code == 2
