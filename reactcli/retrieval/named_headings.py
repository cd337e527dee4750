"""Sections that a text names by their heading."""

import math
import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from reactcli import language
from reactcli.document.blocks import Page
from reactcli.language.words import contains, keywords, stems
from reactcli.library.catalog import Catalog
from reactcli.library.catalog.keywords import Keywords

PAGES = 40
_CONTINUED = language.pattern(lambda lexicon: lexicon.continued)
_WORDS = language.any_of(language.listed(lambda lexicon: lexicon.heading_words))
_ASIDE = re.compile(rf"\(.*?\)|^({_WORDS})? ?[\dIVX]+[A-Z]?\b", re.IGNORECASE)


@dataclass(frozen=True)
class Heading:
    page: int
    """The page's id."""
    start: int
    text: str
    cover: float
    """The share of the heading's words that the text has."""
    score: float
    exact: bool


def bare(heading: str) -> str:
    """Without its number and what stands in brackets."""
    return _ASIDE.sub("", heading).strip(" .:|-–—")


def named(catalog: Catalog, index: Keywords, text: str) -> list[Heading]:
    """The best-matching heading of each page, best first."""
    asked = stems(text)
    found = []
    for page_id in index.rank("heading_words", keywords(text), PAGES):
        page = catalog.page(page_id)
        matches = []
        for start, end, size in page.headings:
            whole = page.text[start:end]
            title, words = _title(whole)
            if shared := words & asked:
                cover = len(shared) / len(words)
                score = cover * math.sqrt(len(shared)) * _prominence(page, start, size)
                exact = asked in (words, stems(whole)) and not _is_listed(page, start)
                matches.append(Heading(page_id, start, title, cover, score, exact))
        if matches:
            found.append(max(matches, key=lambda heading: (heading.exact, heading.score)))
    return sorted(found, key=lambda heading: (not heading.exact, -heading.score, heading.page))


@lru_cache(maxsize=20_000)
def _title(heading: str) -> tuple[str, set[str]]:
    title = bare(heading)
    return title, stems(title)


def referred_to(catalog: Catalog, index: Keywords, text: str) -> list[Heading]:
    """The sections whose whole heading stands in the text as a name."""
    names = " ".join(re.findall(r"\b[A-Z\d][\w'’-]*", text))
    whole = [heading for heading in named(catalog, index, names) if heading.cover == 1]
    return [heading for heading in whole if len(heading.text) > 4 and contains(heading.text, text)]


def _prominence(page: Page, start: int, size: float) -> float:
    opens_page = start - page.body[0] < 150
    continued = _CONTINUED.search(page.text, start, start + 120)
    return (1 + 0.2 * opens_page + 0.1 * min(size, 2) - 0.05 * bool(continued)) * (
        0.5 if _is_listed(page, start) else 1
    )


def _is_listed(page: Page, start: int) -> bool:
    """One of many heading-like lines in a row, as on a contents page."""
    at = next(index for index, heading in enumerate(page.headings) if heading[0] == start)
    near = page.headings[max(0, at - 3) : at + 4]
    return sum(b[0] - a[1] < 8 for a, b in pairwise(near)) >= 4
