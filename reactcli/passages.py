"""A piece of a page, as the model reads it and as an answer cites it."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

CELL = " | "
_BREAK = re.compile(
    r"\n+|(?<=[。！？])|(?<=[다음함임됨요]\.) +"
    r"|(?:(?<=[^\sA-Z.][.?!])|(?<=[A-Z]{2}\.)|(?<=[.?!][\"”’)]))"
    r"(?<!\b(?:Mr|Ms|Dr|St|No|Co|vs|Jr|Mt|pp|al)\.)(?<!\b(?:Mrs|Inc|Fig|Ltd|Rev|Gen)\.)(?<!\bv\.)"
    r"(?<!^\d\.) +(?=[\"“(]?[^\sa-z|])",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Passage:
    document: str
    page: int
    page_label: str | None
    text: str
    """One unbroken piece of the page's text."""
    section: str = ""
    header: str = ""
    """The heading rows of the table that the text starts in, when the text itself lacks them."""
    path: str = ""
    version: str = ""
    """A digest of the page's text, to notice later that the page has changed."""
    continues: bool = False
    """Its table has more rows on the page."""


def place(document: str, page: int, label: str | None) -> str:
    printed = f" (printed {label})" if label and label != str(page) else ""
    return f"{document}, page {page}{printed}"


@lru_cache(maxsize=64)
def sentences(text: str) -> list[tuple[int, int]]:
    """The spans of the sentences and table rows of a text. A row is never split."""
    spans = []
    for line in re.finditer(r"[^\n]+", text):
        start = line.start()
        for gap in () if CELL in line[0] else _BREAK.finditer(text, start, line.end()):
            spans.append((start, gap.start()))
            start = gap.end()
        spans.append((start, line.end()))
    return [(start, end) for start, end in spans if text[start:end].strip()]


def page_ranges(pages: list[int]) -> str:
    """[1, 2, 3, 7] as "1-3, 7"."""
    runs = [
        [page for _, page in run] for _, run in groupby(enumerate(pages), lambda p: p[1] - p[0])
    ]
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
