"""Pages, tables and charts that a question names by their number."""

import re

from reactcli import language
from reactcli.document.captions import OPENERS
from reactcli.language.words import terms
from reactcli.library.catalog import Catalog
from reactcli.library.catalog.keywords import Keywords
from reactcli.library.catalog.schema import SHIFT
from reactcli.library.documents import Document

_PAGE = language.pattern(lambda lexicon: lexicon.page_number)
_FIRST = language.pattern(lambda lexicon: lexicon.first_page)
_LAST = language.pattern(lambda lexicon: lexicon.last_page)
_NUMBERED = re.compile(
    rf"(?<!\w)({language.any_of(OPENERS)}) ?([A-Z]?\d{{1,3}}(?:[.-]\d{{1,3}})?)", re.IGNORECASE
)


def pages_named(catalog: Catalog, document: Document, query: str) -> list[int]:
    """The ids of pages that the query names by number, printed or physical, or by place."""
    numbers = [1] * bool(_FIRST.search(query)) + [document.pages] * bool(_LAST.search(query))
    for typed in ("".join(groups) for groups in _PAGE.findall(query)[:3]):
        numbers += [int(typed), *catalog.labelled(document.id, typed)[:1]]
    return [(document.id << SHIFT) + n for n in dict.fromkeys(numbers) if 0 < n <= document.pages]


def captions_named(catalog: Catalog, document: Document, query: str) -> list[tuple[int, int]]:
    """Where the captions of the figures and tables that it names by number start, by page id."""
    found, index = [], Keywords(catalog, [document])
    for kind, number in _NUMBERED.findall(query)[:3]:
        word = language.any_of(w for w in OPENERS if w[:3] == kind[:3].lower())
        # A sentence that only mentions it goes on in lower case, and a contents page has leaders.
        caption = re.compile(rf"[<\[]?(?i:{word}) ?{re.escape(number)}(?![.-]?\d|,| [a-z])(?!.* …)")
        found += [
            (page, block.start)
            for page in index.matching("page_words", terms(number))
            for read in [catalog.page(page)]
            for block in read.flow
            if caption.match(read.text, block.start, block.end)
        ][:2]
    return found
