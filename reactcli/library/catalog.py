"""The catalog: the SQLite file that is the truth about a library."""

import hashlib
import json
import sqlite3
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from reactcli.database import Database
from reactcli.library.chunking import Span
from reactcli.library.documents import Document, short_names
from reactcli.library.schema import FORMAT, KEYWORD_TABLES, SCHEMA, SHIFT, id_range, number
from reactcli.readers.pages import Content, Page
from reactcli.words import terms


class Chunk(NamedTuple):
    id: int
    page: int
    """The page's id."""
    start: int
    end: int
    section: str


def text_digest(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()[:16]


class Catalog(Database):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder / "catalog.sqlite3", SCHEMA, FORMAT)

    def get(self, name: str) -> Any:
        return self.value("SELECT value FROM meta WHERE name = ?", name)

    def set(self, **values: Any) -> None:
        with self.transaction() as db:
            db.executemany("REPLACE INTO meta VALUES (?, ?)", values.items())

    def documents(self) -> list[Document]:
        with self.snapshot():
            paths: dict[int, list[str]] = {}
            for document, path in self.rows("SELECT document, path FROM files ORDER BY rowid"):
                paths.setdefault(document, []).append(path)
            rows = self.rows(
                f"""SELECT id, key, sha256, title, language, pages, chunks, unread, EXISTS (
                        SELECT 1 FROM chunks c INDEXED BY chunks_pending WHERE NOT indexed
                        AND c.id >= d.id << {SHIFT} AND c.id < d.id + 1 << {SHIFT}) AS pending
                    FROM documents d"""
            )
        documents = []
        for row, name in zip(rows, short_names([paths[r["id"]][0] for r in rows]), strict=True):
            fields: dict[str, Any] = dict(row, name=name, paths=tuple(paths[row["id"]]))
            fields.update(unread=tuple(json.loads(row["unread"])), pending=bool(row["pending"]))
            documents.append(Document(**fields))
        return sorted(documents, key=lambda document: document.name)

    def is_pending(self, document: int) -> bool:
        sql = "SELECT 1 FROM chunks INDEXED BY chunks_pending WHERE NOT indexed"
        return bool(self.value(f"{sql} AND id BETWEEN ? AND ? LIMIT 1", *id_range(document)))

    def pages(self, document: int, first: int = 1, last: int = (1 << SHIFT) - 1) -> list[Page]:
        rows = self.rows(
            "SELECT * FROM pages WHERE id BETWEEN ? AND ?",
            (document << SHIFT) + first,
            (document << SHIFT) + last,
        )
        return [_page(row) for row in rows]

    def page(self, page_id: int) -> Page:
        return _page(self.rows("SELECT * FROM pages WHERE id = ?", page_id)[0])

    def labelled(self, document: int, label: str) -> list[int]:
        sql = "SELECT id FROM pages WHERE id BETWEEN ? AND ? AND lower(label) = lower(?)"
        return [number(row[0]) for row in self.rows(sql, *id_range(document), label)]

    def bookmarks(self, document: int) -> list[tuple[int, str, int]]:
        stored = self.value("SELECT bookmarks FROM documents WHERE id = ?", document)
        return [tuple(mark) for mark in json.loads(stored)]

    def chunks(self, by: str, ids: Iterable[int]) -> list[Chunk]:
        """The chunks whose `id`, or whose `page`, is among the ids."""
        rows = self.rows(
            f"SELECT id, page, start, end, section FROM chunks WHERE {by} IN "
            "(SELECT value FROM json_each(?)) ORDER BY id",
            json.dumps(list(ids)),
        )
        return [Chunk(*row) for row in rows]

    def add(self, sha256: str, content: Content, spans: list[Span], ocr: str) -> int:
        """Store a content. In the same transaction, `link` must give it a path."""
        key = hashlib.sha256(
            json.dumps([sha256, [page.version for page in content.pages], spans]).encode()
        ).hexdigest()[:32]
        with self.transaction() as db:
            db.execute("DELETE FROM stale WHERE key = ?", [key])
            if same := self.value("SELECT id FROM documents WHERE key = ?", key):
                db.execute(
                    "UPDATE documents SET unread = ?, ocr = ? WHERE id = ?",
                    [json.dumps(content.unread), ocr, same],
                )
                return int(same)
            about = content.title, content.language, len(content.pages), len(spans)
            document = db.execute(
                "INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)",
                [key, sha256, *about, *map(json.dumps, (content.bookmarks, content.unread)), ocr],
            ).lastrowid
            assert document
            _add_text(db, document << SHIFT, content.pages, spans)
        return document

    def replace(self, sha256: str, content: Content, spans: list[Span], ocr: str) -> int:
        """As `add`, in place of an earlier reading of the same file, whose paths it takes."""
        with self.transaction():
            document = self.add(sha256, content, spans, ocr)
            older = "SELECT path, stamp FROM files JOIN documents ON id = document WHERE sha256 = ?"
            for path, stamp in self.rows(older, sha256):
                self.link(path, document, stamp)
        return document

    def link(self, path: str, document: int, stamp: str) -> None:
        with self.transaction() as db:
            before = self.value("SELECT document FROM files WHERE path = ?", path)
            db.execute(
                "INSERT INTO files VALUES (?1, ?2, ?3) "
                "ON CONFLICT DO UPDATE SET document = ?2, stamp = ?3",
                [path, document, stamp],
            )
            self._drop_if_pathless(before, document)

    def unlink(self, path: str) -> None:
        with self.transaction() as db:
            before = self.value("SELECT document FROM files WHERE path = ?", path)
            db.execute("DELETE FROM files WHERE path = ?", [path])
            self._drop_if_pathless(before, None)

    def _drop_if_pathless(self, document: int | None, successor: int | None) -> None:
        if document and not self.value("SELECT 1 FROM files WHERE document = ?", document):
            self.drop(document, successor)

    def drop(self, document: int, successor: int | None = None) -> None:
        with self.transaction() as db:
            db.execute(
                "REPLACE INTO stale SELECT key, ? FROM documents WHERE id = ?",
                [successor, document],
            )
            db.execute("DELETE FROM documents WHERE id = ?", [document])
            for table in ("pages", "chunks", *KEYWORD_TABLES):
                db.execute(f"DELETE FROM {table} WHERE rowid BETWEEN ? AND ?", id_range(document))
            self.set(litter=1)

    def sweep(self) -> None:
        """Erase what dropped documents left: their vectors, and their words in the index."""
        if not self.get("litter"):
            return
        with self.transaction() as db:
            db.execute("DELETE FROM vectors WHERE digest NOT IN (SELECT digest FROM chunks)")
            for table in KEYWORD_TABLES:
                db.execute(f"INSERT INTO {table} ({table}) VALUES ('optimize')")
            self.set(litter=0)
        self.scrub()


