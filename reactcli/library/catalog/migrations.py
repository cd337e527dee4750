"""The steps that bring an older catalog up to date. None needs a PDF or an embedder."""

import json
import logging
import re
import sqlite3

from reactcli.document.flat import FLAT_READER, typed_page
from reactcli.facts.of_document import understand
from reactcli.facts.packing import pack
from reactcli.library.addresses import remembered
from reactcli.library.catalog import clause_index, fact_rows, page_rows
from reactcli.library.catalog.schema import ADDED, CLAUSES, SKETCHES, id_range, number

log = logging.getLogger("reactcli")

MANY_PAGES = 200
"""More take several seconds, so the user is told."""
_RAISED = re.compile("[⁰¹²³⁴-⁹ᵃ-ᶻʰ-ʸˡ-ˣⁱⁿ]")
"""Format 1 indexed such a mark as a part of the word or number before it."""


def _to_blocks(db: sqlite3.Connection) -> None:
    """The text stays as it is, and with it the chunks, their vectors and saved citations."""
    db.execute(f"ALTER TABLE documents ADD reader TEXT NOT NULL DEFAULT '{FLAT_READER}'")
    db.execute("ALTER TABLE documents ADD warnings TEXT NOT NULL DEFAULT '[]'")
    db.execute("ALTER TABLE pages RENAME headings TO blocks")
    db.execute("ALTER TABLE pages ADD earlier TEXT NOT NULL DEFAULT ''")
    for (at,) in db.execute("SELECT id FROM pages").fetchall():
        _, label, text, start, end, headings, has_figures, _ = db.execute(
            "SELECT * FROM pages WHERE id = ?", [at]
        ).fetchone()
        page = typed_page(number(at), label, text, (start, end), json.loads(headings), has_figures)
        db.execute("UPDATE pages SET blocks = ? WHERE id = ?", [page_rows.packed(page.blocks), at])
        if _RAISED.search(text):
            page_rows.index_page(db, at, page)
            chunks = db.execute("SELECT id, section, start, end FROM chunks WHERE page = ?", [at])
            for chunk, section, first, last in chunks.fetchall():
                page_rows.index_chunk(db, chunk, section, text[first:last])
    db.execute("ALTER TABLE pages DROP figures")
    for statement in ("ALTER TABLE documents ADD calendar TEXT NOT NULL DEFAULT '[]'", *ADDED):
        db.execute(statement)  # the next step fills them


def _forget_signatures(db: sqlite3.Connection) -> None:
    """Two signings of one address may hold different files, so each keeps a path."""
    for path, document in db.execute("SELECT path, document FROM files").fetchall():
        if (safe := remembered(path)) != path:
            if db.execute("SELECT 1 FROM files WHERE path = ?", [safe]).fetchone():
                safe += f"{'&' if '?' in safe else '?'}copy={document}"
            db.execute("UPDATE OR REPLACE files SET path = ? WHERE path = ?", [safe, path])


def _to_facts(db: sqlite3.Connection) -> None:
    """Here too the text stays. What it means is worked out again."""
    if (count := db.execute("SELECT count(*) FROM pages").fetchone()[0]) > MANY_PAGES:
        log.info("Upgrading the library's %s pages. This happens once.", f"{count:,}")
    _forget_signatures(db)
    db.execute("ALTER TABLE documents RENAME calendar TO profile")
    db.execute("ALTER TABLE pages ADD facts BLOB NOT NULL DEFAULT x''")
    db.execute(CLAUSES)
    for document, language in db.execute("SELECT id, language FROM documents").fetchall():
        rows = db.execute("SELECT * FROM pages WHERE id BETWEEN ? AND ?", id_range(document))
        profile, pages, facts = understand(list(map(page_rows.read, rows)), language)
        db.execute("UPDATE documents SET profile = ? WHERE id = ?", [json.dumps(profile), document])
        fact_rows.drop(db, document)
        clause_index.index(db, document, pages)
        for page, own in zip(pages, facts, strict=True):
            at = id_range(document)[0] + page.number
            stored = page_rows.packed(page.blocks), pack(own), at
            db.execute("UPDATE pages SET blocks = ?, facts = ? WHERE id = ?", stored)
            fact_rows.index(db, at, own)


def _to_sketches_and_authors(db: sqlite3.Connection) -> None:
    """The next write to the index fills the sketches in. Until then a search works them out."""
    db.execute(SKETCHES)
    db.execute("ALTER TABLE documents ADD author TEXT NOT NULL DEFAULT ''")


MIGRATIONS = (_to_blocks, _to_facts, _to_sketches_and_authors)
