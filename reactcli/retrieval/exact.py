"""Every place where a text stands, whatever its case, spacing and punctuation."""

from collections.abc import Iterator
from dataclasses import dataclass

from reactcli.document.blocks import Page
from reactcli.language.words import keywords, occurrences, terms
from reactcli.library.catalog import Catalog
from reactcli.library.catalog.keywords import Keywords
from reactcli.library.catalog.schema import SHIFT
from reactcli.library.documents import Document


@dataclass(frozen=True)
class Occurrence:
    document: Document
    page: Page
    start: int
    end: int


def find(catalog: Catalog, documents: list[Document], text: str) -> Iterator[Occurrence]:
    by_id = {document.id: document for document in documents}
    wanted = keywords(text) or terms(text)
    # The keyword index only narrows down the pages: the text may be spaced differently there.
    for page_id in Keywords(catalog, documents).matching("page_words", wanted):
        page = catalog.page(page_id)
        for start, end in occurrences(text, page.text):
            yield Occurrence(by_id[page_id >> SHIFT], page, start, end)
