"""Signing in to a Chroma server, and keeping requests within its limits."""

import json
import os
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from reactcli.errors import UsageError
from reactcli.library import index
from reactcli.models.endpoints import bypass_proxy

if TYPE_CHECKING:
    from reactcli.models.embedders import Vectors

T = TypeVar("T")

MAX_RECORDS, MAX_BYTES = 300, 4_000_000
"""In one request. The first is Chroma Cloud's limit, for reading and for writing."""
MAX_ROW_BYTES, MAX_PREDICATES = 16_384, 8
"""Chroma Cloud's limits for one row's text, and for the tests in one filter."""


def _headers() -> dict[str, str]:
    try:
        headers = dict(json.loads(os.environ.get("REACTCLI_CHROMA_HEADERS") or "{}"))
    except (ValueError, TypeError):
        raise UsageError(
            'REACTCLI_CHROMA_HEADERS must be JSON, as in {"X-Key": "value"}.'
        ) from None
    if token := os.environ.get("REACTCLI_CHROMA_TOKEN", "").strip():
        headers |= {"Authorization": f"Bearer {token}", "X-Chroma-Token": token}
    elif key := os.environ.get("CHROMA_API_KEY", "").strip():
        headers["X-Chroma-Token"] = key
    if not all(f"{name}{value}".isprintable() for name, value in headers.items()):
        raise UsageError("A Chroma token or header holds a line break. Set it again on one line.")
    return {str(name): str(value) for name, value in headers.items()}


def connect(url: str, timeout: float) -> Any:
    """As Chroma's own cloud client: a key that belongs to one database needs it not named."""
    chroma, headers = index.chroma(), _headers()
    where = {name: os.environ.get(f"CHROMA_{name.upper()}") for name in ("tenant", "database")}
    by_key = "X-Chroma-Token" in headers
    settings = index.chroma_settings(
        chroma_overwrite_singleton_tenant_database_access_from_auth=by_key
    )
    bypass_proxy(url)
    named = {name: value for name, value in where.items() if value}
    client = chroma.HttpClient(
        url, ssl=url.startswith("https"), headers=headers, settings=settings, **named
    )
    client._server._session.timeout = timeout  # it has none of its own
    return client


def batches(items: Sequence[T], size: Callable[[T], int] = lambda _: 0) -> Iterator[list[T]]:
    batch: list[T] = []
    used = 0
    for item in items:
        if batch and (len(batch) == MAX_RECORDS or used + size(item) > MAX_BYTES):
            yield batch
            batch, used = [], 0
        batch.append(item)
        used += size(item)
    if batch:
        yield batch


def pieces(text: str) -> list[str]:
    """Each fits in a row."""
    data, found = text.encode(), []
    while data:
        found.append(
            data[:MAX_ROW_BYTES].decode(errors="ignore")
        )  # a cut character goes in the next
        data = data[len(found[-1].encode()) :]
    return found


def nearest(collection: Any, vector: "Vectors", count: int, keys: list[str] | None) -> list[str]:
    """The ids of the nearest chunks, among the documents with these keys or all."""
    count, found = min(count, MAX_RECORDS), list[tuple[float, str]]()
    groups = (
        [keys[at : at + MAX_PREDICATES] for at in range(0, len(keys), MAX_PREDICATES)]
        if keys
        else []
    )
    for where in [{"document": {"$in": group}} for group in groups] or [{}]:
        reply = collection.query(
            [vector], n_results=count, where=where or None, include=["distances"]
        )
        found += zip(reply["distances"][0], reply["ids"][0], strict=True)
    return [name for _, name in sorted(found)[:count]]


def all_metadata(collection: Any) -> list[dict[str, Any]]:
    """Read again if a colleague wrote meanwhile: a record that is missed would count as removed."""
    while True:
        count, found = collection.count(), list[dict[str, Any]]()
        for offset in range(0, count, MAX_RECORDS):
            found += collection.get(include=["metadatas"], limit=MAX_RECORDS, offset=offset)[
                "metadatas"
            ]
        if len({about["document"] for about in found}) == count == collection.count():
            return found
