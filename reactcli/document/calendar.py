"""A report's own year and how it names its years, and with that whether two periods are one."""

from collections import Counter
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from reactcli.document.periods import Period, periods

SAMPLE = 150_000
"""Characters of a document that are looked at."""


class Fit(IntEnum):
    OTHER = 0
    UNKNOWN = 1
    SAME = 2


class Calendar(NamedTuple):
    """What is not known is 0."""

    year: int = 0
    """The fiscal year that it reports on."""
    last_month: int = 0
    lag: int = 0
    """1 if a year that ends in January 2023 is called 2022."""
    term: int = 0
    """The number of that year, in a Korean filing."""

    def year_of(self, period: Period) -> int:
        """The fiscal year."""
        if period.year and period.month and self.last_month and not period.fiscal:
            year, month = _closing(period)
            return year + (month > self.last_month) - self.lag
        if period.year or not self.year:
            return period.year
        if period.term and self.term:
            return self.year - self.term + period.term
        return 0 if period.back is None else self.year - period.back

    def fit(self, claimed: Period, stated: Period) -> Fit:
        fit = min(self._same_year(claimed, stated), self._same_part(claimed, stated))
        return max(fit, Fit.UNKNOWN) if claimed.implied or stated.implied else fit

    def _same_year(self, claimed: Period, stated: Period) -> Fit:
        if not claimed.is_dated:
            return Fit.SAME
        if claimed.term and stated.term:
            ours, theirs = claimed.term, stated.term
        else:
            ours, theirs = self.year_of(claimed), self.year_of(stated)
        if not (ours and theirs):
            return Fit.UNKNOWN
        if claimed.earlier or stated.earlier:
            gap = (ours - claimed.earlier) - (theirs - stated.earlier)
            dates = 0 != claimed.month != stated.month != 0
            within = dates or (claimed.months or stated.months or 12) < 12
            if not gap or (claimed.earlier and (gap > 0 or (dates and gap == -1))):
                return Fit.SAME
            return Fit.UNKNOWN if (within and dates) or (stated.earlier and gap < 0) else Fit.OTHER
        if claimed.month and stated.month and claimed.year and stated.year:
            same = claimed[:2] == stated[:2] or _closing(claimed) == _closing(stated)
            # An event's date may fall within the period that a column covers.
            within = ours == theirs and stated.months > 0 and not (claimed.months or claimed.day)
            return Fit.SAME if same or within else Fit.OTHER
        if ours == theirs:
            return Fit.SAME
        if 0 < claimed.year == stated.year and not claimed.fiscal:
            return Fit.UNKNOWN if _closing(stated)[1] == self.last_month else Fit.SAME
        early = not self.last_month and 0 < stated.month < 4 and theirs == ours + 1
        return Fit.UNKNOWN if early or (claimed.month and not self.last_month) else Fit.OTHER

    def _same_part(self, claimed: Period, stated: Period) -> Fit:
        if not claimed.months:
            whole = claimed.is_dated and not claimed.month and not claimed.earlier
            if whole and 0 < stated.months < 12:
                return Fit.OTHER if claimed.fiscal else Fit.UNKNOWN
            return Fit.SAME
        if not stated.months and stated.month and self.last_month and not claimed.month:
            return Fit.SAME if self._is_within(stated, claimed) else Fit.OTHER
        if not stated.months:
            return Fit.SAME if claimed.months == 12 or stated.month else Fit.UNKNOWN
        ours, theirs = self._part(claimed), self._part(stated)
        differ = claimed.months != stated.months or (ours and theirs and ours != theirs)
        return Fit.OTHER if differ and not (claimed.earlier and ours != theirs) else Fit.SAME

    def _is_within(self, date: Period, span: Period) -> bool:
        """A quarter that is not numbered may be any. Six or nine months are the year's first."""
        month = (_closing(date)[1] - self.last_month - 1) % 12 + 1
        last = span.months * (span.part or 1)
        return (span.months == 3 and not span.part) or last - span.months < month <= last

    def _part(self, period: Period) -> int:
        if period.part or period.months != 3 or not (period.month and self.last_month):
            return period.part
        return round((_closing(period)[1] - self.last_month) % 12 / 3) or 4


def _closing(period: Period) -> tuple[int, int]:
    """A year of 52 weeks may run a few days into the next month."""
    if not 0 < period.day <= 7:
        return period.year, period.month
    return (period.year - 1, 12) if period.month == 1 else (period.year, period.month - 1)


def calendar_of(texts: Iterable[str]) -> Calendar:
    """From the periods that a document's pages name most."""
    lines = [line for text in texts for line in text.splitlines() if "20" in line or "기" in line]
    step = 1 + sum(map(len, lines)) // SAMPLE
    named = [mention.period for line in lines[::step] for mention in periods.__wrapped__(line)]
    ends = Counter(_closing(p)[1] for p in named if p.months == 12 and p.month)
    ends = ends or Counter(  # a quarterly report's figures for the year so far
        (_closing(p)[1] - p.months - 1) % 12 + 1 for p in named if p.months in (6, 9) and p.month
    )
    dates = Counter(_closing(p)[1] for p in named if p.day > 27 or 0 < p.day < 4)
    [(month, count)] = (ends or dates).most_common(1) or [(0, 0)]
    quarterly = sum(0 < p.months < 12 for p in named) > 2 * sum(p.months == 12 for p in named)
    plain = Calendar(last_month=month if ends or (count > 3 and not quarterly) else 0)
    fiscal = _latest(p.year for p in named if p.fiscal)
    closed = Counter(p.year for p in named if p.day and _closing(p)[1] == month)
    lag = int(0 < plain.last_month < 4 and fiscal > 0 and 4 * closed[fiscal + 1] > closed[fiscal])
    year = _latest(plain._replace(lag=lag).year_of(p) for p in named)
    return Calendar(year, plain.last_month, lag, _latest(p.term for p in named))


def _latest(values: Iterable[int]) -> int:
    """The latest of those that are often named. A report names last year nearly as often."""
    counts = Counter(filter(None, values))
    return max((v for v, n in counts.items() if n >= 0.6 * max(counts.values())), default=0)
