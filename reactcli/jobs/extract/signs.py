"""The sign of an extracted figure: what is spent is positive, and a loss is negative."""

from reactcli.facts.sources import Source, sources_in
from reactcli.language.directions import GAIN, LOSS, SPENDING


def is_negative(name: str, source: Source) -> bool:
    """`name` is the field's. If that asks for a loss, a loss is as it is printed."""
    fact, line = source.fact, source.fact.statement_line
    if line and line.name == "income tax" and (is_credit := _is_tax_credit(source)) is not None:
        return is_credit
    words = f"{name} {fact.label}"
    if line.is_cost if line else SPENDING.search(words.lower()) and not GAIN.search(words):
        return False
    return fact.quantity.negative or (fact.polarity < 0 and not LOSS.search(name))


def _is_tax_credit(tax: Source) -> bool | None:
    """Reports print a charge with either sign, so only the profit before and after it can tell."""
    column = [
        source
        for source in sources_in(tax.passage)
        if source.shares_table(tax) and source.fact.place[1] == tax.fact.place[1]
    ]
    before = [source for source in column if source.fact.place < tax.fact.place][-1:]
    after = [source for source in column if source.fact.place > tax.fact.place][:1]
    if before and after and abs(after[0].signed - before[0].signed) == tax.fact.quantity.size:
        return after[0].signed > before[0].signed
    return None
