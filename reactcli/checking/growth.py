"""How a figure has moved since the period before, from the row or sentence that gives both."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal

from reactcli.document.periods import periods
from reactcli.document.quantities import PERCENT, POINTS, Quantity
from reactcli.facts import expr
from reactcli.facts.expr import Number, evaluate
from reactcli.facts.fact import Fact
from reactcli.facts.matcher import label_key
from reactcli.facts.numbers import YEAR
from reactcli.facts.sources import Source, sources_in
from reactcli.language.wording import wording


def neighbours(source: Source) -> list[Source]:
    """The same thing for other periods."""
    fact = source.fact
    return [
        other
        for other in sources_in(source.passage)
        if other.fact.line == fact.line
        and other is not source
        and (other.fact.quantity.unit == fact.quantity.unit != YEAR)
        and other.fact.is_change == fact.is_change
        and (_same_column(fact, other.fact) if source.in_table else _paired(fact, other.fact))
    ]


def _same_column(fact: Fact, other: Fact) -> bool:
    """But for its period, and an aside such as "(unaudited)"."""
    return label_key(fact.context) == label_key(other.context) or not (
        wording(fact.context).words or wording(other.context).words
    )


def _paired(fact: Fact, other: Fact) -> bool:
    """They have the same words, or are listed together, as in "5 homes and 4 homes"."""
    first, second = sorted((fact, other), key=lambda one: one.span)
    between = first.after[: second.span[0] - first.span[1]]
    is_listed = len(between.split()) <= 2 and fact.period != other.period
    return is_listed or fact.label.startswith(other.label) or other.label.startswith(fact.label)


def earlier(source: Source, years: Iterable[int] = ()) -> Source | None:
    """The one of a year among these, or else of the year before."""
    calendar, period = source.passage.calendar, source.fact.period
    year = calendar.year_of(period) if period and not period.earlier else 0
    wanted = max((named for named in years if named < year), default=year - 1)
    for other in neighbours(source):
        then = other.fact.period
        if not (then and period and year and not then.earlier):
            if other.fact.is_base and not source.fact.is_base:
                return other
        elif calendar.year_of(then) == wanted and then.months == period.months:
            return other
    return None


def as_number(source: Source) -> Number:
    """In whole units, with the sign that its label gives it: a loss of 5 is -5."""
    quantity = source.fact.quantity
    return Number(replace(quantity, face=quantity.size, scale=0, negative=source.signed < 0))


def movement(now: Source, before: Source, of_loss: bool) -> int:
    """1 for a rise. A loss or a cost that rises gets larger, whatever sign it is printed with."""
    one, other = now.signed, before.signed
    if one <= 0 and other <= 0 and of_loss:
        one, other = -one, -other
    return (one > other) - (one < other)


def _at_named_date(claim: Fact, level: Source) -> Source | None:
    """As in "from June 30 to December 31", where both may be of one fiscal year."""
    now = level.fact.period
    dates = {m.period[:2] for m in periods(claim.sentence) if m.period.year and m.period.month}
    for other in neighbours(level):
        then = other.fact.period
        if now and then and then[:2] in dates and then[:2] < now[:2] and then.months == now.months:
            return other
    return None


def changes(claim: Fact, level: Source) -> Iterator[Source]:
    """The growth and the difference, as if the page printed them."""
    calendar = level.passage.calendar
    said = f"{claim.sentence} {claim.period.text if claim.period else ''}"  # a question may name it
    named = [calendar.year_of(mention.period) for mention in periods(said)]
    before = _at_named_date(claim, level) or earlier(level, filter(None, named))
    if level.fact.is_change or not before:
        return
    now, old, new = level.fact.quantity, as_number(before), as_number(level)
    gap = abs(evaluate(expr.change(old, new)).whole)
    worked = [(gap.scaleb(-now.scale), now.scale, POINTS if now.unit == PERCENT else now.unit)]
    if before.fact.quantity.size:
        worked.append((abs(evaluate(expr.growth(old, new)).whole), 0, PERCENT))
    if not (now.unit or now.scale):
        worked.append((gap, 0, POINTS))
    way = movement(level, before, claim.polarity <= 0)
    for face, scale, name in worked:
        quantity = Quantity(rounded(face, name), face, scale, name, start=now.start)
        fact = replace(level.fact, quantity=quantity, is_change=True, direction=way, polarity=0)
        yield Source(fact, level.passage, (level, before))


def rounded(face: Decimal, unit: str) -> str:
    places = 1 if unit == PERCENT and abs(face) >= 1 else 2 if abs(face) >= 1 else 4
    text = f"{face:,.{places}f}".rstrip("0").rstrip(".")
    return text + {PERCENT: PERCENT, POINTS: " points"}.get(unit, "")
