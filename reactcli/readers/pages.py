"""What a format yields for each page, before anything is known of the other pages."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from reactcli.document.blocks import Content, Kind, Page
from reactcli.document.tables import Box, Slot

__all__ = ["SOFT_HYPHEN", "WRAP", "About", "Content", "Drawn", "Grid", "Line", "Page", "Sheet"]

MAX_PAGES = 20_000
SOFT_HYPHEN = "\u00ad"
"""Stands for a hyphen at a line's end until the whole document shows whether it is a real one."""
WRAP = "\u2060"
"""The same for the end of a line of Korean, which may break inside a word with no sign."""


class Grid(NamedTuple):
    slots: list[Slot]
    header_rows: int
    columns: list[tuple[float, float]]
    """Their left and right edges, by which a table is known again on the next page."""
    headed: bool
    """Its first row is set off as a header, and is not just taken for one."""


class Line(NamedTuple):
    """A paragraph, a heading or a table. `top` is a share of the page's height."""

    parts: list[str]
    """Its text: several parts where wide gaps divide it, and none for a table."""
    top: float
    size: float
    bold: bool
    box: Box | None = None
    grid: Grid | None = None
    kind: Kind | None = None
    """What the file says that it is. None leaves that to its looks."""

    @property
    def text(self) -> str:
        return " | ".join(self.parts)

    @property
    def texts(self) -> list[str]:
        """Its parts, or its cells."""
        return [slot.text for slot in self.grid.slots] if self.grid else self.parts


class Drawn(NamedTuple):
    """A figure."""

    box: Box | None
    text: str
    caption: str
    after: int
    """How many of the sheet's lines come before it."""
    kind: Kind = Kind.FIGURE


@dataclass
class Sheet:
    number: int
    label: str
    lines: list[Line]
    notes: list[str] = field(default_factory=list)
    """Comments, watermarks and other text that is outside the flow."""
    figures: list[Drawn] = field(default_factory=list)
    unread: bool = False
    """It needs OCR and did not get it."""
    trouble: str = ""
    """Why some of it could not be read even so."""
    carries_on: bool = False
    """The file says that its first table is the rest of the last one before it."""
    is_fixed: bool = True
    """It is a page, with margins and lines of set length, and not a part of a flowing text."""

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Sheet":
        def grid(slots: list[Any], *about: Any) -> Grid:
            return Grid([Slot.from_json(slot) for slot in slots], *about)

        lines = [
            Line(
                parts,
                top,
                size,
                bold,
                box and tuple(box),
                table and grid(*table),
                kind and Kind(kind),
            )
            for parts, top, size, bold, box, table, kind in data["lines"]
        ]
        figures = [
            Drawn(box and tuple(box), text, caption, after, Kind(kind))
            for box, text, caption, after, kind in data["figures"]
        ]
        return replace(cls(**data), lines=lines, figures=figures)


class About(NamedTuple):
    pages: list[Any]
    """For each page, whatever the format needs to find it again, as JSON."""
    title: str
    bookmarks: list[tuple[int, str, int]]
    warnings: list[str]
    flows: bool = False
    """It has no fixed pages, so it is read all at once."""
    author: str = ""
