"""A team's library on a Chroma server. The catalog here is a cache of it.

Three collections hold the vectors, the pages and one record a document. A record is written last
and deleted first, so nobody sees half a document.
"""

import hashlib
import json
import os
import re
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from itertools import groupby
from typing import TYPE_CHECKING, Any

import numpy as np

from reactcli.errors import ReactError, StorageError, UsageError
from reactcli.library import index, team_paths, vectors
from reactcli.library.catalog import Catalog
from reactcli.library.chunking import Span
from reactcli.library.documents import Document
from reactcli.library.schema import id_range, number
from reactcli.library.store import Recipe
from reactcli.models.endpoints import checked_url, redact, shown
from reactcli.readers.pages import Content, Page

if TYPE_CHECKING:
    from reactcli.models.embedders import Vectors

FORMAT = 1
RECIPE = tuple(asdict(Recipe()))
PAGE_BATCH = 200
FRESH_SECONDS = 1
"""The server's list of documents is trusted for this long, so one step asks for it once."""


def _headers() -> dict[str, str]:
    try:
        headers = dict(json.loads(os.environ.get("REACTCLI_CHROMA_HEADERS") or "{}"))
    except (ValueError, TypeError):
        raise UsageError(
            'REACTCLI_CHROMA_HEADERS must be JSON, as in {"X-Key": "value"}.'
        ) from None
    if token := os.environ.get("REACTCLI_CHROMA_TOKEN", "").strip():
        headers |= {"Authorization": f"Bearer {token}", "X-Chroma-Token": token}
    if not all(f"{name}{value}".isprintable() for name, value in headers.items()):
        raise UsageError("A Chroma token or header holds a line break. Set it again on one line.")
    return {str(name): str(value) for name, value in headers.items()}


