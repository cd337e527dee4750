"""A team's library on a Chroma server. The catalog here is a cache of it.

Three collections hold the vectors, the pages and one record a document. A record is written last
and deleted first, so nobody sees half a document.
"""

import hashlib
import json
import re
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import numpy as np

from reactcli.errors import ReactError, StorageError
from reactcli.library import index, team_rows
from reactcli.library.catalog import Catalog, sharing, vectors
from reactcli.library.documents import Document
from reactcli.library.recipe import Recipe
from reactcli.library.team_client import MAX_BYTES, MAX_RECORDS, all_metadata, batches, connect
from reactcli.models.endpoints import checked_url, redact, shown

if TYPE_CHECKING:
    from reactcli.models.embedders import Vectors

FORMAT = 2
PARTS = ("records", "pages", "vectors")
RECIPE = tuple(asdict(Recipe()))
PAGE_BATCH = 100
FRESH_SECONDS = 1
"""The server's list of documents is trusted for this long, so one step asks for it once."""


class TeamIndex:
    def __init__(self, catalog: Catalog, url: str, library: str, timeout: float) -> None:
        self._catalog, self._url, self._timeout = catalog, checked_url(url, "--chroma-url"), timeout
        self._prefix = f"reactcli-{hashlib.sha256(library.encode()).hexdigest()[:16]}"
        self._client: Any = None
        self._collections: dict[str, Any] = {}
        self._paths: sharing.Paths = {}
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

    def is_older(self) -> bool:
        with self._server():
            records = self._collection("records")
            return bool(records) and records.metadata["format"] < FORMAT

    def upgrade(self) -> None:
        """The records go last, so that an upgrade that is cut short can be run again."""
        with self._server():
            for collection in filter(None, map(self._collection, reversed(PARTS))):
                collection.modify(metadata=collection.metadata | {"format": FORMAT})
            self._collections = {}

    def _follow(self, records: Any) -> None:
        catalog = self._catalog
        shared = sharing.shared(catalog)
        listed = all_metadata(records) if records else []
        listed.sort(key=lambda about: -about["time"])
        theirs = {about["document"]: tuple(json.loads(about["paths"])) for about in listed}
        with catalog.transaction():
            for key in shared.keys() - theirs.keys():
                catalog.drop(shared[key])
                catalog.settle(key)
            for key in catalog.stale():
                theirs.pop(key, None)
            self._paths = sharing.settle_paths(catalog, theirs)
        if records and catalog.is_empty():
            self._check_recipe(records)
        if new := [key for key in theirs if key not in shared]:
            self._check_recipe(records)
            for keys in batches(new):
                for record in records.get(ids=keys, include=["documents"])["documents"]:
                    self._download(json.loads(record))

    def sync(self, last: int = index.LAST) -> None:
        with self._server():
            if unshared := sharing.unshared(self._catalog):
                self._create()
            size = min(MAX_RECORDS, MAX_BYTES // (24 * (self._catalog.get("dimensions") or 1)))
            for chunks, ids, rows in vectors.unindexed(self._catalog, size, last):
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
        def among(keys: list[str] | None, count: int) -> list[str]:
            with self._server():
                collection = self._collection("vectors")
                return (
                    index.query(collection, vector, min(count, MAX_RECORDS), keys)
                    if collection
                    else []
                )

        def scan() -> list[str]:
            """The vectors are fetched once, and kept in the cache."""
            vectors.keep(self._catalog, self._fetched(vectors.lacking(self._catalog, keys or [])))
            return vectors.scan(self._catalog, vector, count, keys or [])

        indexed = vectors.count_chunks(self._catalog, None)
        return index.nearest_among(self._catalog, among, scan, count, keys, indexed)

    def vectors(self, chunks: dict[int, str]) -> dict[int, "Vectors"]:
        known = vectors.stored_vectors(self._catalog, chunks)
        return known | self._fetched({n: name for n, name in chunks.items() if n not in known})

    def _fetched(self, chunks: dict[int, str]) -> dict[int, "Vectors"]:
        rows: dict[str, Vectors] = {}
        for names in batches(list(chunks.values())):
            with self._server():
                if collection := self._collection("vectors"):
                    found = collection.get(ids=names, include=["embeddings"])
                    rows.update(
                        zip(found["ids"], np.array(found["embeddings"], np.float32), strict=True)
                    )
        return {chunk: rows[name] for chunk, name in chunks.items() if name in rows}

    @contextmanager
    def _server(self) -> Iterator[None]:
        with self._lock:
            try:
                self._client = self._client or connect(self._url, self._timeout)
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
        if part not in self._collections:
            try:
                found = self._client.get_collection(
                    f"{self._prefix}-{part}", embedding_function=None
                )
            except index.chroma().errors.NotFoundError:
                return None
            if (found.metadata or {}).get("format", FORMAT) > FORMAT:
                raise StorageError("The team's library is from a newer reactcli. Upgrade reactcli.")
            self._collections[part] = found
        return self._collections[part]

    def _create(self) -> None:
        recipe = {name: self._catalog.get(name) for name in (*RECIPE, "dimensions")}
        recipe["embed_url"] = (url := self._catalog.get("embed_url")) and shown(url)
        metadata = {"format": FORMAT} | {name: v for name, v in recipe.items() if v is not None}
        for part in PARTS:
            self._collections[part] = self._collection(
                part
            ) or self._client.get_or_create_collection(
                f"{self._prefix}-{part}", None, index.HNSW, metadata, embedding_function=None
            )
            self._check_recipe(self._collections["records"])

    def _check_recipe(self, records: Any) -> None:
        """The first writer's embedder and chunk settings are everyone's."""
        theirs = {name: records.metadata.get(name) for name in RECIPE}
        self._catalog.set(team=1, team_embed_url=records.metadata.get("embed_url"))
        if any((self._catalog.get(name) or 0) != (value or 0) for name, value in theirs.items()):
            with self._catalog.transaction():
                unfit = self._catalog.ids()
                for document in unfit:
                    self._catalog.drop(document)
                self._catalog.settle()
                vectors.discard(self._catalog)
                self._catalog.set(**theirs, dimensions=records.metadata.get("dimensions"))
            if unfit:
                raise StorageError(
                    f"The team's library uses embedder {theirs['embedder']} and chunks of "
                    f"{theirs['chunk_size']}/{theirs['chunk_overlap']}. Ingest again with those."
                )

    def _upload(self, document: Document) -> None:
        record, pages = team_rows.written(self._catalog, document)
        rows = [(f"{document.key}:{number}", row) for number, row in enumerate(pages, 1)]
        for batch in batches(rows, lambda row: 3 * len(json.dumps(row, ensure_ascii=False))):
            self._put("pages", dict(batch), {"document": document.key})
        self._put("records", {document.key: record}, self._about(document))
        sharing.mark_shared(self._catalog, document.id)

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
        content, spans = team_rows.read(record, list(map(json.loads, rows)))
        catalog, key = self._catalog, record["key"]
        with catalog.transaction():
            document = catalog.add(record["sha256"], content, spans, record["ocr"], key)
            for path in self._paths[key]:
                catalog.link(path, document, "")
            sharing.mark_shared(catalog, document)

    def _retract(self) -> None:
        for key in sharing.retractable(self._catalog):
            for collection in filter(None, map(self._collection, PARTS)):
                collection.delete(where={"document": key})
            self._catalog.settle(key)
