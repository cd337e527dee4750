"""A document as rows of JSON on a team's server.

A row holds all that format 1 has, so a library that is not upgraded serves older releases too.
"""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import groupby
from typing import Any

from reactcli.document import blocks
from reactcli.document.blocks import Content, Page
from reactcli.document.flat import FLAT_READER, typed_page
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
        yield {
            "page": {name: getattr(page, name) for name in _FLAT_PAGE},
            "spans": spans.get(page.number, []),
            "blocks": blocks.encode(page.blocks),
            "earlier": page.earlier,
        }


def read(record: Row, rows: list[Row]) -> tuple[Content, list[Span]]:
    rows = sorted(rows, key=lambda row: row["page"]["number"])
    spans = [Span(row["page"]["number"], *span) for row in rows for span in row["spans"]]
    about = {name: record[name] for name in ("title", "language", "bookmarks", "unread")}
    about |= {"reader": record.get("reader", FLAT_READER), "warnings": record.get("warnings", [])}
    return Content(list(map(_page, rows)), **about), spans


def _page(row: Row) -> Page:
    flat = row["page"]
    if "blocks" not in row:
        return typed_page(**flat)
    typed, earlier = blocks.decode(row["blocks"]), tuple(row["earlier"])
    return Page(flat["number"], flat["label"], flat["text"], tuple(flat["body"]), typed, earlier)
