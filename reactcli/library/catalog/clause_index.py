"""The index of clauses: where "Article 33(1)" starts."""

import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

from reactcli.database import Database
from reactcli.document.blocks import Page
from reactcli.document.citing import Path, Reference, reference, written

_INTERCHANGEABLE = ("", "Clause", "Section", "Article", "§")
"""People call a contract's 8.2 by any of these."""


class Start(NamedTuple):
    page: int
    start: int
    depth: int
    """How many levels of its block's clause are meant."""


def index(db: sqlite3.Connection, document: int, pages: Iterable[Page]) -> None:
    rows, before = [], Path()
    for page in pages:
        for block in page.flow:
            for depth in range(1, len(block.clause) + 1):
                if block.clause[:depth] != before[:depth]:
                    word, key = reference(written(block.clause[:depth]))
                    rows.append((document, key, word, page.number, block.start, depth))
            before = block.clause or before
    db.executemany("INSERT OR IGNORE INTO clauses VALUES (?, ?, ?, ?, ?, ?)", rows)


def drop(db: sqlite3.Connection, document: int) -> None:
    db.execute("DELETE FROM clauses WHERE document = ?", [document])


def starts(catalog: Database, document: int, wanted: Reference) -> list[Start]:
    """Without a word that fits, "3" is of the kind that the document has most of."""
    rows = catalog.rows(
        "SELECT word, page, start, depth FROM clauses WHERE document = ? AND key = ?",
        document,
        wanted.key,
    )
    kinds = "SELECT word FROM clauses WHERE document = ? GROUP BY word ORDER BY count(*) DESC"
    used = [row[0] for row in catalog.rows(kinds, document)] if rows else []
    if wanted.word in used and wanted.word:
        fitting = [wanted.word, ""]
    elif wanted.word:
        fitting = [w for w in used if not w or {w, wanted.word} <= set(_INTERCHANGEABLE)]
    else:
        fitting = used
    word = next((word for word in fitting if any(row[0] == word for row in rows)), None)
    return [Start(*row[1:]) for row in rows if row[0] == word]


def first_and_last(catalog: Database, document: int) -> list[Start]:
    """Of its outermost clauses."""
    sql = "SELECT page, start, depth FROM clauses WHERE document = ? AND depth = 1 ORDER BY 1, 2"
    rows = catalog.rows(sql, document)
    return [Start(*row) for row in rows[:1] + rows[1:][-1:]]
