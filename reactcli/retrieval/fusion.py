"""Reciprocal rank fusion: each signal votes for pages, and for chunks, by their rank."""

from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from reactcli.document.words import keywords, terms
from reactcli.library.catalog import Catalog
from reactcli.library.catalog.keywords import Keywords
from reactcli.library.documents import Document

DEPTH = 60
"""Rows that each signal ranks."""
HALF_VOTE = 10
"""The rank that gets half of the first's vote."""
VECTOR_WEIGHT = 0.7
SIGNALS = ThreadPoolExecutor()
"""These threads are outside the search's snapshot, so the index is free to rebuild itself there."""

Scope = list[Document] | None
Nearest = Callable[[str, Scope, int], list[int]]


def vote(rank: int) -> float:
    return HALF_VOTE / (HALF_VOTE + rank)


class Votes:
    def __init__(self, catalog: Catalog, nearest: Nearest | None, k: int) -> None:
        self._catalog, self._nearest, self._depth = catalog, nearest, max(DEPTH, 2 * k)
        self.pages: dict[int, float] = defaultdict(float)
        self.chunks: dict[int, float] = defaultdict(float)

    def cast(self, text: str, scope: Scope, weight: float) -> None:
        """BM25 over pages, BM25 over chunks, and the chunks' vectors."""
        index, words = Keywords(self._catalog, scope), keywords(text) or terms(text)
        signals = [(SIGNALS.submit(index.rank, "chunk_words", words, self._depth), weight)]
        if self._nearest:
            nearest = SIGNALS.submit(self._nearest, text, scope, self._depth)
            signals.append((nearest, weight * VECTOR_WEIGHT))
        for rank, page in enumerate(index.rank("page_words", words, self._depth)):
            self.pages[page] += weight * vote(rank)
        for ranked, share in signals:
            self._credit(ranked.result(), share)

    def _credit(self, ranked: list[int], weight: float) -> None:
        page_of = {chunk.id: chunk.page for chunk in self._catalog.chunks("id", ranked)}
        ranked = [chunk for chunk in ranked if chunk in page_of]
        for rank, chunk in enumerate(ranked):
            self.chunks[chunk] += weight * vote(rank)
        for rank, page in enumerate(dict.fromkeys(page_of[chunk] for chunk in ranked)):
            self.pages[page] += weight * vote(rank)
