"""The two ways to a fact without reading its page: by its size, and by its row's label."""

import sqlite3
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from reactcli.database import Database
from reactcli.facts.fact import Fact
from reactcli.facts.numbers import YEAR
from reactcli.language.words import terms
from reactcli.library.catalog.schema import ROW_SHIFT, SHIFT, id_range, number

MAX_SETTING = 60
"""Words of a row's caption and headers that are indexed with it."""
SETTING = 0.25
"""The weight of a word in a table's caption or headers, against one in the row's own label."""


class Row(NamedTuple):
    page: int
    """Its id."""
    label: str
    setting: str
    """Both as their terms."""
    start: int | None


def index(db: sqlite3.Connection, page_id: int, facts: Sequence[Fact]) -> None:
    sizes = {float(fact.quantity.size) for fact in facts if fact.quantity.unit != YEAR}
    db.executemany(
        "INSERT OR IGNORE INTO figures VALUES (?, ?, ?)",
        [(page_id >> SHIFT, size, number(page_id)) for size in sizes],
    )
    rows: dict[tuple[int, int], list[Fact]] = {}
    for fact in facts:
        if fact.table is not None:
            rows.setdefault(fact.line, []).append(fact)
    db.executemany(
        "INSERT INTO label_words (rowid, words, setting, start) VALUES (?, ?, ?, ?)",
        [
            ((page_id << ROW_SHIFT) + at, " ".join(terms(row[0].label)), _setting(row), line[0])
            for at, (line, row) in enumerate(islice(rows.items(), 1 << ROW_SHIFT))
        ],
    )


def _setting(row: list[Fact]) -> str:
    columns = dict.fromkeys(fact.column or "" for fact in row)
    return " ".join(terms(" ".join([row[0].group, row[0].setting[-200:], *columns]))[:MAX_SETTING])


def drop(db: sqlite3.Connection, document: int) -> None:
    db.execute("DELETE FROM figures WHERE document = ?", [document])
    db.execute("DELETE FROM label_words WHERE rowid BETWEEN ? AND ?", _row_range(document))


def _row_range(document: int) -> tuple[int, int]:
    first, last = id_range(document)
    return first << ROW_SHIFT, (last + 1 << ROW_SHIFT) - 1


def holding(catalog: Database, document: int, bounds: Iterable[tuple[float, float]]) -> set[int]:
    """The pages that hold a size within any of the bounds."""
    sql = "SELECT page FROM figures WHERE document = ? AND size BETWEEN ? AND ?"
    return {row[0] for limits in bounds for row in catalog.rows(sql, document, *limits)}


def rows(catalog: Database, documents: list[int], match: str, limit: int) -> list[Row]:
    """The rows that best fit an FTS5 query."""
    among = ", ".join(map(str, documents))
    found = catalog.rows(
        f"""SELECT rowid >> {ROW_SHIFT}, words, setting, start FROM label_words
            WHERE label_words MATCH ? AND rowid BETWEEN ? AND ?
            AND rowid >> {ROW_SHIFT + SHIFT} IN ({among})
            ORDER BY bm25(label_words, 1, {SETTING}), rowid LIMIT {limit}""",
        match,
        _row_range(min(documents))[0],
        _row_range(max(documents))[1],
    )
    return list(map(Row._make, found))
