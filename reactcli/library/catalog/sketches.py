"""One bit for each number of a vector, so that a very large library can be searched in little
memory. The bits pick some chunks, and their whole vectors then decide.

A document's vectors all lean one way. So a bit says on which side of the document's mean a number
lies, and the mean is kept beside the bits.
"""

import json
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from reactcli.library.catalog import Catalog
from reactcli.library.catalog.schema import SHIFT, id_range

if TYPE_CHECKING:
    from reactcli.models.embedders import Vectors

_SIGNS = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1).astype(np.float32) * 2 - 1
"""For each value of a byte, its eight bits as 1 or -1."""


class Sketch(NamedTuple):
    """As it is stored."""

    mean: bytes
    spread: float
    """How far a number lies from the mean, on average."""
    chunks: bytes
    """Their numbers in the document."""
    bits: bytes


class _Loaded(NamedTuple):
    means: "Vectors"
    spreads: "Vectors"
    counts: list[int]
    chunks: NDArray[np.int64]
    columns: NDArray[np.uint8]
    """The first byte of every chunk, then the second, and so on."""


def _sketch(catalog: Catalog, document: int) -> Sketch | None:
    sql = "SELECT id, vector FROM chunks JOIN vectors USING (digest) WHERE id BETWEEN ? AND ?"
    if not (rows := catalog.rows(sql, *id_range(document))):
        return None
    vectors = np.frombuffer(b"".join(row[1] for row in rows), "<f4").reshape(len(rows), -1)
    mean = vectors.mean(0).astype("<f4")
    numbers = np.array([row[0] - (document << SHIFT) for row in rows], "<u4")
    bits = np.packbits(vectors > mean, axis=1)
    spread = float(np.abs(vectors - mean).mean())
    return Sketch(mean.tobytes(), spread, numbers.tobytes(), bits.tobytes())


def fill(catalog: Catalog) -> None:
    """Store one for each document that is wholly embedded."""
    lacking = "SELECT id FROM documents WHERE id NOT IN (SELECT document FROM sketches)"
    for (document,) in catalog.rows(lacking):
        if not catalog.is_pending(document) and (sketch := _sketch(catalog, document)):
            with catalog.transaction() as db:
                db.execute(
                    "REPLACE INTO sketches SELECT id, ?, ?, ?, ? FROM documents WHERE id = ?",
                    [*sketch, document],
                )


def likeliest(catalog: Catalog, vector: "Vectors", count: int, documents: list[int]) -> list[int]:
    """The ids of the chunks whose bits are nearest, in no order."""
    if not (known := _load(catalog, tuple(documents), catalog.get("generation"))):
        return []
    by_byte = np.pad(vector, (0, -len(vector) % 8)).reshape(-1, 8) @ _SIGNS.T
    agreement = np.zeros(len(known.chunks), np.float32)
    for worth, column in zip(by_byte, known.columns, strict=True):
        agreement += worth.take(column)
    leanings = np.repeat(np.einsum("ij,j->i", known.means, vector), known.counts)
    likeness = leanings + agreement * np.repeat(known.spreads, known.counts)
    best = np.argpartition(-likeness, min(count, len(likeness) - 1))[:count]
    return list(map(int, known.chunks[best]))


@lru_cache(maxsize=1)
def _load(catalog: Catalog, documents: tuple[int, ...], generation: int) -> _Loaded | None:
    sql = "SELECT * FROM sketches WHERE document IN (SELECT value FROM json_each(?))"
    found = {row[0]: Sketch(*row[1:]) for row in catalog.rows(sql, json.dumps(documents))}
    for document in set(documents) - found.keys():
        if sketch := _sketch(catalog, document):
            found[document] = sketch
    if not found:
        return None
    chunks = [np.frombuffer(s.chunks, "<u4") + np.int64(d << SHIFT) for d, s in found.items()]
    counts = list(map(len, chunks))
    bits = np.frombuffer(b"".join(sketch.bits for sketch in found.values()), np.uint8)
    return _Loaded(
        np.stack([np.frombuffer(sketch.mean, "<f4") for sketch in found.values()]),
        np.array([sketch.spread for sketch in found.values()], np.float32),
        counts,
        np.concatenate(chunks),
        np.ascontiguousarray(bits.reshape(sum(counts), -1).T),
    )
