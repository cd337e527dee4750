"""Noticing that a search found little, and what it could try."""

import difflib

from reactcli.facts.passages import Passage
from reactcli.language.words import keywords, stems
from reactcli.library.catalog import Catalog
from reactcli.library.catalog.keywords import Keywords
from reactcli.library.documents import Document
from reactcli.models.reranker import relevance
from reactcli.retrieval.query import question

MAX_PAGES = 300


def is_weak(query: str, passages: list[Passage], best: float | None, missing: list[str]) -> bool:
    asked = stems(question(query))
    found = stems(" ".join(f"{p.section} {p.header} {p.text}" for p in passages))
    cover = len(asked & found) / max(1, len(asked))
    if best is None or (missing and not cover):
        return cover < 0.3
    return relevance(best) < 0.5 and cover < (0.7 if missing else 0.5)


def absent(catalog: Catalog, documents: list[Document], query: str) -> list[str]:
    """The query's words that no page has. Pairs of Hangul or Han characters are not words."""
    index = Keywords(catalog, documents)
    words = [word for word in keywords(question(query))[:30] if len(word) > 2]
    return [word for word in words if not index.has("page_words", word)]


def near(catalog: Catalog, documents: list[Document], words: list[str]) -> list[str]:
    """Words of the documents that are spelled nearly so."""
    found = []
    for word in filter(str.isalpha, words[:5]):
        pages = Keywords(catalog, documents).starting("page_words", word[:2], MAX_PAGES)
        known = {other for page in pages for other in page.split() if other[:1] == word[:1]}
        found += difflib.get_close_matches(word, known, 2, 0.78)
    return found
