"""A unit belongs to a cell. A table in millions also holds cents a share, rates and people."""

import re
from collections import defaultdict
from dataclasses import replace
from statistics import median_high

from reactcli import language
from reactcli.document.currencies import CURRENCIES, may_be_same
from reactcli.document.quantities import PERCENT, Quantity
from reactcli.document.tables import Slot, Table
from reactcli.document.units import is_counted, own_unit, stated_unit

SMALL = 1000
"""A rate, or an amount for one share, is less."""
_SHARES = language.pattern(lambda lexicon: lexicon.shares)
_PER_SHARE = language.pattern(lambda lexicon: lexicon.per_share)
_COUNT = language.pattern(lambda lexicon: lexicon.counts)
_RATE = language.pattern(lambda lexicon: lexicon.rates)
_IN_PASSING = re.compile(
    r"\d(?<!\d{4})[\d,.]* (\w+ )?(shares|par|per)|\$ ?\d"
    f"|{language.alternatives(lambda lexicon: lexicon.dealings)}",
    re.IGNORECASE,
)
""" "Common stock, $0.01 par value per share, 500 shares issued" is still an amount."""


class CellUnits:
    def __init__(self, table: Table, printed: dict[Slot, Quantity], groups: dict[int, str]) -> None:
        self._unit, self._groups = table.unit, groups
        # The sign is often printed in the first row alone, of a column or of a group of rows.
        runs: dict[tuple[int, str | None], list[Quantity]] = defaultdict(list)
        for slot, quantity in sorted(printed.items(), key=lambda cell: cell[0].row):
            for group in {None, groups.get(slot.row) or None}:
                runs[slot.column, group].append(quantity)
        self._rates = {
            run
            for run, found in runs.items()
            if found[0].unit == PERCENT and not any(q.unit in CURRENCIES for q in found)
        }
        self._signs = {
            column: {q.unit for q in found if q.scale >= 0} & CURRENCIES
            for (column, group), found in runs.items()
            if group is None
        }
        self._first_signed_row = min(
            (slot.row for slot, quantity in printed.items() if quantity.unit in CURRENCIES),
            default=0,
        )
        # Among whole numbers, one with two decimals is an amount for one share, or a ratio.
        self._usual_places = {
            column: median_high(map(_places, found))
            for (column, group), found in runs.items()
            if group is None and len(found) > 3
        }
        self._all_signs = set[str]().union(*self._signs.values())
        self._is_all_shares = self._unit.scale is None and not any(
            _SHARES.search(slot.text) for slot in table.slots
        )

    def applied(
        self, printed: Quantity, slot: Slot, above: tuple[str, ...], label: str, row_unit: str
    ) -> Quantity:
        """The nearest word on the unit wins: the cell's, its row's, its column's, the caption's."""
        table, group = self._unit, self._groups.get(slot.row, "")
        currency = self._currency(printed, slot, above)
        if printed.unit and printed.unit not in CURRENCIES:
            return printed
        if printed.scale:
            is_scaled_by_format = slot.stored and slot.stored.scale and not _is_count(label)
            return replace(printed, unit=currency) if is_scaled_by_format else printed
        if row_unit:
            given = stated_unit(f"({row_unit})")
            return replace(printed, scale=given.scale or 0, unit=printed.unit or given.name)
        may_be_rate = not printed.unit and printed.face < SMALL
        if may_be_rate and {(slot.column, None), (slot.column, group)} & self._rates:
            return replace(printed, unit=PERCENT)
        places = 0 if slot.stored else _places(printed)
        is_finer = (
            printed.face < SMALL and places >= self._usual_places.get(slot.column, places) + 2
        )
        if (
            may_be_rate
            and _places(printed)
            and _RATE.search(label)
            and own_unit(label).scale is None
        ):
            return printed
        for text in (label, *reversed(above), group):
            own = stated_unit(text) if text in above else own_unit(text)
            passing = text not in above and _IN_PASSING.search(text)
            shares = not printed.unit and not passing and _SHARES.search(text)
            count = not printed.unit and _is_count(text)
            if is_finer and text != label and (shares or (own.scale or 0) > 0):
                continue
            if own.scale is not None and (own.name != PERCENT or may_be_rate):
                is_vague = not own.name or (own.name == "$" and own.scale < 0 and currency)
                unit = ("" if shares or count else currency) if is_vague else own.name
                return replace(printed, scale=own.scale, unit=unit)
            if shares or (own.share_scale is not None and not printed.unit):
                scales = own.share_scale, table.share_scale, table.scale, 0
                return replace(printed, scale=next(n for n in scales if n is not None))
            has_cents = _places(printed) > 0 and printed.face < SMALL
            is_whole = not passing and (text != group or currency == "KRW")
            if ((has_cents or is_whole) and _PER_SHARE.search(text)) or (
                has_cents and " per " in label
            ):
                in_hundredths = table.in_hundredths and not printed.unit
                return replace(printed, scale=-2 * in_hundredths, unit=currency)
            if count:
                return printed
        if not slot.column or (table.name == PERCENT and not may_be_rate):
            return printed
        if is_finer and table.scale:
            return printed
        if self._is_all_shares and table.share_scale and not self._signs.get(slot.column):
            return replace(printed, scale=table.share_scale)
        scales_by_currency = (n for name, n in table.others if may_be_same(name, currency))
        unit = currency if printed.unit or table.name in CURRENCIES else table.name or currency
        return replace(printed, scale=next(scales_by_currency, table.scale or 0), unit=unit)

    def _currency(self, printed: Quantity, slot: Slot, above: tuple[str, ...]) -> str:
        """A sign holds from its row down. A caption may say which dollar it stands for."""
        named = [name for name in (self._unit.name, *dict(self._unit.others)) if name in CURRENCIES]
        signs = self._signs.get(slot.column) or self._all_signs
        is_reached = slot.row >= self._first_signed_row
        sign = printed.unit or (min(signs) if len(signs) == 1 and is_reached else "")
        if same := [name for name in named if may_be_same(name, sign)]:
            return same[0] if sign in ("$", "¥") else sign
        if printed.unit or (sign and self._signs.get(slot.column) and (named[1:] or not named)):
            return sign
        headed = (unit.name for unit in map(stated_unit, reversed(above)))
        return next(iter([*named, *(name for name in headed if name in CURRENCIES)]), sign)


def _is_count(label: str) -> bool:
    return bool(_COUNT.search(label)) or is_counted(label)


def _places(quantity: Quantity) -> int:
    return max(0, -int(quantity.face.as_tuple().exponent))
