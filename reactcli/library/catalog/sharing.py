"""The catalog as the cache of a team's library: what is on the server, and under which paths."""

import re

from reactcli.library.catalog import Catalog
from reactcli.library.catalog.schema import id_range

Paths = dict[str, tuple[str, ...]]
"""By the document's key."""


def shared(catalog: Catalog) -> dict[str, int]:
    """The ids of the documents that the server has, by their key."""
    return dict(map(tuple, catalog.rows("SELECT key, id FROM documents WHERE shared")))


def unshared(catalog: Catalog) -> set[int]:
    return {row[0] for row in catalog.rows("SELECT id FROM documents WHERE NOT shared")}


def mark_shared(catalog: Catalog, document: int) -> None:
    with catalog.transaction() as db:
        db.execute("UPDATE documents SET shared = 1 WHERE id = ?", [document])
        db.execute("UPDATE chunks SET indexed = 1 WHERE id BETWEEN ? AND ?", id_range(document))


def retractable(catalog: Catalog) -> list[str]:
    """The keys of what was removed here. A replaced document waits until its successor is up."""
    rows = catalog.rows(
        "SELECT key FROM stale WHERE successor IS NULL "
        "OR successor NOT IN (SELECT id FROM documents WHERE NOT shared)"
    )
    return [row[0] for row in rows]


def settle_paths(catalog: Catalog, claims: Paths) -> Paths:
    """Give each shared document its paths, and say what those of all the records are.

    Two records can claim one path, and neither may be lost.
    A path stays with a document that is not shared yet, or else goes to the first that claims it.
    One that is left with none gets a folder of its own.
    """
    with catalog.transaction() as db:
        rows = catalog.rows(
            "SELECT * FROM files JOIN documents ON id = document ORDER BY files.rowid"
        )
        taken = {row["path"] for row in rows if row["key"] not in claims}
        settled = {}
        for key, claimed in claims.items():
            aside = re.sub(r"[^/\\]*$", rf"{key[:8]}/\g<0>", claimed[0], count=1)
            settled[key] = tuple(path for path in claimed if path not in taken) or (aside,)
            taken.update(settled[key])
        held: dict[tuple[int, str], dict[str, str]] = {}
        for row in rows:
            if row["key"] in claims:
                held.setdefault((row["id"], row["key"]), {})[row["path"]] = row["stamp"]
        for (document, key), stamps in held.items():
            if tuple(stamps) != settled[key]:
                db.execute("DELETE FROM files WHERE document = ?", [document])
                linked = [(path, document, stamps.get(path, "")) for path in settled[key]]
                db.executemany("REPLACE INTO files VALUES (?, ?, ?)", linked)
    return settled
