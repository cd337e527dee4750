"""A document's pages, chunks and keywords as rows."""

import hashlib
import json
import sqlite3
from collections.abc import Sequence
from functools import lru_cache

from reactcli.document import blocks
from reactcli.document.blocks import Block, Page
from reactcli.facts.of_document import Understood
from reactcli.facts.packing import pack
from reactcli.language.words import terms
from reactcli.library.catalog import clause_index, fact_rows
from reactcli.library.catalog.schema import SHIFT, number
from reactcli.library.chunking import Span


def text_digest(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()[:16]


def packed(page_blocks: Sequence[Block]) -> str:
    return json.dumps(blocks.encode(page_blocks), ensure_ascii=False, separators=(",", ":"))


@lru_cache(maxsize=256)
def _unpacked(stored: str) -> tuple[Block, ...]:
    """The signals of one search come back to the same pages."""
    return blocks.decode(json.loads(stored))


def write(db: sqlite3.Connection, base: int, understood: Understood, spans: list[Span]) -> None:
    pages = understood.pages
    clause_index.index(db, base >> SHIFT, pages)
    for page, facts in zip(pages, understood.facts, strict=True):
        layout = *page.body, packed(page.blocks), " ".join(page.earlier), pack(facts)
        db.execute(
            "INSERT INTO pages VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            [base + page.number, page.label, page.text, *layout],
        )
        index_page(db, base + page.number, page)
        fact_rows.index(db, base + page.number, facts)
    for row, span in enumerate(spans, base):
        text = pages[span.page - 1].text[span.start : span.end]
        db.execute(
            "INSERT INTO chunks VALUES (?, ?, ?, ?, ?, ?, 0)",
            [row, base + span.page, span.start, span.end, span.section, text_digest(text)],
        )
        index_chunk(db, row, span.section, text)


def index_page(db: sqlite3.Connection, row: int, page: Page) -> None:
    _index(db, "page_words", row, page.text[slice(*page.body)])
    if page.headings:
        _index(db, "heading_words", row, "\n".join(page.text[a:b] for a, b, _ in page.headings))


def index_chunk(db: sqlite3.Connection, row: int, section: str, text: str) -> None:
    _index(db, "chunk_words", row, f"{section}\n{text}")


def _index(db: sqlite3.Connection, table: str, row: int, text: str) -> None:
    db.execute(f"REPLACE INTO {table} (rowid, words) VALUES (?, ?)", [row, " ".join(terms(text))])


def read(row: sqlite3.Row) -> Page:
    body, typed = (row["body_start"], row["body_end"]), _unpacked(row["blocks"])
    earlier = tuple(row["earlier"].split())
    return Page(number(row["id"]), row["label"], row["text"], body, typed, earlier, row["facts"])
