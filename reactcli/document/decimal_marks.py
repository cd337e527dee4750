"""Whether a document's 1.234 has decimals or thousands: by its other figures, and its language."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reactcli.document import notation
from reactcli.document.blocks import Block, Page
from reactcli.document.column_roles import body_columns, reference_columns
from reactcli.document.currencies import SIGN
from reactcli.document.notation import COMMA, POINT, UNKNOWN
from reactcli.document.places import page_ranges
from reactcli.document.quantities import SCALES
from reactcli.document.tables import Table
from reactcli.language import LEXICONS, any_of
from reactcli.language.words import STOP_WORDS

DECISIVE = 3
"""So many tables, or amounts in prose, overrule the language. Fewer may be quotations."""
PROSE_WORDS, ENGLISH_SHARE = 60, 0.05
"""So many words of English prose hold at least this share of its function words."""
_ONLY_ENGLISH = STOP_WORDS - set("a am an as do i in is me s so t was".split())
_BY_SCRIPT = {"Cyrillic script": COMMA, "Greek": COMMA}
_AMOUNT = re.compile(
    rf"(?<![\w.,])\d+[.,]\d[\d.,]*(?<=\d)(?P<unit> ?(?:%|{SIGN}|(?i:{any_of(SCALES)})))?"
)
_PRICE = re.compile(rf"{SIGN} ?$")


def decimal_mark(pages: Sequence[Page], language: str) -> str:
    """Each table has one vote, and so has each amount in prose that can be read only one way."""
    blocks = [(page, block) for page in pages for block in page.blocks]
    in_prose = notation.votes(said for p, b in blocks if not b.table for said in _amounts(p, b))
    tables = (b.table for _, b in blocks if b.table and not b.table.continues)
    cast = in_prose + Counter(map(_own_mark, tables))
    usual, shown = _of_language(pages, language), notation.settled(cast)
    if not usual:
        has_points = any(re.search(r"\d\.\d{3}", page.text) for page in pages)
        is_plain = language == "English" and not (
            cast[COMMA] or has_points
        )  # 12,400 in a bare table
        return shown or POINT * (is_plain and not _has_prose(pages))
    other = COMMA if usual == POINT else POINT
    if cast[other] >= DECISIVE:
        return shown
    return UNKNOWN if in_prose[other] > cast[usual] else usual


def with_notation(page: Page, decimal: str) -> Iterator[Block]:
    """A table that was pasted in from elsewhere may show a mark of its own."""
    for block in page.blocks:
        table = block.table and replace(block.table, decimal=_own_mark(block.table) or decimal)
        yield block._replace(table=table)


def doubts(pages: Sequence[Page], language: str) -> list[str]:
    """A warning, if some numbers get no value."""
    if decimal_mark(pages, language):
        return []
    untold: Counter[int] = Counter()
    for page in pages:
        for block in page.blocks:
            if not (block.table and _own_mark(block.table)):
                said = (
                    _figures(block.table) if block.table else [[page.text[block.start : block.end]]]
                )
                untold[page.number] += sum(notation.votes(texts)[UNKNOWN] for texts in said)
    if not untold.total():
        return []
    return [
        f"Page {page_ranges(sorted(+untold))}: nothing tells whether a number such as 1.234 has "
        f"decimals or thousands, so {untold.total()} got no value, and confirm no claim."
    ]


def _of_language(pages: Sequence[Page], language: str) -> str:
    """Any text in Latin letters passes for English, so that takes some of its words."""
    if language != "English":
        return (
            LEXICONS[language].decimal if language in LEXICONS else _BY_SCRIPT.get(language, POINT)
        )
    words = " ".join(page.text for page in pages[:20]).lower().split()
    least = ENGLISH_SHARE * _prose_length(pages) * _has_prose(pages)
    return POINT if sum(word in _ONLY_ENGLISH for word in words) > least else UNKNOWN


def _prose_length(pages: Sequence[Page]) -> int:
    prose = (page.text[b.start : b.end] for page in pages[:20] for b in page.flow if not b.table)
    return sum(len(text.split()) for text in prose if text.endswith("."))


def _has_prose(pages: Sequence[Page]) -> bool:
    return _prose_length(pages) > PROSE_WORDS


def _own_mark(table: Table) -> str:
    """A lone "3,4" among whole numbers is a list, and a lone "2.1" may be a section's number."""
    cast: Counter[str] = Counter()
    for texts in _figures(table):
        own = notation.votes(texts)
        is_plain = any(notation.is_grouped(text) or re.search(r"%|\b0[.,]", text) for text in texts)
        if is_plain or 2 * own.total() > sum(any(map(str.isdigit, text)) for text in texts):
            cast += own
    return notation.settled(cast)


def _figures(table: Table) -> Iterator[list[str]]:
    """By column, but for those that a workbook holds as numbers."""
    references = reference_columns(table)
    for column, slots in body_columns(table).items():
        if column and column not in references:
            typed = (slot.text for slot in slots if not slot.stored and len(slot.text) < 30)
            yield [text for text in typed if not re.search(r"[^\W\d_]{4}", text)]


def _amounts(page: Page, block: Block) -> Iterator[str]:
    """Not every number of prose: 8.2 may be a section, and 1,2 a list."""
    for found in _AMOUNT.finditer(page.text, block.start, block.end):
        is_priced = _PRICE.search(page.text, max(0, found.start() - 4), found.start())
        if found["unit"] or is_priced or notation.is_grouped(found[0]):
            yield found[0]
