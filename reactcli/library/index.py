"""The vector index: embedded Chroma, which can always be rebuilt from the catalog.

Embedded Chroma is safe neither across processes nor across crashes. So every query and write
takes one file lock; a client is reopened when the catalog's `generation` shows that another has
written; and a `dirty` mark left by a crash means a rebuild in a fresh folder, the old unopened.
"""

import logging
import shutil
import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, TypeVar

from filelock import FileLock

from reactcli.database import storage_errors
from reactcli.errors import ReactError, StorageError
from reactcli.library.catalog import Catalog, sketches, vectors

if TYPE_CHECKING:
    from reactcli.models.embedders import Vectors

log = logging.getLogger("reactcli")
T = TypeVar("T")

BATCH = 5000
"""Nearly Chroma's most. It rewrites its whole table of ids after a batch of over 1,000."""
LAST = 2**63 - 1
LARGE, MAX_FETCH = 10_000, 5000
"""Chunks. Chroma's filter takes about a millisecond for each 1,000 in the library. So in a large
one, a small part's vectors are compared directly, and a large part is picked from more results."""
HNSW: Any = {"hnsw": {"space": "cosine", "ef_search": 200}}


class ChromaError(StorageError):
    """Chroma itself failed, which a rebuild may mend."""


class VectorIndex(Protocol):
    def refresh(self) -> None:
        """Learn what other machines have written."""

    def is_older(self) -> bool:
        """Whether other machines see it in an older format."""

    def upgrade(self) -> None:
        """Give it the newest format, which shuts out machines with an older reactcli."""

    def sync(self, last: int = LAST) -> None:
        """Bring the index up to the catalog, as far as the chunk with this id."""

    def nearest(self, vector: "Vectors", count: int, keys: list[str] | None) -> list[str]:
        """The index ids of the nearest chunks, among the documents with these keys or all."""

    def vectors(self, chunks: dict[int, str]) -> dict[int, "Vectors"]:
        """The vectors of chunks, given with their index ids."""


@cache
def chroma() -> Any:
    """As it is imported, Chroma reads the working folder's .env, which is another program's."""
    from unittest.mock import patch

    from pydantic_settings import DotEnvSettingsSource

    with patch.object(DotEnvSettingsSource, "_read_env_files", return_value={}):
        import chromadb
    chromadb.config.Settings.model_config["env_file"] = None
    return chromadb


def chroma_settings(**more: Any) -> Any:
    return chroma().config.Settings(anonymized_telemetry=False, **more)


