"""Pages that a question needs although they share few of its words."""

import math
import re
from collections import Counter
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from reactcli.document.blocks import Page
from reactcli.document.tables import is_amount
from reactcli.language.words import keywords, stems, terms
from reactcli.library.catalog import Catalog, fact_index
from reactcli.library.catalog.keywords import Keywords
from reactcli.library.catalog.schema import SHIFT
from reactcli.library.documents import Document
from reactcli.retrieval.named_headings import bare

MIN_MENTIONS = 3
MAX_TABLES = 5
MIN_ROWS, MAX_ABOVE = 8, 700
"""A statement has so many rows of amounts, and at most so many characters above the first."""
_PAGE = re.compile(r"\b(?:page|p\.|slide) ?(\d{1,5})\b|(?<![\d,.])(\d{1,5}) ?(?:쪽|페이지)", re.I)
_NUMBERED = re.compile(
    r"(\b(?:fig(?:ure|\.)?|chart|exhibit|table)|그림|(?<![가-힣])표)"
    r" ?([A-Z]?\d{1,3}(?:[.-]\d{1,3})?)",
    re.I,
)
_FIRST = re.compile(
    r"\b(cover|first|title|front) page\b|\bon the cover\b|표지|첫 ?페이지", re.IGNORECASE
)
_LAST = re.compile(r"\b(last|final|back) page\b|마지막 ?페이지", re.IGNORECASE)


def pages_named(catalog: Catalog, document: Document, query: str) -> list[int]:
    """The ids of pages that the query names by number, printed or physical, or by place."""
    numbers = [1] * bool(_FIRST.search(query)) + [document.pages] * bool(_LAST.search(query))
    for typed in ("".join(groups) for groups in _PAGE.findall(query)[:3]):
        numbers += [int(typed), *catalog.labelled(document.id, typed)[:1]]
    return [(document.id << SHIFT) + n for n in dict.fromkeys(numbers) if 0 < n <= document.pages]


def captions_named(catalog: Catalog, document: Document, query: str) -> list[tuple[int, int]]:
    """Where the captions of the figures and tables that it names by number start, by page id."""
    found, index = [], Keywords(catalog, [document])
    for kind, number in _NUMBERED.findall(query)[:3]:
        word = "fig(?:ure|\\.)?" if kind.lower().startswith("fig") else kind
        # A sentence that only mentions it goes on in lower case, and a contents page has leaders.
        caption = re.compile(rf"[<\[]?(?i:{word}) ?{re.escape(number)}(?![.-]?\d|,| [a-z])(?!.* …)")
        found += [
            (page, block.start)
            for page in index.matching("page_words", terms(number))
            for read in [catalog.page(page)]
            for block in read.flow
            if caption.match(read.text, block.start, block.end)
        ][:2]
    return found


class Statement(NamedTuple):
    mentions: int
    page: int
    """The page's id."""
    start: int
    title: str
    words: frozenset[str] = frozenset()
    """The stems of its page."""

    def fit(self, asked: set[str]) -> float:
        named = len(stems(self.title) & asked) / max(1, len(stems(self.title)))
        return 3 * named + 0.5 * len(self.words & asked) + math.log(self.mentions)


@lru_cache(maxsize=256)
def statements(catalog: Catalog, document: Document) -> list[Statement]:
    """The run of full-page tables whose titles the rest of the document cites most.

    In an annual report these are the primary statements, from which any ratio is worked out.
    """
    tops = catalog.openings(document.id, 300)
    openings = Counter(line for top in tops for line in set(top.splitlines()))
    index, own = Keywords(catalog, [document]), stems(f"{document.title} {document.name}")
    runs: list[list[Statement]] = []
    for page_id in fact_index.tabular(catalog, document.id, MIN_ROWS, MAX_ABOVE):
        page, tables = catalog.page(page_id), []
        for start, line in _lines_over_amounts(page):
            title = bare(line)
            named = len(keywords(title)) > 1 and not stems(title) & own and title[0].isupper()
            if named and len(title) < 80 and openings[line] <= 3 and not re.search(r"\d", title):
                mentions = index.phrase_count("page_words", title)
                tables.append(Statement(mentions, page_id, start, title))
        # Of the lines above a table, its title is the long one that is cited.
        table = max(
            tables, key=lambda t: (len(keywords(t.title)) > 2 and t.mentions > 1, t), default=None
        )
        if table and table.mentions > 1:
            if not runs or page_id - runs[-1][-1].page > 3:
                runs.append([])
            if all(table.title != other.title for other in runs[-1]):
                runs[-1].append(table)

    def standing(run: list[Statement]) -> float:
        return sum(math.log(table.mentions) for table in run)

    best = max(runs, key=standing, default=[])
    cited = len(best) > 1 and max(best).mentions > MIN_MENTIONS
    kept = sorted(best, reverse=True)[:MAX_TABLES] if cited else []
    return [t._replace(words=frozenset(stems(catalog.page(t.page).text))) for t in kept]


def _lines_over_amounts(page: Page) -> list[tuple[int, str]]:
    """On a page that is one table of amounts: what stands above the first, and where."""
    prose = [block for block in page.blocks if not block.table]
    long = sum(block.end - block.start for block in prose if block.end - block.start > 200)
    if long >= 0.25 * len(page.text):
        return []
    of_amounts = (
        line
        for block in page.blocks
        for line in (block.table.lines if block.table else ())
        if sum(is_amount(slot.text) for slot in line[1:]) >= 2
    )
    rows = list(islice(of_amounts, MIN_ROWS))
    first = rows[0][-1].start or 0 if rows else 0
    if len(rows) < MIN_ROWS or first > MAX_ABOVE:
        return []
    lines = [(block.start, page.text[block.start : block.end]) for block in prose]
    for table in (block.table for block in page.blocks if block.table):
        lines += ((s.start, s.text) for s in table.slots if s.start is not None and not s.column)
    return [(start, text) for start, text in lines if start + len(text) < (rows[0][0].start or 0)]
