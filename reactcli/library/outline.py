"""A document's outline: its bookmarks, or else the headings of its text."""

from collections import Counter
from typing import NamedTuple

from reactcli.library.catalog import Catalog
from reactcli.library.documents import Document

LEVELS = 3


class Entry(NamedTuple):
    level: int
    title: str
    page: int


def outline(catalog: Catalog, document: Document, most: int | None = None) -> list[Entry]:
    """With `most`, only so many of the most prominent."""
    marks = catalog.bookmarks(document.id)
    if len({page for _, _, page in marks}) >= min(4, document.pages):
        entries = [(-float(mark[0]), Entry(*mark)) for mark in marks]
    else:
        entries = _headings(catalog, document)
    kept = sorted(range(len(entries)), key=lambda at: -entries[at][0])[:most]
    return sorted((entries[at][1] for at in sorted(kept)), key=lambda entry: entry.page)


def _headings(catalog: Catalog, document: Document) -> list[tuple[float, Entry]]:
    """Each with its prominence. One that keeps coming back is a label, and no section."""
    found = [
        (page.text[start:end], page.number, round(size, 1), start - page.body[0] < 150)
        for page in catalog.pages(document.id)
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
