"""Chunks by their meaning: the nearest to a text, alone or read with their neighbours."""

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from reactcli.library.catalog.schema import SHIFT, number
from reactcli.library.catalog.vectors import check_dimensions, index_id
from reactcli.library.documents import Document
from reactcli.library.store import Store

if TYPE_CHECKING:
    from reactcli.models.embedders import Vectors

NEIGHBOUR = 0.5
"""The weight of the chunk before and of the chunk after, against the chunk's own."""


class Meanings:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.of_query = lru_cache(8)(self._embed)

    def _embed(self, text: str) -> "Vectors":
        vectors = self._store.embedder().embed([text], query=True)
        check_dimensions(self._store.catalog, vectors)
        vector: Vectors = vectors[0]
        return vector

    def nearest(
        self, text: str, documents: list[Document], everything: bool, count: int
    ) -> list[int]:
        """The ids of chunks. `everything` says that these documents are the whole library."""
        ids = {document.key: document.id for document in documents}
        names = self._store.index.nearest(
            self.of_query(text), count, None if everything else list(ids)
        )
        found = (name.split(":") for name in names)
        return [(ids[key] << SHIFT) + int(own) for key, own in found if key in ids]

    def of_chunks(self, chunks: list[int], documents: list[Document]) -> dict[int, "Vectors"]:
        """Without those that do not exist, or are not embedded yet."""
        by_id = {document.id: document for document in documents}
        real = (c for c in chunks if c >> SHIFT in by_id and number(c) < by_id[c >> SHIFT].chunks)
        return self._store.index.vectors({c: index_id(by_id[c >> SHIFT].key, c) for c in real})

    def in_context(self, text: str, chunks: list[int], documents: list[Document]) -> list[int]:
        """The same chunks, ordered as passages. 300 characters often lack their own subject."""
        known = self.of_chunks([c + step for c in chunks for step in (-1, 0, 1)], documents)
        wanted = self.of_query(text)

        def nearness(chunk: int) -> float:
            beside = [known[other] for other in (chunk - 1, chunk + 1) if other in known]
            passage = known[chunk] + NEIGHBOUR * np.sum(beside, axis=0)
            return float(passage @ wanted / (np.linalg.norm(passage) or 1))

        return sorted((chunk for chunk in chunks if chunk in known), key=nearness, reverse=True)