def nearest_among(
    catalog: Catalog,
    among: Callable[[list[str] | None, int], list[str]],
    scan: Callable[[], list[str]],
    count: int,
    keys: list[str] | None,
    indexed: int,
) -> list[str]:
    """`among` asks Chroma, and `scan` compares the documents' own vectors."""
    if not keys or indexed < LARGE:
        return among(keys, count)
    if (chunks := vectors.count_chunks(catalog, keys)) < LARGE:
        return scan()
    wanted, enough = set(keys), min(MAX_FETCH, 2 * count * indexed // chunks)
    found = [name for name in among(None, enough) if name.partition(":")[0] in wanted]
    return found[:count] if len(found) >= min(count, 20) else among(keys, count)


def query(collection: Any, vector: "Vectors", count: int, keys: list[str] | None) -> list[str]:
    where = {"document": {"$in": keys}} if keys and len(keys) < 30_000 else None
    found = collection.query(query_embeddings=[vector], n_results=count, where=where, include=[])
    return list(found["ids"][0])


def upsert(collection: Any, ids: list[str], rows: "Vectors") -> None:
    owners = [{"document": name.partition(":")[0]} for name in ids]
    collection.upsert(ids=ids, embeddings=rows, metadatas=owners)


class EmbeddedIndex:
    _open: ClassVar[dict[Path, "EmbeddedIndex"]] = {}

    @classmethod
    def of(cls, catalog: Catalog) -> "EmbeddedIndex":
        """The process's one index for a library: a second client would share a stale cache."""
        index = cls._open.setdefault(catalog.path, cls(catalog))
        index._catalog = catalog
        return index

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._folder = catalog.path.parent
        self._threads = threading.Lock()
        self._client: Any = None
        self._collection: Any = None
        self._seen: tuple[str, int] | None = None

    def refresh(self) -> None:
        """An embedded library has no other machines."""

    def is_older(self) -> bool:
        return False

    def upgrade(self) -> None:
        """Its catalog was upgraded when it was opened."""

    def sync(self, last: int = LAST) -> None:
        if self._has_work(last) or (self._catalog.get("index") and not self._intact()):
            self._use(lambda: self._write(last))

    def nearest(self, vector: "Vectors", count: int, keys: list[str] | None) -> list[str]:
        def among(keys: list[str] | None, count: int) -> list[str]:
            return self._use(lambda: query(self._collection, vector, count, keys))

        scan = partial(vectors.scan, self._catalog, vector, count, keys or [])
        return nearest_among(
            self._catalog, among, scan, count, keys, self._catalog.get("indexed") or 0
        )

    def vectors(self, chunks: dict[int, str]) -> dict[int, "Vectors"]:
        return vectors.stored_vectors(self._catalog, chunks)

    def is_sound(self) -> bool:
        with self._locked(), suppress(ChromaError), self._chroma_errors():
            return self._connect() and self._stamped(True)
        return False

    def rebuild(self) -> None:
        with self._locked(), self._chroma_errors():
            self._rebuild()

    def _has_work(self, last: int) -> bool:
        return bool(self._catalog.stale() or next(vectors.unindexed(self._catalog, 1, last), None))

    def _intact(self) -> bool:
        name = self._catalog.get("index")
        present = name and (self._folder / name / "chroma.sqlite3").exists()
        return bool(present) and not self._catalog.get("dirty")

    @contextmanager
    def _locked(self) -> Iterator[None]:
        lock = FileLock(self._folder / "index.lock", mode=0o600)
        with self._threads, storage_errors(self._folder), lock:
            yield

    def _use(self, work: Callable[[], T]) -> T:
        with self._locked():
            with suppress(ChromaError), self._chroma_errors():
                if self._connect():
                    return self._stamped(work())
            with self._chroma_errors():
                self._rebuild()
                return self._stamped(work())

    def _files(self) -> str:
        files = sorted((self._folder / self._catalog.get("index")).glob("*/*"))
        return str([(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files])

    def _stamped(self, result: T) -> T:
        """Record the state of the graph's files, which even a query may change."""
        if (files := self._files()) != self._catalog.get("files"):
            self._catalog.set(files=files)
        return result

    @contextmanager
    def _chroma_errors(self) -> Iterator[None]:
        try:
            yield
        except (ReactError, KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:  # a Rust panic is not an Exception
            raise ChromaError(
                f"Cannot use the vector index in {self._folder} ({error}). Free some disk space "
                "or make the folder writable, then run the command again. No document is lost."
            ) from error

    def _connect(self) -> bool:
        """Have a current client, and say whether the index is sound."""
        if not self._intact():
            return False
        state = self._catalog.get("index"), self._catalog.get("generation")
        if state != self._seen:
            # Files that something else has changed can crash Chroma, so they are never opened.
            if self._files() != self._catalog.get("files"):
                return False
            self._open_folder(state[0])
            if self._collection.count() != self._catalog.get("indexed") or not self._finds():
                return False
            self._seen = state
        return True

    def _finds(self) -> bool:
        """A damaged index can still count its rows, so ask it for a vector that it must hold."""
        known = vectors.first_indexed(self._catalog)
        return all(query(self._collection, vector, 1, None) for vector in known)

    def _open_folder(self, name: str) -> None:
        self._close()
        (self._folder / name).mkdir(mode=0o700, exist_ok=True)
        self._client = chroma().PersistentClient(self._folder / name, chroma_settings())
        self._collection = self._client.get_or_create_collection(
            "chunks", configuration=HNSW, embedding_function=None
        )

    def _close(self) -> None:
        client, self._client, self._collection, self._seen = self._client, None, None, None
        if client:
            client.close()

    def _rebuild(self) -> None:
        if self._catalog.get("index"):
            log.info("Rebuilding the vector index from the catalog. Nothing is embedded again.")
        name = f"chroma-{uuid.uuid4().hex[:8]}"
        try:  # a Chroma that cannot even start says nothing about the old index
            self._open_folder(name)
        except BaseException:
            shutil.rmtree(self._folder / name, ignore_errors=True)
            raise
        with self._catalog.transaction():
            self._catalog.set(dirty=1, index=name)
            self._catalog.settle()
            vectors.mark_none_indexed(self._catalog)
        for old in set(self._folder.glob("chroma-*")) - {self._folder / name}:
            shutil.rmtree(old, ignore_errors=True)
        self._write()

    def _write(self, last: int = LAST) -> None:
        catalog = self._catalog
        catalog.set(dirty=1)
        for key in catalog.stale():
            self._collection.delete(where={"document": key})
            catalog.settle(key)
        for chunks, ids, rows in vectors.unindexed(catalog, BATCH, last):
            upsert(self._collection, ids, rows)
            vectors.mark_indexed(catalog, chunks)
        sketches.fill(catalog)
        for path in (self._folder / catalog.get("index")).rglob("*"):
            path.chmod(0o700 if path.is_dir() else 0o600)
        generation = (catalog.get("generation") or 0) + 1
        catalog.set(dirty=0, generation=generation, indexed=self._collection.count())
        self._stamped(None)
        self._seen = catalog.get("index"), generation
