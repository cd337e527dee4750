"""A document as what is compared: sentences and tables under headings, with no trace of layout."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from reactcli.document.blocks import ITEM, Block, Kind, Page
from reactcli.document.figuring import is_contents
from reactcli.document.periods import periods
from reactcli.document.sentences import sentences
from reactcli.document.words import contains, terms

_PLAIN = str.maketrans("‘’“”–—−•·●▪◦", "''\"\"---     ")
_NUMBERED = re.compile(
    r"(?i)(item|note|part|chapter|section|article|appendix) ?[\dIVX]|제 ?\d+ ?([편장절조])"
)
_ENDS = tuple('.:;?!。"”)')


@dataclass(frozen=True, eq=False)
class Unit:
    text: str
    page: Page
    block: Block
    section: str
    paragraph: int
    """Units with the same number belong together."""

    @cached_property
    def key(self) -> str:
        return bare(self.text)

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(terms(self.text))

    @cached_property
    def is_dated_table(self) -> bool:
        """Its figures are compared by row and period, and not as text."""
        table = self.block.table
        header = (s.text for s in table.slots if s.row < table.header_rows) if table else ()
        return "\n" in self.text and any(
            m.period.is_dated for text in header for m in periods(text)
        )


def bare(text: str) -> str:
    """Without spaces, bullets and hyphens that a line's end may have brought."""
    text = unicodedata.normalize("NFKC", text).translate(_PLAIN)
    return "".join(re.sub(r"(?<=[^\W\d])- ?(?=[^\W\d])", "", text).split())


def units(pages: list[Page], wanted: str | None) -> list[Unit]:
    """With `wanted`, those of the longest section whose heading has these words."""
    blocks = [(page, block) for page in pages if not is_contents(page.text) for block in page.flow]
    if wanted is not None:
        heads = (at for at, (page, block) in enumerate(blocks) if _names(page, block, wanted))
        blocks = max((_section(blocks[at:]) for at in heads), key=len, default=[])
    return list(_units(blocks))


def _text(page: Page, block: Block) -> str:
    return page.text[block.start : block.end]


def _names(page: Page, block: Block, wanted: str) -> bool:
    text = _text(page, block)
    titled = block.kind is Kind.HEADING or (_NUMBERED.match(text) and len(text) < 120)
    return bool(titled) and contains(wanted, text)


def _section(blocks: list[tuple[Page, Block]]) -> list[tuple[Page, Block]]:
    """Up to the next heading of its kind: with the same sort of number, or else set alike."""
    (page, head), title = blocks[0], _text(*blocks[0])
    numbered = _NUMBERED.match(title)
    for at, (page, block) in enumerate(blocks[1:], 1):
        text = _text(page, block)
        if numbered:
            other = _NUMBERED.match(text) if len(text) < 160 or numbered[2] else None
            ends = other and [g and g.lower() for g in other.groups()] == [
                g and g.lower() for g in numbered.groups()
            ]
        else:
            alike = abs(block.size - head.size) < 0.04 and text.isupper() >= title.isupper()
            ends = block.kind is Kind.HEADING and (block.size > head.size + 0.04 or alike)
        if ends and not text.startswith(title[:30]):
            return blocks[:at]
    return blocks


def _units(blocks: list[tuple[Page, Block]]) -> Iterator[Unit]:
    section, held = "", None
    for number, (page, block) in enumerate(blocks):
        text = _text(page, block)
        runs_on = held and block.kind is Kind.PARAGRAPH and not ITEM.match(text)
        if held and not (
            runs_on and (text[0].islower() or page is not held.page or not text[0].isascii())
        ):
            yield held
            held = None
        section = text if block.kind is Kind.HEADING else section
        whole = Unit(text, page, block, section, number)
        if block.table:
            yield from (
                [whole]
                if whole.is_dated_table
                else (replace(whole, text=r) for r in text.split("\n"))
            )
            continue
        found = [replace(whole, text=text[start:end]) for start, end in sentences(text)]
        if held and found:  # a sentence that a page or a column has broken
            found = [replace(unit, paragraph=held.paragraph) for unit in found]
            found[0], held = replace(held, text=f"{held.text} {found[0].text}"), None
        if found and block.kind is Kind.PARAGRAPH and not text.endswith(_ENDS) and len(text) > 40:
            held = found.pop()
        yield from found
    if held:
        yield held
