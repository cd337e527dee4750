"""The cells of a sheet or a CSV file, as the tables and titles that a person sees in them."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from reactcli.document.blocks import Kind
from reactcli.document.tables import Slot, is_amount, is_blank
from reactcli.readers.flow import lines
from reactcli.readers.flow.source import sheet
from reactcli.readers.layout.marks import around
from reactcli.readers.pages import Line, Sheet

ROWS = 80
"""Of a table, on one page."""
Row = list[Slot]


def cell(text: str, row: int, column: int, down: int = 1, across: int = 1) -> Slot:
    """Its box counts columns and rows from 1."""
    return Slot(text, row, column, down, across, (column, row, column + across, row + down))


def sheets(slots: list[Slot], name: str, first: list[Line], last: list[Line]) -> list[Sheet]:
    """A long table takes several. `first` and `last` stand around the tables of the first."""
    pages = [first]
    for band in _tables([list(row) for _, row in groupby(slots, lambda slot: slot.row)]):
        opening, *rest = _pages(band)
        pages[-1] += opening
        pages += rest
    pages[0] += last
    made = []
    for at, page in enumerate(pages):
        rows = [int(y) for line in page if line.box for y in (line.box[1], line.box[3] - 1)] or [1]
        part = f"rows {min(rows)}-{max(rows)}"
        made.append(sheet(0, f"{name}: {part}" if name and pages[1:] else name or part, page))
        made[-1].carries_on = at > 0
    return made


def _tables(rows: list[Row]) -> Iterator[list[Row]]:
    for band in _bands(rows):
        if gap := _gap(band):
            for is_left in (True, False):
                side = ([slot for slot in row if (slot.column < gap) == is_left] for row in band)
                yield from _tables(list(filter(None, side)))
        else:
            yield band


def _bands(rows: list[Row]) -> list[list[Row]]:
    """Blank rows or a title part two tables only where what follows has headers of its own."""
    bands, has_figures = list[list[Row]](), False
    for at, row in enumerate(rows):
        opening = next((later for later in rows[at : at + 4] if later[1:]), [])
        is_header = not any(is_amount(slot.text) or is_blank(slot.text) for slot in opening[1:])
        is_title = not row[1:] and bool(rows[at - 1][1:] and opening) and has_figures
        if not bands or (is_header and (is_title or row[0].row > rows[at - 1][0].row + 1)):
            bands.append([])
            has_figures = False
        bands[-1].append(row)
        has_figures = any(is_amount(slot.text) for slot in row[1:]) or (has_figures and not row[1:])
    return bands


def _gap(band: list[Row]) -> int:
    """The first column of a second table: after an empty one, and with labels of its own."""
    columns: dict[int, list[Slot]] = {}
    for slot in (slot for row in band for slot in row):
        columns.setdefault(slot.column, []).append(slot)
    figured = {
        c
        for c, own in columns.items()
        if 2 * sum(is_amount(s.text) for s in own) >= len(own) - 1 > 0
    }
    for before, column in pairwise(sorted(columns)):
        is_after_gap = column > before + 1 and len(columns[column]) > 1 and column not in figured
        if is_after_gap and before in figured and column + 1 in figured:
            return column
    return 0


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
