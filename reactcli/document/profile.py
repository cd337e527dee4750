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


class DocumentProfile(NamedTuple):
    decimal: str = POINT
    """Its decimal mark. Nothing, if neither its numbers nor its language tell."""
    calendar: Calendar = Calendar()

    @classmethod
    def from_json(cls, stored: list[Any]) -> "DocumentProfile":
        return cls(stored[0], Calendar(*stored[1]))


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
