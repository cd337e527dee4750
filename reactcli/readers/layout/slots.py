"""Words that have been given their rows and columns, to a table's slots."""

from bisect import bisect_left
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from reactcli.document.tables import Slot
from reactcli.readers.layout.marks import DOTS, RIGHT_TO_LEFT, Word, box_of, join
from reactcli.readers.layout.rows import level_lines, row_of
from reactcli.readers.pages import Grid


@dataclass
class Tile:
    """A cell in the making. Its last row and column are part of it."""

    words: list[Word]
    row: int
    column: int
    last_row: int
    last_column: int


class Found(NamedTuple):
    grid: Grid
    words: list[Word]


def text_of(words: list[Word]) -> str:
    if len(words) == 1:
        return words[0].text
    if all(word.angle for word in words):
        return join(
            w.text for w in sorted(words, key=lambda w: w.left, reverse=words[0].angle > 180)
        )
    if all(a.top == b.top and a.right < b.left for a, b in pairwise(words)):
        text = join([word.text for word in words if word.text != DOTS])
        if not RIGHT_TO_LEFT.search(text):
            return text
    ordered = (word for line in level_lines(words) for word in row_of(line).words)
    return join(word.text for word in ordered if word.text != DOTS)


def slots_of(tiles: list[Tile]) -> tuple[list[Slot], list[int], list[int]]:
    """The slots, and which of the tiles' rows and columns are kept."""
    return closed_up(
        [
            Slot(
                text_of(tile.words),
                tile.row,
                tile.column,
                tile.last_row - tile.row + 1,
                tile.last_column - tile.column + 1,
                box_of(words),
            )
            for tile in tiles
            if (words := [word for word in tile.words if word.text != DOTS])
        ]
    )


def closed_up(slots: list[Slot]) -> tuple[list[Slot], list[int], list[int]]:
    """Without the rows and columns that no cell needs, and which ones are kept."""
    rows = _kept([(slot.row, slot.rows[-1]) for slot in slots])
    columns = _kept([(slot.column, slot.columns[-1]) for slot in slots])

    def span(kept: list[int], covered: range) -> tuple[int, int]:
        start = bisect_left(kept, covered.start)
        return start, bisect_left(kept, covered.stop) - start

    moved = []
    for slot in slots:
        (row, down), (column, across) = span(rows, slot.rows), span(columns, slot.columns)
        moved.append(Slot(slot.text, row, column, down, across, slot.box, None, slot.stored))
    return sorted(moved, key=lambda slot: slot[1:3]), rows, columns


def _kept(spans: list[tuple[int, int]]) -> list[int]:
    """The fewest places such that each span covers one."""
    kept: list[int] = []
    for first, last in sorted(set(spans), key=lambda span: span[1]):
        if not kept or kept[-1] < first:
            kept.append(last)
    return kept
