"""Where on a page words line up as a table."""

from reactcli.document.tables import Box
from reactcli.readers.layout import aligned
from reactcli.readers.layout.extent import has_figures
from reactcli.readers.layout.marks import Surface, area, around, holds, overlap
from reactcli.readers.layout.rows import Phrase, Row, is_prose, level_lines
from reactcli.readers.layout.slots import Found

MAX_LABELS = 6
"""So many lines without figures, such as group labels and wrapped labels, stay in a table."""
MAX_HEADER = 3
"""Rows. The parts of a header need not overlap each other, only the rows below."""
ABOVE, BELOW = 9, 4
"""Lines in which a header, or the rest of the last row, is looked for."""


def tables(surface: Surface, drawn: list[Row], rows: list[Row], figures: list[Box]) -> list[Found]:
    """`rows` are the drawn ones with their scattered cells gathered."""
    seeds = sorted((row for row in rows if row.cells[1:]), key=lambda row: row.top)
    if not seeds:
        return []
    phrases = [(c.left, row.top, c.right, row.bottom, c) for row in drawn for c in row.cells]
    regions: list[list[Row]] = []
    for seed in seeds:
        near, *others = [r for r in reversed(regions[-4:]) if _joins(r, seed, phrases)] or [[]]
        regions += [near] * (not near)
        for header in (other for other in others if len(other) <= MAX_HEADER):
            regions.remove(header)
            near[:] = sorted(near + header, key=lambda row: row.top)
        near.append(seed)

    found: list[Found] = []
    taken, running = set[int](), _paragraphs(drawn)
    for region in regions:
        first = region[0]
        height = first.words[0].bottom - first.words[0].top
        if not (region[1:] or has_figures(first) or first.height >= 2 * height):
            continue
        left, top, right, bottom = box = _box(region)
        words = [
            word
            for x0, y0, x1, y1, phrase in phrases
            if top - ABOVE * height < (y0 + y1) / 2 < bottom + BELOW * height
            and x0 < right + height
            and left - 3 * height < x1
            and id(phrase.words[0]) not in taken
            for word in phrase.words
        ]
        on_figure = any(area(overlap(box, figure)) > 0.5 * area(box) for figure in figures)
        own = list(aligned.tables(level_lines(words), box, surface, on_figure))
        torn = [lines for lines in running if any(_tears(table, lines) for table in own)]
        if prose := {id(word) for lines in torn for line in lines for word in line.words}:
            words = [word for word in words if id(word) not in prose]
            own = list(aligned.tables(level_lines(words), box, surface, on_figure))
        for table in own:
            found.append(table)
            taken.update(map(id, table.words))
    return found


def _paragraphs(drawn: list[Row]) -> list[list[Row]]:
    """Lines of prose that are drawn one under the other."""
    runs: list[list[Row]] = []
    for above, row in zip([None, *drawn], drawn, strict=False):
        follows = above and runs[-1] and 0 < row.top - above.top < 1.8 * row.height
        if not (above and follows and abs(row.left - above.left) < 2 * row.height):
            runs.append([])
        if row.cells[1:]:
            runs.append([])
        else:
            runs[-1].append(row)
    return [run for run in runs if len(run) > 2 and is_prose(run)]


def _tears(table: Found, paragraph: list[Row]) -> bool:
    """A table may hold a paragraph in a cell, but not spread it over its rows."""
    ids = set(map(id, table.words))
    starts = [word for line in paragraph if id(word := line.words[0]) in ids]
    rows = {
        slot.row
        for word in starts
        for slot in table.grid.slots
        if slot.box and holds(slot.box, word.left + 1, (word.top + word.bottom) / 2)
    }
    return len(rows) > min(2, len(paragraph) - 2) or 0 < len(starts) < len(paragraph) - 2


def _box(rows: list[Row]) -> Box:
    return around([(row.left, row.top, row.right, row.bottom) for row in rows])


def _joins(
    region: list[Row], seed: Row, phrases: list[tuple[float, float, float, float, Phrase]]
) -> bool:
    """Whether only labels, and no wide gap, come between a region and the next row of cells."""
    left, _, right, bottom = _box(region[-12:])
    if seed.right < left or right < seed.left:
        return False
    left, right = min(left, seed.left), max(right, seed.right)
    height = seed.words[0].bottom - seed.words[0].top
    between = sorted(
        (p[1], p[3], p[0], p[2])
        for p in phrases
        if bottom < (p[1] + p[3]) / 2 < seed.top and p[0] < right and left < p[2]
    )
    values = max(
        min(cell.right for cell in sorted(row.cells, key=lambda c: c.left)[1:])
        for row in (region[-1], seed)
    )
    if len({round(top) for top, *_ in between}) > MAX_LABELS:
        return False
    for top, low, start, end in between:
        if top - bottom > 3.2 * height or (end > values and end - start > 0.6 * (right - left)):
            return False
        bottom = max(bottom, low)
    return seed.top - bottom < 3.2 * height
