"""Where on a page words line up as a table."""

from reactcli.document.tables import Box
from reactcli.readers.layout import aligned
from reactcli.readers.layout.extent import has_figures
from reactcli.readers.layout.marks import Surface, area, around, overlap
from reactcli.readers.layout.rows import Phrase, Row, level_lines
from reactcli.readers.layout.slots import Found

MAX_LABELS = 6
"""So many lines without figures, such as group labels and wrapped labels, stay in a table."""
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
        near = next((r for r in reversed(regions[-4:]) if _joins(r, seed, phrases)), None)
        if near:
            near.append(seed)
        else:
            regions.append([seed])

    found: list[Found] = []
    taken: set[int] = set()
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
        for table in aligned.tables(level_lines(words), box, surface, on_figure):
            found.append(table)
            taken.update(map(id, table.words))
    return found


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
