"""A Unigram vocabulary on disk, from which a tokenizer takes only the pieces that its text holds.

A multilingual one has 250,000 pieces. To load them all takes as long as the rest of a search, and
much memory. A piece that the text lacks cannot be chosen, so its tokens are the same.
"""

import json
import sqlite3
import uuid
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from reactcli.models.tokens import Text, Tokens, from_json

SPACE = "▁"
FIRST = 16
"""These pieces always keep their places: the tokenizer's settings name its special ones by id."""
BYTES = {f"<0x{byte:02X}>": bytes([byte]) for byte in range(256)}


def encoder(tokenizer: Path, most: int) -> Callable[[Text], Tokens] | None:
    """For a tokenizer.json, beside which its pieces are kept. None if it is of another kind."""
    pieces = tokenizer.with_suffix(".pieces")
    if not pieces.exists():
        try:
            _write(tokenizer, pieces)
        except (OSError, sqlite3.OperationalError):  # a cache that is full, or shared read-only
            return None
    return Vocabulary(pieces, most).encode if pieces.stat().st_size else None


def _write(tokenizer: Path, target: Path) -> None:
    """For another kind of tokenizer, the file stays empty."""
    settings = json.loads(tokenizer.read_bytes())
    model = settings["model"]
    if model.get("type") != "Unigram" or model.get("byte_fallback"):
        return target.touch()
    pieces = [(piece, at, score) for at, (piece, score) in enumerate(model.pop("vocab"))]
    # An unknown character is scored by the least likely piece.
    always = dict.fromkeys([*pieces[:FIRST], min(pieces, key=lambda piece: piece[2])])
    about = [settings, list(always), max(len(piece[0]) for piece in pieces)]
    draft = target.with_suffix(f".{uuid.uuid4().hex}.part")
    try:
        with closing(sqlite3.connect(draft)) as db, db:
            db.execute("CREATE TABLE about (json TEXT)")
            db.execute("CREATE TABLE pieces (piece TEXT PRIMARY KEY, id, score) WITHOUT ROWID")
            db.execute("INSERT INTO about VALUES (?)", [json.dumps(about)])
            db.executemany("REPLACE INTO pieces VALUES (?, ?, ?)", sorted(pieces))
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


class Vocabulary:
    def __init__(self, path: Path, most: int) -> None:
        self._path, self._most = path, most
        [(about,)] = self._rows("SELECT json FROM about")
        self._settings, always, self._longest = json.loads(about)
        self._always = list(map(tuple, always))
        # A tokenizer that knows only bytes spells a text out as its normalizer has left it.
        # It has the characters of their names too, so that a text which holds "<0x41>" keeps it.
        first = [piece for piece, _, _ in self._always[:FIRST]]
        known = list(dict.fromkeys([*first, *"".join(BYTES), *BYTES]))
        scored = [(piece, -100.0 if piece in BYTES else 0.0) for piece in known]
        self._spell = from_json(self._with(scored, byte_fallback=True), 10**9, special=False)
        self._spellings = [BYTES.get(piece) or piece.encode() for piece in known]

    def encode(self, text: Text) -> Tokens:
        found = self._rows(
            "SELECT * FROM pieces WHERE piece IN (SELECT value FROM json_each(?))",
            json.dumps(list(self._parts(text))),
        )
        pieces = list(dict.fromkeys([*self._always, *found]))
        held = {piece for piece, _, _ in pieces}
        added = ((one["content"], one["id"]) for one in self._settings["added_tokens"])
        true_ids = [at for _, at, _ in pieces] + [at for token, at in added if token not in held]
        excerpt = self._with([(piece, score) for piece, _, score in pieces])
        tokens = from_json(excerpt, self._most)(text)
        return Tokens([true_ids[at] for at in tokens.ids], tokens.type_ids)

    def _parts(self, text: Text) -> set[str]:
        """All that could be a piece. None reaches from one word into the next."""
        known, spaced = self._spellings, SPACE.encode()
        spelled = b"".join(known[n] if n < len(known) else spaced for n in self._spell(text).ids)
        return {
            word[start:end]
            for word in {SPACE + word for word in spelled.decode().split(SPACE)}
            for start in range(len(word))
            for end in range(start + 1, min(len(word), start + self._longest) + 1)
        }

    def _with(self, pieces: list[tuple[str, float]], **options: bool) -> str:
        model = self._settings["model"] | {"vocab": pieces} | options
        return json.dumps(self._settings | {"model": model})

    def _rows(self, sql: str, *values: str) -> list[Any]:
        with closing(sqlite3.connect(self._path)) as db:
            return db.execute(sql, values).fetchall()
