"""The sign of an extracted figure: what is spent or owed is positive, and a loss is negative."""

from decimal import Decimal
from itertools import product

from reactcli.facts.sources import Source
from reactcli.language.directions import CREDIT, GAIN, LOSS, SPENDING
from reactcli.language.glossary import BALANCE, named_by

NEARBY = 3
"""Rows above and below the tax, among which the profit before and after it stand."""


def is_negative(name: str, source: Source) -> bool | None:
    """None if nothing tells. `name` is the field's."""
    fact, line = source.fact, source.fact.statement_line
    if line and line.name == "income tax":
        return _is_tax_credit(source)
    if CREDIT.search(fact.label.partition("(")[2]):  # as in "charges (credits)"
        return fact.quantity.negative
    words = f"{name} {fact.label}".lower()
    is_cost = line.is_cost if line else SPENDING.search(words) and not GAIN.search(words)
    if is_cost or _is_bracketed_debt(source):
        return False
    is_amount_lost = not line and LOSS.search(name)  # as an impairment loss is
    return fact.quantity.negative or (fact.polarity < 0 and not is_amount_lost)


def _column(source: Source) -> tuple[list[Source], list[Source]]:
    """The cells above it, and those below."""
    row, column = source.fact.place
    own = [other for other in source.table if other.fact.place[1] == column]
    return [s for s in own if s.fact.place[0] < row], [s for s in own if s.fact.place[0] > row]


def _is_tax_credit(tax: Source) -> bool | None:
    """Reports print a charge with either sign. The profit before and after it tells which it is,
    or else its label, or else that the other costs are printed as it is."""
    (above, below), printed = _column(tax), tax.fact.quantity
    rounding = Decimal(1).scaleb(int(printed.face.as_tuple().exponent) + printed.scale)
    for before, after in product(above[::-1][:NEARBY], below[:NEARBY]):
        if abs(abs(after.signed - before.signed) - printed.size) <= rounding:
            return after.signed > before.signed
    outside, _, inside = tax.fact.label.lower().partition("(")
    if CREDIT.search(outside) and not SPENDING.search(outside):
        return not (printed.negative and inside)
    costs = [s.fact for s in above if (line := s.fact.statement_line) and line.is_cost]
    signs = {cost.quantity.negative for cost in costs} or {False}
    return False if signs == {tax.fact.quantity.negative} else None


def _is_bracketed_debt(source: Source) -> bool:
    """A balance sheet that subtracts its liabilities brackets all of them, down to their total."""
    if not (source.in_table and source.fact.quantity.negative):
        return False
    if named_by(source.fact.label) or "net" in source.fact.label.lower().split():
        return False  # working capital, and the like
    debts = [
        cell.fact
        for cell in _column(source)[1]
        if (line := cell.fact.statement_line) and line.is_cost and line.statements == (BALANCE,)
    ]
    return bool(debts) and all(debt.quantity.negative for debt in debts)
