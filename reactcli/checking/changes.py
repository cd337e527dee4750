"""How a figure has moved since the period before, from the row or sentence that gives both."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal

from reactcli.checking.sources import Source, sources_in
from reactcli.document.figures import Figure
from reactcli.document.numbers import YEAR
from reactcli.document.periods import periods
from reactcli.document.quantities import PERCENT, POINTS, Quantity


def neighbours(source: Source) -> list[Source]:
    """The same thing for other periods."""
    figure = source.figure
    return [
        other
        for other in sources_in(source.passage)
        if other.figure.line == figure.line
        and other is not source
        and (other.figure.quantity.unit == figure.quantity.unit != YEAR)
        and other.figure.is_change == figure.is_change
        and (other.figure.context == figure.context if source.in_table else _paired(figure, other))
    ]


def _paired(figure: Figure, other: Source) -> bool:
    return figure.label.startswith(other.figure.label) or other.figure.label.startswith(
        figure.label
    )


def earlier(source: Source, years: Iterable[int] = ()) -> Source | None:
    """The one of a year among these, or else of the year before."""
    calendar, period = source.passage.calendar, source.figure.period
    year = calendar.year_of(period) if period and not period.earlier else 0
    wanted = max((named for named in years if named < year), default=year - 1)
    for other in neighbours(source):
        then = other.figure.period
        if not (then and period and year and not then.earlier):
            if other.figure.is_base and not source.figure.is_base:
                return other
        elif calendar.year_of(then) == wanted and then.months == period.months:
            return other
    return None


def movement(now: Source, before: Source, of_loss: bool) -> int:
    """1 for a rise. A loss or a cost that rises gets larger, whatever sign it is printed with."""
    one, other = now.signed, before.signed
    if one <= 0 and other <= 0 and of_loss:
        one, other = -one, -other
    return (one > other) - (one < other)


def changes(claim: Figure, level: Source) -> Iterator[Source]:
    """The growth and the difference, as if the page printed them."""
    calendar = level.passage.calendar
    named = [calendar.year_of(mention.period) for mention in periods(claim.sentence)]
    if level.figure.is_change or not (before := earlier(level, filter(None, named))):
        return
    now, then = level.figure.quantity, before.figure.quantity
    gap = abs(level.signed - before.signed)
    unit = POINTS if now.unit == PERCENT else now.unit
    worked = [(gap.scaleb(-now.scale), now.scale, unit)]
    if then.size:
        worked.append((gap / then.size * 100, 0, PERCENT))
    if not (now.unit or now.scale):
        worked.append((gap, 0, POINTS))
    way = movement(level, before, claim.polarity <= 0)
    for face, scale, name in worked:
        quantity = Quantity(written(face, name), face, scale, name, start=now.start)
        figure = replace(level.figure, quantity=quantity, is_change=True, direction=way, polarity=0)
        yield Source(figure, level.passage, (level, before))


def written(face: Decimal, unit: str) -> str:
    places = 1 if unit == PERCENT and abs(face) >= 1 else 2 if abs(face) >= 1 else 4
    text = f"{face:,.{places}f}".rstrip("0").rstrip(".")
    return text + {PERCENT: PERCENT, POINTS: " points"}.get(unit, "")