class TeamIndex:
    def __init__(self, catalog: Catalog, url: str, library: str, timeout: float) -> None:
        self._catalog, self._url, self._timeout = catalog, checked_url(url, "--chroma-url"), timeout
        self._prefix = f"reactcli-{hashlib.sha256(library.encode()).hexdigest()[:16]}"
        self._client: Any = None
        self._collections: dict[str, Any] = {}
        self._paths: team_paths.Paths = {}
        self._lock = threading.RLock()
        self._refreshed = -float("inf")

    def refresh(self) -> None:
        with self._server():
            if time.monotonic() - self._refreshed < FRESH_SECONDS:
                return
            self._collections = {}
            self._retract()
            self._follow(self._collection("records"))
            self._refreshed = time.monotonic()
        self._catalog.sweep()  # it waits for searches, which may be waiting for the server's lock

    def _follow(self, records: Any) -> None:
        catalog = self._catalog
        shared = dict(map(tuple, catalog.rows("SELECT key, id FROM documents WHERE shared")))
        listed = records.get(include=["metadatas"])["metadatas"] if records else []
        listed.sort(key=lambda about: -about["time"])
        theirs = {about["document"]: tuple(json.loads(about["paths"])) for about in listed}
        with catalog.transaction() as db:
            for key in shared.keys() - theirs.keys():
                catalog.drop(shared[key])
                db.execute("DELETE FROM stale WHERE key = ?", [key])
            for (key,) in catalog.rows("SELECT key FROM stale"):
                theirs.pop(key, None)
            self._paths = team_paths.settle(catalog, theirs)
        if new := [key for key in theirs if key not in shared]:
            self._check_recipe(records)
            for record in records.get(ids=new, include=["documents"])["documents"]:
                self._download(json.loads(record))

    def sync(self, last: int = index.LAST) -> None:
        with self._server():
            unshared = {
                row[0] for row in self._catalog.rows("SELECT id FROM documents WHERE NOT shared")
            }
            if unshared:
                self._create()
            for chunks, ids, rows in vectors.unindexed(self._catalog, index.BATCH, last):
                index.upsert(self._collection("vectors"), ids, rows)
                vectors.mark_indexed(self._catalog, chunks)
            for document in self._catalog.documents():
                if document.id in unshared and not document.pending:
                    self._upload(document)
                elif self._paths.get(document.key, document.paths) != document.paths:
                    about = self._about(document)
                    self._collection("records").update(ids=[document.key], metadatas=[about])
            self._retract()

    def nearest(self, vector: "Vectors", count: int, keys: list[str] | None) -> list[str]:
        with self._server():
            collection = self._collection("vectors")
            return index.query(collection, vector, count, keys) if collection else []

    def vectors(self, chunks: dict[int, str]) -> dict[int, "Vectors"]:
        with self._server():
            collection = self._collection("vectors")
            if not (collection and chunks):
                return {}
            found = collection.get(ids=list(chunks.values()), include=["embeddings"])
        rows = dict(zip(found["ids"], np.array(found["embeddings"], np.float32), strict=True))
        return {chunk: rows[name] for chunk, name in chunks.items() if name in rows}

    @contextmanager
    def _server(self) -> Iterator[None]:
        import chromadb

        with self._lock:
            try:
                if self._client is None:
                    self._client = chromadb.HttpClient(
                        self._url,
                        ssl=self._url.startswith("https"),
                        headers=_headers(),
                        settings=index.chroma_settings(),
                    )
                    self._client._server._session.timeout = self._timeout  # it has none of its own
                yield
            except ReactError:
                raise
            except Exception as error:
                self._client, self._collections = None, {}
                said = re.sub("<[^>]*>", " ", str(error)[:2000])  # a proxy answers in HTML
                cause = redact(" ".join(said.split()))[:200].rstrip(".")
                raise StorageError(
                    f"Cannot use the Chroma server at {shown(self._url)} ({cause}). "
                    "Check that it runs (`chroma run`), the URL, REACTCLI_CHROMA_TOKEN, and for a "
                    "private certificate SSL_CERT_FILE."
                ) from None

    def _collection(self, part: str) -> Any:
        from chromadb.errors import NotFoundError

        if part not in self._collections:
            try:
                found = self._client.get_collection(
                    f"{self._prefix}-{part}", embedding_function=None
                )
            except NotFoundError:
                return None
            if (found.metadata or {}).get("format", FORMAT) > FORMAT:
                raise StorageError("The team's library is from a newer reactcli. Upgrade reactcli.")
            self._collections[part] = found
        return self._collections[part]

    def _create(self) -> None:
        recipe = {name: self._catalog.get(name) for name in (*RECIPE, "dimensions")}
        recipe["embed_url"] = (url := self._catalog.get("embed_url")) and shown(url)
        metadata = {"format": FORMAT} | {name: v for name, v in recipe.items() if v is not None}
        for part in ("records", "pages", "vectors"):
            self._collections[part] = self._collection(
                part
            ) or self._client.get_or_create_collection(
                f"{self._prefix}-{part}", None, index.HNSW, metadata, embedding_function=None
            )
            self._check_recipe(self._collections["records"])

    def _check_recipe(self, records: Any) -> None:
        """The first writer's embedder and chunk settings are everyone's."""
        theirs = {name: records.metadata[name] for name in RECIPE}
        self._catalog.set(team_embed_url=records.metadata.get("embed_url"))
        if any(self._catalog.get(name) != value for name, value in theirs.items()):
            with self._catalog.transaction() as db:
                unfit = self._catalog.rows("SELECT id FROM documents")
                for (document,) in unfit:
                    self._catalog.drop(document)
                db.execute("DELETE FROM stale")
                db.execute("DELETE FROM vectors")
                self._catalog.set(**theirs, dimensions=records.metadata.get("dimensions"))
            if unfit:
                raise StorageError(
                    f"The team's library uses embedder {theirs['embedder']} and chunks of "
                    f"{theirs['chunk_size']}/{theirs['chunk_overlap']}. Ingest again with those."
                )

    def _upload(self, document: Document) -> None:
        catalog = self._catalog
        pages = catalog.pages(document.id)
        chunks = catalog.chunks("page", (id_range(document.id)[0] + page.number for page in pages))
        spans = {
            number(page): [c[2:] for c in on] for page, on in groupby(chunks, lambda c: c.page)
        }
        for at in range(0, len(pages), PAGE_BATCH):
            batch = pages[at : at + PAGE_BATCH]
            texts = {
                f"{document.key}:{page.number}": {
                    "page": asdict(page),
                    "spans": spans.get(page.number, []),
                }
                for page in batch
            }
            self._put("pages", texts, {"document": document.key})
        record = asdict(document) | {
            "bookmarks": catalog.bookmarks(document.id),
            "ocr": catalog.value("SELECT ocr FROM documents WHERE id = ?", document.id),
        }
        self._put("records", {document.key: record}, self._about(document))
        self._mark_shared(document.id)

    def _about(self, document: Document) -> dict[str, Any]:
        self._paths[document.key] = document.paths
        return {"document": document.key, "paths": json.dumps(document.paths), "time": time.time()}

    def _put(self, part: str, rows: dict[str, Any], about: dict[str, Any]) -> None:
        """Chroma wants a vector with every row, so these get one that means nothing."""
        self._collection(part).upsert(
            ids=list(rows),
            documents=[json.dumps(row, ensure_ascii=False) for row in rows.values()],
            embeddings=np.random.default_rng().random((len(rows), 2)),
            metadatas=[about] * len(rows),
        )

    def _download(self, record: dict[str, Any]) -> None:
        rows = []
        for at in range(0, record["pages"], PAGE_BATCH):
            ids = [f"{record['key']}:{page + 1}" for page in range(at, at + PAGE_BATCH)]
            rows += self._collection("pages").get(ids=ids, include=["documents"])["documents"]
        if len(rows) < record["pages"]:  # it is being removed
            return
        stored = sorted(map(json.loads, rows), key=lambda row: row["page"]["number"])
        pages = [Page(**row["page"]) for row in stored]
        spans = [Span(row["page"]["number"], *span) for row in stored for span in row["spans"]]
        content = Content(pages, *(record[n] for n in ("title", "language", "bookmarks", "unread")))
        with self._catalog.transaction():
            document = self._catalog.add(record["sha256"], content, spans, record["ocr"])
            for path in self._paths[record["key"]]:
                self._catalog.link(path, document, "")
            self._mark_shared(document)

    def _mark_shared(self, document: int) -> None:
        with self._catalog.transaction() as db:
            db.execute("UPDATE documents SET shared = 1 WHERE id = ?", [document])
            db.execute("UPDATE chunks SET indexed = 1 WHERE id BETWEEN ? AND ?", id_range(document))

    def _retract(self) -> None:
        """Delete what was removed here. A replaced document waits until its successor is up."""
        for (key,) in self._catalog.rows(
            "SELECT key FROM stale WHERE successor IS NULL "
            "OR successor NOT IN (SELECT id FROM documents WHERE NOT shared)"
        ):
            for collection in filter(None, map(self._collection, ("records", "pages", "vectors"))):
                collection.delete(where={"document": key})
            with self._catalog.transaction() as db:
                db.execute("DELETE FROM stale WHERE key = ?", [key])
