"""Pages that a question needs although they share few of its words."""

import math
import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from reactcli.library.catalog import Catalog
from reactcli.library.documents import Document
from reactcli.library.schema import SHIFT
from reactcli.passages import CELL
from reactcli.readers.pages import Page
from reactcli.retrieval.headings import bare
from reactcli.retrieval.keyword import Keywords
from reactcli.words import keywords, stems

MIN_MENTIONS = 3
MAX_TABLES = 5
_PAGE = re.compile(r"\b(?:page|p\.|slide) ?(\d{1,5})\b|(?<![\d,.])(\d{1,5}) ?(?:쪽|페이지)", re.I)
_FIRST = re.compile(r"\b(cover|first|title|front) page\b|표지|첫 ?페이지", re.IGNORECASE)
_LAST = re.compile(r"\b(last|final|back) page\b|마지막 ?페이지", re.IGNORECASE)


def pages_named(catalog: Catalog, document: Document, query: str) -> list[int]:
    """The ids of pages that the query names by number, printed or physical, or by place."""
    numbers = [1] * bool(_FIRST.search(query)) + [document.pages] * bool(_LAST.search(query))
    for typed in ("".join(groups) for groups in _PAGE.findall(query)[:3]):
        numbers += [int(typed), *catalog.labelled(document.id, typed)[:1]]
    return [(document.id << SHIFT) + n for n in dict.fromkeys(numbers) if 0 < n <= document.pages]


class KeyTable(NamedTuple):
    mentions: int
    page: int
    """The page's id."""
    start: int
    title: str


@lru_cache(maxsize=256)
def key_tables(catalog: Catalog, document: Document) -> list[KeyTable]:
    """The run of full-page tables whose titles the rest of the document cites most.

    In an annual report these are the primary statements, from which any ratio is worked out.
    """
    pages = catalog.pages(document.id)
    openings = Counter(line for page in pages for line in set(page.text[:300].splitlines()))
    index, own = Keywords(catalog, [document]), stems(f"{document.title} {document.name}")
    runs: list[list[KeyTable]] = []
    for page in pages:
        page_id, tables = (document.id << SHIFT) + page.number, []
        for line in re.finditer(r"(?m)^[^\n|]+", page.text[: _first_amount(page)]):
            title = bare(line[0].strip())
            named = len(keywords(title)) > 1 and not stems(title) & own and title[0].isupper()
            if named and len(title) < 80 and openings[line[0]] <= 3 and not re.search(r"\d", title):
                mentions = index.phrase_count("page_words", title)
                tables.append(KeyTable(mentions, page_id, line.start(), title))
        # Of the lines above a table, its title is the long one that is cited.
        table = max(
            tables, key=lambda t: (len(keywords(t.title)) > 2 and t.mentions > 1, t), default=None
        )
        if table and table.mentions > 1:
            if not runs or page_id - runs[-1][-1].page > 3:
                runs.append([])
            if all(table.title != other.title for other in runs[-1]):
                runs[-1].append(table)

    def standing(run: list[KeyTable]) -> float:
        return sum(math.log(table.mentions) for table in run)

    best = max(runs, key=standing, default=[])
    cited = len(best) > 1 and max(best).mentions > MIN_MENTIONS
    return sorted(best, reverse=True)[:MAX_TABLES] if cited else []


def _first_amount(page: Page) -> int:
    """Where the amounts begin, on a page that is one table of them. Otherwise 0."""
    if page.text.count("|") < 16 or "|" not in page.text[:900]:
        return 0
    rows = list(re.finditer(r"(?m)^[^\n|]*\|[^\n|a-z]*\d[^\n|a-z]*\|[^\n]*\d", page.text))
    prose = sum(
        len(line) for line in page.text.splitlines() if CELL not in line and len(line) > 200
    )
    is_table = len(rows) >= 8 and prose < 0.25 * len(page.text) and rows[0].start() < 600
    return rows[0].start() if is_table else 0
