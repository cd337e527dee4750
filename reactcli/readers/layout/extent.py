"""Which lines an unruled table takes in: its rows, the header above them and the rest below."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from reactcli import language
from reactcli.document.captions import NUMBERED
from reactcli.document.tables import Box, is_amount, is_blank
from reactcli.document.units import stated_unit
from reactcli.readers.layout import columns
from reactcli.readers.layout.marks import Rule
from reactcli.readers.layout.records import Edges
from reactcli.readers.layout.rows import Row

PROSE = 9
"""A phrase of more words than this is taken for a line of prose."""
_SIGN = re.compile(r"\(?(%|[A-Z]{0,3}[$€£¥₩] ?(m|bn|k|['’]?000|million)?)\)?")
_YEAR = re.compile(r"(?<![\d,.])(19|20)\d\d(?![\d,])")
_REMARK = language.pattern(lambda lexicon: lexicon.remarks)


def has_figures(row: Row) -> bool:
    return any(is_amount(cell.text) for cell in row.cells[1:])


def bodies(rows: list[Row], data: list[int], numeric: bool) -> list[tuple[int, int]]:
    """Runs of rows of cells. A caption, a line of prose or a new header starts a new table."""
    runs = [[data[0]]]
    for above, row in pairwise(data):
        labels = max(rows[above].cells[0].right, rows[row].cells[0].right)
        if any(
            _interrupts(line, labels, rows[row]) or (numeric and _heads(line, labels, rows[row]))
            for line in rows[above + 1 : row]
        ):
            runs.append([])
        runs[-1].append(row)
    return [(run[0], run[-1]) for run in runs]


def _interrupts(line: Row, labels: float, row: Row) -> bool:
    return bool(NUMBERED.match(line.cells[0].text)) or any(
        len(cell.words) > PROSE and cell.left < labels and cell.right > row.cells[-1].left
        for cell in line.cells
    )


def _heads(line: Row, labels: float, row: Row) -> bool:
    """Whether the line sets years, or names, over most of the row's figures."""
    figures = [cell for cell in row.cells[1:] if is_amount(cell.text)]
    named = [
        cell
        for cell in line.cells
        if cell.left > labels and not is_blank(cell.text)
        if any(cell.left < figure.right + 5 and figure.left - 5 < cell.right for figure in figures)
    ]
    if len(named) < 2:
        return False
    if sum(bool(_YEAR.search(cell.text)) for cell in named) >= max(2, len(figures) / 2):
        return True
    unlabelled = line.cells[0].left > labels or line.cells[0].text[0] == "("
    set_off = unlabelled or all(cell.words[0].bold for cell in named)
    return len(named) >= 0.7 * len(figures) and set_off and named[0].text[0].isupper()


def _is_unit(text: str) -> bool:
    return text[0] == "(" and stated_unit(text).scale is not None


def _is_unit_line(row: Row) -> bool:
    """One for the whole table, or a sign such as "%" or "£m" for each column."""
    if row.cells[1:]:
        return all(_SIGN.fullmatch(cell.text) for cell in row.cells)
    return _is_unit(row.cells[0].text)


