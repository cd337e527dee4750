"""Which lines of a table's body make one row, where no rule says so."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from reactcli import language
from reactcli.document.tables import Box, is_amount, is_blank
from reactcli.readers.layout.marks import DOTS, Surface, Word, holds, join
from reactcli.readers.pages import SOFT_HYPHEN

Edges = tuple[float, float]
_LINKS = language.any_of(language.listed(lambda lexicon: lexicon.unfinished))
_UNFINISHED = re.compile(rf"(\b({_LINKS})|[,/&{SOFT_HYPHEN}])$")


@dataclass
class Placed:
    """A line, with its words by their first column."""

    parts: dict[int, list[Word]]
    top: float
    bottom: float

    @classmethod
    def of(cls, parts: dict[int, list[Word]]) -> "Placed":
        usual = sorted((words[0].top, words[0].bottom) for words in parts.values())[len(parts) // 2]
        return cls(dict(parts), *usual)

    @cached_property
    def texts(self) -> dict[int, str]:
        return {
            c: join(w.text for w in words if w.text != DOTS) or DOTS
            for c, words in self.parts.items()
        }

    @cached_property
    def figures(self) -> set[int]:
        return {c for c, text in self.texts.items() if c and (is_amount(text) or is_blank(text))}

    @property
    def is_label(self) -> bool:
        return self.parts.keys() == {0}


def grouped(
    lines: list[Placed], columns: list[Edges], surface: Surface, ruled: bool = False
) -> list[list[Placed]]:
    """The lines of each row."""
    if not lines:
        return []
    walls = [_parted(a, b, columns, surface) for a, b in pairwise(lines)]
    height = lines[0].bottom - lines[0].top
    gaps = [(b.top - a.bottom) / height for a, b in pairwise(lines)]
    habits, groups = _Habits.of(lines, columns, walls, gaps, ruled), [lines[:1]]
    for n, line in enumerate(lines[1:]):
        following = lines[n + 2] if n + 2 < len(lines) and not walls[n + 1] else None
        if not walls[n] and habits.joins(groups[-1], line, following, gaps[n]):
            groups[-1].append(line)
        else:
            groups.append([line])
    return groups


@dataclass
class _Habits:
    """How one table sets its rows apart. Gaps are in heights of a line."""

    columns: list[Edges]
    numeric: bool
    lined: bool
    """Rules or stripes part its rows."""
    tight: float
    """The widest gap inside a row."""
    loose: bool
    """Some gaps are wider than that."""

    @classmethod
    def of(
        cls,
        lines: list[Placed],
        columns: list[Edges],
        walls: list[bool],
        gaps: list[float],
        ruled: bool,
    ) -> "_Habits":
        anchors = [n for n, line in enumerate(lines) if line.figures]
        labelled = sum(len(line.parts) > 1 and 0 in line.parts for line in lines)
        numeric, pairs = len(anchors) >= max(1, 0.5 * labelled), list(pairwise(anchors))
        walled = sum(any(walls[a:b]) for a, b in pairs) > 0.8 * len(pairs) > 1
        lined = not ruled and (walled if numeric else sum(walls) >= 2)
        tight = max(min(gaps, default=0), -0.1) + 0.2
        return cls(columns, numeric, lined, tight, max(gaps, default=0) > tight + 0.1)

    def joins(self, row: list[Placed], line: Placed, following: Placed | None, gap: float) -> bool:
        above, held = row[-1], {column for member in row for column in member.figures}
        if line.figures & held or gap > 0.9:
            return False
        if gap < -0.3:
            return True
        heads = above.is_label and above.texts[0].endswith(":")
        if self.lined and not heads and (not self.numeric or gap <= self.tight):
            after_figures = self.numeric and held and line.is_label
            return not after_figures or _goes_on(above, line, None, self.columns)
        if not self.numeric:
            return gap <= self.tight and self._words_run_on(row, line)
        if gap > max(self.tight, 0.35):
            return False
        if 0 not in line.parts:
            return not (held and line.figures)
        if all(member.is_label for member in row):
            return _goes_on(above, line, None, self.columns)
        if line.is_label:
            labelled = next((member for member in reversed(row) if 0 in member.parts), above)
            return _goes_on(labelled, line, following, self.columns)
        if line.figures:
            return not held and line.texts[0][0].islower()
        return all(text[0].islower() for text in line.texts.values())

    def _words_run_on(self, row: list[Placed], line: Placed) -> bool:
        wraps = [_wraps(row, line, column, self.columns) for column in line.parts]
        if 0 not in line.parts:
            return self.loose or any(wraps)
        lower = all(text[0].islower() for text in line.texts.values())
        return (all(wraps) and (lower or self.loose or line.is_label)) or (self.loose and lower)


def _wraps(group: list[Placed], line: Placed, column: int, columns: list[Edges]) -> bool:
    """Whether the line's first word in this column would not have fitted on the line before."""
    above = next((member for member in reversed(group) if column in member.parts), None)
    if not above:
        return False
    first, (left, right) = line.parts[column][0], columns[column]
    used = above.parts[column][-1].right - min(above.parts[column][0].left, left + 30)
    full = (
        used + (first.right - first.left) + 3 > 0.95 * (right - left)
        and len(above.parts[column]) > 1
    )
    return first.text[0].islower() or bool(_UNFINISHED.search(above.texts[column])) or full


