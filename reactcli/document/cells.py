"""What a table's cells mean: the headers above and beside each, and its quantity in whole units."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from decimal import Decimal

from reactcli.document.quantities import CURRENCIES, PERCENT, Quantity, sole_quantity
from reactcli.document.tables import Box, Slot, Table, is_blank
from reactcli.document.units import stated_unit

_SHARES = re.compile(
    r"\bshares\b|\bshare count\b|\bnumber of (options|units)|주식 ?수|수량", re.IGNORECASE
)
_PER_SHARE = re.compile(
    r"\bper[ -](\w+ ){0,3}(share|unit|ADS)\b|\bEPS\b|\b(exercise|share|stock) price|주당"
    r"|grant[ -]date fair value",
    re.IGNORECASE,
)
_COUNT = re.compile(
    r"^(total )?(number|no\.) of\b|^notes?$|\((in )?(years|days|months)\)|\bratio\b"
    r"|^주석$|인원|직원 ?수",
    re.IGNORECASE,
)
_IN_PASSING = re.compile(
    r"\d(?<!\d{4})[\d,.]* (\w+ )?(shares|par|per)|\$ ?\d"
    r"|purchase|issu(e|ance) of|proceeds|\bcost\b",
    re.IGNORECASE,
)
_TOTAL = re.compile(r"(sub-?)?total\b|net cash\b|[합소총] ?계", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Cell:
    text: str
    row: int
    column: int
    row_span: int
    column_span: int
    box: Box | None
    start: int | None
    above: tuple[str, ...]
    """The headers of its column, from the top."""
    beside: tuple[str, ...]
    """The labels of its row, from the left."""
    group: str
    """The label that its row stands under, such as "Current assets:"."""
    quantity: Quantity | None

    @property
    def value(self) -> Decimal | None:
        """In whole units, with its sign."""
        return self.quantity.value if self.quantity else None

    @property
    def unit(self) -> str | None:
        return (self.quantity and self.quantity.unit) or None


def cells(table: Table) -> list[Cell]:
    """Row by row, from the left."""
    return _Reading(table).cells()


class _Reading:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.body = [slot for slot in table.slots if slot.row >= table.header_rows]
        self.written = {slot: q for slot in self.body if (q := sole_quantity(slot.text))}
        self.by_column: dict[int, list[Quantity]] = defaultdict(list)
        worded: dict[int, int] = defaultdict(int)
        for slot in sorted(self.body, key=lambda slot: slot.row):
            if slot in self.written:
                self.by_column[slot.column].append(self.written[slot])
            elif not is_blank(slot.text):
                worded[slot.column] += 1
        self.dated = {c for c, found in self.by_column.items() if all(q.is_year for q in found)}
        self.labels = 1
        while self.labels < table.width - 1 and (
            worded[self.labels] > len(self.by_column[self.labels]) or self.labels in self.dated
        ):
            self.labels += 1
        if not any(self.by_column[column] for column in range(1, table.width)):
            self.labels = 1
        self.groups = self._groups()
        # The sign is often printed in the first row alone, of a column or of a group of rows.
        runs: dict[tuple[int, str | None], list[Quantity]] = defaultdict(list)
        for slot, quantity in sorted(self.written.items(), key=lambda written: written[0].row):
            for group in {None, self.groups.get(slot.row) or None}:
                runs[slot.column, group].append(quantity)
        self.rates = {
            run
            for run, found in runs.items()
            if found[0].unit == PERCENT and not any(q.unit in CURRENCIES for q in found)
        }
        signs = [q.unit for q in self.written.values() if q.unit in CURRENCIES]
        self.currency = signs[0] if len(set(signs)) == 1 else ""

    def cells(self) -> list[Cell]:
        table = self.table
        header = sorted((s for s in table.slots if s.row < table.header_rows), key=lambda s: s.row)
        over = [[s for s in header if column in s.columns] for column in range(table.width)]
        cells = []
        for slot in sorted(table.slots, key=lambda slot: (slot.row, slot.column)):
            above = tuple(s.text for s in over[slot.column] if s.row < slot.row)
            left = min(slot.column, self.labels) if slot.row >= table.header_rows else 0
            beside = tuple(s.text for s in table.lines[slot.row] if s.column < left)
            group = self.groups.get(slot.row, "")
            quantity = self.written.get(slot)
            if quantity and not (
                quantity.is_year and (slot.column in self.dated or not slot.column)
            ):
                quantity = self._in_units(quantity, slot, above, " ".join(beside), group)
            cells.append(Cell(*slot, above, beside, group, quantity))
        return cells

    def _groups(self) -> dict[int, str]:
        """A label with no figures heads the rows down to its total, or to the end of its indent."""
        groups, heads = {}, list[Slot]()
        lines = self.table.lines
        for row in range(self.table.header_rows, self.table.height):
            if not (line := lines[row]):
                continue
            label = line[0]
            if len(line) == 1 and label.column == 0:
                while (
                    heads and heads[-1].row < row - 1 and _indent(heads[-1]) >= _indent(label) - 2
                ):
                    heads.pop()
                heads.append(label)
                continue
            if heads and label.column == 0 and not _TOTAL.match(label.text):
                first = lines[heads[-1].row + 1]
                indented = first and _indent(first[0]) > _indent(heads[-1]) + 2
                if indented and _indent(label) <= _indent(heads[-1]) + 2:
                    heads.pop()
            groups[row] = heads[-1].text if heads else ""
            if heads and _TOTAL.match(label.text):
                heads.pop()
        return groups

    def _in_units(
        self, written: Quantity, slot: Slot, above: tuple[str, ...], label: str, group: str
    ) -> Quantity:
        """The nearest word on the unit wins: the cell's, its row's, its column's, the caption's."""
        if written.scale or (written.unit and written.unit not in CURRENCIES):
            return written
        table = self.table.unit
        named = table.name in CURRENCIES and written.unit in ("", "$")
        currency = table.name if named else written.unit or self.currency
        may_be_rate = not written.unit and written.face < 1000
        if may_be_rate and {(slot.column, None), (slot.column, group)} & self.rates:
            return replace(written, unit=PERCENT)
        for text in (label, *reversed(above), group):
            own = stated_unit(text)
            # "Common stock, $0.01 par value per share, 500 shares issued" is still an amount.
            passing = text not in above and _IN_PASSING.search(text)
            shares = not written.unit and not passing and _SHARES.search(text)
            count = not written.unit and _COUNT.search(text)
            if own.scale is not None and (own.name != PERCENT or may_be_rate):
                unit = own.name or ("" if shares or count else currency)
                return replace(written, scale=own.scale, unit=unit)
            if shares:
                scale = table.scale if table.share_scale is None else table.share_scale
                return replace(written, scale=scale or 0)
            in_cents = "." in written.text and written.face < 1000
            whole = not passing and (text != group or currency == "KRW")
            if ((in_cents or whole) and _PER_SHARE.search(text)) or (in_cents and " per " in label):
                return replace(written, unit=currency)
            if count:
                return written
        if not slot.column or (table.name == PERCENT and not may_be_rate):
            return written
        unit = currency if written.unit else table.name or currency
        return replace(written, scale=table.scale or 0, unit=unit)


def _indent(slot: Slot) -> float:
    return slot.box[0] if slot.box else 0