def _add_text(db: sqlite3.Connection, base: int, pages: list[Page], spans: list[Span]) -> None:
    def index(table: str, row: int, text: str) -> None:
        db.execute(
            f"INSERT INTO {table} (rowid, words) VALUES (?, ?)", [row, " ".join(terms(text))]
        )

    for page in pages:
        layout = *page.body, json.dumps(page.headings), page.figures
        db.execute(
            "INSERT INTO pages VALUES (?, ?, ?, ?, ?, ?, ?)",
            [base + page.number, page.label, page.text, *layout],
        )
        index("page_words", base + page.number, page.text[slice(*page.body)])
        if page.headings:
            headings = "\n".join(page.text[start:end] for start, end, _ in page.headings)
            index("heading_words", base + page.number, headings)
    for row, span in enumerate(spans, base):
        text = pages[span.page - 1].text[span.start : span.end]
        db.execute(
            "INSERT INTO chunks VALUES (?, ?, ?, ?, ?, ?, 0)",
            [row, base + span.page, span.start, span.end, span.section, text_digest(text)],
        )
        index("chunk_words", row, f"{span.section}\n{text}")


def _page(row: sqlite3.Row) -> Page:
    headings = [tuple(heading) for heading in json.loads(row["headings"])]
    body = row["body_start"], row["body_end"]
    return Page(number(row["id"]), row["label"], row["text"], body, headings, bool(row["figures"]))