def _goes_on(above: Placed, line: Placed, following: Placed | None, columns: list[Edges]) -> bool:
    """Whether the line's label is the rest of the label above."""
    if 0 not in above.parts or 0 not in line.parts:
        # Figures with no label are a total, and a label under them heads the next group.
        return 0 not in above.parts and line.is_label and line.texts[0][0].islower()
    before, text = above.texts[0], line.texts[0]
    first, start = line.parts[0][0], above.parts[0][0]
    if before.endswith(":") or (first.bold != start.bold and not text[0].islower()):
        return False
    unclosed = before.count("(") > before.count(")")
    if text[0].islower() or _UNFINISHED.search(before) or unclosed or re.fullmatch(r"\(.*\)", text):
        return True
    if above.figures and (text.endswith(":") or first.left < start.left - 1):
        return False
    if above.figures and following and 0 in following.parts:
        next_label = following.parts[0][0]
        if (
            next_label.text[0].islower()
            or next_label.left > first.left + 1
            or first.left < start.left + 1
        ):
            return False
    return (
        first.left > start.left - 1
        and _wraps([above], line, 0, columns)
        and (len(before) > 25 or (first.left > start.left + 1 and len(before) > 12))
        and not (before.isupper() and not text.isupper())
    )


def _parted(above: Placed, line: Placed, columns: list[Edges], surface: Surface) -> bool:
    """Whether a rule, or the edge of a stripe, runs between them across the last columns."""
    high, low = (above.top + above.bottom) / 2, (line.top + line.bottom) / 2
    xs = [(left + right) / 2 for left, right in columns[-2:]]
    if any(high < at < low and start < xs[0] and xs[-1] < end for at, start, end in surface.across):
        return True
    return any(
        (top < high < bottom) != (top < low < bottom) and left < xs[-1] < right
        for left, top, right, bottom in surface.fills
        if top < low and high < bottom
    )


def is_set_off(first: list[Word], everything: list[Word], fills: list[Box]) -> bool:
    """Whether a table's first row is bold or shaded, as most of the rest is not."""

    def marked(word: Word) -> tuple[bool, bool]:
        x, y = (word.left + word.right) / 2, (word.top + word.bottom) / 2
        return word.bold, any(holds(box, x, y) for box in fills)

    own, step = marked(first[-1]), len(everything) // 12 + 1
    rest = [marked(word) for word in everything[len(first) :: step]]
    return any(own[n] and sum(other[n] for other in rest) <= 0.3 * len(rest) for n in (0, 1))
