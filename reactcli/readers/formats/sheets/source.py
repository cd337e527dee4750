"""A workbook's cells: their text as it is displayed, and their values as they are stored."""

from collections.abc import Iterator
from dataclasses import replace
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch
from zipfile import ZipFile

import openpyxl
from openpyxl.worksheet._reader import WorksheetReader
from openpyxl.worksheet.cell_range import CellRange

from reactcli.document import places
from reactcli.document.blocks import Kind
from reactcli.document.quantities import sole_quantity
from reactcli.document.tables import Slot
from reactcli.readers.flow import archive, drawings, grids, lines
from reactcli.readers.flow.displayed import displayed, stored
from reactcli.readers.flow.source import Flow
from reactcli.readers.formats.sheets.xlsx_edits import UNCALCULATED, editor
from reactcli.readers.inputs import File
from reactcli.readers.pages import Line, Sheet

HIDDEN = " (hidden)"
NO_VALUES = "Some formulas were never calculated. Open the workbook, save it, and ingest it again."
MAX_NAMED = 40
"""Cells in one note."""


def read(file: File) -> Flow:
    with archive.opened(file, ".xlsx") as original:
        book = archive.edited(original, editor(original))
    sheets, warnings = list[Sheet](), set[str]()
    for tab in _load(book)._sheets:
        cells = [cell for _, cell in sorted(getattr(tab, "_cells", {}).items())]  # with no gaps
        slots = list(_slots(tab, cells))
        rest = [line for drawing in tab._charts for line in _drawn(book, drawing.name)]
        for cell in (cell for cell in cells if cell.comment):
            rest += lines.line(f"Comment on {cell.coordinate}: {cell.comment.text}", Kind.NOTE)
        if slots or rest:
            name = places.SHEET + tab.title + HIDDEN * (tab.sheet_state != "visible")
            sheets += grids.sheets(slots, name, lines.heading(tab.title, 1), rest + _signs(slots))
        warnings |= {NO_VALUES for slot in slots if UNCALCULATED in slot.text}
    return Flow([replace(sheet, number=n) for n, sheet in enumerate(sheets, 1)], "", [*warnings])


def _load(book: ZipFile) -> Any:
    """openpyxl would make an object for each cell that a merge or a link covers, even a million.

    Of a drawing it would keep only the charts, so each is noted by name and read here.
    """

    def note_merges(reader: Any) -> None:
        merges = reader.parser.merged_cells
        reader.ws.merges = [CellRange(merge.ref) for merge in merges.mergeCell] if merges else []

    def note_drawing(_: ZipFile, name: str) -> tuple[list[Any], list[Any]]:
        return [SimpleNamespace(name=name, anchor=None)], []

    with (
        patch.multiple(
            WorksheetReader, bind_merged_cells=note_merges, bind_hyperlinks=lambda _: None
        ),
        patch("openpyxl.reader.excel.find_images", note_drawing),
    ):
        return openpyxl.load_workbook(book.fp, data_only=True, keep_links=False)


def _slots(tab: Any, cells: list[Any]) -> Iterator[Slot]:
    """A hidden row says so after its label, and a hidden column after its header."""
    if not cells:
        return
    merged = {(r.min_row, r.min_col): (r.size["rows"], r.size["columns"]) for r in tab.merges}
    rows = {number for number, row in tab.row_dimensions.items() if row.hidden}
    hidden = (c for c in tab.column_dimensions.values() if c.hidden)
    columns = {number for c in hidden for number in range(c.min, c.max + 1)}
    for cell in cells:
        if not (text := lines.tidy(displayed(cell.value, cell.number_format))):
            continue
        row, column, value = cell.row, cell.column, stored(cell.value, cell.number_format)
        if cell.font.strike:
            text, value = lines.struck(text), None
        if row in rows or column in columns:
            text += HIDDEN
            rows.discard(row)
            columns.discard(column)
        yield grids.cell(text, row, column, *merged.get((row, column), ()))._replace(stored=value)


def _signs(slots: list[Slot]) -> list[Line]:
    """A format may show a minus by colour alone, which text cannot."""
    unsigned = [
        f"{places.at_cells(places.SHEET, [slot.box])} is {slot.stored.face}".rpartition(", ")[2]
        for slot in slots
        if slot.stored and slot.stored.face[0] == "-"
        if (shown := sole_quantity(slot.text)) and shown.face and not shown.negative
    ]
    said = "; ".join(unsigned[:MAX_NAMED]) + "; and more" * (len(unsigned) > MAX_NAMED)
    return lines.line(f"Negative, though shown with no minus: {said}", Kind.NOTE) * bool(unsigned)


def _drawn(book: ZipFile, name: str) -> Iterator[Line]:
    links = archive.related(book, name)
    for shape in archive.part(book, name).iter("{*}sp", "{*}graphicFrame"):
        if not shape.xpath("ancestor::*[local-name()='Fallback']"):
            yield from drawings.prose(shape)
            yield from drawings.framed(shape, lambda id_: archive.part(book, links[id_]), False)
