"""Match small, read large: a chunk becomes whole sentences, and takes in what it introduces."""

from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile

from reactcli.document.blocks import ITEM, Block, Kind, Page
from reactcli.document.captions import caption_start
from reactcli.facts.passages import Passage
from reactcli.language.sentences import Span
from reactcli.library.documents import Document

MAX_SENTENCE = 700
"""A chunk is widened by at most so many characters a side, since some text has no full stop."""
ROOM = 6000
"""Characters. A table or list of up to this size is read whole: enough for a statement."""
HEADED = 200
"""A heading brings at least so many characters of what it heads."""


def passage(document: Document, page: Page, start: int, end: int, section: str = "") -> Passage:
    """Exactly this span of the page, with the header of a table that it starts in."""
    where = document.name, page.number, page.label
    whole = Passage(*where, page.text, section, "", document.path, page.version, False, page.blocks)
    drawn = (block for block in page.figures if block.box)
    near = min(drawn, key=lambda block: abs(block.start + block.end - start - end), default=None)
    whole = replace(whole, calendar=document.calendar, decimal=document.profile.decimal)
    is_statement = any(table.page == page.number for table in document.profile.statements)
    whole = replace(whole, offset=0, packed_facts=page.packed_facts)
    whole = replace(whole, title=document.title, is_statement=is_statement)
    return replace(whole, figure=near.box if near else None).cut(start, end)


def lines(page: Page, start: int, end: int) -> Span:
    """The span of the whole sentences and rows that a span touches."""
    touched = [(a, b) for a, b in page.pieces if a < end and b > start] or [(start, end)]
    return max(touched[0][0], start - MAX_SENTENCE), min(touched[-1][1], end + MAX_SENTENCE)


def widen(page: Page, start: int, end: int, room: int = ROOM) -> Span:
    """As `lines`, with the table or list that it is in or leads into, and what a heading heads."""
    touched = [(a, b) for a, b in page.pieces if a < end and b > start]
    if touched[1:] and touched[0][0] < start and touched[0][1] - start <= 30:
        start = touched[1][0]  # only the overlap with the chunk before
    start, end = lines(page, start, end)
    if any(block.kind is Kind.HEADING and block.end == end for block in page.flow):
        end = lines(page, start, min(end + HEADED, page.body[1]))[1]
    wider = start, end
    for first, last in _wholes(page):
        if first < end and start < last and last - first <= room:
            wider = min(wider[0], first), max(wider[1], last)
        elif start <= first < end:  # it starts here and is too long, so its first part is read
            stops = [stop for _, stop in page.pieces if first < stop <= first + room]
            wider = wider[0], max([wider[1], *stops])
    return wider


def _wholes(page: Page) -> list[Span]:
    """Each table or figure with its caption, and each list with the sentence that leads into it."""
    found = [(caption_start(page, block), block.end) for block in page.flow if block.table]
    found += (with_caption(page, block) for block in page.figures if block.end > block.start)
    for at, block in enumerate(page.flow):
        if _leads_in(page, block):
            following = page.flow[at + 1 :]
            listed = _items(page, following) or following[:1]
            if listed and listed[-1].kind is Kind.PARAGRAPH:
                found.append((lines(page, block.end - 1, block.end)[0], listed[-1].end))
    return found


def with_caption(page: Page, figure: Block) -> Span:
    at = page.text.find(figure.caption) if figure.caption else -1
    if at < 0:
        return figure.start, figure.end
    if figure.start == figure.end:
        return at, at + len(figure.caption)
    return min(at, figure.start), max(at + len(figure.caption), figure.end)


def _leads_in(page: Page, block: Block) -> bool:
    return not block.table and page.text.endswith((":", "："), 0, block.end)


def _items(page: Page, blocks: list[Block]) -> list[Block]:
    """Those from the first on that are a list's: marked, or set in from the margin."""
    margin = min((block.box[0] for block in page.flow if block.box), default=0)

    def is_item(block: Block) -> bool:
        indented = block.box and block.box[0] > margin + 8
        return block.kind is Kind.PARAGRAPH and bool(indented or ITEM.match(page.text, block.start))

    return list(takewhile(is_item, blocks))


def surroundings(page: Page, start: int, end: int) -> Span:
    """A span with a sentence or two more on each side, within its paragraph."""
    opens, closes = page.text.rfind("\n", 0, start) + 1, f"{page.text}\n".index("\n", end)
    return lines(page, max(opens, start - 120), min(closes, end + 120))


def under_heading(page: Page, start: int, end: int) -> Span:
    """A span with all of the page that stands under the same heading."""
    headings = [block for block in page.flow if block.kind is Kind.HEADING]
    opens = max((block.start for block in headings if block.start <= start), default=page.body[0])
    closes = min((block.start for block in headings if block.start >= end), default=page.body[1])
    return min(opens, start), max(closes, end)


def overleaf(
    page: Page, span: Span, turn: Callable[[int], Page | None], room: int
) -> list[tuple[Page, Span]]:
    """The rest of a table or list that a page break cuts. `turn` gives a page by its number."""
    found = []
    tables = [block for block in page.flow if block.table]
    read = [block for block in tables if block.start < span[1] and span[0] < block.end]
    if read and _carries_on(read[0]) and (before := turn(page.number - 1)):
        opening = [block for block in before.flow if block.table][-1:]
        found += [(before, (caption_start(before, block), block.end)) for block in opening]
    ends_page = page.body[1] - span[1] < 10
    if (ends_page or (read and read[-1] is tables[-1])) and (after := turn(page.number + 1)):
        last, rest = page.flow[-1], [block for block in after.flow if _carries_on(block)]
        if not read and ends_page and (_leads_in(page, last) or last.kind is Kind.HEADING):
            rest = _items(after, after.flow) or after.flow[:1]
        elif not read:
            rest = _items(after, after.flow) if ITEM.match(page.text, last.start) else []
        found += [(after, (rest[0].start, rest[-1].end))] if rest else []
    size = span[1] - span[0] + sum(end - start for _, (start, end) in found)
    return found if size <= room else []


def _carries_on(block: Block) -> bool:
    return bool(block.table and block.table.continues)
