"""A table that runs over a page break is one table, and keeps its header."""

from reactcli import language
from reactcli.document.numbering import opening_number
from reactcli.document.tables import Slot, is_amount
from reactcli.readers.pages import Grid, Line

MAX_LABEL = 60
_CONTINUED = language.pattern(lambda lexicon: lexicon.continued)


def last_table(lines: list[Line]) -> Line | None:
    """The table that a page's body ends with, but for a page number or a word on the break."""
    for line in reversed(lines[-3:]):
        if line.grid:
            return line
        if not _is_filler(line):
            return None
    return None


def first_table(lines: list[Line], before: list[Line]) -> Line | None:
    """The table that it starts with, but for a group's label, or lines that the page before has."""
    repeated = {line.text for line in before if line.parts}
    announced = any(_CONTINUED.search(line.text) and len(line.text) < 200 for line in lines[:5])
    for line, following in zip(lines[:6], [*lines[1:], None], strict=False):
        if line.grid:
            return line
        is_headless = following and following.grid and not following.grid.header_rows
        heads_rows = is_headless and len(line.text) < MAX_LABEL and not opening_number(line.text)
        if not (
            announced
            or heads_rows
            or line.text in repeated
            or line.text.replace(" ", "").strip("-").isdecimal()
        ):
            return None
    return None


def _is_filler(line: Line) -> bool:
    return len(line.text) < 100 and (
        line.top > 0.9 or len(line.text) < 8 or bool(_CONTINUED.search(line.text))
    )


def continued(earlier: Line, later: Line) -> Grid | None:
    """The later table in the earlier one's columns and under its header, if it carries that on."""
    before, grid = earlier.grid, later.grid
    assert before and grid
    places = _places(before, grid)
    if not places:
        return None
    header = [slot for slot in before.slots if slot.row < before.header_rows]
    own = [slot for slot in grid.slots if slot.row < grid.header_rows]
    if own and _letters(own) == _letters(header):
        return grid
    figured = {slot.column for slot in grid.slots if is_amount(slot.text)}
    over_figures = any(slot.column in figured and slot.column for slot in own)
    if own and (grid.headed or over_figures):
        return None
    slots = [slot._replace(box=None) for slot in header]
    for slot in grid.slots:
        first, last = places[slot.column], places[slot.columns[-1]]
        slots.append(
            slot._replace(
                row=slot.row + before.header_rows, column=first, column_span=last - first + 1
            )
        )
    return Grid(slots, before.header_rows, before.columns, before.headed)


def _places(before: Grid, grid: Grid) -> list[int]:
    """For each column, the earlier one that it lines up with. Facing pages may be offset."""
    same = len(grid.columns) == len(before.columns)
    shift = grid.columns[0][0] - before.columns[0][0]
    for offset in (0, shift) if same else (0,):
        places = [
            max(range(len(shared)), key=shared.__getitem__)
            for left, right in grid.columns
            if max(
                shared := [
                    min(right - offset, b) - max(left - offset, a) for a, b in before.columns
                ]
            )
            > -3
        ]
        if len(set(places)) == len(grid.columns) >= 0.5 * len(before.columns):
            return places
    return []


def _letters(slots: list[Slot]) -> list[str]:
    return sorted(
        char for slot in slots for char in _CONTINUED.sub("", slot.text) if char.isalnum()
    )
