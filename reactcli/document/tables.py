"""A table as it was read: text in rows and columns. `cells.py` says what each slot means."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from reactcli.document.notation import POINT
from reactcli.document.periods import without_periods
from reactcli.document.quantities import PERCENT, sole_quantity
from reactcli.document.units import Unit, sole_currency, stated_unit

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in points from the top left of the page with its text upright."""
BAR = " | "
MAX_REPEATED = 80
"""A merged cell of up to so many characters is written again in each row or column it covers."""

_ONLY_UNIT = re.compile(r"\)$|^%$|\bin (%|per ?cent|cents|pence)\.?$", re.IGNORECASE)
_BLANK = re.compile(r"[\W_]*|n/?[am]\.?|n\.[am]\.", re.IGNORECASE)


class Stored(NamedTuple):
    """The number that a workbook holds for a cell, however its format rounds or scales it."""

    face: str
    scale: int = 0
    """The power of ten that the format leaves out."""


class Slot(NamedTuple):
    """A cell as it was read. Rows and columns count from 0."""

    text: str
    row: int
    column: int
    row_span: int = 1
    column_span: int = 1
    box: Box | None = None
    start: int | None = None
    """Where it stands in the page's text. None for a header that is carried over."""
    stored: Stored | None = None

    @classmethod
    def from_json(cls, data: list[Any]) -> "Slot":
        slot = cls(*data)
        return slot._replace(
            box=data[5] and tuple(data[5]), stored=slot.stored and Stored(*slot.stored)
        )

    def to_json(self) -> tuple[Any, ...]:
        return self if self.stored else self[:-1]

    @property
    def rows(self) -> range:
        return range(self.row, self.row + self.row_span)

    @property
    def columns(self) -> range:
        return range(self.column, self.column + self.column_span)


@dataclass(frozen=True)
class Table:
    slots: tuple[Slot, ...]
    header_rows: int
    caption: str = ""
    note: str = ""
    """The words that give its unit, where they stand outside the caption and the table."""
    continues: bool = False
    """It carries on from the page before."""
    decimal: str = POINT

    @cached_property
    def height(self) -> int:
        return max((slot.row + slot.row_span for slot in self.slots), default=0)

    @cached_property
    def width(self) -> int:
        return max((slot.column + slot.column_span for slot in self.slots), default=0)

    @cached_property
    def lines(self) -> list[list[Slot]]:
        """By row, the slots that cover it, from the left."""
        lines: list[list[Slot]] = [[] for _ in range(self.height)]
        for slot in sorted(self.slots, key=lambda slot: slot.column):
            for row in slot.rows:
                lines[row].append(slot)
        return lines

    @cached_property
    def headers(self) -> list[list[Slot]]:
        """By column, from the top."""
        header = sorted((s for s in self.slots if s.row < self.header_rows), key=lambda s: s.row)
        return [[s for s in header if column in s.columns] for column in range(self.width)]

    @cached_property
    def is_of_figures(self) -> bool:
        """Over a third of its body is amounts. Otherwise it is a table of words."""
        body = [slot.text for slot in self.slots if slot.column and slot.row >= self.header_rows]
        return 3 * sum(map(is_amount, body)) > len(body) > 0

    @cached_property
    def unit(self) -> Unit:
        """What the caption, the corner or a header over all the columns says of every figure."""
        header = [slot for slot in self.slots if slot.row < self.header_rows]
        wide = [s.text for s in header if s.column == 0 or s.column_span >= self.width - 1 > 1]
        wide += [line[0].text for line in self.lines[self.header_rows :][:1] if len(line) == 1]
        wide += self._shared_headers()
        texts = [*wide, *reversed(self.caption.split(" / ")), self.note]
        units = [stated_unit(text) for text in texts]
        # "Percent" or "cents" in a title says less than in brackets, where it can only be the unit.
        stated = [
            unit
            for unit, text in zip(units, texts, strict=True)
            if (unit.name != PERCENT and (unit.scale or 0) >= 0) or _ONLY_UNIT.search(text)
        ]
        unit = next((unit for unit in stated if unit.scale is not None), Unit())
        if unit.scale is None:
            unit = next(filter(None, map(sole_currency, texts)), unit)
        shares = (u.share_scale for u in (unit, *stated) if u.share_scale is not None)
        return unit._replace(share_scale=next(shares, None))

    def _shared_headers(self) -> list[str]:
        """A header that is alone in its row, such as "(in thousands)", may stand over one column.

        It holds for all of them if their own headers differ only in the period.
        """
        alone = [line[0] for line in self.lines[: self.header_rows] if len(line) == 1]
        own = [[slot.text for slot in above if slot not in alone] for above in self.headers[1:]]
        measures = {tuple(without_periods(" ".join(texts)).split()) for texts in own}
        return [slot.text for slot in alone] if all(own) and len(measures) == 1 else []

    def render(self, rows: Iterable[int]) -> tuple[str, dict[Slot, int]]:
        """The rows as lines of text, and where each slot first stands in it."""
        text, starts = "", dict[Slot, int]()
        for row in rows:
            shown: list[Slot | None] = [None] * self.width
            for slot in self.lines[row]:
                short, in_header = len(slot.text) <= MAX_REPEATED, slot.row < self.header_rows
                if slot not in starts or (short and not in_header):
                    over_some = short and in_header and slot.column > 0
                    repeated = over_some and slot.column_span < self.width - 1
                    for column in slot.columns if repeated else [slot.column]:
                        shown[column] = slot
            if not any(shown[1:]):
                shown = shown[:1]
            line = BAR.join(slot.text if slot else "" for slot in shown)
            at = len(text) - (len(line) - len(line.lstrip()))
            for cell in shown:
                if cell:
                    starts.setdefault(cell, at)
                at += len(cell.text if cell else "") + len(BAR)
            text += line.strip() + "\n" if line.strip() else ""
        return text[:-1], starts


def is_amount(text: str) -> bool:
    """A figure, other than a year that may head a column."""
    found = sole_quantity(text)
    return bool(found and not re.match(r"(19|20)\d\d(?![\d.,])", text))


def is_blank(text: str) -> bool:
    """A dash or the like, in the place of a figure."""
    return bool(_BLANK.fullmatch(text))


def count_header_rows(slots: Iterable[Slot]) -> int:
    """The first row, unless it holds amounts, and the rows that its merged cells call for."""
    table = Table(tuple(slots), 0)
    count = 0
    for row, line in enumerate(table.lines[:6]):
        own = [slot for slot in line if slot.row == row]
        figures = [slot for slot in own if slot.column and is_amount(slot.text)]
        above = table.lines[row - 1] if row else []
        if figures and (own[0].column == 0 or (row and len(own) == len(line))):
            break
        if row and len(line) == 1 and line[0].column == 0:
            break
        merged = any(slot.column_span > 1 or row in slot.rows for slot in above)
        # "Group, Group, Company, Company" may be typed out, where another would merge the cells.
        merged |= row == 1 and any(a.text == b.text for a, b in pairwise(above))
        if row and not merged and own and own[0].column == 0 and len(above) > 1:
            break
        count += 1
    return count
