"""A workbook's cells as they are displayed. A long sheet takes several pages."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any
from unittest.mock import patch

import openpyxl
from openpyxl.worksheet._reader import WorksheetReader
from openpyxl.worksheet.cell_range import CellRange

from reactcli.document import places
from reactcli.document.blocks import Kind
from reactcli.document.tables import Slot, is_amount
from reactcli.readers.flow import archive, lines
from reactcli.readers.flow.displayed import displayed
from reactcli.readers.flow.source import Flow, sheet
from reactcli.readers.layout.marks import around
from reactcli.readers.pages import Line, Sheet

ROWS = 80
"""Of a table, on one page."""
UNCALCULATED = "Some formulas have no saved value. Open the workbook, save it, and ingest it again."
_NO_VALUE = re.compile(rb'<c (?![^>]*t="str")[^>]*><f[^>]*>[^<]*</f>(<v ?/>|<v></v>)?</c>')

Row = list[Slot]


def read(path: str) -> Flow:
    with archive.opened(path) as file:
        names = (name for name in file.namelist() if name.startswith("xl/worksheets/"))
        warnings = [UNCALCULATED] * any(_NO_VALUE.search(file.read(name)) for name in names)
    sheets: list[Sheet] = []
    for tab in _load(path).worksheets:
        cells = [cell for _, cell in sorted(tab._cells.items())]  # iter_rows fills in every gap
        label = places.SHEET + tab.title + " (hidden)" * (tab.sheet_state != "visible")
        pages: list[list[Line]] = [lines.heading(tab.title, 1)]
        for band in _bands(_rows(tab, cells)):
            first, *rest = _pages(band)
            pages[-1] += first
            pages += rest
        for cell in (cell for cell in cells if cell.comment):
            pages[0] += lines.line(f"Comment on {cell.coordinate}: {cell.comment.text}", Kind.NOTE)
        for at, page in enumerate(pages if pages[0][1:] else ()):
            rows = [int(y) for line in page if line.box for y in (line.box[1], line.box[3] - 1)]
            part = f": rows {min(rows)}-{max(rows)}" if pages[1:] else ""
            sheets.append(sheet(len(sheets) + 1, label + part, page))
            sheets[-1].carries_on = at > 0
    return Flow(sheets, warnings=warnings)


def _load(path: str) -> Any:
    """openpyxl would make an object for each cell that a merge or a link covers, even a million."""

    def note_merges(reader: Any) -> None:
        merges = reader.parser.merged_cells
        reader.ws.merges = [CellRange(merge.ref) for merge in merges.mergeCell] if merges else []

    with patch.multiple(
        WorksheetReader, bind_merged_cells=note_merges, bind_hyperlinks=lambda _: None
    ):
        return openpyxl.load_workbook(path, data_only=True, keep_links=False)


def _rows(tab: Any, cells: list[Any]) -> list[Row]:
    merged = {(r.min_row, r.min_col): r.size for r in tab.merges}
    slots = []
    for cell in cells:
        if text := lines.tidy(displayed(cell.value, cell.number_format)):
            row, column = cell.row, cell.column
            size = merged.get((row, column), {"rows": 1, "columns": 1})
            text = lines.struck(text) if cell.font.strike else text
            box = column, row, column + size["columns"], row + size["rows"]
            slots.append(Slot(text, row, column, size["rows"], size["columns"], box))
    return [list(row) for _, row in groupby(slots, lambda slot: slot.row)]


def _bands(rows: list[Row]) -> list[list[Row]]:
    """Blank rows part two tables only where what follows has headers of its own."""
    bands: list[list[Row]] = []
    for at, row in enumerate(rows):
        opening = next((later for later in rows[at : at + 4] if later[1:]), [])
        has_values = any(is_amount(slot.text) for slot in opening[1:])
        if bands and (row[0].row == rows[at - 1][0].row + 1 or has_values):
            bands[-1].append(row)
        else:
            bands.append([row])
    return bands


def _pages(band: list[Row]) -> Iterator[list[Line]]:
    """Lone cells above a table are its title. Each page of it carries its headers."""
    titles: list[Line] = []
    for row, below in zip(band, [*band[1:], []], strict=True):
        if row[1:] or (below[1:] and row[0].column > below[0].column):
            break
        titles += lines.line(row[0].text, Kind.PARAGRAPH)
    found = lines.table([slot for row in band[len(titles) :] for slot in row])
    if not (grid := found[0].grid if found else None):
        yield titles + [line._replace(kind=Kind.PARAGRAPH) for line in found]
        return
    depth = grid.header_rows
    carried = [slot._replace(box=None) for slot in grid.slots if slot.row < depth]
    for part, own in groupby(grid.slots, lambda slot: max(0, slot.row - depth) // ROWS):
        slots = [slot._replace(row=slot.row - part * ROWS) for slot in own]
        boxes = [slot.box for slot in slots if slot.box]
        shown = grid._replace(slots=carried * bool(part) + slots)
        yield titles * (not part) + [found[0]._replace(grid=shown, box=around(boxes))]
