"""The catalog's vectors: filling in those that are missing, and reading them back."""

import json
from collections.abc import Iterable, Iterator
from functools import lru_cache
from threading import Event
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from reactcli.errors import ModelError
from reactcli.library.catalog import Catalog
from reactcli.library.catalog.schema import SHIFT, id_range, number

if TYPE_CHECKING:
    from reactcli.models.embedders import Embedder, Vectors

BATCH = 256


class Batch(NamedTuple):
    texts: dict[bytes, str]
    """By their digest."""
    page: int
    chunk: int
    """The id of its last chunk, which is on `page`."""


def unembedded(catalog: Catalog, document: int) -> Iterator[Batch]:
    """The text that has no vector yet, each text once."""
    after, last = id_range(document)
    seen: set[bytes] = set()
    while rows := catalog.rows(
        """SELECT c.id, page, digest, start, end FROM chunks c LEFT JOIN vectors v USING (digest)
           WHERE c.id BETWEEN ? AND ? AND NOT indexed AND v.digest IS NULL ORDER BY c.id LIMIT ?""",
        after,
        last,
        BATCH,
    ):
        span = rows[0]["page"], rows[-1]["page"]
        on = catalog.rows("SELECT id, text FROM pages WHERE id BETWEEN ? AND ?", *span)
        pages = dict(map(tuple, on))
        if not pages:  # it has been removed meanwhile
            return
        new = (row for row in rows if row["digest"] not in seen)
        texts = {r["digest"]: pages[r["page"]][r["start"] : r["end"]] for r in new}
        seen.update(texts)
        yield Batch(texts, number(span[1]), rows[-1]["id"])
        after = rows[-1]["id"] + 1


def embed(catalog: Catalog, embedder: "Embedder", batch: Batch, stop: Event) -> Batch:
    """Each request's vectors are stored as soon as they are paid for."""
    digests = list(batch.texts)
    while digests and not stop.is_set():
        vectors = embedder.embed([batch.texts[digest] for digest in digests])
        with catalog.transaction() as db:
            check_dimensions(catalog, vectors)
            catalog.set(dimensions=vectors.shape[1])
            db.executemany(
                "INSERT OR IGNORE INTO vectors VALUES (?, ?)",
                zip(digests, (vector.astype("<f4").tobytes() for vector in vectors), strict=False),
            )
        del digests[: len(vectors)]
    return batch


def check_dimensions(catalog: Catalog, vectors: "Vectors") -> None:
    stored = catalog.get("dimensions")
    if stored and stored != vectors.shape[1]:
        raise ModelError(
            f"The embedder gave vectors of {vectors.shape[1]} numbers, but this library's have "
            f"{stored}. Use the server it was built with, or run `reactcli ingest --rebuild`."
        )


def stored_vectors(catalog: Catalog, chunks: Iterable[int]) -> dict[int, "Vectors"]:
    rows = catalog.rows(
        "SELECT id, vector FROM chunks JOIN vectors USING (digest) "
        "WHERE id IN (SELECT value FROM json_each(?))",
        json.dumps(list(chunks)),
    )
    return {row[0]: np.frombuffer(row[1], "<f4") for row in rows}


def count_chunks(catalog: Catalog, keys: list[str] | None) -> int:
    among = "?1 IS NULL OR key IN (SELECT value FROM json_each(?1))"
    return int(
        catalog.value(
            f"SELECT total(chunks) FROM documents WHERE {among}", keys and json.dumps(keys)
        )
    )


def lacking(catalog: Catalog, keys: list[str]) -> dict[int, str]:
    """The chunks of these documents that have no vector here, with their index ids."""
    rows = catalog.rows(
        f"""SELECT c.id, key FROM documents d
            JOIN chunks c ON c.id >= d.id << {SHIFT} AND c.id < d.id + 1 << {SHIFT}
            LEFT JOIN vectors v USING (digest)
            WHERE v.digest IS NULL AND key IN (SELECT value FROM json_each(?))""",
        json.dumps(keys),
    )
    return {chunk: index_id(key, chunk) for chunk, key in rows}


def keep(catalog: Catalog, found: dict[int, "Vectors"]) -> None:
    """Vectors from a team's server, by their chunks."""
    if found:
        with catalog.transaction() as db:
            db.executemany(
                "INSERT OR IGNORE INTO vectors SELECT digest, ? FROM chunks WHERE id = ?",
                [(vector.astype("<f4").tobytes(), chunk) for chunk, vector in found.items()],
            )
            catalog.set(generation=(catalog.get("generation") or 0) + 1)


