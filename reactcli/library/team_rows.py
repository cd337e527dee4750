"""A document as rows of JSON on a team's server.

A row holds all that formats 1 and 2 have, in their shapes, so a library that is not upgraded
serves older releases too. What follows from a document's profile is worked out by each colleague.
"""

from collections.abc import Iterator
from dataclasses import asdict, replace
from itertools import groupby
from typing import Any

from reactcli.document import blocks
from reactcli.document.blocks import Block, Content, Page
from reactcli.document.flat import FLAT_READER, typed_page
from reactcli.document.notation import POINT
from reactcli.document.tables import Stored
from reactcli.library.catalog import Catalog
from reactcli.library.catalog.schema import id_range, number
from reactcli.library.chunking import Span
from reactcli.library.documents import Document

Row = dict[str, Any]
_FLAT_PAGE = ("number", "label", "text", "body", "headings", "figures")


def written(catalog: Catalog, document: Document) -> tuple[Row, list[Row]]:
    """Its record, and its pages."""
    content, ocr = catalog.content(document)
    about = {"bookmarks": content.bookmarks, "ocr": ocr, "warnings": content.warnings}
    fields = {name: value for name, value in asdict(document).items() if name != "paths"}
    return fields | about, list(_page_rows(catalog, document, content.pages))


def _page_rows(catalog: Catalog, document: Document, pages: list[Page]) -> Iterator[Row]:
    chunks = catalog.chunks("page", (id_range(document.id)[0] + page.number for page in pages))
    spans = {number(page): [c[2:] for c in on] for page, on in groupby(chunks, lambda c: c.page)}
    for page in pages:
        slots = (slot for block in page.blocks if block.table for slot in block.table.slots)
        yield {
            "page": {name: getattr(page, name) for name in _FLAT_PAGE},
            "spans": spans.get(page.number, []),
            "blocks": blocks.encode(list(map(_as_read, page.blocks))),
            "stored": [(s.start, *s.stored) for s in slots if s.stored and s.start is not None],
            "earlier": page.earlier,
        }


def _as_read(block: Block) -> Block:
    table = block.table and replace(
        block.table, slots=tuple(s._replace(stored=None) for s in block.table.slots), decimal=POINT
    )
    return block._replace(table=table, clause=(), scope="")


def _with_values(block: Block, stored: dict[int | None, Stored]) -> Block:
    if not (block.table and stored):
        return block
    slots = tuple(slot._replace(stored=stored.get(slot.start)) for slot in block.table.slots)
    return block._replace(table=replace(block.table, slots=slots))


def read(record: Row, rows: list[Row]) -> tuple[Content, list[Span]]:
    rows = sorted(rows, key=lambda row: row["page"]["number"])
    spans = [Span(row["page"]["number"], *span) for row in rows for span in row["spans"]]
    about = {name: record[name] for name in ("title", "language", "bookmarks", "unread")}
    about |= {"reader": record.get("reader", FLAT_READER), "warnings": record.get("warnings", [])}
    about |= {"author": record.get("author", "")}
    return Content(list(map(_page, rows)), **about), spans


def _page(row: Row) -> Page:
    flat = row["page"]
    if "blocks" not in row:
        return typed_page(**flat)
    stored = {start: Stored(*value) for start, *value in row.get("stored", ())}
    typed = [_with_values(block, stored) for block in blocks.decode(row["blocks"])]
    earlier = tuple(row["earlier"])
    return Page(flat["number"], flat["label"], flat["text"], tuple(flat["body"]), typed, earlier)
