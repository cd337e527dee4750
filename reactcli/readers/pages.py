"""What a reader yields."""

import hashlib
from dataclasses import dataclass, field
from typing import NamedTuple

SOFT_HYPHEN = "\u00ad"
"""Stands for a hyphen at a line's end until the whole document shows whether it is a real one."""


class Word(NamedTuple):
    """A word's box, in points from the top left of the page turned so that its text is upright."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    bold: bool = False


class Line(NamedTuple):
    """A paragraph, a heading or a table row. `top` is a share of the page's height."""

    text: str
    top: float
    size: float
    bold: bool


@dataclass
class Sheet:
    """One page as read, before anything is known of the other pages."""

    number: int
    label: str
    lines: list[Line]
    notes: list[str]
    figures: bool
    unread: bool


@dataclass
class Page:
    number: int
    label: str | None
    text: str
    body: tuple[int, int]
    """The span of the text without running headers and footers."""
    headings: list[tuple[int, int, float]] = field(default_factory=list)
    """Each heading's span, and its size against the body text's."""
    figures: bool = False

    @property
    def version(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()[:16]


@dataclass
class Content:
    pages: list[Page]
    title: str
    language: str
    bookmarks: list[tuple[int, str, int]]
    """Level, title and page."""
    unread: list[int]
    """Pages that need OCR and did not get it."""