def scan(catalog: Catalog, vector: "Vectors", count: int, keys: list[str]) -> list[str]:
    """The index ids of the nearest chunks of the documents with these keys."""
    owners, rows = _of_documents(catalog, tuple(keys), catalog.get("generation"))
    # Without BLAS, whose threads would spin on against the reranker's.
    likeness = np.einsum("ij,j->i", rows.reshape(-1, len(vector)), vector)
    return [index_id(*owners[at]) for at in np.argsort(-likeness, kind="stable")[:count]]


@lru_cache(maxsize=1)
def _of_documents(
    catalog: Catalog, keys: tuple[str, ...], generation: int
) -> tuple[list[tuple[str, int]], "Vectors"]:
    rows = catalog.rows(
        f"""SELECT key, c.id, vector FROM documents d
            JOIN chunks c ON c.id >= d.id << {SHIFT} AND c.id < d.id + 1 << {SHIFT}
            JOIN vectors USING (digest) WHERE key IN (SELECT value FROM json_each(?))""",
        json.dumps(keys),
    )
    return [row[:2] for row in rows], np.frombuffer(b"".join(row[2] for row in rows), "<f4")


def unindexed(
    catalog: Catalog, size: int, last: int
) -> Iterator[tuple[list[int], list[str], "Vectors"]]:
    """Batches of chunks that have a vector and are not in the index: ids, index ids, vectors."""
    after = 0
    while rows := catalog.rows(
        f"""SELECT c.id, key, vector FROM chunks c INDEXED BY chunks_pending
            JOIN vectors USING (digest) JOIN documents d ON d.id = c.id >> {SHIFT}
            WHERE NOT indexed AND c.id > ? AND c.id <= ? ORDER BY c.id LIMIT ?""",
        after,
        last,
        size,
    ):
        after = rows[-1][0]
        vectors = np.stack([np.frombuffer(row[2], "<f4") for row in rows])
        yield [row[0] for row in rows], [index_id(row[1], row[0]) for row in rows], vectors


def mark_indexed(catalog: Catalog, chunks: list[int]) -> None:
    with catalog.transaction() as db:
        db.executemany("UPDATE chunks SET indexed = 1 WHERE id = ?", [(chunk,) for chunk in chunks])


def first_indexed(catalog: Catalog) -> list["Vectors"]:
    """A vector that the index must hold, unless it is empty."""
    first = catalog.rows("SELECT id FROM chunks WHERE indexed LIMIT 1")
    return list(stored_vectors(catalog, (row[0] for row in first)).values())


def mark_none_indexed(catalog: Catalog) -> None:
    with catalog.transaction() as db:
        db.execute("UPDATE chunks SET indexed = 0 WHERE indexed")


def discard(catalog: Catalog) -> None:
    with catalog.transaction() as db:
        db.execute("DELETE FROM vectors")
        db.execute("DELETE FROM sketches")
        catalog.set(dimensions=None)


def stage(catalog: Catalog, recipe: str, embedder: "Embedder", texts: dict[bytes, str]) -> None:
    """Embed beside the library's vectors whatever an earlier try has not."""
    sql = "SELECT 1 FROM staged WHERE recipe = ? AND digest = ?"
    digests = [digest for digest in texts if not catalog.value(sql, recipe, digest)]
    while digests:
        vectors = embedder.embed([texts[digest] for digest in digests[:BATCH]])
        rows = zip(digests, vectors.astype("<f4"), strict=False)
        with catalog.transaction() as db:
            db.executemany(
                "REPLACE INTO staged VALUES (?, ?, ?)", [(recipe, d, v.tobytes()) for d, v in rows]
            )
        del digests[: len(vectors)]


def adopt_staged(catalog: Catalog, recipe: str) -> None:
    with catalog.transaction() as db:
        discard(catalog)
        db.execute(
            "INSERT INTO vectors SELECT digest, vector FROM staged WHERE recipe = ?", [recipe]
        )
        db.execute("DELETE FROM staged")
        mark_none_indexed(catalog)
        catalog.set(dirty=1, dimensions=catalog.value("SELECT length(vector) / 4 FROM vectors"))


def index_id(key: str, chunk: int) -> str:
    """A chunk's id in Chroma, the same in every catalog that holds the document."""
    return f"{key}:{number(chunk)}"
