"""Chunks by their meaning: the nearest to a text, alone or read with their neighbours."""

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from reactcli.library import index
from reactcli.library.catalog import sketches, vectors
from reactcli.library.catalog.schema import SHIFT, number
from reactcli.library.documents import Document
from reactcli.library.store import Store

if TYPE_CHECKING:
    from reactcli.models.embedders import Vectors

NEIGHBOUR = 0.5
"""The weight of the chunk before and of the chunk after, against the chunk's own."""
HUGE = 250_000
"""Chunks. Embedded Chroma would take over half a gigabyte to search more."""
SHORTLIST = 10
"""In so large a library, sketches pick this many chunks for each that is wanted."""


class Meanings:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.of_query = lru_cache(8)(self._embed)

    def _embed(self, text: str) -> "Vectors":
        embedded = self._store.embedder().embed([text], query=True)
        vectors.check_dimensions(self._store.catalog, embedded)
        vector: Vectors = embedded[0]
        return vector

    def nearest(
        self, text: str, documents: list[Document], everything: bool, count: int
    ) -> list[int]:
        """The ids of chunks, by the quickest way. A few are compared before Chroma has loaded.

        `everything` says that these documents are the whole library.
        """
        catalog, wanted = self._store.catalog, self.of_query(text)
        is_own = not self._store.settings.chroma_url
        if is_own and sum(document.chunks for document in documents) < index.LARGE:
            keys = [document.key for document in documents]
            return _ids(vectors.scan(catalog, wanted, count, keys), documents)
        if is_own and vectors.count_chunks(catalog, None) > HUGE:
            likely = sketches.likeliest(
                catalog, wanted, SHORTLIST * count, [d.id for d in documents]
            )
            known = vectors.stored_vectors(catalog, likely)
            return sorted(known, key=lambda chunk: (-float(known[chunk] @ wanted), chunk))[:count]
        return self.nearest_in_index(text, documents, everything, count)

    def nearest_in_index(
        self, text: str, documents: list[Document], everything: bool, count: int
    ) -> list[int]:
        keys = None if everything else [document.key for document in documents]
        return _ids(self._store.index.nearest(self.of_query(text), count, keys), documents)

    def of_chunks(self, chunks: list[int], documents: list[Document]) -> dict[int, "Vectors"]:
        """Without those that do not exist, or are not embedded yet."""
        by_id = {document.id: document for document in documents}
        real = (c for c in chunks if c >> SHIFT in by_id and number(c) < by_id[c >> SHIFT].chunks)
        names = {c: vectors.index_id(by_id[c >> SHIFT].key, c) for c in real}
        return self._store.index.vectors(names)

    def in_context(self, text: str, chunks: list[int], documents: list[Document]) -> list[int]:
        """The same chunks, ordered as passages. 300 characters often lack their own subject."""
        known = self.of_chunks([c + step for c in chunks for step in (-1, 0, 1)], documents)
        wanted = self.of_query(text)

        def nearness(chunk: int) -> float:
            beside = [known[other] for other in (chunk - 1, chunk + 1) if other in known]
            passage = known[chunk] + NEIGHBOUR * np.sum(beside, axis=0)
            return float(passage @ wanted / (np.linalg.norm(passage) or 1))

        return sorted((chunk for chunk in chunks if chunk in known), key=nearness, reverse=True)


def _ids(index_ids: list[str], documents: list[Document]) -> list[int]:
    by_key = {document.key: document.id for document in documents}
    found = (name.split(":") for name in index_ids)
    return [(by_key[key] << SHIFT) + int(own) for key, own in found if key in by_key]
