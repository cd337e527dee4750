"""What is decided once for a whole document, and what follows from that for each of its blocks."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from reactcli.document.blocks import Page
from reactcli.document.calendar import Calendar, calendar_of
from reactcli.document.clauses import clauses
from reactcli.document.decimal_marks import decimal_mark, with_notation
from reactcli.document.notation import POINT
from reactcli.document.scopes import scopes


class Statement(NamedTuple):
    """A table that is a primary financial statement, or a part of one."""

    kind: str
    """income, balance or cash flow."""
    page: int
    start: int
    scope: str


class DocumentProfile(NamedTuple):
    decimal: str = POINT
    """Its decimal mark. Nothing, if neither its numbers nor its language tell."""
    calendar: Calendar = Calendar()
    statements: tuple[Statement, ...] = ()
    reports_a_year: bool = False
    """A table has figures for the calendar's year. A paper only cites years."""

    @classmethod
    def from_json(cls, stored: list[Any]) -> "DocumentProfile":
        decimal, calendar, statements, reports_a_year = stored
        tables = tuple(map(Statement._make, statements))
        return cls(decimal, Calendar(*calendar), tables, reports_a_year)


def profiled(pages: Sequence[Page], language: str) -> tuple[DocumentProfile, list[Page]]:
    """The profile, and the pages with each block's clause, scope and notation. No text changes."""
    decimal = decimal_mark(pages, language)
    marked = [
        replace(
            page,
            blocks=[
                block._replace(clause=cited.get(block.start, ()), scope=scope)
                for block, scope in zip(with_notation(page, decimal), scoped, strict=True)
            ],
        )
        for page, cited, scoped in zip(pages, clauses(pages), scopes(pages), strict=True)
    ]
    return DocumentProfile(decimal, calendar_of(page.text for page in pages)), marked
