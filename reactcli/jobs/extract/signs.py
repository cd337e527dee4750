"""The sign of an extracted figure: what is spent or owed is positive, and a loss is negative."""

from itertools import product

from reactcli.facts.sources import Source
from reactcli.language.directions import GAIN, LOSS, SPENDING
from reactcli.language.glossary import BALANCE

NEARBY = 3
"""Rows above and below the tax, among which the profit before and after it stand."""


def is_negative(name: str, source: Source) -> bool | None:
    """None if nothing tells. `name` is the field's."""
    fact, line = source.fact, source.fact.statement_line
    if line and line.name == "income tax":
        return _is_tax_credit(source)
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
    or else that the other costs are printed as it is."""
    above, below = _column(tax)
    for before, after in product(above[::-1][:NEARBY], below[:NEARBY]):
        if abs(after.signed - before.signed) == tax.fact.quantity.size:
            return after.signed > before.signed
    costs = [s.fact for s in above if (line := s.fact.statement_line) and line.is_cost]
    signs = {cost.quantity.negative for cost in costs} or {False}
    return False if signs == {tax.fact.quantity.negative} else None


def _is_bracketed_debt(source: Source) -> bool:
    """A balance sheet that subtracts its liabilities brackets all of them, down to the equity."""
    if not (source.in_table and source.fact.quantity.negative) or source.fact.statement_line:
        return False
    above, below = _column(source)
    debts = [
        cell.fact
        for cell in (*above, *below)
        if (line := cell.fact.statement_line) and line.is_cost and line.statements == (BALANCE,)
    ]
    lines = {line.name for cell in above if (line := cell.fact.statement_line)}
    is_net = "net" in source.fact.label.lower().split()
    subtracts = bool(debts) and all(debt.quantity.negative for debt in debts)
    return subtracts and not is_net and lines.isdisjoint({"equity", "share capital"})
