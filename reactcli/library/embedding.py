"""Embedding and writing the index, on threads of their own, while the next files are read."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from threading import Event
from typing import TYPE_CHECKING

from reactcli.errors import ModelError
from reactcli.library.index import BATCH
from reactcli.library.store import Store

if TYPE_CHECKING:
    from reactcli.library.catalog.vectors import Batch

IN_FLIGHT = 2
"""Batches, so that one is embedded while the one before it is stored."""
MAX_FAILURES = 3
"""So many documents in a row mean that the embedder is at fault, and not their text."""

Progress = Callable[[str, int, int], None]
"""Takes what is being done, the pages done, and the pages in all."""


class Embedding:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._feeder, self._indexer = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._embedders = ThreadPoolExecutor(IN_FLIGHT)
        self._jobs: dict[int, Future[ModelError | None]] = {}
        self._failures: list[ModelError] = []
        self._write: Future[None] | None = None
        self._unwritten, self._stop = 0, Event()
        self._name, self._done, self._total = "", 0, 0

    def __enter__(self) -> "Embedding":
        return self

    def __exit__(self, *_: object) -> None:
        """Ctrl-C waits only for a write to embedded Chroma, which would otherwise be rebuilt."""
        self._stop.set()
        self._feeder.shutdown(wait=False, cancel_futures=True)
        self._embedders.shutdown(wait=False, cancel_futures=True)
        self._indexer.shutdown(wait=not self._store.settings.chroma_url, cancel_futures=True)

    def add(self, document: int, name: str, pages: int) -> None:
        if document not in self._jobs:
            self._jobs[document] = self._feeder.submit(self._job, document, name, self._total)
            self._total += pages

    def add_pending(self) -> None:
        """What earlier ingests left, oldest first."""
        for document in sorted(self._store.catalog.documents(), key=lambda d: d.id):
            if document.pending:
                self.add(document.id, document.name, document.pages)

    def finish(self, progress: Progress) -> dict[int, ModelError]:
        """Wait for all of it, and give the embedder's error for each document that it failed."""
        for job in self._jobs.values():
            while wait([job], 0.1).not_done:
                progress(f"Embedding {self._name}", self._done, self._total)
        self._embedders.shutdown()
        self._indexer.shutdown()
        errors = {document: job.result() for document, job in self._jobs.items()}
        if self._write:
            self._write.result()
        self._store.catalog.sweep()
        self._store.index.sync()
        return {document: error for document, error in errors.items() if error}

    def _job(self, document: int, name: str, pages_before: int) -> ModelError | None:
        try:
            if len(self._failures) < MAX_FAILURES:
                self._feed(document, name, pages_before)
                self._failures = []
        except ModelError as error:
            self._failures.append(error)
        except Exception:
            self._stop.set()
            raise
        return self._failures[-1] if self._failures else None

    def _feed(self, document: int, name: str, pages_before: int) -> None:
        from reactcli.library.catalog import vectors

        catalog = self._store.catalog
        flying: deque[Future[Batch]] = deque()

        def land() -> None:
            batch = flying.popleft().result()
            self._done = pages_before + batch.page
            self._unwritten += len(batch.texts)
            self._index(batch.chunk)

        for batch in vectors.unembedded(catalog, document):
            if self._stop.is_set():
                return
            recipe = self._store.recipe(cutting=False)
            self._name, embedder = name, self._store.embedder(recipe)
            batch = batch._replace(texts=recipe.to_embed(batch.texts))
            flying.append(
                self._embedders.submit(vectors.embed, catalog, embedder, batch, self._stop)
            )
            if len(flying) == IN_FLIGHT:
                land()
        while flying:
            land()

    def _index(self, last: int) -> None:
        """A write costs Chroma more as the index grows, so a large one is written less often."""
        worthwhile = min(BATCH, (self._store.catalog.get("indexed") or 0) // 20)
        if self._unwritten < worthwhile or (self._write and not self._write.done()):
            return
        self._unwritten = 0
        if self._write:
            self._write.result()
        self._write = self._indexer.submit(self._store.index.sync, last)
