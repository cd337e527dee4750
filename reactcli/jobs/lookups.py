"""A named figure of one report, found by code alone. Where it cannot decide, it says nothing."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from reactcli.checking import amounts
from reactcli.checking.judge import RARE
from reactcli.checking.likeness import Embed
from reactcli.checking.rows import Fit as RowFit
from reactcli.checking.rows import fits, is_movement
from reactcli.checking.sources import Source, sources_in
from reactcli.document.calendar import Fit
from reactcli.document.clauses import YEAR
from reactcli.document.directions import CHANGE, MOVE
from reactcli.document.passages import Passage
from reactcli.document.periods import Period, periods
from reactcli.document.sentences import Span
from reactcli.document.wording import wording
from reactcli.jobs.finding import Finder
from reactcli.library.catalog import Catalog
from reactcli.library.catalog.schema import SHIFT
from reactcli.library.documents import Document
from reactcli.retrieval import landmarks

PAGES = 6
"""Read for a field, by its rows and again by its words."""
AHEAD = 0.02
"""In cosine: how far a row must lead the next to be taken on its meaning."""
_PAIR = re.compile(r"^([^:|\n]{2,60}?) *(?::| \|) +([^|\n]{1,200})$", re.MULTILINE)


@dataclass
class Report:
    catalog: Catalog
    finder: Finder
    document: Document
    embed: Embed | None
    alike: float
    """The embedder's cosine for labels that mean the same."""

    def figure(self, name: str, period: Period | None) -> Source | None:
        """A primary statement goes before a mention, and the same words before the same meaning."""
        primary = _dated(self._statements, period)
        primary = [cell for cell in primary if _is_dated_by_column(cell) or not period]
        of_change = bool(CHANGE.search(name) or MOVE.search(name))
        primary = [cell for cell in primary if of_change or not _is_stock_moving(cell)]
        ranked = self._fits(name, primary)
        if exact := [(fit, cell) for fit, cell in ranked if fit.exact]:
            return self._among_equals(exact)
        scope = [self.document]
        pages = [
            *self.finder.labelled(name, scope, PAGES),
            *self.finder.worded(name, scope, 4 * PAGES)[:PAGES],
        ]
        others = _dated(
            [s for page in dict.fromkeys(pages) for s in sources_in(self.finder.page(page))], period
        )
        mentions = [cell for fit, cell in self._fits(name, others, False) if fit.exact]
        return (
            self._meant(name, ranked)
            or self._linked(mentions, ranked)
            or self._agreed(name, mentions, ranked)
        )

    def text(self, name: str) -> tuple[Passage, Span] | None:
        """What follows the name on a form or in a table of two columns, if that is one thing."""
        wanted, found = wording(name).words, dict[str, tuple[Passage, Span]]()
        for page in self.finder.worded(name, [self.document], 4 * PAGES)[:PAGES]:
            passage = self.finder.page(page)
            for pair in _PAIR.finditer(passage.text):
                if wanted and wording(pair[1]).words == wanted:
                    found.setdefault(pair[2].strip(), (passage, pair.span(2)))
        return next(iter(found.values())) if len(found) == 1 else None

    @cached_property
    def _statements(self) -> list[Source]:
        """With the pages between them, onto which a statement may run."""
        pages = [statement.page for statement in landmarks.statements(self.catalog, self.document)]
        run = range(min(pages) - 1, max(pages) + 2) if pages else ()
        last = (self.document.id << SHIFT) + self.document.pages
        found = (
            s
            for page in run
            if last - self.document.pages < page <= last
            for s in sources_in(self.finder.page(page))
        )
        return [source for source in found if source.in_table]

    def _fits(
        self, name: str, cells: list[Source], by_meaning: bool = True
    ) -> list[tuple[RowFit, Source]]:
        labels = [cell.figure for cell in cells]
        return [
            (fit, cells[fit.at]) for fit in fits(name, labels, self.embed if by_meaning else None)
        ]

    def _among_equals(self, exact: list[tuple[RowFit, Source]]) -> Source:
        levels = [pair for pair in exact if not is_movement(pair[1].figure)] or exact
        close = [cell for fit, cell in levels if fit.score >= levels[0][0].score - 0.01]
        return max(close, key=lambda cell: cell.figure.quantity.size)

    def _meant(self, name: str, ranked: list[tuple[RowFit, Source]]) -> Source | None:
        """Other words for the same thing. More words, as in "deferred revenue", are another."""
        rows = [(fit, cell) for fit, cell in ranked if not fit.holds or _is_attributed(cell)]
        rows.sort(key=lambda pair: (not pair[0].holds, -pair[0].meaning))
        if not rows or rows[0][0].holds:
            return rows[0][1] if rows and rows[0][0].meaning >= self.alike - 0.1 else None
        (best, cell), size = rows[0], rows[0][1].figure.quantity.size
        # An embedder finds opposites alike. A table that has both words means two things by them.
        lacking = wording(name).words - wording(cell.figure.label).words
        beside = (other.figure.label for _, other in ranked if other.shares_table(cell))
        if best.meaning < self.alike or any(lacking & wording(label).words for label in beside):
            return None
        rivals = (fit for fit, other in rows if other.figure.quantity.size != size)
        return cell if all(fit.meaning < best.meaning - AHEAD for fit in rivals) else None

    def _linked(self, mentions: list[Source], ranked: list[tuple[RowFit, Source]]) -> Source | None:
        """The report's own wording: it calls a statement's figure by that name elsewhere."""
        for mention in sorted(mentions, key=lambda m: -amounts.digits(m.figure.quantity)):
            same = [
                cell
                for _, cell in ranked
                if amounts.rounds_to(mention.figure, cell.figure.quantity.size)
            ]
            if (
                len({cell.figure.quantity.size for cell in same}) == 1
                and amounts.digits(mention.figure.quantity) >= RARE
            ):
                return same[0]
        return None

    def _agreed(
        self, name: str, mentions: list[Source], ranked: list[tuple[RowFit, Source]]
    ) -> Source | None:
        """What no statement has: one value, unless a statement's row comes near to the name."""
        words = wording(name).words
        if any(
            2 * len(words & wording(cell.figure.label).words) > len(words) for _, cell in ranked
        ):
            return None
        cells = [mention for mention in mentions if mention.in_table] or mentions
        totals = [
            cell
            for cell in cells
            if re.search(r"(?i)total|consolidated|[합총] ?계", cell.figure.column or "")
        ]
        values = Counter(cell.figure.quantity.size for cell in totals or cells)
        return (totals or cells)[0] if len(values) == 1 else None


def _dated(sources: list[Source], period: Period | None) -> list[Source]:
    levels = (s for s in sources if not s.figure.is_change and s.figure.quantity.unit != YEAR)
    whole = [s for s in levels if not s.figure.quantity.is_year and s.fit(period) is Fit.SAME]
    return [source for source in whole if not source.figure.is_base]


def _is_dated_by_column(cell: Source) -> bool:
    """A statement of equity dates its rows by the balance above them, which is a year out."""
    return bool(periods(cell.figure.column or ""))


def _is_stock_moving(cell: Source) -> bool:
    return is_movement(cell.figure) and "adjustments" not in cell.figure.group.lower()


def _is_attributed(cell: Source) -> bool:
    return bool(re.search(r"(?i)attributable to (?!non)", cell.figure.label))
