"""A piece of a page, as the model reads it and as an answer cites it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from reactcli.document import blocks, citing
from reactcli.document.blocks import Block, digest
from reactcli.document.calendar import Calendar
from reactcli.document.notation import POINT
from reactcli.document.tables import Box
from reactcli.facts.fact import Fact
from reactcli.facts.of_page import page_facts
from reactcli.facts.packing import unpack
from reactcli.language.sentences import Span


@dataclass(frozen=True)
class Passage:
    document: str
    page: int
    page_label: str | None
    text: str
    """One unbroken piece of the page's text."""
    section: str = ""
    header: str = ""
    """The caption, unit and header rows of its first table, as far as the text lacks them."""
    path: str = ""
    version: str = ""
    """A digest of the page's text, to notice later that the page has changed."""
    continues: bool = False
    """Its table has more rows on the page."""
    blocks: Sequence[Block] = field(default=(), compare=False, repr=False)
    """With their spans in `text`."""
    calendar: Calendar = field(default=Calendar(), compare=False, repr=False)
    """Its document's."""
    figure: Box | None = None
    """The nearest one on its page."""
    seen: bool = False
    """A model was shown it as a picture: its figure, or with none, its page."""
    decimal: str = field(default=POINT, compare=False, repr=False)
    """Its document's decimal mark."""
    offset: int | None = field(default=None, compare=False, repr=False)
    """Where it starts on its page. Logs before format 3 do not say."""
    packed_facts: bytes = field(default=b"", compare=False, repr=False)
    """Those of its whole page. The log does not keep them."""
    title: str = field(default="", compare=False, repr=False)
    """Its document's."""
    is_statement: bool = field(default=False, compare=False, repr=False)
    """Its page has one of the document's primary statements."""

    @cached_property
    def facts(self) -> list[Fact]:
        """Those that stand in it, with their places in its own text."""
        if self.packed_facts and self.offset is not None:
            span = range(self.offset, self.offset + len(self.text))
            return [self._own(f, span) for f in unpack(self.packed_facts) if f.span[0] in span]
        version = digest(self.text) if self.offset is None else self.version
        about = self.section, self.decimal, version, self.offset or 0
        return page_facts(self.text, self.blocks, *about)

    def _own(self, fact: Fact, span: range) -> Fact:
        start, end = (min(max(at - span.start, 0), len(span)) for at in fact.line)
        return replace(
            fact,
            quantity=replace(fact.quantity, start=fact.span[0] - span.start),
            line=(start, end),
            sentence=self.text[start:end],
            table=None if fact.table is None else max(fact.table - span.start, 0),
        )

    @property
    def clause(self) -> str | None:
        return citing.shared(self.blocks)

    def clause_at(self, at: int) -> str | None:
        return citing.shared(filter(None, [blocks.block_at(self.blocks, at)]))

    @property
    def scope(self) -> str | None:
        """That of its first table, or else of its end."""
        ordered = [block for block in self.blocks if block.table] or self.blocks[-1:]
        return (ordered[0].scope or None) if ordered else None

    @cached_property
    def pieces(self) -> list[Span]:
        """Its sentences and table rows."""
        return blocks.pieces(self.text, self.blocks)

    @property
    def read(self) -> str:
        """As a model reads it."""
        return f"{self.header}\n{self.text}".strip()

    @property
    def has_table(self) -> bool:
        return any(block.table for block in self.blocks)

    def cut(self, start: int, end: int) -> "Passage":
        """A part of it. One cut from a table carries the headers and the unit."""
        text, inside = self.text[start:end], blocks.cut(self.blocks, start, end)
        last = next((b for b in self.blocks if b.table and b.start < end <= b.end), None)
        continues = bool(last and (last.end > end or self.continues))
        offset = None if self.offset is None else self.offset + start
        part = replace(self, text=text, offset=offset, blocks=inside)
        return replace(part, header=_header(inside, text), continues=continues)

    def to_dict(self) -> dict[str, Any]:
        stored = {name: getattr(self, name) for name in self.__dataclass_fields__}
        del stored["packed_facts"]
        return stored | {"blocks": blocks.encode(self.blocks)}

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "Passage":
        figure = stored.get("figure")
        return replace(
            cls(**stored),
            blocks=blocks.decode(stored["blocks"]),
            calendar=Calendar(*stored["calendar"]),
            figure=figure and tuple(figure),
        )


def _header(inside: tuple[Block, ...], text: str) -> str:
    table = next((block.table for block in inside if block.table), None)
    if not table:
        return ""
    lines = [part for part in (*table.caption.split(" / "), table.note) if part not in text]
    shown = {slot.row for slot in table.slots if slot.start is not None}
    lines.append(table.render(row for row in range(table.header_rows) if row not in shown)[0])
    return "\n".join(filter(None, lines))
