"""The paths of a team's documents. Two records can claim one path, and neither may be lost."""

import re

from reactcli.library.catalog import Catalog

Paths = dict[str, tuple[str, ...]]
"""By the document's key."""


def settle(catalog: Catalog, claims: Paths) -> Paths:
    """Give each shared document its paths, and say what those of all the records are.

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
