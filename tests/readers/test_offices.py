"""The files that lie beside the PDFs."""

import random
import zipfile
from copy import deepcopy
from datetime import datetime

import docx
import openpyxl
import pypdfium2 as pdfium
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from reactcli import Library
from reactcli.readers.flow.displayed import displayed
from tests import offices
from tests.pdfs import ENGLISH, needs_ocr, text_of
from tests.server import act, final


def read(path):
    library = Library.open()
    [result] = library.ingest(path)
    assert result.status == "added", result.message
    return {page.label: page.text for page in library.pages(path.name)}


def values(name):
    return {cell.value for table in Library.open().tables(name) for cell in table.cells}


def test_word_reads_as_accepted_with_its_comments_apart(tmp_path):
    pages = read(offices.word(tmp_path / "a.docx"))
    assert list(pages) == ["§ Staff", "§ Income"]
    assert pages["§ Staff"].splitlines() == [
        "Staff",
        "The marina employs 61 people.² ~~Wrong words.~~",
        "Comment: The yard has 777 berths.",
    ]
    assert 1_480_000 in values("a.docx")
    findings = (
        Library.open().check("The marina employs 61 people. The yard has 777 berths.").findings
    )
    assert [found.verdict for found in findings] == ["confirmed", "unplaced"]


def test_word_keeps_its_clause_numbers_fields_and_equations(tmp_path):
    file = docx.Document()
    numbering = file.styles["List Number"].element.pPr.numPr
    for clause in ("Term is a year.", "Rent is"):
        file.add_paragraph("It is agreed:")
        last = file.add_paragraph(clause)._p
        last.get_or_add_pPr().append(deepcopy(numbering))
    field = (
        f"<w:fldSimple {nsdecls('w')}><w:r><w:cr/><w:t>1,200 a month, or </w:t></w:r></w:fldSimple>"
    )
    equation = f"<m:oMath {nsdecls('m')}><m:r><m:t>x=3.</m:t></m:r></m:oMath>"
    last.extend(map(parse_xml, (field, equation)))
    file.save(tmp_path / "a.docx")
    text = " ".join(" ".join(read(tmp_path / "a.docx").values()).split())
    assert "1. Term is a year. It is agreed: 2. Rent is 1,200 a month, or x=3." in text


def test_a_page_behind_a_dialog_and_tags_that_are_only_named_lose_nothing(tmp_path):
    page = """<meta charset=iso-8859-1><div aria-hidden=true><h1>Fees</h1><p>It is €5.</p></div>
    <div role=dialog>Cookies</div></body></html>"""
    (tmp_path / "a.html").write_bytes((page + "<p><font size=2>More." * 300).encode("cp1252"))
    assert read(tmp_path / "a.html")["§ Fees"].startswith("Fees\nIt is €5.\nMore.")
    (tmp_path / "b.md").write_text("---\nSet the <script> tag.\n\n---\n\n# Next\n\nRent is 9.")
    assert list(read(tmp_path / "b.md").values()) == ["Set the <script> tag.", "Next\nRent is 9."]


def test_a_deck_has_its_notes_and_its_charts_data(tmp_path):
    lines = read(offices.deck(tmp_path / "a.pptx"))["slide 2"].splitlines()
    assert (lines[0], lines[-1]) == ("Pontoons", "Speaker notes: It may slip to July.")
    assert "North | 81.5%" in lines


def test_a_workbook_is_cited_by_sheet_and_cell(tmp_path):
    pages = read(offices.workbook(tmp_path / "a.xlsx", 100))
    labels = ["sheet Budget: rows 3-83", "sheet Budget: rows 84-105", "sheet Old (hidden)"]
    assert list(pages) == labels
    assert "Dredging | 1,235 | (410)" in pages[labels[0]] and "on C4: An est" in pages[labels[0]]
    [found] = Library.open().check("Lighting cost $79 thousand in 2023.").findings
    assert (found.verdict, found.page_label) == ("confirmed", "sheet Budget, D5")
    last = Library.open().tables("a.xlsx")[-1].cells[-1]
    assert (last.value, last.above) == (99_000, ("2023",))


