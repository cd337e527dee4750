"""A query to hits: hybrid, vector, keyword or exact, then MMR."""

import logging
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from reactcli.document.blocks import Page
from reactcli.errors import ModelError, UsageError
from reactcli.facts.passages import Passage
from reactcli.language.words import language
from reactcli.library.catalog.schema import SHIFT
from reactcli.library.documents import Document
from reactcli.library.store import Store
from reactcli.models.profiles import RERANKER
from reactcli.retrieval import exact, mmr, widen
from reactcli.retrieval.meanings import Meanings
from reactcli.retrieval.query import Query
from reactcli.retrieval.ranking import DEPTH, THREADS, Candidate, Rerank, rank

if TYPE_CHECKING:
    from reactcli.models.reranker import Reranker

log = logging.getLogger("reactcli")

MODES = ("hybrid", "vector", "keyword", "exact")
MMR_LAMBDA = 0.85
MMR_CANDIDATES = 20
"""As in LangChain's MMR retriever."""
RIVAL = 0.33
"""Another chunk of a page with this share of the page's votes is read too."""
_LOADING = threading.Lock()


@dataclass(frozen=True)
class Hit:
    document: str
    page: int
    page_label: str | None
    text: str
    """The chunk that matched."""
    score: float
    passage: Passage
    """The chunk widened to whole sentences and rows."""
    surroundings: Passage
    """The passage with the sentences around it, among which a small model's few are chosen."""
    confidence: float | None = None
    """The cross-encoder's logit, where it ran."""
    also: tuple[Passage, ...] = ()
    """Other passages of the page that read about as well."""
    overleaf: tuple[Passage, ...] = ()
    """The rest of its table or list, on the page before or after."""


def reranker() -> "Reranker | None":
    with _LOADING:
        return _reranker()


@cache
def _reranker() -> "Reranker | None":
    from reactcli.models.reranker import Reranker

    try:
        return Reranker()
    except ModelError as error:
        log.warning("%s Searching without the reranker; --no-rerank does not try.", error)
        return None


