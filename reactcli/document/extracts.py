"""A table with its place in a document, as it is handed to a user."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from reactcli.document.blocks import Page
from reactcli.document.cells import Cell, cells


@dataclass(frozen=True)
class PageTable:
    document: str
    page: int
    page_label: str | None
    caption: str
    """With the words that give its unit."""
    header_rows: int
    continues: bool
    """It carries on from the page before."""
    cells: list[Cell]
    scope: str | None = None
    """Whose accounts it is part of: group, company or segment."""

    @property
    def height(self) -> int:
        return max(cell.row + cell.row_span for cell in self.cells)

    @property
    def width(self) -> int:
        return max(cell.column + cell.column_span for cell in self.cells)

    def to_dict(self) -> dict[str, Any]:
        fields = ("text", "row", "column", "row_span", "column_span")
        listed = [
            {name: getattr(cell, name) for name in fields}
            | {"value": as_number(cell.value), "unit": cell.unit}
            for cell in self.cells
        ]
        return vars(self) | {"cells": listed}


def as_number(value: Decimal | None) -> int | float | None:
    return None if value is None else int(value) if value == int(value) else float(value)


def tables_of(document: str, pages: Iterable[Page]) -> Iterator[PageTable]:
    for page in pages:
        for table, scope in ((block.table, block.scope) for block in page.blocks if block.table):
            note = "" if table.note in table.caption else table.note
            caption = " / ".join(filter(None, (table.caption, note)))
            about = caption, table.header_rows, table.continues, cells(table), scope or None
            yield PageTable(document, page.number, page.label, *about)
