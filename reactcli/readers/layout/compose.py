"""A page's marks to its paragraphs and tables, in reading order."""

from dataclasses import replace
from itertools import pairwise, takewhile

from reactcli.readers.layout import (
    asides,
    entries,
    paragraphs,
    regions,
    ruled,
    spread,
    tidy,
    vertical,
)
from reactcli.readers.layout.charts import Figures
from reactcli.readers.layout.marks import (
    Surface,
    Word,
    box_of,
    merged,
    usual_height,
)
from reactcli.readers.layout.rows import Row, drawn_rows, gathered
from reactcli.readers.layout.slots import Found
from reactcli.readers.pages import Drawn, Line

OVERLAP = 4
"""Points, by which the boxes of close lines may overlap."""


def compose(surface: Surface) -> tuple[list[Line], list[str], list[Drawn]]:
    """The lines, the notes outside their flow, and the figures."""
    _tidy(surface)
    found, lines = Figures(surface), vertical.take(surface)
    lines += [line for side in spread.sides(surface) for line in _lines(side, found)]
    return lines, list(dict.fromkeys(surface.notes)), found.among(lines)


def reading_order(surface: Surface) -> list[Word]:
    _tidy(surface)
    return [
        w
        for side in spread.sides(surface)
        for row in gathered(drawn_rows(side.words))
        for w in row.words
    ]


def _tidy(surface: Surface) -> None:
    asides.set_aside_watermarks(surface)
    tidy.read_leaders(surface)
    surface.across, surface.down = merged(surface.across), merged(surface.down)
    tidy.read_strokes(surface)
    if surface.entries:
        entries.place(surface)


def _lines(surface: Surface, figures: Figures) -> list[Line]:
    order = {id(word): at for at, word in enumerate(surface.words)}
    tables = ruled.tables(surface)
    surface = replace(surface, words=_without(surface.words, tables))
    asides.drop_line_numbers(surface)
    drawn = drawn_rows(surface.words)
    rows = gathered(drawn)
    aligned = regions.tables(surface, drawn, rows, figures.pictures)
    tables += aligned
    taken = {id(word) for table in aligned for word in table.words}
    if taken := taken | figures.take(drawn, taken):
        rows = gathered([rest for row in drawn if (rest := row.without(taken))])

    spacing, lines, done = paragraphs.line_spacing(rows), list[Line](), 0
    places = [(_place(table, rows, order), box_of(table.words), table) for table in tables]
    for at, box, table in sorted(places, key=lambda place: (place[0], place[1][1])):
        lines += paragraphs.paragraphs(rows[done:at], spacing, surface.height)
        size = usual_height(table.words)
        lines.append(Line([], box[1] / surface.height, size, False, box, table.grid))
        done = at
    return _from_the_top(lines + paragraphs.paragraphs(rows[done:], spacing, surface.height))


def _from_the_top(lines: list[Line]) -> list[Line]:
    """Where nothing stands beside anything else, there is one order, however they are drawn."""
    ordered = sorted(lines, key=lambda line: line.top)
    boxes = [line.box for line in ordered if line.box]
    is_one_column = all(above[3] - below[1] < OVERLAP for above, below in pairwise(boxes))
    return ordered if is_one_column else lines


def _without(words: list[Word], tables: list[Found]) -> list[Word]:
    taken = {id(word) for table in tables for word in table.words}
    return [word for word in words if id(word) not in taken] if taken else words


def _place(table: Found, rows: list[Row], order: dict[int, int]) -> int:
    """After the row that stands right over it, or else where it is drawn."""
    left, top, right, bottom = box_of(table.words)
    over = [n for n, r in enumerate(rows) if r.top < top and r.left < right and left < r.right]
    if over:
        nearest = max(over, key=lambda n: (round(rows[n].top), n))
        # A line across the page heads the first of the columns under it, and not a later one.
        is_later = any(
            rows[nearest].left - 2 < r.left < r.right < left and top < r.top < bottom for r in rows
        )
        if top - rows[nearest].bottom < 5 * rows[nearest].height and not is_later:
            # A short heading at the margin need not stand over a centred table.
            between = (
                rows[nearest].top < row.top and row.bottom < top + 2 for row in rows[nearest + 1 :]
            )
            return nearest + 1 + len(list(takewhile(bool, between)))
    first = min(order.get(id(word), len(order)) for word in table.words)
    later = (
        n
        for n, row in enumerate(rows)
        if order.get(id(row.cells[0].words[0]), -1) > first and (not over or n not in over)
    )
    return next(later, len(rows))