@dataclass
class Extent:
    """The header is the rows from `top`, and the body those from `start` to `end`."""

    rows: list[Row]
    start: int
    end: int
    edges: list[Edges]
    box: Box
    across: list[Rule]
    top: int = field(init=False)

    def grow(self, floor: int, numeric: bool) -> None:
        """The rows before `floor` are another table's."""
        self._floor, first = floor, self.start
        if not numeric:
            self.start = self._after_worded_header(first)
        elif self._is_figured_header(first):
            self.start = first + 1
        else:
            # Group labels, and rows that hold only words or dashes, stand before the first figure.
            while first > max(floor, self.start - 8) and self._is_body(first - 1):
                first -= 1
            self.start = first = first - self._is_title_under_years(first - 1)
        self.top = first
        while self.top > floor and self._is_header(self.top - 1):
            self.top -= 1
        if self.top == self.start:
            self.top = self.start = self._after_title()
        while self.end < len(self.rows) and self._goes_on(self.end):
            self.end += 1

    def ruled_over(self, n: int) -> bool:
        """Whether a rule as wide as the table runs between this line and the one before."""
        if not 0 < n < len(self.rows):
            return False
        high, low = ((row.top + row.bottom) / 2 for row in self.rows[n - 1 : n + 1])
        left, right = (sum(self.edges[column]) / 2 for column in (0, -1))
        return any(high < at < low and a < left and right < b for at, a, b in self.across)

    def _gap(self, n: int) -> float:
        """Between this line and the next, in heights of the line."""
        return (self.rows[n + 1].top - self.rows[n].bottom) / self.rows[n].height

    def _after_worded_header(self, first: int) -> int:
        ruled = [n for n in range(first + 1, min(first + 5, self.end)) if self.ruled_over(n)]
        last = min(self.end - 1, first + 4)
        for n in () if ruled else range(first + 1, last):
            word = self.rows[n].words[0]
            if not (word.bold and word.text[0].islower()):
                return n
        return ruled[0] if ruled else max(first + 1, last)

    def _after_title(self) -> int:
        """With no header, what stands above the first row is a title, or else that row's label."""
        first = next(n for n in range(self.start, self.end) if self.rows[n].cells[1:])
        if first == self.start or self.rows[first].cells[0].text[0].islower():
            return self.start
        above = self.rows[first - 1]
        return first - (above.cells[0].text.endswith(":") and len(above.words) < 7)

    def _is_figured_header(self, n: int) -> bool:
        """Columns may be headed by ages, counts or the like."""
        if self.end - n < 3 or self._gap(n) < -0.2:
            return False
        row, below = self.rows[n : n + 2]
        no_label = row.left > self.edges[0][1] > below.left
        ruled = self.ruled_over(n + 1) and not self.ruled_over(n + 2) and not self.ruled_over(n)
        whole = all(re.fullmatch(r"\d{1,4}(\.\d)?\+?", cell.text) for cell in row.cells[1:])
        worded = sum(not is_amount(c.text) and not is_blank(c.text) for c in row.cells[1:])
        figures = sum(is_amount(cell.text) for cell in below.cells[1:])
        return (whole and (no_label or ruled)) or min(worded, figures) > len(row.cells) / 2

    def _is_body(self, n: int) -> bool:
        row, text = self.rows[n], self.rows[n].cells[0].text
        if self._gap(n) > 2.2 or row.left > self.edges[0][1]:
            return False
        if not row.cells[1:]:
            unit = _is_unit(text) and text[-1] == ")"
            return row.right < self.edges[1][1] and not unit and not NUMBERED.match(text)
        below = self.rows[n + 1].cells[-1].text
        empty = all(is_blank(cell.text) or cell.text == below for cell in row.cells[1:])
        return empty or self._is_under_header_rule(n)

    def _is_title_under_years(self, n: int) -> bool:
        """As "ASSETS" is, wherever on its line it stands."""
        if n <= self._floor or self.rows[n].cells[1:] or not self.rows[n].cells[0].text.isupper():
            return False
        dated = sum(bool(_YEAR.search(cell.text)) for cell in self.rows[n - 1].cells)
        return dated > 1 and self.rows[n].right < self.edges[1][0]

    def _is_under_header_rule(self, n: int) -> bool:
        """A row of words that fills the columns one to one, with a ruled-off header above it."""
        if any(_YEAR.search(c.text) for c in self.rows[n].cells[1:]) or self.ruled_over(n + 1):
            return False
        return any(
            self.ruled_over(m) and len(self.rows[m - 1].cells) >= max(2, len(self.edges) - 1)
            for m in range(max(self._floor + 1, n - 5), n + 1)
        )

    def _is_header(self, n: int) -> bool:
        row, taken = self.rows[n], self.rows[self.top : self.start]
        # A line that gives the unit may stand between the header and the body.
        lowest = not taken or (bool(row.cells[1:]) and all(map(_is_unit_line, taken)))
        text, (margin, labels), values = row.cells[0].text, self.edges[0], self.edges[1][0]
        reach = 1.3 if not lowest else 3.5 if len(row.cells) >= len(self.edges) - 1 > 1 else 2.5
        if self._gap(n) > reach or NUMBERED.match(text) or row.right > self.box[2] + 6 * row.height:
            return False
        # Only a header that spans columns stands over the table's top rule.
        spanning = row.left >= labels and (self.ruled_over(n) or row.cells[1:])
        if not lowest and self.ruled_over(n + 1) and not spanning:
            return False
        if row.cells[1:]:
            wide = row.cells[0].right > self.edges[1][1] and row.left < margin + 10
            prose = wide or any(len(cell.words) > PROSE for cell in row.cells[1:])
            return not prose and (lowest or not has_figures(row) or row.left > labels)
        if row.left > (labels + values) / 2 or (row.left > labels and row.right > values):
            return len(row.words) <= 14 and (text[-1] != "." or len(row.words) < 4)
        if row.right > values:
            return False
        return _is_unit(text) if lowest else self._is_in_corner(n)

    def _is_in_corner(self, n: int) -> bool:
        """A line over the labels that wraps into the next, or stands between header lines."""
        below, labels, gap = self.rows[n + 1], self.edges[0][1], self._gap(n)
        wraps = below.cells[0].text[0].islower() or self.rows[n].bottom > below.top + 2
        between = n > self._floor and self.rows[n - 1].left > labels and self._gap(n - 1) < 0.3
        return (below.left < labels and gap < 0.3 and wraps) or between

    def _goes_on(self, n: int) -> bool:
        """The rest of the last row, and further rows that hold only words or dashes."""
        above, row = self.rows[n - 1 : n + 1]
        covered = [columns.under(cell, self.edges) for cell in row.cells]
        text, labels = row.cells[0].text, self.edges[0][1]
        gap, beyond = (row.top - above.bottom) / row.height, (row.right - self.box[2]) / row.height
        if any(len(some) != 1 for some in covered) or gap > 1.2 or beyond > 3:
            return False
        if row.cells[1:]:
            ends = (
                _REMARK.match(text) or _interrupts(row, labels, above) or _heads(row, labels, above)
            )
            filled = len(row.cells) > len(self.edges) / 2 or gap < 0.3
            is_unlabelled = len(row.cells) == len(self.edges) - 1 > 2 and row.top < self.box[3]
            return (covered[0] == [0] or is_unlabelled) and filled and not ends
        if is_amount(text) and covered[0] != [0] and not text.isdecimal():  # a total with no label
            return row.top < self.box[3] + 2 * row.height
        hanging = row.left > above.left + 2 and text[0].isalpha() and self.ruled_over(n + 1)
        rest = text[0].islower() or row.left > labels or gap < -0.3 or hanging
        return rest and gap < 0.4 and not self.ruled_over(n)
