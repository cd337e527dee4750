"""A named figure of one report, found by code alone. Where it cannot decide, it says nothing."""

import re
from dataclasses import dataclass
from functools import cached_property

from reactcli.checking.judge import RARE
from reactcli.checking.rows import Fit as RowFit
from reactcli.checking.rows import fits, is_movement
from reactcli.document import scopes
from reactcli.document.calendar import Fit
from reactcli.document.periods import Period
from reactcli.facts import amounts
from reactcli.facts.numbers import YEAR
from reactcli.facts.passages import Passage
from reactcli.facts.sources import Source, sources_in
from reactcli.jobs.memo.page_finder import Finder
from reactcli.language.directions import CHANGE, MOVE
from reactcli.language.sentences import Span
from reactcli.language.wording import wording
from reactcli.library.catalog import Catalog
from reactcli.library.catalog.schema import SHIFT
from reactcli.library.documents import Document
from reactcli.retrieval import landmarks

PAGES = 6
"""Read for a field, by its rows and again by its words."""
_WHOLE = re.compile(r"total|consolidated|[합총] ?계", re.IGNORECASE)
_PAIR = re.compile(r"^([^:|\n]{2,60}?) *(?::| \|) +([^|\n]{1,200})$", re.MULTILINE)


@dataclass
class Report:
    catalog: Catalog
    finder: Finder
    document: Document

    def fact(self, name: str, period: Period | None) -> Source | None:
        """A primary statement goes before a mention.

        No row is taken on its meaning alone: an embedder finds "payable" as like "receivable" as
        it finds "sales" like "revenue".
        """
        wanted, name = scopes.of_field(name)

        def meant(sources: list[Source]) -> list[Source]:
            """Asked for the company's, a table that does not say whose it is will not do."""
            scoped = (s for s in sources if wanted != scopes.COMPANY or s.fact.scope == wanted)
            return _dated([s for s in scoped if s.fact.is_in_scope(wanted)], period)

        primary = self._named(name, meant(self._statements))
        if exact := [(fit, cell) for fit, cell in primary if fit.exact]:
            return self._among_equals(exact)
        if owned := [cell for fit, cell in primary if fit.holds and _is_attributed(cell)]:
            return owned[0]
        scope = [self.document]
        pages = (
            self.finder.labelled(name, scope, PAGES)
            + self.finder.worded(name, scope, 4 * PAGES)[:PAGES]
        )
        others = [
            source for page in dict.fromkeys(pages) for source in sources_in(self.finder.page(page))
        ]
        mentions = [cell for fit, cell in self._named(name, meant(others)) if fit.exact]
        cells = [cell for _, cell in primary]
        return _linked(mentions, cells) or _agreed(name, mentions, cells)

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

    def _named(self, name: str, cells: list[Source]) -> list[tuple[RowFit, Source]]:
        of_change = CHANGE.search(name) or MOVE.search(name)
        cells = [cell for cell in cells if of_change or not is_movement(cell.fact)]
        return [(fit, cells[fit.at]) for fit in fits(name, [cell.fact for cell in cells], None)]

    def _among_equals(self, exact: list[tuple[RowFit, Source]]) -> Source:
        close = [cell for fit, cell in exact if fit.score >= exact[0][0].score - 0.01]
        return max(close, key=lambda cell: cell.fact.quantity.size)


def _linked(mentions: list[Source], cells: list[Source]) -> Source | None:
    """The report's own wording: it calls a statement's figure by that name elsewhere."""
    for mention in sorted(mentions, key=lambda m: -amounts.digits(m.fact.quantity)):
        same = [cell for cell in cells if amounts.rounds_to(mention.fact, cell.fact.quantity.size)]
        if len({cell.fact.quantity.size for cell in same}) == 1:
            return same[0] if amounts.digits(mention.fact.quantity) >= RARE else None
    return None


def _agreed(name: str, mentions: list[Source], cells: list[Source]) -> Source | None:
    """What no statement has: one value throughout, unless a statement's row comes near the name."""
    words = wording(name).words
    if any(2 * len(words & wording(cell.fact.label).words) >= len(words) for cell in cells):
        return None
    tabled = [mention for mention in mentions if mention.in_table] or mentions
    tabled = [cell for cell in tabled if cell.fact.scope != scopes.SEGMENT] or tabled
    totals = [cell for cell in tabled if _WHOLE.search(cell.fact.column or "")] or tabled
    return totals[0] if len({cell.fact.quantity.size for cell in totals}) == 1 else None


def _dated(sources: list[Source], period: Period | None) -> list[Source]:
    levels = (s for s in sources if not s.fact.is_change and s.fact.quantity.unit != YEAR)
    whole = [s for s in levels if not s.fact.quantity.is_year and s.fit(period) is Fit.SAME]
    return [source for source in whole if not source.fact.is_base]


def _is_attributed(cell: Source) -> bool:
    return bool(re.search(r"(?i)attributable to (?!non)", cell.fact.label))
