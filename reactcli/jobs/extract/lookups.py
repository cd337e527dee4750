"""A named figure of one report, found by code alone. Where it cannot decide, it says why."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from reactcli import language
from reactcli.document import scopes
from reactcli.document.calendar import Fit
from reactcli.document.groups import TOTAL
from reactcli.document.periods import Period
from reactcli.document.profile import Statement
from reactcli.facts.agreement import Figures, compared, figures_of
from reactcli.facts.matcher import SHORTLIST, Candidate, Embed, LabelMatcher, Sureness, label_key
from reactcli.facts.numbers import YEAR
from reactcli.facts.passages import Passage
from reactcli.facts.sources import Source, sources_in
from reactcli.language import glossary
from reactcli.language.directions import is_movement
from reactcli.language.glossary import BALANCE, INCOME, LINES, Line
from reactcli.language.sentences import Span
from reactcli.library.documents import Document
from reactcli.retrieval.fact_index import FactIndex

PAGES = 6
"""Read for a field, by its rows and again by its words."""
_WHOLE = re.compile(
    f"{TOTAL.pattern}|{language.alternatives(lambda one: one.group)}", re.IGNORECASE
)
_PAIR = re.compile(r"^([^:|\n]{2,60}?) *(?::| \|) +([^|\n]{1,200})$", re.MULTILINE)


Sure = list[tuple[Candidate, Source]]
"""Facts that the matcher is sure of, each with where it stands."""


class Lookup(NamedTuple):
    matcher: LabelMatcher
    found: Source | None
    nearest: list[Source]
    """If none is found, the cells that come closest, best first."""
    is_ambiguous: bool = False
    """Those are all named so, and differ."""


@dataclass
class Report:
    index: FactIndex
    document: Document
    embed: Embed | None
    _figures: dict[str, Figures] = field(default_factory=dict)
    """Those of the primary statements, by scope."""

    def figure(self, name: str, period: Period | None) -> Lookup:
        """A primary statement goes before any other table, and a table before a sentence."""
        scope, name = scopes.of_field(name)
        matcher = LabelMatcher(name, self.embed)
        line = matcher.line

        def meant(sources: Iterable[Source]) -> list[Source]:
            return [source for source in sources if _may_be(source, name, scope, period)]

        primary: list[Source] = []
        for kind in line.statements if line else self._kinds_for(matcher):
            for cells in (meant(own) for t, own in self._statements.items() if t.kind == kind):
                if sure := _surest(matcher, cells, Sureness.AGREED, _stand_in(line, cells)):
                    return _settled(matcher, sure)
                primary += cells
        others = meant(self._mentions(name, line))
        if line:  # a later year's figure is a forecast
            others = [source for source in others if source.year <= self.document.calendar.year]
        is_missing = bool(line and primary)
        if is_missing:  # from its own statement, so an undated note or a sentence is too little
            others = [source for source in others if source.in_table and source.is_dated]
        if sure := self._elsewhere(matcher, others, scope):
            return _settled(matcher, sure)
        offered = primary if is_missing else primary + self._not_foreign(others, scope)
        return Lookup(matcher, None, _nearest(matcher, offered))

    def _elsewhere(self, matcher: LabelMatcher, sources: list[Source], scope: str) -> Sure:
        sure = _surest(matcher, [source for source in sources if source.in_table], Sureness.AGREED)
        sure = [pair for pair in sure if self._is_of_the_accounts(*pair, scope)]
        whole = [pair for pair in sure if pair[1].fact.scope != scopes.SEGMENT]
        prose = [source for source in sources if not source.in_table]
        return whole or sure or _surest(matcher, prose, Sureness.SAME)

    def _not_foreign(self, sources: list[Source], scope: str) -> list[Source]:
        """The cells of those tables that do not differ from the statements."""
        cells = [source for source in sources if source.in_table]
        tables = {(cell.passage, cell.fact.table): cell for cell in cells}
        foreign = {table for table, cell in tables.items() if self._differences(cell, scope)[1]}
        return [cell for cell in cells if (cell.passage, cell.fact.table) not in foreign]

    def _kinds_for(self, matcher: LabelMatcher) -> tuple[str, ...]:
        """If the balance sheet has the name, the cash flow statement only has its movement."""
        balance = [s for t, cells in self._statements.items() if t.kind == BALANCE for s in cells]
        return (INCOME, BALANCE) if _surest(matcher, balance, Sureness.SAME) else glossary.KINDS

    def _is_of_the_accounts(self, candidate: Candidate, source: Source, scope: str) -> bool:
        """Another table counts if none of its lines differs from the statements'. Where it has
        such lines, or other words than ours, one must also agree: "Sales" may be of securities."""
        if not self._statements:
            return True
        same, different = self._differences(source, scope)
        lines = {cell.fact.statement_line for cell in source.table} - {None}
        needs_proof = candidate.sureness < Sureness.SAME or (
            source.fact.statement_line and len(lines) > 1
        )
        return not different and bool(same or not needs_proof)

    def _differences(self, source: Source, scope: str) -> tuple[int, int]:
        calendar = self.document.calendar
        primary = (s.fact for cells in self._statements.values() for s in cells)
        if scope not in self._figures:
            self._figures[scope] = figures_of(
                (f for f in primary if f.is_in_scope(scope)), calendar
            )
        return compared(self._figures[scope], figures_of((s.fact for s in source.table), calendar))

    def text(self, name: str) -> tuple[Passage, Span] | None:
        """What follows the name on a form or in a table of two columns, if that is one thing."""
        wanted, found = label_key(name), dict[str, tuple[Passage, Span]]()
        for page in self._worded(name):
            passage = self.index.page(page)
            for pair in _PAIR.finditer(passage.text):
                if label_key(pair[1]) == wanted:
                    found.setdefault(pair[2].strip(), (passage, pair.span(2)))
        return next(iter(found.values())) if len(found) == 1 else None

    def _worded(self, name: str) -> list[int]:
        return self.index.worded(name, [self.document], 4 * PAGES)[:PAGES]

    @cached_property
    def _statements(self) -> dict[Statement, list[Source]]:
        tables = self.document.profile.statements
        return {table: self.index.in_statement(self.document, table) for table in tables}

    def _mentions(self, name: str, line: Line | None) -> list[Source]:
        """The facts of the pages that have the name, or the report's own name for the line.
        Those of the primary statements are left out."""
        scope, usual = [self.document], glossary.plain_names(self.document.language)
        pages = self.index.labelled(name, scope, PAGES)
        pages += self._worded(name)
        if line in usual:
            pages += self.index.labelled(" ".join(usual[line]), scope, PAGES)
        primary = {(table.page, table.start) for table in self._statements}
        found = (s for page in dict.fromkeys(pages) for s in sources_in(self.index.page(page)))
        return [s for s in found if (s.passage.page, s.fact.table) not in primary]


def _may_be(source: Source, name: str, scope: str, period: Period | None) -> bool:
    """Asked for the company's, a table that does not say whose it is will not do."""
    fact = source.fact
    return (
        fact.is_in_scope(scope)
        and (scope != scopes.COMPANY or fact.scope == scope)
        and fact.is_movement == is_movement(name)
        and not (fact.is_base or fact.quantity.unit == YEAR or fact.quantity.is_year)
        and source.fit(period) is Fit.SAME
    )


