"""A page as typed blocks. Its text is rendered from them, and each knows its span there."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from reactcli.document.notation import POINT
from reactcli.document.tables import Box, Slot, Table
from reactcli.language.sentences import Span, sentences

ITEM = re.compile(
    r"([•·●○◦▪■□◆◇❍➢➔❖✓ㅇ※*–-]|\(?(\d{1,2}|[ivx]{2,4}|[a-z가나다라마바사])[.)]|\[\d+\]) |[①-⑳]"
)


class Kind(StrEnum):
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    TABLE = "table"
    FIGURE = "figure"
    """A chart or a picture, with the words that the file itself sets in it."""
    PICTURE = "picture"
    """A figure whose words were read by OCR."""
    NOTE = "note"
    """A comment, a watermark or a speaker's note."""


class Block(NamedTuple):
    kind: Kind
    start: int
    end: int
    box: Box | None = None
    size: float = 1.0
    """A heading's size against the body text's."""
    table: Table | None = None
    caption: str = ""
    """A figure's."""
    clause: tuple[str, ...] = ()
    """Where it stands in a numbered text, level by level: "Article 33", "(1)"."""
    scope: str = ""
    """Whose accounts it is part of. See `scopes.py`."""


@dataclass
class Page:
    number: int
    label: str | None
    text: str
    body: Span
    """The span of the text without running headers and footers."""
    blocks: Sequence[Block] = ()
    earlier: tuple[str, ...] = ()
    """The versions that other readings of this same page had."""
    packed_facts: bytes = field(default=b"", compare=False, repr=False)
    """Once it is stored. `facts/packing.py` reads them."""

    @property
    def version(self) -> str:
        return digest(self.text)

    @cached_property
    def headings(self) -> list[tuple[int, int, float]]:
        return [(b.start, b.end, b.size) for b in self.blocks if b.kind is Kind.HEADING]

    @property
    def figures(self) -> list[Block]:
        return [block for block in self.blocks if block.kind in (Kind.FIGURE, Kind.PICTURE)]

    @cached_property
    def flow(self) -> list[Block]:
        """The blocks of the body that have text."""
        return [b for b in self.blocks if self.body[0] <= b.start < b.end <= self.body[1]]

    @cached_property
    def pieces(self) -> list[Span]:
        return pieces(self.text, self.blocks)


@dataclass
class Content:
    """A document as a reader gives it."""

    pages: list[Page]
    title: str
    language: str
    bookmarks: list[tuple[int, str, int]]
    """Level, title and page."""
    unread: list[int]
    """Pages that need OCR and did not get it."""
    reader: str = ""
    """Which reader read it, and in which version."""
    warnings: list[str] = field(default_factory=list)
    """What could not be read, each with its cause."""
    author: str = ""
    """As the file's properties have it. That is often only whoever saved it."""


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def pieces(text: str, blocks: Sequence[Block]) -> list[Span]:
    """The spans of the sentences and table rows of a text. A row is never split."""
    spans: list[Span] = []
    at = 0
    for block in blocks:
        if block.table:
            spans += sentences(text, at, block.start)
            spans += (row.span() for row in re.compile(".+").finditer(text, block.start, block.end))
            at = block.end
    return spans + sentences(text, at, len(text))


def block_at(blocks: Sequence[Block], at: int) -> Block | None:
    return next((block for block in blocks if block.start <= at < block.end), None)


def cut(blocks: Sequence[Block], start: int, end: int) -> tuple[Block, ...]:
    """The blocks of a span, as if it were all the text. A table stays whole."""
    kept = []
    for block in blocks:
        if block.start < end and block.end > start:
            span = max(block.start, start) - start, min(block.end, end) - start
            table = block.table and _cut_table(block.table, start, end)
            kept.append(block._replace(start=span[0], end=span[1], table=table))
    return tuple(kept)


def joined(pages: Sequence[Page]) -> Page:
    """Their bodies as one page."""
    text, found = "", list[Block]()
    for page in pages:
        found += cut(page.flow, page.body[0] - len(text), page.body[1])
        text += page.text[slice(*page.body)] + "\n"
    return Page(1, None, text, (0, len(text)), found)


def _cut_table(table: Table, start: int, end: int) -> Table:
    """Rows outside the span give labels and units, but no longer stand in the text."""

    def moved(slot: Slot) -> Slot:
        inside = slot.start is not None and start <= slot.start < end
        return slot._replace(
            start=slot.start - start if inside and slot.start is not None else None
        )

    return replace(table, slots=tuple(map(moved, table.slots)))


def encode(blocks: Sequence[Block]) -> list[Any]:
    """As JSON, in which the catalog, the log and a team's server store them."""

    def table(t: Table) -> list[Any]:
        about = t.header_rows, t.caption, t.note, t.continues
        return [[slot.to_json() for slot in t.slots], *about] + [t.decimal] * (t.decimal != POINT)

    def said(block: Block) -> list[Any]:
        last = [block.caption, block.clause, block.scope]
        while last and not last[-1]:
            last.pop()
        return last

    return [[*block[:5], block.table and table(block.table), *said(block)] for block in blocks]


def decode(stored: list[Any]) -> tuple[Block, ...]:
    def table(slots: list[Any], *about: Any) -> Table:
        return Table(tuple(map(Slot.from_json, slots)), *about)

    blocks = (
        Block(Kind(kind), start, end, box and tuple(box), size, grid and table(*grid), *said)
        for kind, start, end, box, size, grid, *said in stored
    )
    return tuple(b._replace(clause=tuple(b.clause)) if b.clause else b for b in blocks)
