"""BM25 over the catalog's FTS5 tables."""

import json
import math
from collections import defaultdict
from itertools import accumulate

from reactcli.language.words import UNSPACED_CHARACTER, terms
from reactcli.library.catalog import Catalog, fact_rows
from reactcli.library.catalog.schema import SHIFT, id_range
from reactcli.library.documents import Document

MAX_TERMS = 96
FEW_DOCUMENTS = 4
MAX_SCORED = 8000
"""Scoring a row is what costs. Past this many, only those with the rarer terms are scored."""
COMMON, MIN_TERMS = 20_000, 4
"""A term in so many rows is slow to read and tells little. It is kept only in a short query."""


def _quoted(term: str) -> str:
    """A term holds no quote. A lone Hangul or Han character is indexed as the start of a pair."""
    return f'"{term}"' + "*" * bool(UNSPACED_CHARACTER.fullmatch(term))


def _any_of(words: list[str]) -> str:
    return " OR ".join(map(_quoted, words)) or '""'


def _idf(rows: int, matches: int) -> float:
    return math.log((rows - matches + 0.5) / (matches + 0.5))


class Keywords:
    """Keyword search within a scope: some documents, or with None all of them."""

    def __init__(self, catalog: Catalog, scope: list[Document] | None) -> None:
        self._catalog, self._scope = catalog, scope

    def _where(self, table: str) -> str:
        match = f"FROM {table} WHERE {table} MATCH ?"
        if self._scope is None:
            return match
        ids = [document.id for document in self._scope]
        first, last = id_range(min(ids))[0], id_range(max(ids))[1]
        among = f"rowid >> {SHIFT} IN (SELECT value FROM json_each('{json.dumps(ids)}'))"
        return f"{match} AND rowid BETWEEN {first} AND {last} AND {among}"

    def count(self, table: str, term: str) -> int:
        return int(self._catalog.value(f"SELECT count(*) {self._where(table)}", _quoted(term)))

    def phrase_count(self, table: str, text: str) -> int:
        return self.count(table, " ".join(terms(text.replace("-", " "))))

    def has(self, table: str, term: str) -> bool:
        return bool(self._catalog.value(f"SELECT 1 {self._where(table)} LIMIT 1", _quoted(term)))

    def starting(self, table: str, prefix: str, limit: int) -> list[str]:
        """The words of rows that have a term with this prefix."""
        sql = f"SELECT words {self._where(table)} LIMIT {limit}"
        return [row[0] for row in self._catalog.rows(sql, f'"{prefix}"*')]

    def matching(self, table: str, words: list[str]) -> list[int]:
        """Every row that has any of the terms, in order."""
        sql = f"SELECT rowid {self._where(table)}"
        return [row[0] for row in self._catalog.rows(sql, _any_of(words[:MAX_TERMS]))]

    def rank(self, table: str, words: list[str], limit: int) -> list[int]:
        words = words[:MAX_TERMS]
        if self._scope is not None and len(self._scope) <= FEW_DOCUMENTS:
            return self._rank_locally(table, words, limit)
        counts = self._telling(table, words)
        rows = accumulate(counts.values(), initial=0)
        rare = [word for word, before in zip(counts, rows, strict=False) if before < MAX_SCORED]
        sql, values = f"SELECT rowid {self._where(table)}", [_any_of(list(counts))]
        if self._scope is None and len(rare) < len(counts):
            sql, values = f"{sql} AND +rowid IN ({sql})", [*values, _any_of(rare)]
        order = f"ORDER BY bm25({table}), rowid LIMIT {limit}"
        return [row[0] for row in self._catalog.rows(f"{sql} {order}", *values)]

    def rows(self, words: list[str], limit: int) -> list[fact_rows.Row]:
        """The table rows whose labels best fit the words."""
        ids = [document.id for document in self._scope] if self._scope else self._catalog.ids()
        wanted = _any_of(words[:MAX_TERMS])
        return fact_rows.rows(self._catalog, ids, f"words: ({wanted})", limit) if ids else []

    def _telling(self, table: str, words: list[str]) -> dict[str, int]:
        """How many rows have each term, rarest first, without the very common ones."""
        sql = f"SELECT count(*) FROM (SELECT 1 FROM {table} WHERE {table} MATCH ? LIMIT {COMMON})"
        counts = {word: self._catalog.value(sql, _quoted(word)) for word in words}
        rarest = sorted(filter(counts.get, words), key=counts.__getitem__)
        return {w: counts[w] for at, w in enumerate(rarest) if counts[w] < COMMON or at < MIN_TERMS}

    def _rank_locally(self, table: str, words: list[str], limit: int) -> list[int]:
        """Weigh each term by its rarity in the scope.

        FTS5 weighs it by the whole library, where a company's name is rare although it is on
        every page of its own report. So each term is scored alone and its weight exchanged.
        """
        assert self._scope
        everywhere = Keywords(self._catalog, None)
        total = self._catalog.value(f"SELECT count(*) FROM {table}_docsize")
        here = sum(d.chunks if table == "chunk_words" else d.pages for d in self._scope)
        scores: dict[int, float] = defaultdict(float)
        for term in words:
            sql = f"SELECT rowid, -bm25({table}) {self._where(table)}"
            if rows := self._catalog.rows(sql, _quoted(term)):
                theirs = max(_idf(total, everywhere.count(table, term)), 0) or 1e-6
                ours = math.log1p(math.exp(_idf(here, len(rows))))
                for row, score in rows:
                    scores[row] += score / theirs * ours
        return sorted(scores, key=lambda row: (-scores[row], row))[:limit]
