"""Words to rows of cells, in reading order.

The order in which a file draws its text is nearly always the author's reading order, so it is
kept. Geometry mends the two common exceptions: a table drawn cell by cell or column by column,
and columns of prose drawn line by line across the page.
"""

import re
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from reactcli.readers.pages import SOFT_HYPHEN, Word
from reactcli.readers.textlayer import RIGHT_TO_LEFT
from reactcli.words import KANA_HAN

CELL_GAP = 0.75
"""A gap wider than this share of the line's height parts two cells."""
MAX_CELL_LINES = 8
_OPENER = re.compile(r"[$€£¥₩(△▲•·●○◦▪■□◆◇❍ㅇ※*o]|\(?(\d{1,2}|[a-zA-Z가-힣]|[ivx]{1,4})[.)]")
_CLOSER = re.compile(r"[)%]{1,2}")
_PAUSE = re.compile(r"[a-z)][.,:;?!]$")
_UNSPACED = f"[{KANA_HAN}。、，]"
_NEEDLESS_SPACE = re.compile(f" (?:(?<={SOFT_HYPHEN} )|(?<={_UNSPACED} )(?={_UNSPACED}))")
FIGURE = re.compile(r"[-–—$€£¥₩(△▲ ]*[\d.,]*[ )%]*")


@dataclass
class Cell:
    words: list[Word]
    left: float
    right: float

    @property
    def text(self) -> str:
        return join([word.text for word in self.words])

    def add(self, words: list[Word]) -> None:
        self.words += words
        for word in words:
            self.left, self.right = min(self.left, word.left), max(self.right, word.right)


@dataclass
class Row:
    cells: list[Cell]
    top: float
    bottom: float

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def left(self) -> float:
        return min(cell.left for cell in self.cells)

    @property
    def right(self) -> float:
        return max(cell.right for cell in self.cells)

    @property
    def words(self) -> list[Word]:
        return [word for cell in self.cells for word in cell.words]

    def level_with(self, other: "Row | Word") -> bool:
        shared = min(self.bottom, other.bottom) - max(self.top, other.top)
        return shared > 0.5 * min(self.height, other.bottom - other.top)


def join(pieces: list[str]) -> str:
    text = " ".join(pieces)
    return text if text.isascii() else _NEEDLESS_SPACE.sub("", text)


def arrange(words: list[Word]) -> list[Row]:
    rows: list[Row] = []
    for row in _gather_cells(_part_columns([_row(line) for line in _lines(words)])):
        while rows and len(row.cells) > 1 and _continues(rows[-1], row):
            above = rows.pop()  # a row's label, wrapped over several lines
            above.cells[0].add(row.cells[0].words)
            row = Row(above.cells + row.cells[1:], above.top, row.bottom)
        rows.append(row)
    return rows


def _lines(words: list[Word]) -> list[list[Word]]:
    lines: list[list[Word]] = []
    band = None
    for word in words:
        if band and band.level_with(word) and word.bottom - word.top < 2.5 * band.height:
            lines[-1].append(word)
        else:
            lines.append([word])
            band = Row([], word.top, word.bottom)
    return lines


def _row(words: list[Word]) -> Row:
    usual = sorted(words, key=lambda word: word.bottom - word.top)[len(words) // 2]
    reach = CELL_GAP * (usual.bottom - usual.top)
    words = _logical_order(words)
    gaps = [max(b.left - a.right, a.left - b.right) for a, b in pairwise(words)]
    lower = sum(word.text[0].islower() for word in words)
    if len(gaps) > 2 and lower * 2 >= len(words) and median(gaps) > 0.42 * reach:
        reach = min(max(reach, 1.5 * median(gaps)), 2 * reach)  # justified prose
    cells = [Cell([words[0]], words[0].left, words[0].right)]
    for word, gap in zip(words[1:], gaps, strict=True):
        last = cells[-1]
        opened = len(last.words) == 1 and bool(_OPENER.fullmatch(last.words[0].text))
        if opened and len(cells) > 1:
            opened = last.words[0].text in "$€£¥₩(△▲"
        priced = word.text == "$" and FIGURE.fullmatch(last.words[-1].text)
        paused = _PAUSE.search(last.words[-1].text) and word.text[0].isalpha() and lower > 1
        if (
            (gap <= reach * (2.5 if paused else 1) and not priced)
            or opened
            or _CLOSER.fullmatch(word.text)
        ):
            last.add([word])
        else:
            cells.append(Cell([word], word.left, word.right))
    return Row(cells, usual.top, usual.bottom)


def _logical_order(words: list[Word]) -> list[Word]:
    """PDFium puts the letters of a right-to-left word in order, but not always the words."""
    leftward = sum(bool(RIGHT_TO_LEFT.search(word.text)) for word in words if word.text > "\u058f")
    words = sorted(words, key=lambda word: word.left)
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
        for row in rows[start:end] if end - start >= 4 else ():
            for cell in row.cells:
                column = columns[sum(cell.left > edge for edge in edges)]
                column.append(Row([cell], row.top, row.bottom))
        if all(len(column) >= 4 and _is_prose(column) for column in columns):
            parted += (row for column in columns for row in column)
        else:
            parted += rows[start:end]
        start = end
    return parted


def _keeps_gutters(row: Row, above: Row, edges: list[float]) -> bool:
    crossed = any(c.left < edge < c.right - row.height for c in row.cells for edge in edges)
    return not crossed and len(row.cells) <= len(edges) + 1 and row.top > above.top


def _is_prose(rows: list[Row]) -> bool:
    """Most lines are long and run on from the line above."""
    texts = [row.cells[0].text for row in rows]
    running = [t for t in texts if len(t) > 15 and not t[0].isupper() and not t[0].isdigit()]
    return len(running) > len(texts) * 0.45


def _gather_cells(rows: list[Row]) -> list[Row]:
    """Where the text jumps up and to the right to draw a table's cell, return it to its row."""
    done: list[Row] = []
    for stack in _stacks(rows):
        first = stack[0]
        beside: list[Row] = []
        while done and done[-1].bottom > first.top + first.height * 0.3:
            if done[-1].right > first.left or len(beside) > 200:
                break
            beside.insert(0, done.pop())
        if not beside:
            done += stack
            continue
        inside = [row for row in stack if row.left >= max(other.right for other in beside)]
        inside = inside if inside == stack[: len(inside)] else stack[:1]
        if inside and _is_table_column(inside, beside):
            for row in inside:
                level = next((other for other in beside if other.level_with(row)), None)
                if level:
                    level.cells += row.cells
                else:
                    beside.append(row)
            done += sorted(beside, key=lambda row: row.top)
        elif inside and max(len(beside), len(inside)) <= MAX_CELL_LINES:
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


def _continues(above: Row, row: Row) -> bool:
    close = abs(row.top - above.bottom) < 0.3 * (row.words[0].bottom - row.words[0].top)
    label = len(above.cells) == 1 and above.right < row.cells[1].left
    return close and label and row.words[0].text[0].islower() and above.words[-1].text[-1] != ":"


def _merged(rows: list[Row]) -> Row:
    cells: list[Cell] = []
    for cell in (cell for row in rows for cell in row.cells):
        over = next((c for c in cells if c.left < cell.right and cell.left < c.right), None)
        if over:
            over.add(cell.words)
        else:
            cells.append(cell)
    cells.sort(key=lambda cell: cell.left)
    return Row(cells, min(row.top for row in rows), max(row.bottom for row in rows))
