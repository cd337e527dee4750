import csv
import io

import openpyxl
import pytest
from reportlab.platypus import Table

from reactcli import Library
from tests.pdfs import CASH_FLOW, ENGLISH, drawn, filler, grid, pdf, statement, text_of, write


def ruled(canvas, rows, *style, top=700, **options):
    table = Table(rows, style=[("GRID", (0, 0), (-1, -1), 0.5, "black"), *style], **options)
    table.drawOn(canvas, 60, top - table.wrapOn(canvas, 480, 700)[1])


def tables_in(path):
    Library.open().ingest(path)
    return Library.open().tables(path.name)


def cell(table, text):
    return next(cell for cell in table.cells if cell.text == text)


def test_a_cell_knows_its_headers_and_its_quantity(tmp_path):
    [table] = tables_in(statement(tmp_path / "a.pdf"))
    spent = cell(table, "(415)")
    assert spent.above == ("Year ended December 31,", "2022")
    assert (spent.beside, spent.group) == (("Purchases of vessels",), "Investing activities:")
    assert (spent.value, spent.unit) == (-415_000_000, "$")
    assert float(cell(table, "1.35").value) == 1.35
    assert "Statements of Cash Flows" in table.caption


def test_merged_cells_and_a_korean_unit(tmp_path):
    rows = [["부문", "품목", "매출액", ""], ["", "", "제12기", "제11기"]]
    rows += [
        ["해운", "화물", "1,250", "△310"],
        ["", "여객", "480", "455"],
        ["항만", "하역", "92", "88"],
    ]
    spans = [((0, 0), (0, 1)), ((1, 0), (1, 1)), ((2, 0), (3, 0)), ((0, 2), (0, 3))]

    def draw(canvas):
        write(canvas, "(단위: 백만원)", 710)
        font = "FONT", (0, 0), (-1, -1), "HYSMyeongJo-Medium"
        ruled(canvas, rows, font, *(("SPAN", *span) for span in spans), colWidths=80)

    [table] = tables_in(drawn(tmp_path / "a.pdf", draw))
    assert (table.header_rows, cell(table, "매출액").column_span) == (2, 2)
    assert (cell(table, "455").beside, cell(table, "455").above) == (
        ("해운", "여객"),
        ("매출액", "제11기"),
    )
    assert (cell(table, "△310").value, cell(table, "△310").unit) == (-310_000_000, "KRW")


def test_rotated_headers_wrapped_cells_and_empty_ones(tmp_path):
    rows = [["Boat", "", ""], ["The old pilot\ncutter", "7", ""], ["Tug", "", "12"]]

    def draw(canvas):
        ruled(canvas, rows, colWidths=[90, 40, 40], rowHeights=[80, 32, 18])
        canvas.rotate(90)
        canvas.drawString(625, -172, "Hull faults")
        canvas.drawString(625, -212, "Days idle")

    [table] = tables_in(drawn(tmp_path / "a.pdf", draw))
    assert (cell(table, "7").beside, cell(table, "7").above) == (
        ("The old pilot cutter",),
        ("Hull faults",),
    )
    assert cell(table, "12").above == ("Days idle",)


@pytest.fixture
def long_table(tmp_path):
    rows = [[f"Berth {a}{b}", str(100 + n), str(300 + n)] for n, (a, b) in enumerate(BERTHS)]

    def first(canvas):
        write(canvas, "Table 4. Dues by berth (in thousands of euros)", 730)
        grid(canvas, [["Berth", "2023", "2022"], *rows[:40]])

    def second(canvas):
        grid(canvas, rows[40:], 780)
        write(canvas, filler(1), 600)

    return drawn(tmp_path / "dues.pdf", first, second)


BERTHS = [(a, b) for a in "ABCDEFG" for b in "PQRSTUV"]


def test_a_table_over_a_page_break_keeps_its_header_and_unit(cli, long_table):
    first, second = tables_in(long_table)
    assert (first.continues, second.continues) == (False, True)
    assert (cell(second, "348").above, cell(second, "348").value) == (("2022",), 348_000)
    cli("tables", "dues", "--out", "dues.xlsx")
    [sheet] = openpyxl.load_workbook("dues.xlsx")
    assert (sheet["A2"].value, sheet.max_row) == ("dues.pdf, pages 1-2", 4 + 49)


