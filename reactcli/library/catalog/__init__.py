"""The catalog: the SQLite file that is the truth about a library. All its SQL is in this folder."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from reactcli.database import Database
from reactcli.document.blocks import Content, Page
from reactcli.document.profile import DocumentProfile
from reactcli.facts.of_document import understand
from reactcli.library.catalog import clause_index, fact_rows, page_rows
from reactcli.library.catalog.migrations import MIGRATIONS
from reactcli.library.catalog.schema import KEYWORD_TABLES, SCHEMA, SHIFT, id_range, number
from reactcli.library.chunking import Span
from reactcli.library.documents import Document, short_names


class Chunk(NamedTuple):
    id: int
    page: int
    """The page's id."""
    start: int
    end: int
    section: str


class Stored(NamedTuple):
    """How a content was read."""

    id: int
    sha256: str
    pages: int
    chunks: int
    ocr: str
    reader: str
    unread: list[int]
    warnings: list[str]


class Catalog(Database):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder / "catalog.sqlite3", SCHEMA, MIGRATIONS)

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
                f"""SELECT id, key, sha256, title, language, pages, chunks, unread, reader,
                    profile, author, EXISTS (
                        SELECT 1 FROM chunks c INDEXED BY chunks_pending WHERE NOT indexed
                        AND c.id >= d.id << {SHIFT} AND c.id < d.id + 1 << {SHIFT}) AS pending
                    FROM documents d"""
            )
        documents = []
        for row, name in zip(rows, short_names([paths[r["id"]][0] for r in rows]), strict=True):
            fields: dict[str, Any] = dict(row, name=name, paths=tuple(paths[row["id"]]))
            fields.update(unread=tuple(json.loads(row["unread"])), pending=bool(row["pending"]))
            fields.update(profile=DocumentProfile.from_json(json.loads(row["profile"])))
            documents.append(Document(**fields))
        return sorted(documents, key=lambda document: document.name)

    def ids(self) -> list[int]:
        return [row[0] for row in self.rows("SELECT id FROM documents")]

    def is_empty(self) -> bool:
        return not self.value("SELECT 1 FROM documents")

    def stored(self, sha256: str) -> Stored | None:
        columns = ", ".join(Stored._fields)
        row = self.row(f"SELECT {columns} FROM documents WHERE sha256 = ?", sha256)
        return Stored._make([*row[:-2], *map(json.loads, row[-2:])]) if row else None

    def at_path(self, path: str) -> tuple[int, str, str]:
        """The id and hash of the document at a path, and the file's stamp. 0 if there is none."""
        sql = "SELECT id, sha256, stamp FROM files JOIN documents ON id = document WHERE path = ?"
        document, sha256, stamp = self.row(sql, path) or (0, "", "")
        return document, sha256, stamp

    def paths(self, document: int | None = None) -> list[str]:
        """Of one document, or of all."""
        sql = "SELECT path FROM files WHERE ?1 IS NULL OR document = ?1"
        return [row[0] for row in self.rows(sql, document)]

    def content(self, document: Document) -> tuple[Content, str]:
        """As its reader gave it, and the OCR setting that it was read with."""
        [(ocr, warnings)] = self.rows(
            "SELECT ocr, warnings FROM documents WHERE id = ?", document.id
        )
        about = document.title, document.language, self.bookmarks(document.id), [*document.unread]
        read = document.reader, json.loads(warnings), document.author
        return Content(self.pages(document.id), *about, *read), ocr

    def is_pending(self, document: int) -> bool:
        sql = "SELECT 1 FROM chunks INDEXED BY chunks_pending WHERE NOT indexed"
        return bool(self.value(f"{sql} AND id BETWEEN ? AND ? LIMIT 1", *id_range(document)))

    def pages(self, document: int, first: int = 1, last: int = (1 << SHIFT) - 1) -> list[Page]:
        rows = self.rows(
            "SELECT * FROM pages WHERE id BETWEEN ? AND ?",
            (document << SHIFT) + first,
            (document << SHIFT) + last,
        )
        return [page_rows.read(row) for row in rows]

    def page(self, page_id: int) -> Page:
        return page_rows.read(self.rows("SELECT * FROM pages WHERE id = ?", page_id)[0])

    def length(self, document: int) -> int:
        """Of its text, in characters."""
        sql = "SELECT total(length(text)) FROM pages WHERE id BETWEEN ? AND ?"
        return int(self.value(sql, *id_range(document)))

    def illustrated(self, document: int) -> list[int]:
        """The ids of its pages that have a figure."""
        has = """(instr(blocks, '["figure",') OR instr(blocks, '["picture",'))"""
        sql = f"SELECT id FROM pages WHERE id BETWEEN ? AND ? AND {has}"
        return [row[0] for row in self.rows(sql, *id_range(document))]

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

    def add(self, sha256: str, content: Content, spans: list[Span], ocr: str, key: str = "") -> int:
        """Store a content. In the same transaction, `link` must give it a path."""
        read = json.dumps(content.unread), ocr, content.reader, json.dumps(content.warnings)
        with self.transaction() as db:
            key = key or self._key(sha256, content, spans)
            self.settle(key)
            if same := self.value("SELECT id FROM documents WHERE key = ?", key):
                db.execute(
                    "UPDATE documents SET (unread, ocr, reader, warnings, author) = "
                    "(?, ?, ?, ?, ?) WHERE id = ?",
                    [*read, content.author, same],
                )
                return int(same)
            about = content.title, content.language, len(content.pages), len(spans)
            understood = understand(content.pages, content.language)
            profile = json.dumps(understood.profile)
            document = db.execute(
                "INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, ?, ?, ?, ?)",
                [
                    key,
                    sha256,
                    *about,
                    json.dumps(content.bookmarks),
                    *read,
                    profile,
                    content.author,
                ],
            ).lastrowid
            assert document
            page_rows.write(db, document << SHIFT, understood, spans)
        return document

    def _key(self, sha256: str, content: Content, spans: list[Span]) -> str:
        """Colleagues on format 1 work the key out again, so it names the reader only if it must."""
        facts = [sha256, [page.version for page in content.pages], spans]
        plain, by_reader = (
            hashlib.sha256(json.dumps(named).encode()).hexdigest()[:32]
            for named in (facts, [*facts, content.reader])
        )
        taken = "SELECT 1 FROM documents WHERE key = ? AND reader != ?"
        return by_reader if self.value(taken, plain, content.reader) else plain

    def replace(self, sha256: str, content: Content, spans: list[Span], ocr: str) -> int:
        """As `add`, in place of an earlier reading of the same file, whose paths it takes."""
        with self.transaction():
            before = self.stored(sha256)
            pages = list(content.pages)
            for at, old in enumerate(self.pages(before.id, 1, len(pages)) if before else ()):
                versions = {*old.earlier, old.version} - {pages[at].version}
                pages[at] = replace(pages[at], earlier=tuple(sorted(versions)))
            document = self.add(sha256, replace(content, pages=pages), spans, ocr)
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
            fact_rows.drop(db, document)
            clause_index.drop(db, document)
            self.set(litter=1)

    def sweep(self) -> None:
        """Erase what dropped documents left: their vectors, and their words in the index."""
        if not self.get("litter"):
            return
        with self.transaction() as db:
            db.execute("DELETE FROM vectors WHERE digest NOT IN (SELECT digest FROM chunks)")
            db.execute("DELETE FROM staged")
            for table in (*KEYWORD_TABLES, "label_words"):
                db.execute(f"INSERT INTO {table} ({table}) VALUES ('optimize')")
            self.set(litter=0)
        self.scrub()

    def stale(self) -> list[str]:
        """The keys of documents that have left the catalog and are still in the vector index."""
        return [row[0] for row in self.rows("SELECT key FROM stale")]

    def settle(self, key: str | None = None) -> None:
        """One stale document, or every one, has left the index."""
        with self.transaction() as db:
            db.execute("DELETE FROM stale WHERE ?1 IS NULL OR key = ?1", [key])

    def summary(self, document: int, request: str) -> str | None:
        sql = "SELECT text FROM summaries WHERE document = ? AND request = ?"
        text: str | None = self.value(sql, document, request)
        return text

    def keep_summary(self, document: int, request: str, text: str) -> None:
        with self.transaction() as db:
            db.execute(
                "REPLACE INTO summaries SELECT id, ?, ? FROM documents WHERE id = ?",
                [request, text, document],
            )

    def fault(self) -> str:
        """What is wrong with the file, if anything."""
        if (verdict := self.value("PRAGMA quick_check")) != "ok":
            return f"is damaged ({verdict})"
        whole = "SELECT (SELECT count(*) FROM chunks) = (SELECT total(chunks) FROM documents)"
        return "" if self.value(whole) else "has lost chunks"