class Retriever:
    def __init__(self, store: Store) -> None:
        self._store, self._catalog = store, store.catalog
        self._meanings = Meanings(store)

    def search(
        self,
        query: str,
        documents: list[Document],
        k: int,
        mode: str,
        mmr_lambda: float | None,
        room: int = widen.ROOM,
        rerank: bool = True,
    ) -> list[Hit]:
        if mode not in MODES:
            raise UsageError(f"There is no mode {mode!r}. Use one of {', '.join(MODES)}.")
        if mmr_lambda is not None and not 0 <= mmr_lambda <= 1:
            raise UsageError("--mmr-lambda must be from 0 (most varied) to 1 (most relevant).")
        # One snapshot, so that another process's update cannot take a page away midway.
        with self._catalog.snapshot():
            present = set(self._catalog.ids())
            by_id = {document.id: document for document in documents if document.id in present}
            documents, everything = list(by_id.values()), len(by_id) == len(present)
            if not documents:
                return []
            if mode == "exact":
                return list(islice(self.exact(query, documents), k))
            if mode == "vector":
                about = query, documents, everything, max(MMR_CANDIDATES, k)
                ranked = THREADS.submit(self._meanings.nearest_in_index, *about).result()
                candidates = self._by_vector(query, ranked, documents)
            else:
                helps = mode == "hybrid" and self._vectors_help(query, documents)
                meanings, depth = self._meanings if helps else None, max(DEPTH, 2 * k)
                asked = Query.of(self._catalog, query, documents, everything, meanings, depth)
                reranks = rerank and mode == "hybrid"
                candidates = rank(asked, self._rerank(asked, documents) if reranks else None, k)
            picked = self._diversify(candidates, documents, k, mode, mmr_lambda)
            rest = [candidate for candidate in candidates if candidate not in picked]
            return [self._hit(by_id[c.chunk.page >> SHIFT], c, rest, room) for c in picked]

    def _vectors_help(self, query: str, documents: list[Document]) -> bool:
        """An embedder's guesses in a language that it does not know push good pages down."""
        knows = self._store.recipe(cutting=False).profile.knows(language(query))
        return knows and not all(document.pending for document in documents)

    def _rerank(self, query: Query, documents: list[Document]) -> Rerank | None:
        """It sits out unless both the question and the pages are in a language that it knows."""
        spoken = {document.language for document in query.scope or documents}
        knows = language(query.text) in RERANKER.languages and spoken & RERANKER.languages
        model = reranker() if knows and query.known > 0.5 and self._store.settings.rerank else None
        return model.score if model else None

    def scorer(self, hits: list[Hit]) -> Rerank:
        """For the sentences of these hits: the reranker if it read them, else a local embedder."""
        if any(hit.confidence is not None for hit in hits) and (model := reranker()):
            return model.score

        def score(query: str, texts: Sequence[str]) -> list[float]:
            knows = self._store.recipe(cutting=False).profile.knows(language(query))
            embedder = self._store.local_embedder() if knows else None
            return (
                list(map(float, embedder.embed(texts) @ self._meanings.of_query(query)))
                if embedder
                else [0.0] * len(texts)
            )

        return score

    def _by_vector(
        self, query: str, ranked: list[int], documents: list[Document]
    ) -> list[Candidate]:
        chunks = sorted(self._catalog.chunks("id", ranked), key=lambda c: ranked.index(c.id))
        known, wanted = self._meanings.of_chunks(ranked, documents), self._meanings.of_query(query)
        return [Candidate(c, float(known[c.id] @ wanted)) for c in chunks if c.id in known]

    def _diversify(
        self,
        candidates: list[Candidate],
        documents: list[Document],
        k: int,
        mode: str,
        weight: float | None,
    ) -> list[Candidate]:
        if not candidates:
            return []
        known = self._meanings.of_chunks(
            [candidate.chunk.id for candidate in candidates], documents
        )
        nothing = np.zeros(len(next(iter(known.values()), [0])), np.float32)
        vectors = np.stack([known.get(candidate.chunk.id, nothing) for candidate in candidates])
        scale = 1 if mode == "vector" else candidates[min(1, len(candidates) - 1)].score
        relevance = [candidate.score / scale for candidate in candidates]
        order = mmr.pick(relevance, vectors, k, MMR_LAMBDA if weight is None else weight)
        return [candidates[index] for index in order]

    def _hit(
        self, document: Document, candidate: Candidate, rest: list[Candidate], room: int
    ) -> Hit:
        chunk, page = candidate.chunk, self._catalog.page(candidate.chunk.page)
        span = widen.widen(page, chunk.start, chunk.end, room)
        wide = widen.passage(document, page, *span, chunk.section)
        # Without the cross-encoder, the right page is found more often than the right chunk of it.
        grow = widen.under_heading if candidate.confidence is None else widen.surroundings
        around = widen.passage(document, page, *grow(page, *span), chunk.section)
        rivals = [
            c.chunk
            for c in rest
            if c.chunk.page == chunk.page and c.score > RIVAL * candidate.score
        ]
        also = tuple(
            widen.passage(document, page, *widen.widen(page, c.start, c.end, room), c.section)
            for c in rivals
            if not span[0] <= (c.start + c.end) / 2 <= span[1]
        )

        def turn(number: int) -> Page | None:
            return next(iter(self._catalog.pages(document.id, number, number)), None)

        overleaf = tuple(
            widen.passage(document, other, *part, chunk.section)
            for other, part in widen.overleaf(page, span, turn, room)
        )
        where = document.name, page.number, page.label
        text, score = page.text[chunk.start : chunk.end], round(candidate.score, 4)
        return Hit(*where, text, score, wide, around, candidate.confidence, also, overleaf)

    def exact(self, query: str, documents: list[Document]) -> Iterator[Hit]:
        """Each sentence or row that holds the text."""
        last = None
        for found in exact.find(self._catalog, documents, query):
            page = found.page
            wide = widen.passage(found.document, page, *widen.lines(page, found.start, found.end))
            if wide != last:
                yield Hit(wide.document, page.number, page.label, wide.text, 1.0, wide, wide)
            last = wide
