"""A document's tables as CSV or as a workbook. Figures keep the scale that they are printed in."""

from collections.abc import Iterator
from dataclasses import replace
from unicodedata import east_asian_width

from reactcli.document.cells import Cell
from reactcli.document.extracts import PageTable
from reactcli.document.places import page_ranges, place
from reactcli.document.quantities import PERCENT, POINTS
from reactcli.document.tables import is_blank
from reactcli.reports.sheets import Number, Value, Workbook, as_csv

FORMATS = ("csv", "xlsx")
TOP = 3
"""Rows above a table on its sheet: the caption, the source and a gap."""
HEADER = {"bold": True, "bottom": 1, "align": "center", "valign": "vcenter", "text_wrap": True}


def render(tables: list[PageTable], kind: str) -> bytes:
    joined = _joined(tables)
    if kind == "csv":
        return as_csv(row for table, source in joined for row in _rows(table, source))
    book = Workbook()
    for table, source in joined:
        _sheet(book, table, source)
    return book.close()


def _joined(tables: list[PageTable]) -> list[tuple[PageTable, str]]:
    """The parts of a table that runs over pages as one, each with where it is from."""
    wholes: list[tuple[PageTable, list[int]]] = []
    for part in tables:
        if not (part.continues and wholes and wholes[-1][0].width == part.width):
            wholes.append((part, [part.page]))
            continue
        whole, pages = wholes[-1]
        shift = whole.height - part.header_rows
        rest = [replace(c, row=c.row + shift) for c in part.cells if c.row >= part.header_rows]
        wholes[-1] = replace(whole, cells=whole.cells + rest), [*pages, part.page]
    return [
        (
            t,
            f"{t.document}, pages {page_ranges(on)}"
            if on[1:]
            else place(t.document, t.page, t.page_label),
        )
        for t, on in wholes
    ]


def _value(cell: Cell) -> Value:
    printed = cell.printed
    if not printed or printed.unit == POINTS:
        return cell.text
    return Number(printed.value, cell.unit == PERCENT, not printed.is_year)


def _rows(table: PageTable, source: str) -> Iterator[list[Value]]:
    """CSV has no merged cells, so a header or label is repeated in each that it covers."""
    grid: list[list[Value]] = [[""] * table.width for _ in range(table.height)]
    for cell in table.cells:
        value = _value(cell)
        rows = cell.row_span if isinstance(value, str) and cell.row >= table.header_rows else 1
        columns = cell.column_span if cell.row < table.header_rows else 1
        for row in grid[cell.row : cell.row + rows]:
            row[cell.column : cell.column + columns] = [value] * columns
    yield [source, table.caption]
    yield from grid
    yield []


def _sheet(book: Workbook, table: PageTable, source: str) -> None:
    widths = [10] * table.width
    for cell in table.cells:
        shown = sum(1 + (east_asian_width(char) == "W") for char in cell.text) + 3
        if cell.column_span == 1:
            most = 20 if cell.row < table.header_rows else 70
            widths[cell.column] = max(widths[cell.column], min(shown, most))
    titles = [line for line in table.caption.split(" / ") if not line.startswith("(")]
    frozen = TOP + table.header_rows if table.height > 25 else 0
    book.add_sheet(f"p{table.page} {titles[-1] if titles else ''}", widths, frozen)
    book.put(0, 0, table.caption, bold=True)
    book.put(1, 0, source, italic=True)
    for cell in table.cells:
        style = {"valign": "top", "text_wrap": True}
        if cell.row < table.header_rows:
            style = HEADER
        elif cell.column and is_blank(cell.text):
            style = {"align": "right"}
        spans = cell.row_span, cell.column_span
        book.put(TOP + cell.row, cell.column, _value(cell), spans, **style)
