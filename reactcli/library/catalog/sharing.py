"""The catalog as the cache of a team's library: what is on the server, and whose each path is.

A path with a stamp is this user's own: it was ingested on this machine.
"""

import json
import re
import uuid
from collections.abc import Mapping
from typing import NamedTuple

from reactcli.library.catalog import Catalog
from reactcli.library.catalog.schema import id_range

NOBODY = ""
"""Owns the paths that a colleague ingested before owners were recorded."""
UNSEEN = "?"
"""The stamp of one's own path whose file has to be looked at again."""


class Claims(NamedTuple):
    """The paths that a document has on the server."""

    paths: tuple[str, ...]
    owners: dict[str, list[str]]
    """By member, the paths that each has ingested. A record of format 2 names no owner."""


def member(catalog: Catalog) -> str:
    """A random name for this user in this library."""
    with catalog.transaction():
        if not catalog.get("member"):
            catalog.set(member=uuid.uuid4().hex[:12])
        return str(catalog.get("member"))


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


def settle_paths(catalog: Catalog, claims: Mapping[str, Claims]) -> dict[str, dict[str, str]]:
    """Give each shared document its paths. Returns, by key, the paths of all with their stamps.

    Two documents can claim one path, and neither may be lost. It stays with this user's own, or
    else goes to the first that claims it. The other gets a folder of its own.
    """
    me = member(catalog)
    with catalog.transaction() as db:
        rows = catalog.rows(
            "SELECT * FROM files JOIN documents ON id = document ORDER BY files.rowid"
        )
        held: dict[str, dict[str, str]] = {}
        for row in rows:
            held.setdefault(row["key"], {})[row["path"]] = row["stamp"]
        taken = {r["path"]: r["key"] for r in rows if r["stamp"] or r["key"] not in claims}
        settled, colleagues = {}, {}
        for key, (paths, owners) in claims.items():
            own = {path: stamp for path, stamp in held.get(key, {}).items() if stamp}
            theirs = {path for who, listed in owners.items() if who != me for path in listed}
            theirs |= set(paths) - own.keys() - set(owners.get(me, ()))
            stamps = {}
            for path in dict.fromkeys([*paths, *own]):
                if taken.setdefault(path, key) == key:
                    stamps[path] = own.get(path, UNSEEN if path in owners.get(me, ()) else "")
                elif path in theirs:
                    stamps[_aside(path, key)] = ""
            settled[key] = stamps or {_aside(paths[0], key): ""}
            colleagues[key] = sorted(theirs)
        ids = {row["key"]: row["id"] for row in rows}
        changed = [k for k in settled if k in held and [*held[k].items()] != [*settled[k].items()]]
        db.executemany("DELETE FROM files WHERE document = ?", [(ids[key],) for key in changed])
        linked = [
            (path, ids[key], stamp) for key in changed for path, stamp in settled[key].items()
        ]
        db.executemany("REPLACE INTO files VALUES (?, ?, ?)", linked)
        catalog.set(colleagues=json.dumps(colleagues))
    return settled


def claims_now(catalog: Catalog, document: int, before: Claims) -> Claims:
    """What the server had, with this user's paths as they are now."""
    me, key = member(catalog), catalog.value("SELECT key FROM documents WHERE id = ?", document)
    sql = "SELECT path FROM files WHERE document = ? AND stamp != '' ORDER BY rowid"
    own = [row[0] for row in catalog.rows(sql, document)]
    theirs = _colleagues(catalog, key)
    paths = tuple(p for p in dict.fromkeys([*before.paths, *own]) if p in own or p in theirs)
    others = {who: listed for who, listed in before.owners.items() if who != me}
    if unowned := [path for path in theirs if not any(path in each for each in others.values())]:
        others[NOBODY] = [*others.get(NOBODY, ()), *unowned]
    owners = others | {me: own} if own else others
    return Claims(paths, owners) if paths else before


def is_colleagues(catalog: Catalog, path: str) -> bool:
    """Whether somebody else has ingested the document at this path, maybe as well as this user."""
    row = catalog.row(
        "SELECT key, stamp, shared FROM files JOIN documents ON id = document WHERE path = ?", path
    )
    return bool(
        row and row["shared"] and (not row["stamp"] or path in _colleagues(catalog, row["key"]))
    )


def set_aside(catalog: Catalog, path: str) -> None:
    """Free a path for this user's own file. Only this cache changes."""
    key = catalog.value(
        "SELECT key FROM files JOIN documents ON id = document WHERE path = ?", path
    )
    with catalog.transaction() as db:
        db.execute(
            "UPDATE OR REPLACE files SET path = ?, stamp = '' WHERE path = ?",
            [_aside(path, key), path],
        )


def _colleagues(catalog: Catalog, key: str) -> list[str]:
    sql = "SELECT value FROM json_each((SELECT value FROM meta WHERE name = 'colleagues'), ?)"
    return [row[0] for row in catalog.rows(sql, f'$."{key}"')]


def _aside(path: str, key: str) -> str:
    return re.sub(r"[^/\\]*$", rf"{key[:8]}/\g<0>", path, count=1)
