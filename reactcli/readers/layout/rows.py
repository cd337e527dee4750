"""Words to rows of phrases, in reading order.

The order in which a file draws its text is nearly always the author's reading order, so it is
kept. Geometry mends the two common exceptions: a table drawn cell by cell or column by column,
and columns of prose drawn line by line across the page.
"""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from operator import attrgetter
from statistics import median

from reactcli.document.numbering import CLAUSE_WORDS, opening_number
from reactcli.readers.layout.marks import DOTS, RIGHT_TO_LEFT, Word, join

CELL_GAP = 0.75
"""A gap wider than this share of the line's height parts two phrases."""
MAX_CELL_LINES = 8
OPENER = re.compile(r"[$€£¥₩(△▲•·●○◦▪■□◆◇❍➢➔❖ㅇ※*o☐☑☒]|\(?(\d{1,2}|[a-zA-Z가-힣]|[ivx]{1,4})[.)]")
_CLOSER = re.compile(r"[)%]{1,2}")
_PAUSE = re.compile(r"[a-z)][.,:;?!]$")
FIGURE = re.compile(r"[-−–—$€£¥₩(△▲ ]*[\d.,]*[ )%]*")
_LEFT, _RIGHT = attrgetter("left"), attrgetter("right")


@dataclass
class Phrase:
    """Words with no wide gap between them."""

    words: list[Word]
    left: float
    right: float

    @classmethod
    def of(cls, words: list[Word]) -> "Phrase":
        return cls(words, min(map(_LEFT, words)), max(map(_RIGHT, words)))

    @cached_property
    def text(self) -> str:
        return join([word.text for word in self.words])


@dataclass
class Row:
    cells: list[Phrase]
    top: float
    bottom: float

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def left(self) -> float:
        return min([cell.left for cell in self.cells])

    @property
    def right(self) -> float:
        return max([cell.right for cell in self.cells])

    @property
    def words(self) -> list[Word]:
        return [word for cell in self.cells for word in cell.words]

    def without(self, taken: set[int]) -> "Row | None":
        """Without the words that have these ids."""
        cells = [cell for cell in self.cells if id(cell.words[0]) not in taken]
        return Row(cells, self.top, self.bottom) if cells else None

    def level_with(self, other: "Row | Word") -> bool:
        shared = min(self.bottom, other.bottom) - max(self.top, other.top)
        return shared > 0.5 * min(self.height, other.bottom - other.top)


def drawn_rows(words: list[Word]) -> list[Row]:
    """One row for each line as it is drawn, with columns of prose parted."""
    return _part_columns([row_of(line) for line in _settled(_lines(words))])


def level_lines(words: list[Word]) -> list[list[Word]]:
    """Lines by geometry alone, from the top."""
    return _lines(sorted(words, key=lambda word: word.top + word.bottom))


def _lines(words: list[Word]) -> list[list[Word]]:
    lines: list[list[Word]] = []
    top = bottom = -1e9
    for word in words:
        high, low = word.top, word.bottom
        if (high == top and low == bottom) or (
            min(bottom, low) - max(top, high) > 0.5 * min(bottom - top, low - high)
            and low - high < 2.5 * (bottom - top)
        ):
            lines[-1].append(word)
        else:
            lines.append([word])
            top, bottom = high, low
    return lines


def _settled(lines: list[list[Word]]) -> list[list[Word]]:
    """What is drawn later within an earlier line, or right up against it, belongs to that line."""
    settled: list[list[Word]] = []
    by_level: dict[int, list[list[Word]]] = {}
    for line in lines:
        first = line[0]
        level, reach = int((first.top + first.bottom) / 8), 0.5 * (first.bottom - first.top)
        near = (
            other for at in (level, level - 1, level + 1) for other in by_level.get(at, ())[-20:]
        )
        for other in near:
            if abs(other[0].bottom - first.bottom) < 0.6 * reach and any(
                word.left - reach < line[-1].right and first.left < word.right + reach
                for word in other
            ):
                other += line
                break
        else:
            settled.append(line)
            by_level.setdefault(level, []).append(line)
    return settled


