"""Embedding and writing the index, on threads of their own, while the next files are read."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TYPE_CHECKING

from reactcli.library.index import BATCH
from reactcli.library.store import Store

if TYPE_CHECKING:
    from reactcli.library.vectors import Batch

IN_FLIGHT = 2
"""Batches, so that one is embedded while the one before it is stored."""

Progress = Callable[[str, int, int], None]
"""Takes what is being done, the pages done, and the pages in all."""


class Embedding:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._feeder, self._indexer = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._embedders = ThreadPoolExecutor(IN_FLIGHT)
        self._jobs: dict[int, Future[None]] = {}
        self._write: Future[None] | None = None
        self._unwritten, self._stopped = 0, False
        self._name, self._done, self._total = "", 0, 0

    def __enter__(self) -> "Embedding":
        return self

    def __exit__(self, *_: object) -> None:
        self._stopped = True
        for pool in (self._feeder, self._embedders, self._indexer):
            pool.shutdown(wait=False, cancel_futures=True)  # Ctrl-C waits for no server

    def add(self, document: int, name: str, pages: int) -> None:
        if document not in self._jobs:
            self._jobs[document] = self._feeder.submit(self._feed, document, name, self._total)
            self._total += pages

    def add_pending(self) -> None:
        """What earlier ingests left, oldest first."""
        for document in sorted(self._store.catalog.documents(), key=lambda d: d.id):
            if document.pending:
                self.add(document.id, document.name, document.pages)

    def finish(self, progress: Progress) -> None:
        """Wait for all of it. After a failure, what was embedded before it is still indexed."""
        for job in self._jobs.values():
            while wait([job], 0.1).not_done:
                progress(f"Embedding {self._name}", self._done, self._total)
        self._embedders.shutdown()
        self._indexer.shutdown()
        self._store.catalog.sweep()
        self._store.index.sync()
        for job in self._jobs.values():
            job.result()

    def _feed(self, document: int, name: str, pages_before: int) -> None:
        from reactcli.library import vectors

        catalog = self._store.catalog
        flying: deque[Future[Batch]] = deque()

        def land() -> None:
            batch = flying.popleft().result()
            self._done = pages_before + batch.page
            self._unwritten += len(batch.texts)
            self._index(batch.chunk)

        try:
            for batch in vectors.unembedded(catalog, document):
                if self._stopped:
                    return
                self._name, embedder = name, self._store.embedder()
                flying.append(self._embedders.submit(vectors.embed, catalog, embedder, batch))
                if len(flying) == IN_FLIGHT:
                    land()
            while flying:
                land()
        except Exception:
            self._stopped = True
            raise

    def _index(self, last: int) -> None:
        """A write costs Chroma more as the index grows, so a large one is written less often."""
        worthwhile = min(BATCH, (self._store.catalog.get("indexed") or 0) // 20)
        if self._unwritten < worthwhile or (self._write and not self._write.done()):
            return
        self._unwritten = 0
        if self._write:
            self._write.result()
        self._write = self._indexer.submit(self._store.index.sync, last)
