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
    """The slots, and which of the tiles' rows and columns are kept: those where one starts."""
    tiles = [tile for tile in tiles if any(word.text != DOTS for word in tile.words)]
    rows = _kept([(tile.row, tile.last_row) for tile in tiles])
    columns = _kept([(tile.column, tile.last_column) for tile in tiles])

    def span(kept: list[int], first: int, last: int) -> tuple[int, int]:
        start = bisect_left(kept, first)
        return start, bisect_left(kept, last + 1) - start

    slots = []
    for tile in tiles:
        row, row_span = span(rows, tile.row, tile.last_row)
        column, column_span = span(columns, tile.column, tile.last_column)
        box = box_of([word for word in tile.words if word.text != DOTS])
        slots.append(Slot(text_of(tile.words), row, column, row_span, column_span, box))
    return sorted(slots, key=lambda slot: slot[1:3]), rows, columns


def _kept(spans: list[tuple[int, int]]) -> list[int]:
    """The fewest places such that each span covers one."""
    kept: list[int] = []
    for first, last in sorted(set(spans), key=lambda span: span[1]):
        if not kept or kept[-1] < first:
            kept.append(last)
    return kept
