"""The header of an unruled table: which lines are one cell, and which columns each covers."""

import re
from dataclasses import dataclass

from reactcli.document.units import stated_unit
from reactcli.readers.layout import columns as alignment
from reactcli.readers.layout.marks import Rule, Word, box_of
from reactcli.readers.layout.records import Edges
from reactcli.readers.layout.rows import Phrase, Row
from reactcli.readers.layout.slots import Tile

_DATED = re.compile(r"(?<!\d)(19|20)\d\d(?!\d)|^(FY|Q)\d|제 ?\d+ ?기")


@dataclass
class _Head:
    words: list[Word]
    first: int
    last: int
    bottom: float
    underlined: bool
    level: int = 0


def tiles(lines: list[Row], columns: list[Edges], across: list[Rule]) -> list[Tile]:
    heads: list[_Head] = []
    for n, line in enumerate(lines):
        lower = [phrase for other in lines[n + 1 :] for phrase in other.cells]
        floor = (lines[n + 1].top + lines[n + 1].bottom) / 2 if lower else line.bottom + line.height
        rules = [rule for rule in across if (line.top + line.bottom) / 2 < rule.at < floor]
        for phrase, (first, last) in zip(
            line.cells, _spans(line, columns, rules, lower), strict=True
        ):
            middle = (phrase.left + phrase.right) / 2
            underlined = any(rule.start < middle < rule.end for rule in rules)
            over = [head for head in heads if head.first <= last and first <= head.last]
            top = over[-1] if over else None
            if top and first < last and _is_a_columns_own(phrase, top, columns):
                first = last = alignment.nearest(phrase, columns)
            beside = top and top.bottom == line.bottom
            wraps = top and not top.underlined and line.top - top.bottom < line.height
            if top and (beside or (wraps and (top.first, top.last) == (first, last))):
                top.words += phrase.words
                top.bottom, top.underlined = line.bottom, underlined
            else:
                level = max((head.level + 1 for head in over), default=0)
                heads.append(_Head(list(phrase.words), first, last, line.bottom, underlined, level))
    depth = max((head.level for head in heads), default=0)
    found = []
    for head in heads:
        below = [
            h.level
            for h in heads
            if h.level > head.level and h.first <= head.last and head.first <= h.last
        ]
        found.append(
            Tile(head.words, head.level, head.first, min(below, default=depth + 1) - 1, head.last)
        )
    return found


def _is_a_columns_own(phrase: Phrase, over: _Head, columns: list[Edges]) -> bool:
    """It stands over one column, and is not set as the next line of a wider header."""
    left, _, right, _ = box_of(over.words)
    lined_up = min(abs(left - phrase.left), abs(left + right - phrase.left - phrase.right) / 2) < 6
    own = alignment.under(phrase, columns)
    return len(own) == 1 and (own == [over.first] if over.first == over.last else not lined_up)


def _spans(
    line: Row, columns: list[Edges], rules: list[Rule], lower: list[Phrase]
) -> list[tuple[int, int]]:
    """The first and last column of each phrase."""
    covered = [
        alignment.under(phrase, columns) or [alignment.nearest(phrase, columns)]
        for phrase in line.cells
    ]
    spans = [(some[0], some[-1]) for some in covered]
    middles = [(left + right) / 2 for left, right in columns]
    below = [
        " ".join(p.text for p in lower if alignment.nearest(p, columns) == n)
        for n in range(len(columns))
    ]
    for n, phrase in enumerate(line.cells):
        first, last = spans[n]
        low = spans[n - 1][1] + 1 if n else min(1, first)
        high = spans[n + 1][0] - 1 if n + 1 < len(spans) else len(columns) - 1
        centre = (phrase.left + phrase.right) / 2
        if (
            first == 0
            and phrase.left < columns[0][1] - 0.5 * (phrase.right - phrase.left)
            and last <= 1
        ):
            spans[n] = 0, 0
            continue
        first = min(max(first, low), last)
        own = [r for r in rules if r.start < centre < r.end and r.start > columns[0][1] - 10]
        ruled = [
            c
            for c, middle in enumerate(middles)
            if own and own[0].start - 2 < middle < own[0].end + 2
        ]
        if ruled and low <= ruled[0] <= last and first <= ruled[-1] <= high:
            spans[n] = ruled[0], ruled[-1]
        elif not lower and not (len(line.cells) == 1 and stated_unit(phrase.text).scale):
            sparse = len(line.cells) < len(columns) - 1
            wide = last - first > 1 or (sparse and _evenly(phrase, columns, first, last))
            nearest = alignment.nearest(phrase, columns)
            spans[n] = (first, last) if wide else (nearest, nearest)
        elif first:
            spans[n] = _widened(
                phrase, (first, last), range(max(low, 1), high + 1), columns, below, line
            )
    return spans


def _evenly(phrase: Phrase, columns: list[Edges], first: int, last: int) -> bool:
    shared = [
        min(phrase.right, columns[c][1]) - max(phrase.left, columns[c][0]) for c in (first, last)
    ]
    return min(shared) > 0.3 * max(shared)


def _widened(
    phrase: Phrase,
    span: tuple[int, int],
    free: range,
    columns: list[Edges],
    below: list[str],
    line: Row,
) -> tuple[int, int]:
    """The run of columns that the phrase is centred over, or the repeated group that it opens."""
    first, last = span
    centre, width = (phrase.left + phrase.right) / 2, len(columns) - 1
    groups = len([cell for cell in line.cells if cell.left > columns[0][1]])
    for size in range(2, width // max(2, groups) + 1) if groups > 1 else ():
        start = 1 + (first - 1) // size * size
        repeated = below[1] and all(
            _alike(below[c], below[c + size]) for c in range(1, size * (groups - 1) + 1)
        )
        if (
            repeated
            and size * groups + 1 >= width
            and start in free
            and last < start + size
            and start + size - 1 in free
        ):
            return start, start + size - 1
    dated = [c for c in free if _DATED.search(below[c])]
    is_alone = first == last and bool(alignment.under(phrase, columns))
    if not any(below) and stated_unit(phrase.text).scale:
        return free[0], free[-1]
    if (
        first in dated
        and not _DATED.search(phrase.text)
        and (groups == 1 or re.search(r"(?i)ended|\d,?$|year|as of", phrase.text))
    ):
        run = [c for c in dated if all(n in dated for n in range(min(c, first), max(c, first)))]
        if groups == 1:
            return run[0], max(run[-1], last)
        is_alone = False
    if is_alone and (
        groups > 1 or phrase.right - phrase.left < 1.3 * (columns[first][1] - columns[first][0])
    ):
        return span

    def misfit(run: tuple[int, int]) -> tuple[int, int]:
        off = abs((columns[run[0]][0] + columns[run[1]][1]) / 2 - centre)
        return int(off / (1.2 * line.height)), run[0] - run[1]

    runs = [
        (a, b) for a in free for b in free if a <= first and last <= b and below[a] and below[b]
    ]
    return min(runs, key=misfit, default=span)


def _alike(one: str, other: str) -> bool:
    return re.sub(r"\W", "", one) == re.sub(r"\W", "", other)
