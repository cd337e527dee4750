"""A named figure of one report, found by code alone. Where it cannot decide, it says why."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from reactcli import language
from reactcli.document import scopes
from reactcli.document.calendar import Fit
from reactcli.document.periods import Period
from reactcli.facts.matcher import SHORTLIST, Candidate, Embed, LabelMatcher, Sureness, label_key
from reactcli.facts.numbers import YEAR
from reactcli.facts.passages import Passage
from reactcli.facts.sources import Source, sources_in
from reactcli.language import glossary
from reactcli.language.directions import is_movement
from reactcli.language.glossary import LINES, Line
from reactcli.language.sentences import Span
from reactcli.library.documents import Document
from reactcli.retrieval.fact_index import FactIndex

PAGES = 6
"""Read for a field, by its rows and again by its words."""
_TOTAL = language.pattern(lambda lexicon: lexicon.totals)
_PAIR = re.compile(r"^([^:|\n]{2,60}?) *(?::| \|) +([^|\n]{1,200})$", re.MULTILINE)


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

    def figure(self, name: str, period: Period | None) -> Lookup:
        """A primary statement goes before any other table, and a table before a sentence."""
        scope, name = scopes.of_field(name)
        matcher = LabelMatcher(name, self.embed)

        def meant(sources: Iterable[Source]) -> list[Source]:
            return [source for source in sources if _may_be(source, name, scope, period)]

        kinds = matcher.line.statements if matcher.line else glossary.KINDS
        primary = [meant(self._statements.get(kind, ())) for kind in kinds]
        for cells in primary:
            if sure := _surest(matcher, cells, Sureness.AGREED, _stand_in(matcher.line, cells)):
                return _settled(matcher, sure)
        # In a note, "Sales" may be those of securities. So other words count only in a statement.
        least = Sureness.SAME if any(primary) else Sureness.AGREED
        others = meant(self._mentions(name, matcher.line))
        if matcher.line and any(primary):  # a note's undated table may be of a quarter
            others = [source for source in others if source.is_dated]
        tabled = [source for source in others if source.in_table]
        whole = [source for source in tabled if source.fact.scope != scopes.SEGMENT]
        for sources in (whole, tabled, [source for source in others if not source.in_table]):
            if sure := _surest(matcher, sources, least):
                return _settled(matcher, sure)
        statements = [source for cells in primary for source in cells]
        offered = statements if matcher.line and statements else statements + tabled
        return Lookup(matcher, None, _nearest(matcher, offered))

    def text(self, name: str) -> tuple[Passage, Span] | None:
        """What follows the name on a form or in a table of two columns, if that is one thing."""
        wanted, found = label_key(name), dict[str, tuple[Passage, Span]]()
        for page in self.index.worded(name, [self.document], 4 * PAGES)[:PAGES]:
            passage = self.index.page(page)
            for pair in _PAIR.finditer(passage.text):
                if label_key(pair[1]) == wanted:
                    found.setdefault(pair[2].strip(), (passage, pair.span(2)))
        return next(iter(found.values())) if len(found) == 1 else None

    @cached_property
    def _statements(self) -> dict[str, list[Source]]:
        return self.index.in_statements(self.document)

    def _mentions(self, name: str, line: Line | None) -> list[Source]:
        """The facts of the pages that have the name, or the report's language's name for it."""
        scope, usual = [self.document], glossary.plain_names(self.document.language)
        pages = self.index.labelled(name, scope, PAGES)
        pages += self.index.worded(name, scope, 4 * PAGES)[:PAGES]
        if line in usual:
            pages += self.index.labelled(usual[line][0], scope, PAGES)
        return [s for page in dict.fromkeys(pages) for s in sources_in(self.index.page(page))]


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
) -> list[tuple[Candidate, Source]]:
    by_fact = {source.fact: source for source in sources}
    candidates = matcher.candidates(list(by_fact), like)
    return [(one, by_fact[one.fact]) for one in candidates if one.sureness >= least]


def _settled(matcher: LabelMatcher, sure: list[tuple[Candidate, Source]]) -> Lookup:
    """A total goes before its parts, the same words before others, and a plain column before one
    that says more than was asked. What is then left must be one figure."""

    def merit(pair: tuple[Candidate, Source]) -> tuple[bool, Sureness, bool]:
        candidate, fact = pair[0], pair[0].fact
        is_whole = not candidate.unasked or bool(_TOTAL.search(fact.column or ""))
        return bool(_TOTAL.match(fact.row or "")), candidate.sureness, is_whole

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
