"""Every figure of a page, a passage or a memo: those of its cells and those of its sentences."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from reactcli.document.blocks import Block, Kind
from reactcli.document.cells import Cell, cells
from reactcli.document.clauses import stated
from reactcli.document.directions import CHANGE, GAIN, LOSS, MOVE, direction, is_two_sided, polarity
from reactcli.document.figures import Figure
from reactcli.document.numbers import years_in
from reactcli.document.periods import Period, named_years, periods, whole_period, without_periods
from reactcli.document.quantities import PERCENT, POINTS
from reactcli.document.sentences import sentences
from reactcli.document.tables import Table
from reactcli.document.wording import wording


def figures(text: str, blocks: Sequence[Block], section: str = "") -> list[Figure]:
    """In order. A text without blocks is prose."""
    found: list[Figure] = []
    heading, at = section, 0
    for block in [*blocks, Block(Kind.PARAGRAPH, len(text), len(text))]:
        if block.table or block.kind is Kind.HEADING or block.start == len(text):
            found += _prose(text, at, block.start, heading)
            at = max(at, block.start)
        if block.table:
            found += _tabled(text, block, block.table, heading)
            at = block.end
        elif block.kind is Kind.HEADING:
            heading = text[block.start : block.end]
    return [replace(figure, sentence=text[slice(*figure.line)]) for figure in found]


def _prose(text: str, start: int, end: int, heading: str) -> Iterator[Figure]:
    """A sentence that names no period has that of its paragraph, its lead-in or its heading."""
    above = _sole_period(heading)
    implied, before, opening = above, "", ""
    for first, last in sentences(text, start, end):
        sentence = text[first:last]
        if first == start or text[first - 1] == "\n":
            implied, before = above, ""
        found = stated(sentence, first, f"{heading} {opening} {before}".strip(), implied)
        yield from found
        yield from years_in(sentence, first, heading)
        named = [f.period for f in found if f.period and not f.is_base]
        implied = named[0] if named else _sole_period(sentence) or implied
        before = without_periods(sentence)
        whole_line = text[first - 1 : first] in ("", "\n") and text[last : last + 1] in ("", "\n")
        if sentence.endswith(":") or (whole_line and len(sentence) < 80 and sentence[-1] != "."):
            above, opening = _sole_period(sentence) or above, before if not found else opening


def _sole_period(text: str) -> Period | None:
    years = {
        (m.period.year, m.period.term) for m in periods(text) if m.period.year or m.period.term
    }
    whole = whole_period(text)
    if whole and whole.back and not years and len(text) > 24:  # "against last year" dates nothing
        return None
    return whole._replace(year=0, term=0, month=0, day=0) if whole and len(years) > 1 else whole


def _tabled(text: str, block: Block, table: Table, heading: str) -> Iterator[Figure]:
    rows: dict[int, list[Cell]] = defaultdict(list)
    for cell in cells(table):
        rows[cell.row].append(cell)
    corner = " ".join(c.text for r in range(table.header_rows) for c in rows[r] if not c.column)
    setting = " ".join(without_periods(f"{heading} {table.caption}").split())
    overall = _sole_period(f"{corner} {table.caption}")
    labels = " ; ".join(row[0].text for row in rows.values() if row)
    if not overall and len(set(named_years(labels))) > 1:
        overall = Period()  # its rows run through several years
    stretch = None  # a line of its own that dates the rows below it
    for number, row in rows.items():
        amounts = [cell.quantity for cell in row if cell.quantity and not cell.quantity.is_year]
        if number >= table.header_rows and row and not amounts and len(row) < 3:
            stretch = whole_period(" ".join(cell.text for cell in row)) or stretch
        for cell in row:
            if cell.start is None:
                continue
            line = text.rfind("\n", 0, cell.start) + 1, f"{text}\n".index("\n", cell.start)
            label = " ".join(cell.beside)
            if number < table.header_rows or not cell.quantity:
                around = f"{label} {' '.join(cell.above)} {setting}"
                inside = stated(cell.text, cell.start, around, whole_period(" ".join(cell.above)))
                inside += years_in(cell.text, cell.start, around)
                yield from (_within(figure, cell, line) for figure in inside)
                continue
            figure = _of_cell(cell, line, block.start, f"{setting} {corner}", [stretch, overall])
            lost = all(quantity.negative for quantity in amounts)
            yield replace(figure, polarity=_polarity(label, cell.quantity.negative, lost))
            if cell.quantity.is_year:
                yield from years_in(cell.text, cell.start, f"{label} {setting}")


def _within(figure: Figure, cell: Cell, line: tuple[int, int]) -> Figure:
    """One that stands among words in a cell."""
    row, column = " ".join(cell.beside) or None, " ".join(cell.above) or None
    label = f"{row or ''} {figure.label}".strip()
    return replace(figure, line=line, label=label, row=row, column=column, box=cell.box)


def _of_cell(
    cell: Cell, line: tuple[int, int], table: int, setting: str, around: list[Period | None]
) -> Figure:
    assert cell.quantity and cell.start is not None
    row, column = " ".join(cell.beside), " ".join(dict.fromkeys(cell.above))
    label, header = without_periods(row), without_periods(column)
    dated_row = whole_period(row) if len(wording(label).words) < 4 else None
    period = None
    headed = (
        whole_period(column) if CHANGE.search(column) or "vs" in column else _sole_period(column)
    )
    for named in (headed, dated_row, _sole_period(cell.group), *around):
        if named is not None and not (period and period.is_dated and named.is_dated):
            period = period.filled(named) if period else named
        elif named and period and named is around[-1] and not period.months:
            period = period._replace(months=named.months, part=named.part)
    if not wording(label).words:  # a total
        label = f"{label} {without_periods(cell.group)}"
    moves = list(MOVE.finditer(header)) or list(MOVE.finditer(label))
    is_change = bool(moves or CHANGE.search(header) or cell.quantity.unit == POINTS)
    is_change |= cell.quantity.unit == PERCENT and bool(CHANGE.search(f"{label} {setting}"))
    way = -1 if cell.quantity.negative else direction(moves[0]) if len(moves) == 1 else 1
    return Figure(
        replace(cell.quantity, start=cell.start),
        line,
        " ".join(label.split()),
        " ".join(f"{header} {without_periods(cell.group)}".split()),
        setting,
        period,
        is_change,
        way * is_change,
        table=table,
        place=(cell.row, cell.column),
        row=row or cell.group,
        column=column,
        box=cell.box,
        group=cell.group,
    )


def _polarity(label: str, negative: bool, whole_row: bool) -> int:
    """A row that is all in brackets may be a deduction, and no loss."""
    if is_two_sided(label):
        bracketed = " ".join(re.findall(r"\(([^)]*)\)", label))
        turned = bool(GAIN.search(bracketed) and not LOSS.search(bracketed))
        return -1 if negative != turned else 1
    if LOSS.search(label):
        return -1
    return (0 if whole_row else -1) if negative else polarity(label)


def is_contents(text: str) -> bool:
    """A list of titles with their pages, which says where a thing is and never what it is."""
    lines = [line for line in text.splitlines() if line.strip()]
    ends = [re.search(r"^\D*(?:\d\S* )?\D+[ |…](\d{1,3})$", line) for line in lines]
    pages = [int(end[1]) for end in ends if end]
    rising = sum(a <= b for a, b in pairwise(pages))
    return len(pages) >= max(4, 0.6 * len(lines)) and rising >= 0.9 * (len(pages) - 1)
