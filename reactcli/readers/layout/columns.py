"""The columns in which the phrases of an unruled table line up."""

import re
from itertools import pairwise

from reactcli.document.tables import is_blank
from reactcli.readers.layout.marks import DOTS, Rule, Word
from reactcli.readers.layout.records import Edges
from reactcli.readers.layout.rows import Phrase, Row, row_of

_FIGURE = re.compile(r"[-−–+$€£(△]*\.?\d[\d.,]*[%)*]*|[—–]")
_SIGNS = ("$", "€", "£", "(", "%", ")")


def phrased(words: list[Word], down: list[Rule]) -> Row:
    """A line's phrases. In a table, two figures side by side are two cells however close."""
    row = row_of(words)
    xs = [rule.at for rule in down if rule.start < (row.top + row.bottom) / 2 < rule.end]
    cells: list[Phrase] = []
    for phrase in sorted(row.cells, key=lambda cell: cell.left):
        own = [word for word in phrase.words if word.text != DOTS]
        all_figures = all(_FIGURE.fullmatch(w.text) or w.text in _SIGNS for w in own)
        parts = [own[:1]]
        for before, word in pairwise(own):
            gap = (word.left - before.right) / row.height
            walled = any(before.right - 1 < x < word.left + 1 for x in xs)
            if (walled and before.text not in _SIGNS) or _are_two(before, word, gap, all_figures):
                parts.append([])
            parts[-1].append(word)
        cells += (Phrase.of(part) for part in parts if part)
    return Row(cells or row.cells, row.top, row.bottom)


def _are_two(before: Word, word: Word, gap: float, all_figures: bool) -> bool:
    """Whether they are two figures, and neither "1 200" nor "12 (3.4)" nor a list in a label."""
    first, second = before.text, word.text
    if not (gap > 0.4 or all_figures) or first[-1] == ",":
        return False
    if not (_FIGURE.fullmatch(first) and _FIGURE.fullmatch(second)):
        return False
    aside = (second[0] == "(" and first[-1] != ")") or second in "—–" or first in "—–"
    grouped = re.fullmatch(r"\D?\d{1,3} \d{3}([.,]\d+)?\D?", f"{first} {second}")
    return gap > (0.62 if aside else 0.32 if grouped else 0)


def find(body: list[Row], header: list[Row]) -> list[Edges]:
    """The fullest rows go first, so that a phrase over two columns cannot fuse them."""
    rows = [row for row in body if row.cells[1:]] or body
    columns: list[list[float]] = []
    for row in sorted(rows, key=lambda row: -len(row.cells)):
        for cell in row.cells:
            over = [span for span in columns if span[0] < cell.right and cell.left < span[1]]
            if not over:
                columns.append([cell.left, cell.right])
            elif len(over) == 1:
                over[0][:] = min(over[0][0], cell.left), max(over[0][1], cell.right)
    edges = sorted((left, right) for left, right in columns)

    # Values may be aligned in two ways. Neighbours are one column if phrases bridge them more
    # often than a row fills both.
    filled: list[set[int]] = [set() for _ in edges]
    worded, bridges = [False] * len(edges), [0] * len(edges)
    for number, row in enumerate([*body, *header[-1:]]):
        for cell in row.cells:
            if len(covered := under(cell, edges)) == 1:
                filled[covered[0]].add(number)
                worded[covered[0]] |= not is_blank(cell.text)
            for column in covered[1:]:
                bridges[column] += bool(row.cells[1:]) or (
                    column == 1 and len(covered) == 2 and not filled[0] & filled[1]
                )
    for at in reversed(range(1, len(edges))):
        both = filled[at] & filled[at - 1]
        lone = not both and (
            (not (worded[at] and worded[at - 1]) and edges[at][0] - edges[at - 1][1] < 30)
            or (at == 1 and len(edges) > 2 and not header)
        )
        if bridges[at] > len(both) * 1.5 or lone:
            edges[at - 1 : at + 1] = [(edges[at - 1][0], edges[at][1])]
            filled[at - 1] |= filled.pop(at)
            worded[at - 1] |= worded.pop(at)
    return edges


def under(phrase: Phrase, columns: list[Edges]) -> list[int]:
    return [
        n for n, (left, right) in enumerate(columns) if left < phrase.right and phrase.left < right
    ]


def nearest(phrase: Phrase, columns: list[Edges]) -> int:
    return min(
        range(len(columns)),
        key=lambda n: max(columns[n][0] - phrase.right, phrase.left - columns[n][1]),
    )


def parted(row: Row, columns: list[Edges], spanning: bool = False) -> Row:
    """With each phrase over several columns as several, if its words keep to those columns.

    In a line that may be `spanning` them, words can be in line with a column by chance.
    """
    cells = [part for cell in row.cells for part in _split(cell, columns, spanning)]
    return Row(cells, row.top, row.bottom)


def _split(phrase: Phrase, columns: list[Edges], spanning: bool) -> list[Phrase]:
    covered = under(phrase, columns)
    if len(covered) < 2 or len(phrase.words) < len(covered):
        return [phrase]
    height = phrase.words[0].bottom - phrase.words[0].top
    gaps = [(b.left - a.right) / height for a, b in pairwise(phrase.words)]
    wide = min(0.6, max(0.36, 1.4 * min(gaps))) if gaps[1:] else 0.36
    parts, cuts = [phrase.words[:1]], list(pairwise(covered))
    for (before, word), gap in zip(pairwise(phrase.words), gaps, strict=True):
        if cuts:
            first, second = cuts[0]
            end, start = columns[first][1], columns[second][0]
            in_gutter = before.right < start + 0.3 * height and word.left > end - 0.3 * height
            flush = (first and abs(before.right - end) < 1.2) or abs(word.left - start) < 0.6
            figures = _FIGURE.match(before.text) and _FIGURE.match(word.text)
            alike = figures and len(before.text) == len(word.text)
            if in_gutter and (gap > wide or alike or (flush and not spanning)):
                parts.append([])
                del cuts[0]
        parts[-1].append(word)
    return [Phrase.of(part) for part in parts]