def test_a_passage_from_a_table_has_its_header_and_unit(cli, long_table):
    cli("ingest", long_table)
    [hit] = cli("search", "Berth GV", "--mode", "exact", "--json").json["results"]
    assert hit["page"] == 2
    assert "Berth | 2023 | 2022" in hit["passage"] and "thousands of euros" in hit["passage"]


def test_a_lead_in_comes_with_its_list(cli, tmp_path):
    items = "\n".join(f"- {filler(n, 3)}" for n in range(4))
    cli(
        "ingest",
        pdf(tmp_path / "a.pdf", f"{filler(9, 9)}\nDredging costs rose, driven by:\n{items}"),
    )
    [hit] = cli("search", "why dredging costs rose", "-k", 1, "--json").json["results"]
    assert filler(3, 3) in hit["passage"]


def test_a_workbook_that_sums(cli, tmp_path):
    cli("ingest", statement(tmp_path / "a.pdf"))
    assert cli("tables", "a", "--out", "a.xlsx").code == 0
    [sheet] = openpyxl.load_workbook("a.xlsx")
    rows = {row[0]: row[1:] for row in sheet.iter_rows(values_only=True)}
    parts = ("Net income (loss)", "Depreciation", "Changes in receivables")
    assert sum(rows[name][0] for name in parts) == rows["Net cash from operating activities"][0]
    assert "a.pdf, page 1" in rows and [str(span) for span in sheet.merged_cells.ranges] == [
        "B4:C4"
    ]


def test_json_and_csv(cli, tmp_path):
    cli("ingest", statement(tmp_path / "a.pdf"))
    [table] = cli("tables", "a", "--pages", 1, "--json").json["tables"]
    assert (table["page"], table["header_rows"], table["continues"]) == (1, 2, False)
    spent = {"text": "(415)", "row": 8, "column": 2, "row_span": 1, "column_span": 1}
    assert spent | {"value": -415_000_000, "unit": "$"} in table["cells"]
    cli("tables", "a", "--out", "a.txt")
    rows = list(csv.reader(io.StringIO((tmp_path / "a.txt").read_text("utf-8-sig"))))
    assert ["Purchases of vessels", "-530", "-415"] in rows and len(rows) > len(CASH_FLOW)
    refused = cli("tables", "a", "--out", "a.docx")
    assert (refused.code, ".xlsx" in refused.err) == (2, True)


def test_no_cell_becomes_a_formula(cli, tmp_path):
    rows = [["Name", "Sum"], ["=SUM(B1:B9)", "4"], ["@cmd", "5"], ["+A1", "6"]]
    cli("ingest", drawn(tmp_path / "a.pdf", lambda canvas: ruled(canvas, rows)))
    cli("tables", "a", "--out", "a.xlsx")
    cli("tables", "a", "--out", "a.csv")
    written = openpyxl.load_workbook("a.xlsx").active["A5"]
    assert (written.value, written.data_type) == ("=SUM(B1:B9)", "s")
    assert "'=SUM(B1:B9),4\n'@cmd,5\n'+A1,6" in (tmp_path / "a.csv").read_text("utf-8-sig")


def test_show_gives_pages_and_the_outline(cli):
    cli("ingest", ENGLISH)
    shown = cli("show", "harbour", "--pages", "2-3", "--json").json["pages"]
    assert [page["page"] for page in shown] == [2, 3] and "Kittiwake" in shown[0]["text"]
    outline = cli("show", "harbour", "--outline", "--json").json["outline"]
    assert ("Ferry services", 2) in [(entry["title"], entry["page"]) for entry in outline]
    assert cli("show", "harbour", "--pages", "9-12").code != 0


def test_a_total_with_no_label_is_not_the_next_groups(tmp_path):
    rows = [["", "2024", "2023"], ["Fixed assets", "", ""], ["Vessels", "310", "300"]]
    rows += [["Quays", "590", "560"], ["", "900", "860"], ["Current assets", "", ""]]
    rows += [["Stocks", "140", "150"], ["Cash", "60", "40"], ["", "200", "190"]]

    def draw(canvas):
        for at, (label, *figures) in enumerate(rows):
            canvas.drawString(60, 720 - 14 * at, label)
            for x, figure in zip((320, 400), figures, strict=True):
                canvas.drawRightString(x, 720 - 14 * at, figure)

    assert "| 900 | 860\nCurrent assets\nStocks" in text_of(drawn(tmp_path / "a.pdf", draw))
