"""Format 1 stored a page as a flat string. This alone reads tables back out of such text."""

from collections.abc import Iterable, Sequence
from typing import Any

from reactcli.document.blocks import Block, Kind, Page
from reactcli.document.captions import captioned
from reactcli.document.tables import Slot, Table, count_header_rows

FLAT_READER = "pdf 1"
"""The reader of every document in format 1."""
MAX_LABELS, MAX_LABEL = 3, 110
"""So many lines of up to so many characters between two rows are labels of the table."""

Line = tuple[int, str]


def typed_page(
    number: int,
    label: str | None,
    text: str,
    body: Sequence[int],
    headings: Iterable[Sequence[Any]] = (),
    figures: bool = False,
) -> Page:
    """The same text, with blocks that have no boxes."""
    sizes = {start: (end, size) for start, end, size in headings}
    lines, at = [], 0
    for line in text.split("\n"):
        lines.append((at, line))
        at += len(line) + 1
    rows = [
        n for n, (start, line) in enumerate(lines) if _is_row(line) and body[0] <= start < body[1]
    ]
    runs: list[list[int]] = []
    for row in rows:
        between = lines[runs[-1][-1] + 1 : row] if runs else []
        labels = len(between) <= MAX_LABELS and all(len(line) < MAX_LABEL for _, line in between)
        if runs and labels and _width(lines[row]) == _width(lines[runs[-1][-1]]):
            runs[-1].append(row)
        else:
            runs.append([row])
    tables = {run[0]: run[-1] for run in runs if run[1:]}
    blocks, index = [], 0
    while index < len(lines):
        start, line = lines[index]
        if index in tables:
            blocks.append(_table(lines[index : tables[index] + 1]))
        elif start in sizes:
            blocks.append(Block(Kind.HEADING, start, sizes[start][0], None, sizes[start][1]))
            if sizes[start][0] < start + len(line):
                blocks.append(Block(Kind.PARAGRAPH, sizes[start][0], start + len(line)))
        elif line:
            blocks.append(Block(Kind.PARAGRAPH, start, start + len(line)))
        index = tables.get(index, index) + 1
    blocks += [Block(Kind.FIGURE, len(text), len(text))] * bool(figures)
    return captioned(Page(number, label, text, (body[0], body[1]), blocks), "")[0]


def _is_row(line: str) -> bool:
    return " | " in f" {line} "


def _width(line: Line) -> int:
    return line[1].count("|")


def _table(lines: list[Line]) -> Block:
    slots = []
    for row, (at, line) in enumerate(lines):
        for column, piece in enumerate(line.split("|")):
            if text := piece.strip():
                slots.append(Slot(text, row, column, start=at + piece.index(text)))
            at += len(piece) + 1
    end = lines[-1][0] + len(lines[-1][1])
    return Block(Kind.TABLE, lines[0][0], end, table=Table(tuple(slots), count_header_rows(slots)))
