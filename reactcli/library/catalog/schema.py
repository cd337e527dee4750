"""The catalog's tables. Any change needs a step in `migrations.py`, and a fixture."""

SHIFT = 24
"""A page's or chunk's id is its document's id, shifted by this, plus its own number."""

ADDED = (
    # The vectors of a rebuild, which take the place of the others once they are whole.
    "CREATE TABLE staged (recipe TEXT, digest BLOB, vector BLOB, PRIMARY KEY (recipe, digest))",
    # The size of every fact, in whole units and without its sign.
    "CREATE TABLE figures (document INTEGER, size REAL, page INTEGER, "
    "PRIMARY KEY (document, size, page)) WITHOUT ROWID",
    # A table's rows by their labels. A row's id is its page's, shifted by ROW_SHIFT, plus its own.
    "CREATE VIRTUAL TABLE label_words USING fts5 "
    "(words, setting, start UNINDEXED, tokenize = 'porter ascii')",
)
"""The tables that format 1 lacks."""
CLAUSES = (
    "CREATE TABLE clauses (document INTEGER, key TEXT, word TEXT, page INTEGER, start INTEGER, "
    "depth INTEGER, PRIMARY KEY (document, key, page, start, depth)) WITHOUT ROWID"
)
"""Where each clause starts. Format 2 lacks it."""
SKETCHES = (
    "CREATE TABLE sketches (document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE, "
    "mean BLOB, spread REAL, chunks BLOB, bits BLOB)"
)
"""A document's vectors in brief. Format 2 lacks it."""
ROW_SHIFT = 9

SCHEMA = f"""
CREATE TABLE meta (name TEXT PRIMARY KEY, value);

-- One row a content. `key` names the text as well, since OCR can change it under the same hash.
CREATE TABLE documents (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    sha256 TEXT NOT NULL,
    title TEXT NOT NULL,
    language TEXT NOT NULL,
    pages INTEGER NOT NULL,
    chunks INTEGER NOT NULL,
    bookmarks TEXT NOT NULL,
    unread TEXT NOT NULL,
    ocr TEXT NOT NULL,
    shared INTEGER NOT NULL DEFAULT 0,
    reader TEXT NOT NULL,
    warnings TEXT NOT NULL,
    profile TEXT NOT NULL,
    author TEXT NOT NULL DEFAULT ''
);
CREATE INDEX documents_by_hash ON documents (sha256);

-- Every path at which a content was seen. A document lives while it has one.
CREATE TABLE files (
    path TEXT PRIMARY KEY,
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    stamp TEXT NOT NULL
);
CREATE INDEX files_by_document ON files (document);

CREATE TABLE pages (
    id INTEGER PRIMARY KEY,
    label TEXT,
    text TEXT NOT NULL,
    body_start INTEGER NOT NULL,
    body_end INTEGER NOT NULL,
    blocks TEXT NOT NULL,
    earlier TEXT NOT NULL,
    facts BLOB NOT NULL
);

CREATE TABLE chunks (
    id INTEGER PRIMARY KEY,
    page INTEGER NOT NULL,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    section TEXT NOT NULL,
    digest BLOB NOT NULL,
    indexed INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX chunks_by_page ON chunks (page);
CREATE INDEX chunks_by_digest ON chunks (digest);
CREATE INDEX chunks_pending ON chunks (id) WHERE NOT indexed;

-- By the digest of their text, so that repeated or unchanged text is embedded once.
CREATE TABLE vectors (digest BLOB NOT NULL UNIQUE, vector BLOB NOT NULL);

-- Documents that have left the catalog and have yet to leave the vector index.
CREATE TABLE stale (key TEXT PRIMARY KEY, successor INTEGER);

CREATE TABLE summaries (
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    request TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (document, request)
);

CREATE VIRTUAL TABLE page_words USING fts5 (words, tokenize = 'porter ascii');
CREATE VIRTUAL TABLE chunk_words USING fts5 (words, tokenize = 'porter ascii');
CREATE VIRTUAL TABLE heading_words USING fts5 (words, tokenize = 'porter ascii');
{";".join([*ADDED, CLAUSES, SKETCHES])}
"""
KEYWORD_TABLES = ("page_words", "chunk_words", "heading_words")


def id_range(document: int) -> tuple[int, int]:
    return document << SHIFT, (document + 1 << SHIFT) - 1


def number(row_id: int) -> int:
    return row_id & (1 << SHIFT) - 1
