"""A document as what is compared: headings, sentences and table rows, with no trace of layout."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import Enum, auto
from functools import cached_property

from reactcli.document.blocks import ITEM, Block, Kind, Page
from reactcli.document.cells import Cell, cells
from reactcli.document.numbering import Number, opening_number
from reactcli.document.quantities import sole_quantity
from reactcli.document.tables import Slot
from reactcli.language.sentences import sentences
from reactcli.language.words import terms
from reactcli.readers.margins import PAGE_NUMBER

MARGINS = "Headers and footers"
"""The section of the lines that repeat on many pages."""
MAX_LABEL = 60
"""A line up to this long that ends no sentence labels what follows it."""
MIN_BROKEN = 40
"""A line over this long that ends no sentence was broken by a page or a column."""
_TYPOGRAPHY = str.maketrans("‘’“”–—−‐‑", "''\"\"-----")
_BULLET = re.compile(r"^[•·●▪◦] *")
_WRAP = re.compile(r"(?<=[^\W\d])- ?(?=[^\W\d])|(?<!\d) | (?!\d)")
"""The hyphens and spaces that setting a text in other lines adds or takes away."""
_ENDS = tuple('.:;?!。"”)')


class Role(Enum):
    HEADING = auto()
    LABEL = auto()
    """It heads what follows without being a heading: a lead-in, a table's header, a row group."""
    TEXT = auto()


@dataclass(eq=False)
class Unit:
    text: str
    key: str
    """Two units say the same if their keys are equal."""
    role: Role
    page: Page
    block: Block
    section: str
    paragraph: int
    """The same for the sentences of a paragraph, and for the rows of a table over its pages."""
    number: Number | None = None
    """The number that it opens with, which is no part of its key."""
    cells: list[Cell] = field(default_factory=list)
    """Of a table's row or header."""
    is_header: bool = False

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(terms(self.text[self.number.end if self.number else 0 :]))


def key_of(text: str, typeset: bool = True) -> str:
    """Without what only the typesetter chose. `typeset` text was also broken into lines."""
    text = " ".join(unicodedata.normalize("NFC", text).translate(_TYPOGRAPHY).split())
    text = _BULLET.sub("", text)
    return _WRAP.sub("", text) if typeset else text


class Splitter:
    def __init__(self, pages: list[Page], typeset: bool) -> None:
        self._pages, self._typeset = pages, typeset
        outside = [
            (p, b) for p in pages for b in p.blocks if b.start < b.end and not _in_body(p, b)
        ]
        self._margins = {self._without_page_number(*pair): pair for pair in reversed(outside)}
        # The reader leaves a running header in the body where it first appears.
        self._blocks = [
            (page, block)
            for page in pages
            for block in page.flow
            if self._without_page_number(page, block) not in self._margins
        ]
        numbers = (opening_number(_text(*pair)) for pair in self._blocks if not pair[1].table)
        self._numbers = {number.value for number in numbers if number}

    def margins(self) -> list[Unit]:
        """Each running header and footer once. A page's number alone is none."""
        return [
            Unit(_text(page, block), key, Role.TEXT, page, block, MARGINS, -at)
            for at, (key, (page, block)) in enumerate(self._margins.items(), 1)
            if not PAGE_NUMBER.fullmatch(_text(page, block))
        ]

    def body(self) -> list[Unit]:
        found: list[Unit] = []
        section, header = "", None
        for at, (page, block) in enumerate(self._blocks):
            text = _text(page, block)
            if block.table:
                carried = header if block.table.continues else None
                rows = list(self._rows(page, block, section, carried.paragraph if carried else at))
                if not carried:
                    header = rows[0]
                found += [row for row in rows if not (carried and row.key == carried.key)]
            elif block.kind is Kind.HEADING:
                section = text
                found.append(self._unit(text, Role.HEADING, page, block, section, at))
            elif found and _runs_on(found[-1], page, block, self._typeset):
                last = found.pop()
                first, *rest = self._sentences(
                    f"{last.text} {text}", page, block, section, last.paragraph
                )
                first.page = last.page
                found += first, *rest
            else:
                found += self._sentences(text, page, block, section, at)
        return found

    def _unit(
        self, text: str, role: Role, page: Page, block: Block, section: str, paragraph: int
    ) -> Unit:
        number = self._number(text)
        key = key_of(text[number.end if number else 0 :], self._typeset)
        return Unit(text, key, role, page, block, section, paragraph, number)

    def _number(self, text: str) -> Number | None:
        number = opening_number(text)
        return (
            number
            if number and (number.is_certain or number.neighbours() & self._numbers)
            else None
        )

    def _sentences(
        self, text: str, page: Page, block: Block, section: str, paragraph: int
    ) -> list[Unit]:
        skip = number.end if (number := self._number(text)) else 0
        spans = sentences(text, skip) or [(skip, len(text))]
        found: list[Unit] = []
        for start, end in spans:
            said = text[start if found else 0 : end]
            stands_alone = len(spans) == 1 and len(said) <= MAX_LABEL and not said.endswith(_ENDS)
            is_label = said.endswith(":") or (stands_alone and not ITEM.match(said))
            key = key_of(text[start:end], self._typeset)
            role = Role.LABEL if is_label else Role.TEXT
            found.append(
                Unit(said, key, role, page, block, section, paragraph, None if found else number)
            )
        return found

    def _rows(self, page: Page, block: Block, section: str, paragraph: int) -> Iterator[Unit]:
        """The header rows are one unit."""
        assert block.table
        table = replace(block.table, slots=tuple(map(_in_full, block.table.slots)))
        rows: dict[int, list[Cell]] = {}
        for cell in cells(table):
            rows.setdefault(cell.row if cell.row >= table.header_rows else -1, []).append(cell)
        for row, own in rows.items():
            text = table.render(range(table.header_rows) if row < 0 else [row])[0]
            role = Role.LABEL if row < 0 or len(own) == 1 else Role.TEXT
            key = key_of(text, self._typeset)
            yield Unit(
                text, key, role, page, block, section, paragraph, cells=own, is_header=row < 0
            )

    def _without_page_number(self, page: Page, block: Block) -> str:
        text = _text(page, block)
        for number in (page.label or str(page.number), f"of {len(self._pages)}"):
            text = re.sub(rf"(?<!\w){re.escape(number)}(?!\w)", "#", text)
        return key_of(text)


def _in_full(slot: Slot) -> Slot:
    """A workbook's number may change by less than its format shows."""
    shown = slot.stored and sole_quantity(slot.text)
    if not slot.stored or (shown and shown.value == Decimal(slot.stored.face)):
        return slot
    return slot._replace(text=f"{slot.text} (={slot.stored.face})")


def _text(page: Page, block: Block) -> str:
    return page.text[block.start : block.end]


def _in_body(page: Page, block: Block) -> bool:
    return page.body[0] <= block.start and block.end <= page.body[1]


def _runs_on(last: Unit, page: Page, block: Block, typeset: bool) -> bool:
    """Whether a paragraph carries on the sentence that the one before left open."""
    text = _text(page, block)
    if not typeset or {last.block.kind, block.kind} != {Kind.PARAGRAPH} or ITEM.match(text):
        return False
    is_open = last.block.end - last.block.start > MIN_BROKEN and not last.text.endswith(_ENDS)
    return is_open and (text[0].islower() or not text[0].isascii() or page is not last.page)
