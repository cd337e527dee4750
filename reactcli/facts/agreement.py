"""Whether two tables are of the same accounts, by the lines that both give.

A segment, a subsidiary and an acquired business all have a "Revenue" row, and no word need say so.
Their figures do: they differ from the primary statements'.
"""

from collections.abc import Iterable

from reactcli.document.calendar import Calendar
from reactcli.document.quantities import Quantity
from reactcli.facts.amounts import RATES, slack
from reactcli.facts.fact import Fact
from reactcli.language.glossary import Line

Figures = dict[tuple[Line, int, int], list[Quantity]]
"""By line, fiscal year and length in months."""


def figures_of(cells: Iterable[Fact], calendar: Calendar) -> Figures:
    found: Figures = {}
    for fact in cells:
        line, period = fact.statement_line, fact.period
        if line and not fact.is_movement and fact.quantity.unit not in RATES:
            year = (calendar.year_of(period) if period else 0) or calendar.year
            months = period.months % 12 if period else 0
            found.setdefault((line, year, months), []).append(fact.quantity)
    return found


def compared(ours: Figures, theirs: Figures) -> tuple[int, int]:
    """Of the figures that both give, how many agree and how many differ."""
    agreed = [
        any(_is_same(one, other) for one in ours[key] for other in theirs[key])
        for key in ours.keys() & theirs.keys()
    ]
    return sum(agreed), len(agreed) - sum(agreed)


def _is_same(one: Quantity, other: Quantity) -> bool:
    """Either may be rounded, or leave its scale unsaid."""
    return one.face == other.face or abs(one.size - other.size) <= max(slack(one), slack(other))
