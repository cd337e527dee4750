"""Tables with a column for each period: periods that roll on, and figures that are restated."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from reactcli.document.cells import Cell
from reactcli.document.periods import named_years, whole_period, without_periods
from reactcli.document.tables import is_blank
from reactcli.facts import amounts
from reactcli.facts.matcher import label_key
from reactcli.jobs.diff.sections import share
from reactcli.jobs.diff.splitting import Unit, key_of
from reactcli.language.directions import CHANGE, MOVE

SAME_TABLE = 0.5
"""The share of its rows' labels that a table keeps."""


class Column(NamedTuple):
    """What a column is known by in both editions."""

    words: str
    date: tuple[int, ...] = ()
    """Empty unless it gives one period's figures."""
    months: int = 0
    compares: bool = False
    """It gives the change between two periods."""


@dataclass(eq=False)
class _Table:
    header: Unit
    rows: list[Unit]

    @cached_property
    def labels(self) -> frozenset[str]:
        return frozenset(label_key(without_periods(row.cells[0].text)) for row in self.rows)

    @cached_property
    def columns(self) -> list[Column]:
        """From the left."""
        ordered = sorted((cell for row in self.rows for cell in row.cells), key=lambda c: c.column)
        return list(dict.fromkeys(map(_column, ordered)))

    @cached_property
    def dates(self) -> list[tuple[int, ...]]:
        return [column.date for column in self.columns if column.date]


def roll_on(old: list[Unit], new: list[Unit]) -> None:
    """Where a table has moved on by a period, compare its rows only in the periods both have."""
    before, after = _tables(old), _tables(new)
    scored = [
        (share(ours.labels, theirs.labels), abs(i - j), ours, theirs)
        for i, ours in enumerate(before)
        for j, theirs in enumerate(after)
    ]
    taken: set[_Table] = set()
    for score, _, ours, theirs in sorted(scored, key=lambda entry: (-entry[0], entry[1])):
        if score >= SAME_TABLE and taken.isdisjoint((ours, theirs)):
            taken |= {ours, theirs}
            if _has_rolled(ours, theirs):
                shared = set(ours.dates) & set(theirs.dates)
                _keep(ours, shared)
                _keep(theirs, shared)


def _tables(units: list[Unit]) -> list[_Table]:
    rows = (unit for unit in units if unit.cells)
    groups = (list(group) for _, group in groupby(rows, lambda unit: unit.paragraph))
    tables = (_Table(header, rest) for header, *rest in groups if header.is_header)
    return [table for table in tables if table.dates]


def _has_rolled(old: _Table, new: _Table) -> bool:
    """A later period has come in, an earlier one has left, and the order is the same."""
    was, now = old.dates, new.dates
    return (
        not set(was).isdisjoint(now)
        and max(now) > max(was)
        and min(now) > min(was)
        and all(date > max(was) for date in set(now) - set(was))
        and all(date < min(now) for date in set(was) - set(now))
        and (was[0] == was[-1] or (was[0] < was[-1]) == (now[0] < now[-1]))
    )


def _keep(table: _Table, dates: set[tuple[int, ...]]) -> None:
    """A column that compares two periods rolls on with them."""
    kept = [c for c in table.columns if c.date in dates or not (c.date or c.compares)]
    table.header.key = repr(kept)
    for row in table.rows:
        row.cells = [c for c in row.cells if _column(c) in kept or _is_new_term(c, max(dates))]
        row.key = repr([(_column(cell), key_of(cell.text)) for cell in row.cells])


def _is_new_term(cell: Cell, last_shared: tuple[int, ...]) -> bool:
    """A new period's figure is expected, and a word in its place, such as "waived", is not."""
    is_worded = not cell.quantity and not is_blank(cell.text) and cell.text[0].isalpha()
    return is_worded and _column(cell).date > last_shared


def restated(old: Unit, new: Unit, year: int) -> tuple[list[tuple[str, str]], bool]:
    """Of two editions of a row: each figure that has another value for the same past period, as
    its old and new text, and whether nothing else differs. `year` is the old report's own."""
    was, now = ({_column(cell): cell for cell in unit.cells} for unit in (old, new))
    if (
        not was
        or old.is_header
        or new.is_header
        or len(was) + len(now) < len(old.cells + new.cells)
    ):
        return [], False
    found, is_all = [], was.keys() == now.keys()
    for column in (column for column in now if column in was):
        ours, theirs = was[column], now[column]
        if _is_restated(ours, theirs, year):
            found.append((_shown(ours), _shown(theirs)))
        elif key_of(ours.text) != key_of(theirs.text):
            is_all = False
    return found, is_all and bool(found)


def _is_restated(old: Cell, new: Cell, year: int) -> bool:
    date = _column(old).date
    is_same_row = label_key(" ".join(old.beside)) == label_key(" ".join(new.beside))
    if not (date and old.quantity and new.quantity and is_same_row):
        return False
    is_forecast = 0 < year < date[0]
    gap = abs(old.quantity.value - new.quantity.value)
    is_rounding = old.quantity.scale != new.quantity.scale and gap < max(
        amounts.slack(old.quantity), amounts.slack(new.quantity)
    )
    return bool(gap) and not (is_forecast or is_rounding or old.text == new.text)


def _shown(cell: Cell) -> str:
    return f"{' '.join(cell.beside)}, {' '.join(cell.above)}: {cell.text}"


def _column(cell: Cell) -> Column:
    header = " ".join(cell.above)
    words, period = key_of(without_periods(header)), whole_period(header)
    if not cell.column:
        return Column(f"label {words}")
    if len(set(named_years(header))) > 1 or CHANGE.search(header) or MOVE.search(header):
        return Column(words, compares=True)
    if not (period and (period.year or period.term)):
        return Column(key_of(header))
    date = period.year or period.term, period.part, period.month, period.day
    return Column(words, date, period.months)
