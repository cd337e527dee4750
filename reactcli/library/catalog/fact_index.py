"""The index of quantities: which pages hold a value, and which hold a row with a label."""

import sqlite3
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from reactcli.database import Database
from reactcli.document.blocks import Page
from reactcli.document.cells import cells
from reactcli.document.quantities import quantities
from reactcli.document.tables import Table
from reactcli.language.words import terms
from reactcli.library.catalog.schema import ROW_SHIFT, SHIFT, id_range

SETTING = 0.25
"""The weight of a word in a table's caption or headers, against one in the row's own label."""


class Row(NamedTuple):
    page: int
    """Its id."""
    label: str
    setting: str
    """Both as their terms."""
    start: int | None


def index(db: sqlite3.Connection, page_id: int, page: Page, decimal: str) -> None:
    sizes: set[Decimal] = set()
    rows: list[tuple[str, str, int | None]] = []
    for block in page.flow:
        if block.table:
            rows += _rows(block.table, sizes)
        else:
            sizes.update(q.size for q in quantities(page.text[block.start : block.end], decimal))
    db.executemany(
        "INSERT OR IGNORE INTO figures VALUES (?, ?, ?)",
        [(page_id >> SHIFT, float(size), page.number) for size in sizes],
    )
    db.executemany(
        "INSERT INTO label_words (rowid, words, setting, start) VALUES (?, ?, ?, ?)",
        [((page_id << ROW_SHIFT) + at, *row) for at, row in enumerate(rows[: 1 << ROW_SHIFT])],
    )


def _rows(table: Table, sizes: set[Decimal]) -> Iterator[tuple[str, str, int | None]]:
    header = dict.fromkeys(slot.text for slot in table.slots if slot.row < table.header_rows)
    setting = " ".join(terms(" ".join([table.caption[-200:], *header]))[:60])
    labels: dict[int, tuple[str, str, int | None]] = {}
    for cell in cells(table):
        if cell.quantity:
            sizes.add(cell.quantity.size)
            labels[cell.row] = " ".join(cell.beside), cell.group, cell.start
        elif not cell.is_reference:
            sizes.update(q.size for q in quantities(cell.text, table.decimal))
    for label, group, start in labels.values():
        yield " ".join(terms(label)), " ".join([*terms(group), setting]), start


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


def tabular(catalog: Database, document: int, least: int, within: int) -> list[int]:
    """The ids of pages with so many rows of figures, the first within so many characters."""
    found = catalog.rows(
        f"""SELECT rowid >> {ROW_SHIFT} AS page FROM label_words WHERE rowid BETWEEN ? AND ?
            GROUP BY page HAVING count(*) >= ? AND min(start) <= ? ORDER BY page""",
        *_row_range(document),
        least,
        within,
    )
    return [row[0] for row in found]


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
