"""A document's outline: its bookmarks, or else the headings of its text, and its clauses."""

import re
from collections import Counter
from typing import NamedTuple

from reactcli.document.blocks import Page
from reactcli.document.numbering import opening_number
from reactcli.library.catalog import Catalog
from reactcli.library.documents import Document

LEVELS = 3
MAX_TITLE = 90
_TITLE_END = re.compile(r"(?<=\))(?= )|[.:] (?!\d)|\.$")


class Entry(NamedTuple):
    level: int
    title: str
    page: int


def outline(catalog: Catalog, document: Document, most: int | None = None) -> list[Entry]:
    """With `most`, only so many of the most prominent."""
    marks, pages = catalog.bookmarks(document.id), catalog.pages(document.id)
    if len({page for _, _, page in marks}) >= min(4, document.pages):
        entries = [(-float(mark[0]), Entry(*mark)) for mark in marks]
    else:
        entries = _headings(pages)
    least = min((prominence for prominence, _ in entries), default=0)
    entries += [(least, entry) for entry in _clauses(pages, [entry for _, entry in entries])]
    kept = sorted(range(len(entries)), key=lambda at: -entries[at][0])[:most]
    return _in_order([entries[at][1] for at in sorted(kept)], pages)


def _in_order(entries: list[Entry], pages: list[Page]) -> list[Entry]:
    """A bookmark whose words are not on its page keeps its place after the entry before."""
    places = [(0, 0)]
    for _, title, page in entries:
        text, words = (
            pages[page - 1].text if 0 < page <= len(pages) else "",
            title.removesuffix("…"),
        )
        at = text.find(words) if words in text else text.find(f". {words.partition(' ')[2]}")
        places.append((page, at) if at >= 0 or places[-1][0] != page else places[-1])
    return [entry for _, entry in sorted(zip(places[1:], entries, strict=True), key=lambda p: p[0])]


def _clauses(pages: list[Page], listed: list[Entry]) -> list[Entry]:
    """Those that are cited by a number of their own, as "Article 33" and "8.2" are."""
    numbers = {(e.page, n.style, n.value) for e in listed if (n := opening_number(e.title))}
    level, found = min(LEVELS - 1, max((entry.level for entry in listed), default=-1) + 1), []
    before: tuple[str, ...] = ()
    for page in pages:
        for block in page.flow:
            own = tuple(part for part in block.clause if part[0] not in "( ")
            is_new, before = own != before[: len(own)], own or before
            text = page.text[block.start : block.end]
            if not (number := opening_number(text) if is_new else None):
                continue
            if own[-1].endswith(f".{number.value}"):  # it is printed as 2, and cited as 8.2
                found.append(Entry(level, _title(f"{own[-1]} ", text[number.end :]), page.number))
            elif (page.number, number.style, number.value) not in numbers:
                is_paragraph = own[-1].isdecimal() and (len(text) > MAX_TITLE or text[-1] == ".")
                title = _title(text[: number.end], text[number.end :])
                found += [Entry(level, title, page.number)] * (not is_paragraph)
    return found


def _title(number: str, text: str) -> str:
    title = number + _TITLE_END.split(text)[0]
    return title if len(title) <= MAX_TITLE else f"{title[:MAX_TITLE].rpartition(' ')[0]}…"


def _headings(pages: list[Page]) -> list[tuple[float, Entry]]:
    """Each with its prominence. One that keeps coming back is a label, and no section."""
    found = [
        (page.text[start:end], page.number, round(size, 1), start - page.body[0] < 150)
        for page in pages
        for start, end, size in page.headings[:8]
    ]
    uses = Counter(title for title, *_ in found)
    sizes = {size for _, page, size, _ in found if page > 1}  # a cover has sizes of its own
    return [
        (
            size + 0.15 * opens + 0.1 * title.isupper(),
            Entry(min(sum(other > size for other in sizes), LEVELS - 1), title, page),
        )
        for title, page, size, opens in found
        if uses[title] <= 3
    ]