def _once(words: list[Word]) -> list[Word]:
    """Without what is printed twice over to look bold, and the blanks that are written on."""
    kept = words[:1]
    for word in words[1:]:
        last = kept[-1]
        shared = min(last.right, word.right) - word.left
        if shared > 0.7 * (word.right - word.left) and (
            word.text in last.text or word.text == DOTS
        ):
            continue
        if (shared > 0.7 * (last.right - last.left) and last.text in word.text) or (
            shared > 3 and last.text == DOTS and last.pale
        ):
            kept.pop()
        kept.append(word)
    return kept


def row_of(words: list[Word]) -> Row:
    usual = sorted(words, key=lambda word: word.bottom - word.top)[len(words) // 2]
    reach = CELL_GAP * (usual.bottom - usual.top)
    words = sorted(words, key=_LEFT)
    gaps = [b.left - a.right for a, b in pairwise(words)]
    if gaps and min(gaps) < -1:
        words = _once(words)
    if (ordered := _logical_order(words)) is not words or len(gaps) >= len(words):
        words = ordered
        gaps = [max(b.left - a.right, a.left - b.right) for a, b in pairwise(words)]
    texts = [word.text for word in words]
    if max(gaps, default=0) <= reach and "$" not in texts and DOTS not in texts:
        return Row([Phrase.of(words)], usual.top, usual.bottom)
    lower = sum(text[0].islower() for text in texts)
    if len(gaps) > 2 and lower * 2 >= len(words) and median(gaps) > 0.42 * reach:
        reach = min(max(reach, 1.5 * median(gaps)), 2 * reach)  # justified prose
    cells = [words[:1]]
    for word, before, gap in zip(words[1:], texts, gaps, strict=False):
        opened = len(cells[-1]) == 1 and (
            before in "$€£¥₩(△▲" if cells[1:] else OPENER.fullmatch(before)
        )
        if len(cells) == 1 and len(cells[0]) == 2 and word.text[0].isupper():  # "Section 2.01"
            number = opening_number(f"{cells[0][0].text} {before}")
            opened = bool(number and number.style in CLAUSE_WORDS and "." in number.value)
        priced = word.text == "$" and FIGURE.fullmatch(before)
        led = before == DOTS and len(cells[-1]) > 1 and not word.text[0].islower()
        paused = lower > 1 and word.text[0].isalpha() and _PAUSE.search(before)
        near = gap <= reach * (2.5 if paused else 1) and not (priced or led)
        if near or opened or word.text == DOTS or _CLOSER.fullmatch(word.text):
            cells[-1].append(word)
        else:
            cells.append([word])
    return Row([Phrase.of(cell) for cell in cells], usual.top, usual.bottom)


def _logical_order(words: list[Word]) -> list[Word]:
    """PDFium puts the letters of a right-to-left word in order, but not always the words."""
    leftward = sum(bool(RIGHT_TO_LEFT.search(word.text)) for word in words if word.text > "\u058f")
    if not leftward:
        return words
    mostly = leftward * 2 > len(words)
    ordered: list[Word] = []
    run_start = 0
    for word in reversed(words) if mostly else words:
        against = re.search("[A-Za-z]", word.text) if mostly else RIGHT_TO_LEFT.search(word.text)
        if against:
            ordered.insert(run_start, word)
        else:
            ordered.append(word)
            run_start = len(ordered)
    return ordered


def _part_columns(rows: list[Row]) -> list[Row]:
    """Where lines run across a gutter between columns of prose, read one column at a time."""
    parted: list[Row] = []
    start = 0
    while start < len(rows):
        end, cells = start + 1, rows[start].cells
        edges = [cell.left - rows[start].height for cell in cells[1:]]
        if 0 < len(edges) < 4 and all(len(cell.text) > 15 for cell in cells):
            while end < len(rows) and _keeps_gutters(rows[end], rows[end - 1], edges):
                end += 1
        columns: list[list[Row]] = [[] for _ in cells]
        for row in rows[start:end] if end - start >= 2 else ():
            for cell in row.cells:
                column = columns[sum(cell.left > edge for edge in edges)]
                column.append(Row([cell], row.top, row.bottom))
        if cells[1:] and all(len(column) >= 2 and is_prose(column) for column in columns):
            parted += (row for column in columns for row in column)
        else:
            parted += rows[start:end]
        start = end
    return parted


def _keeps_gutters(row: Row, above: Row, edges: list[float]) -> bool:
    crossed = any(c.left < edge < c.right - row.height for c in row.cells for edge in edges)
    return not crossed and len(row.cells) <= len(edges) + 1 and row.top > above.top


def is_prose(rows: list[Row]) -> bool:
    """Most lines are long and run on from the line above."""
    texts = [row.cells[0].text for row in rows]
    running = [t for t in texts if len(t) > 15 and not t[0].isupper() and not t[0].isdigit()]
    if len(texts) < 4:  # so few must end a sentence, which the lines before have left open
        is_open = sum(text[-1] not in ".?!。:;" for text in texts[:-1]) >= len(texts) / 2
        return (
            is_open
            and min(map(len, texts[:-1]), default=0) > 15
            and len(texts[0]) > 24
            and texts[-1][-1] in ".?!。"
        )
    return len(running) > len(texts) * 0.45


def gathered(rows: list[Row]) -> list[Row]:
    """Where the text jumps up and to the right to draw a table's cell, return it to its row."""
    done: list[Row] = []
    for stack in _stacks([Row(list(row.cells), row.top, row.bottom) for row in rows]):
        first = stack[0]
        beside: list[Row] = []
        while done and done[-1].bottom > first.top + first.height * 0.3:
            is_lower = beside and done[-1].top > beside[0].bottom  # from elsewhere on the page
            if done[-1].right > first.left or is_lower or len(beside) > 200:
                break
            beside.insert(0, done.pop())
        if not beside:
            done += stack
            continue
        inside = [row for row in stack if row.left >= max(other.right for other in beside)]
        inside = inside if inside == stack[: len(inside)] else stack[:1]
        if len(beside) > MAX_CELL_LINES and is_prose(beside):  # the next column of the page
            done += beside + inside
        elif inside and _is_table_column(inside, beside):
            for row in inside:
                level = next((other for other in beside if other.level_with(row)), None)
                if level:
                    level.cells += row.cells
                else:
                    beside.append(row)
            done += sorted(beside, key=lambda row: row.top)
        elif inside and _are_cells(beside, inside):
            done.append(_merged(beside + inside))
        else:
            done += beside + inside
        done += stack[len(inside) :]
    return done


def _stacks(rows: list[Row]) -> list[list[Row]]:
    """Runs of rows that go down the page."""
    stacks: list[list[Row]] = []
    for row in rows:
        above = stacks[-1][-1] if stacks else None
        if above and row.top > above.bottom - 0.35 * min(row.height, above.height):
            stacks[-1].append(row)
        else:
            stacks.append([row])
    return stacks


def _is_table_column(stack: list[Row], beside: list[Row]) -> bool:
    level = [row for row in stack if any(other.level_with(row) for other in beside)]
    short = [row for row in level if all(len(cell.text) <= 22 for cell in row.cells)]
    figures = [row for row in level if FIGURE.fullmatch(row.cells[0].text)]
    if len(stack) > MAX_CELL_LINES or len(figures) > 1:
        return len(short) >= 0.8 * len(stack)
    spaced = all(b.top - a.bottom > 0.35 * a.height for a, b in pairwise(stack))
    return len(stack) > 1 and len(short) == len(stack) and spaced


def _are_cells(beside: list[Row], stack: list[Row]) -> bool:
    """A cell's few lines follow each other closely, at the height of its row."""
    is_close = all(b.top - a.bottom < 2 * min(a.height, b.height) for a, b in pairwise(stack))
    is_level = min(row.top for row in beside) < stack[-1].bottom + stack[-1].height
    return is_close and is_level and max(len(beside), len(stack)) <= MAX_CELL_LINES


def _merged(rows: list[Row]) -> Row:
    cells: list[Phrase] = []
    for cell in (cell for row in rows for cell in row.cells):
        over = next(
            (n for n, c in enumerate(cells) if c.left < cell.right and cell.left < c.right), None
        )
        if over is None:
            cells.append(cell)
        else:
            cells[over] = Phrase.of(cells[over].words + cell.words)
    return Row(
        sorted(cells, key=_LEFT), min(row.top for row in rows), max(row.bottom for row in rows)
    )