def _stand_in(line: Line | None, cells: list[Source]) -> Line | None:
    """With no minority shareholders, the owners' profit is the profit, and so for equity."""
    given = {own.name for cell in cells if (own := cell.fact.statement_line)}
    has_minorities = given & {"minorities' profit", "minorities' equity"}
    if not line or line.name in given or has_minorities:
        return None
    return LINES.get(glossary.WITHOUT_MINORITIES.get(line.name, ""))


def _surest(
    matcher: LabelMatcher, sources: list[Source], least: Sureness, like: Line | None = None
) -> Sure:
    by_fact = {source.fact: source for source in sources}
    candidates = matcher.candidates(list(by_fact), like)
    return [(one, by_fact[one.fact]) for one in candidates if one.sureness >= least]


def _settled(matcher: LabelMatcher, sure: Sure) -> Lookup:
    """A total goes before its parts, the same words before others, and a plain column before one
    that says more than was asked. What is then left must be one figure."""

    def merit(pair: tuple[Candidate, Source]) -> tuple[bool, Sureness, bool]:
        candidate, fact = pair[0], pair[0].fact
        is_whole = not candidate.unasked or bool(_WHOLE.search(fact.column or ""))
        return bool(TOTAL.match(fact.row or "")), candidate.sureness, is_whole

    top = max(map(merit, sure))
    best = [pair[1] for pair in sure if merit(pair) == top]
    distinct = list({source.fact.quantity.size: source for source in reversed(best)}.values())
    if len(distinct) == 1:
        return Lookup(matcher, best[0], [])
    return Lookup(matcher, None, distinct[::-1][:SHORTLIST], is_ambiguous=True)


def _nearest(matcher: LabelMatcher, sources: list[Source]) -> list[Source]:
    """One cell of each row."""
    rows = {(s.fact.label, s.fact.group): s for s in reversed(sources)}
    by_fact = {source.fact: source for source in reversed(rows.values())}
    return [by_fact[fact] for fact in matcher.nearest(list(by_fact))[:SHORTLIST]]
