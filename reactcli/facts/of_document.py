"""All that is worked out from a document's text when it enters a catalog. No file is needed."""

from collections.abc import Sequence
from typing import NamedTuple

from reactcli.document.blocks import Page
from reactcli.document.profile import DocumentProfile, profiled
from reactcli.facts.fact import Fact
from reactcli.facts.of_page import page_facts
from reactcli.facts.primary_statements import primary_statements


class Understood(NamedTuple):
    profile: DocumentProfile
    pages: list[Page]
    """With each block's clause, scope and notation."""
    facts: list[list[Fact]]
    """By page."""


def understand(pages: Sequence[Page], language: str) -> Understood:
    profile, marked = profiled(pages, language)
    facts, section = [], ""
    for page in marked:
        facts.append(page_facts(page.text, page.blocks, section, profile.decimal, page.version))
        section = page.text[slice(*page.headings[-1][:2])] if page.headings else ""
    calendar = profile.calendar
    cells = (fact for own in facts for fact in own if fact.table is not None and fact.period)
    is_dated = any(f.period and calendar.year_of(f.period) == calendar.year > 0 for f in cells)
    profile = profile._replace(
        statements=primary_statements(marked, facts, calendar), reports_a_year=is_dated
    )
    return Understood(profile, marked, facts)
