"""Signing in to a Chroma server, and keeping requests within its limits."""

import json
import os
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from reactcli.errors import UsageError
from reactcli.library import index
from reactcli.models.endpoints import bypass_proxy

T = TypeVar("T")

MAX_RECORDS, MAX_BYTES = 300, 4_000_000
"""In one request. The first is Chroma Cloud's limit, for reading and for writing."""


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