def test_a_formula_with_no_saved_value_is_named(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Total", "=1+1"])
    book.save(tmp_path / "a.xlsx")
    assert "never calculated" in Library.open().ingest(tmp_path / "a.xlsx")[0].message
    assert "Total | (not calculated)" in Library.open().pages("a.xlsx")[0].text


def test_hwpx_has_its_headings_tables_and_no_deleted_text(tmp_path):
    assert "등대는 14곳이다." in read(offices.hwpx(tmp_path / "a.hwpx"))["§ 등대 관리"]
    assert -4_500_000_000 in values("a.hwpx")


def test_a_web_page_loses_its_menus_and_fetches_nothing(tmp_path, server):
    page = f"""<meta charset="euc-kr"><link rel="stylesheet" href="{server.url}/a.css">
    <nav>Skip</nav><ul><li><a href=a>Home</a><li><a href=b>News</a><li><a href=c>Shop</a></ul>
    <h1>조수</h1><p>High <b>water</b> is at six.<span style="display: none">No.</span></p>
    <img src="{server.url}/a.png" alt="A chart of the tides"><script>var x</script>
    <table><tr><td><td colspan=3>2024<tr><td>Loss<td>$<td>(12<td>)<tr><td>Gain<td><td>5<td></table>
    <footer>Cookies</footer>"""
    (tmp_path / "a.html").write_bytes(page.encode("euc-kr"))
    assert read(tmp_path / "a.html")["§ 조수"].splitlines() == [
        "조수",
        "High water is at six.",
        "A chart of the tides",
        "| 2024",
        "Loss | $(12)",
        "Gain | 5",
    ]
    assert not server.paths


def test_markdown_and_text(tmp_path):
    markdown = "---\nx: 1\n---\n# Fees\n\n3. ~~Old~~ new\n\n| | 2024 |\n|-|-|\n| Dues | 12 |\n"
    (tmp_path / "a.md").write_text(markdown, encoding="utf-16")
    assert read(tmp_path / "a.md") == {"§ Fees": "Fees\n3. ~~Old~~ new\n| 2024\nDues | 12"}
    (tmp_path / "b.txt").write_text(
        "The tide came\r\nin early.\r\n\r\nNOTES AND TERMS\r\nNone.\r\n"
    )
    assert read(tmp_path / "b.txt") == {
        "lines 1-3": "The tide came in early.",
        "lines 4-5": "NOTES AND TERMS\nNone.",
    }


@needs_ocr
@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.tiff"])
def test_a_scan_goes_through_ocr(tmp_path, name):
    image = pdfium.PdfDocument(ENGLISH)[1].render(200 / 72).to_pil()
    image.crop((0, 0, image.width, image.height // 3)).save(tmp_path / name)
    assert "Kittiwake" in text_of(tmp_path / name)
    assert Library.open().draw(name, 1)[0].startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("value", "pattern", "shown"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (0.125, "0%", "13%"),
        (-1234.5, '_($* #,##0.00_);_($* \\(#,##0.00\\);_($* "-"??_)', "$(1,234.50)"),
        (0, '#,##0;-#,##0;"-"', "-"),
        (-5, "#,##0;[Red]△#,##0", "△5"),
        (2_460_000, '0.0,,"M"', "2.5M"),
        (1500, '[>=1000000]0.0,,"M";[>=1000]0.0,"K";0', "1.5K"),
        (9.5, "[$€-407] #,##0.00", "€ 9.50"),
        (12345, "0.00E+00", "1.23E+04"),
        (2134, "00000", "02134"),
        (-12345678.5, "##\\,##\\,##0.00", "-12,345,678.50"),
        (1_500_000, "#,##0,,.0", "1.5"),
        (datetime(2024, 3, 7, 9, 5), 'yyyy"년" m"월" d"일" h:mm', "2024년 3월 7일 9:05"),
        (datetime(2024, 3, 7), "mm-dd-yy", "2024-03-07"),
    ],
)
def test_a_value_is_as_displayed(value, pattern, shown):
    assert displayed(value, pattern) == shown


def test_no_number_format_breaks_the_reader():
    rng = random.Random(15)
    for _ in range(3000):
        pattern = "".join(rng.choices('0#?,.;%"[]<>=$Ee+-/\\_*@ymdhs 1', k=rng.randint(0, 9)))
        value = rng.choice([0, -1.5, 1e300, 12345, datetime(2024, 1, 2)])
        assert isinstance(displayed(value, pattern), str)


def test_hostile_and_damaged_files_are_refused_with_their_cause(cli, tmp_path):
    deep, entity = (
        "<a>" * 5000 + "</a>" * 5000,
        '<!DOCTYPE a [<!ENTITY b SYSTEM "a.txt">]><a>&b;</a>',
    )
    offices.zipped(tmp_path / "0.docx", {"word/document.xml": b" " * (10**8 + 1)})
    offices.zipped(tmp_path / "1.hwpx", {"Contents/section0.xml": deep})
    offices.zipped(tmp_path / "2.xlsx", {"xl/workbook.xml": entity})
    (tmp_path / "3.pptx").write_bytes(b"\xd0\xcf\x11\xe0" + bytes(600))
    (tmp_path / "4.html").write_text("<div>" * 5000 + "Deep")
    (tmp_path / "5.png").write_text("Not a picture")
    files = cli("ingest", *sorted(tmp_path.glob("?.*")), "--json").json["files"]
    causes = ["limit of 100 MB", "256 levels", "entities", "locked", "256 levels", "not a PNG"]
    for cause, file in zip(causes, files, strict=True):
        assert (file["status"], cause in file["message"]) == ("failed", True), file


def test_an_answer_says_where_a_person_would_look(cli, server, tmp_path):
    cli("ingest", offices.deck(tmp_path / "talk.pptx"), offices.word(tmp_path / "note.docx"))
    server.script(act("lookup", "opens in"), final("In May [1]."))
    assert "[1] talk.pptx, slide 2\n" in cli("ask", "When does the pontoon open?").out
    assert cli("open", 1).out.strip().endswith("talk.pptx")
    assert cli("export", "--out", "a.html").code == 0
    assert "61 people" in cli("show", "note", "--label", "Staff").out
    memo = offices.word(tmp_path / "memo.docx", "Mooring fees were $1,215 thousand in 2024.")
    [claim] = cli("check", memo, "--doc", "note", "--json").json["claims"]
    assert (claim["verdict"], claim["findings"][0]["page_label"]) == ("contradicted", "§ Income")


def test_a_merge_down_a_whole_column_costs_nothing(tmp_path):
    with zipfile.ZipFile(offices.workbook(tmp_path / "a.xlsx")) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    merge = b'</sheetData><mergeCells><mergeCell ref="F1:XFD1048576"/></mergeCells>'
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet] = parts[sheet].replace(b"</sheetData>", merge)
    assert "Dredging | 1,235 | (410)" in text_of(offices.zipped(tmp_path / "b.xlsx", parts))
