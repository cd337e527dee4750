"""A team's library on a Chroma server. The catalog here is a cache of it.

Three collections hold the vectors, the pages and one record a document. A record is written last
and deleted first, so nobody sees half a document.
"""

import hashlib
import json
import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import numpy as np

from reactcli.errors import ReactError, StorageError
from reactcli.library import index, team_rows
from reactcli.library.addresses import remembered
from reactcli.library.catalog import Catalog, sharing, vectors
from reactcli.library.documents import Document
from reactcli.library.recipe import Recipe
from reactcli.library.team_client import (
    MAX_BYTES,
    MAX_RECORDS,
    all_metadata,
    batches,
    connect,
    nearest,
    pieces,
)
from reactcli.models.endpoints import checked_url, redact, shown

if TYPE_CHECKING:
    from reactcli.models.embedders import Vectors

FORMAT = 3
SPLITS_ROWS = 3
"""The first format in which a long row is stored in pieces."""
PARTS = ("records", "pages", "vectors")
RECIPE = tuple(asdict(Recipe()))
PROMPT_FLUSH: Any = {"hnsw": {"sync_threshold": 2}}
"""Chroma keeps a row's text in its write log, past deletion and `chroma vacuum`, until the next
flush. By default that comes after 1,000 writes."""
FRESH_SECONDS = 1
"""The server's list of documents is trusted for this long, so one step asks for it once."""


class TeamIndex:
    def __init__(
        self,
        catalog: Catalog,
        url: str,
        library: str,
        timeout: float,
        on_removal: Callable[[], None],
    ) -> None:
        """`on_removal` is called when colleagues have removed documents."""
        self._on_removal = on_removal
        self._catalog, self._url, self._timeout = catalog, checked_url(url, "--chroma-url"), timeout
        self._prefix = f"reactcli-{hashlib.sha256(library.encode()).hexdigest()[:16]}"
        self._client: Any = None
        self._collections: dict[str, Any] = {}
        self._claims: dict[str, sharing.Claims] = {}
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
                flush = None if collection.name.endswith("vectors") else PROMPT_FLUSH
                collection.modify(
                    metadata=collection.metadata | {"format": FORMAT}, configuration=flush
                )
            self._collections = {}

    def _follow(self, records: Any) -> None:
        catalog = self._catalog
        shared = sharing.shared(catalog)
        listed = all_metadata(records) if records else []
        listed.sort(key=lambda about: -about["time"])
        theirs = {about["document"]: _claims_of(about) for about in listed}
        with catalog.transaction():
            for key in shared.keys() - theirs.keys():
                catalog.drop(shared[key])
                catalog.settle(key)
            for key in catalog.stale():
                theirs.pop(key, None)
            settled, self._claims = sharing.settle_paths(catalog, theirs), theirs
        if shared.keys() - theirs.keys():
            self._on_removal()
        if records and catalog.is_empty():
            self._check_recipe(records)
        if new := [key for key in theirs if key not in shared]:
            self._check_recipe(records)
            for keys in batches(new):
                for record in self._get("records", keys):
                    self._download(record, settled[record["key"]])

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
                elif document.key in self._claims:
                    self._update_claims(document)
            self._retract()

    def nearest(self, vector: "Vectors", count: int, keys: list[str] | None) -> list[str]:
        def among(keys: list[str] | None, count: int) -> list[str]:
            with self._server():
                collection = self._collection("vectors")
                return nearest(collection, vector, count, keys) if collection else []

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
                f"{self._prefix}-{part}",
                None,
                index.HNSW if part == "vectors" else PROMPT_FLUSH,
                metadata,
                embedding_function=None,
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
        rows = {f"{document.key}:{number}": row for number, row in enumerate(pages, 1)}
        self._put("pages", rows, {"document": document.key})
        before = self._claims.get(document.key, sharing.Claims((), {}))
        claims = sharing.claims_now(self._catalog, document.id, before)
        self._put("records", {document.key: record}, _about(document.key, claims))
        self._claims[document.key] = claims
        sharing.mark_shared(self._catalog, document.id)

    def _update_claims(self, document: Document) -> None:
        before = self._claims[document.key]
        if (claims := sharing.claims_now(self._catalog, document.id, before)) != before:
            about = _about(document.key, claims)
            self._collection("records").update(ids=[document.key], metadatas=[about])
            self._claims[document.key] = claims

    def _put(self, part: str, rows: dict[str, Any], about: dict[str, Any]) -> None:
        """A long row's further pieces go among the pages, as ID+1, ID+2 and so on."""
        may_split = self._collection("records").metadata["format"] >= SPLITS_ROWS
        firsts, further = [], []
        for name, row in rows.items():
            text = json.dumps(row, ensure_ascii=False)
            first, *rest = pieces(text) if may_split else [text]
            firsts.append((name, first, about | {"further": len(rest)}))
            owner = {"document": about["document"]}
            further += [(f"{name}+{number}", piece, owner) for number, piece in enumerate(rest, 1)]
        for collection, entries in (("pages", further), (part, firsts)):
            for batch in batches(entries, lambda entry: 3 * len(entry[1])):
                ids, texts, abouts = map(list, zip(*batch, strict=True))
                # Chroma wants a vector with every row, so these get one that means nothing.
                noise = np.random.default_rng().random((len(ids), 2))
                self._collection(collection).upsert(
                    ids=ids, documents=texts, embeddings=noise, metadatas=abouts
                )

    def _get(self, part: str, ids: list[str]) -> Iterator[Any]:
        """The rows that are there with all their pieces."""
        found = self._collection(part).get(ids=ids, include=["documents", "metadatas"])
        further = {
            name: [f"{name}+{number + 1}" for number in range(about.get("further", 0))]
            for name, about in zip(found["ids"], found["metadatas"], strict=True)
        }
        texts: dict[str, str] = {}
        for batch in batches([piece for names in further.values() for piece in names]):
            more = self._collection("pages").get(ids=batch, include=["documents"])
            texts.update(zip(more["ids"], more["documents"], strict=True))
        for name, first in zip(found["ids"], found["documents"], strict=True):
            if all(piece in texts for piece in further[name]):
                yield json.loads(first + "".join(texts[piece] for piece in further[name]))

    def _download(self, record: dict[str, Any], stamps: dict[str, str]) -> None:
        catalog, key = self._catalog, record["key"]
        ids = [f"{key}:{page + 1}" for page in range(record["pages"])]
        rows = [row for batch in batches(ids) for row in self._get("pages", batch)]
        if len(rows) < record["pages"]:  # it is being removed
            return
        content, spans = team_rows.read(record, rows)
        with catalog.transaction():
            document = catalog.add(record["sha256"], content, spans, record["ocr"], key)
            for path, stamp in stamps.items():
                catalog.link(path, document, stamp)
            sharing.mark_shared(catalog, document)

    def _retract(self) -> None:
        for key in sharing.retractable(self._catalog):
            for collection in filter(None, map(self._collection, PARTS)):
                collection.delete(where={"document": key})
            self._catalog.settle(key)


def _about(key: str, claims: sharing.Claims) -> dict[str, Any]:
    """A record's metadata."""
    paths, owners = (json.dumps(part, ensure_ascii=False) for part in claims)
    return {"document": key, "paths": paths, "owners": owners, "time": time.time()}


def _claims_of(about: dict[str, Any]) -> sharing.Claims:
    paths = tuple(map(remembered, json.loads(about["paths"])))
    return sharing.Claims(paths, json.loads(about.get("owners", "{}")))
