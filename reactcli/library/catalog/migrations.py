"""The steps that bring an older catalog up to date. None needs a PDF or an embedder."""

import json
import re
import sqlite3

from reactcli.document.calendar import calendar_of
from reactcli.document.flat import FLAT_READER, typed_page
from reactcli.library.addresses import remembered
from reactcli.library.catalog import figures, pages
from reactcli.library.catalog.schema import ADDED, id_range, number

_RAISED = re.compile("[⁰¹²³⁴-⁹ᵃ-ᶻʰ-ʸˡ-ˣⁱⁿ]")
"""Format 1 indexed such a mark as a part of the word or number before it."""


def _to_blocks(db: sqlite3.Connection) -> None:
    """The text stays as it is, and with it the chunks, their vectors and saved citations."""
    db.execute(f"ALTER TABLE documents ADD reader TEXT NOT NULL DEFAULT '{FLAT_READER}'")
    db.execute("ALTER TABLE documents ADD warnings TEXT NOT NULL DEFAULT '[]'")
    db.execute("ALTER TABLE pages RENAME headings TO blocks")
    db.execute("ALTER TABLE pages ADD earlier TEXT NOT NULL DEFAULT ''")
    for (at,) in db.execute("SELECT id FROM pages").fetchall():
        _, label, text, start, end, headings, figures, _ = db.execute(
            "SELECT * FROM pages WHERE id = ?", [at]
        ).fetchone()
        page = typed_page(number(at), label, text, (start, end), json.loads(headings), figures)
        db.execute("UPDATE pages SET blocks = ? WHERE id = ?", [pages.packed(page.blocks), at])
        if _RAISED.search(text):
            pages.index_page(db, at, page)
            chunks = db.execute("SELECT id, section, start, end FROM chunks WHERE page = ?", [at])
            for chunk, section, first, last in chunks.fetchall():
                pages.index_chunk(db, chunk, section, text[first:last])
    db.execute("ALTER TABLE pages DROP figures")
    _index_figures(db)


def _index_figures(db: sqlite3.Connection) -> None:
    for statement in ("ALTER TABLE documents ADD calendar TEXT NOT NULL DEFAULT '[]'", *ADDED):
        db.execute(statement)
    for (document,) in db.execute("SELECT id FROM documents").fetchall():
        rows = db.execute("SELECT * FROM pages WHERE id BETWEEN ? AND ?", id_range(document))
        read = {row["id"]: pages.read(row) for row in rows}
        for at, page in read.items():
            figures.index(db, at, page)
        calendar = json.dumps(calendar_of(page.text for page in read.values()))
        db.execute("UPDATE documents SET calendar = ? WHERE id = ?", [calendar, document])


def _forget_signatures(db: sqlite3.Connection) -> None:
    """Two signings of one address may hold different files, so each keeps a path."""
    for path, document in db.execute("SELECT path, document FROM files").fetchall():
        if (safe := remembered(path)) != path:
            if db.execute("SELECT 1 FROM files WHERE path = ?", [safe]).fetchone():
                safe += f"{'&' if '?' in safe else '?'}copy={document}"
            db.execute("UPDATE OR REPLACE files SET path = ? WHERE path = ?", [safe, path])


def _to_format_3(db: sqlite3.Connection) -> None:
    _forget_signatures(db)


MIGRATIONS = (_to_blocks, _to_format_3)
