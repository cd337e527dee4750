"""Match small, read large: a chunk becomes whole sentences or rows, and a short table whole."""

import re

from reactcli.library.documents import Document
from reactcli.passages import CELL, Passage, sentences
from reactcli.readers.pages import Page

MAX_SENTENCE = 700
"""A chunk is widened by at most so many characters a side, since some text has no full stop."""
SHORT_TABLE = 2400
LABEL = 110
"""A line this short between a table's rows is a label of the table."""
_AMOUNT = re.compile(r"\| [^|a-zA-Z가-힣]*(?<![\d,.])(?!(19|20)\d\d\b)\d[^|a-zA-Z가-힣]*(\||$)")


def passage(document: Document, page: Page, start: int, end: int, section: str = "") -> Passage:
    """Exactly this span of the page, with the header of a table that it starts in."""
    table = table_around(page.text, end - 1, end)
    return Passage(
        document.name,
        page.number,
        page.label,
        page.text[start:end],
        section,
        table_header(page.text, start),
        document.path,
        page.version,
        bool(table and table[1] > end),
    )


def lines(page: Page, start: int, end: int) -> tuple[int, int]:
    """The span of the whole sentences and rows that a span touches."""
    touched = [(a, b) for a, b in sentences(page.text) if a < end and b > start] or [(start, end)]
    return max(touched[0][0], start - MAX_SENTENCE), min(touched[-1][1], end + MAX_SENTENCE)


def widen(page: Page, start: int, end: int) -> tuple[int, int]:
    """As `lines`, with the rest of a short table, and with the text under a closing heading."""
    text = page.text
    if (table := table_around(text, start, end)) and table[1] - table[0] <= SHORT_TABLE:
        start, end = min(start, table[0]), max(end, table[1])
    spans = sentences(text)
    touched = [index for index, (a, b) in enumerate(spans) if a < end and b > start] or [0]
    first, last = touched[0], touched[-1]
    if any(spans[last][1] == heading[1] for heading in page.headings):  # with what it heads
        while last + 1 < len(spans) and spans[last][1] < end + 200:
            last += 1
        if table := table_around(text, end, spans[last][1]):
            rows = [b for _, b in spans[last:] if b <= min(table[1], end + SHORT_TABLE)]
            return spans[first][0], max(rows, default=spans[last][1])
    elif first < last and spans[first][0] < start and spans[first][1] - start <= 30:
        first += 1  # only the overlap with the chunk before
    return max(spans[first][0], start - MAX_SENTENCE), min(spans[last][1], end + MAX_SENTENCE)


def surroundings(page: Page, start: int, end: int) -> tuple[int, int]:
    """A span with a sentence or two more on each side, within its paragraph."""
    opens, closes = page.text.rfind("\n", 0, start) + 1, f"{page.text}\n".index("\n", end)
    return lines(page, max(opens, start - 120), min(closes, end + 120))


def table_around(text: str, start: int, end: int) -> tuple[int, int] | None:
    """The span of the table that has a row in the given span, with the captions above it."""
    spans = [match.span() for match in re.finditer(r"[^\n]+", text)]
    rows = [index for index, (a, b) in enumerate(spans) if CELL.rstrip() in text[a:b]]
    inside = [row for row in rows if spans[row][0] < end and spans[row][1] > start]
    if not inside:
        return None

    def labels(between: range) -> bool:
        return len(between) <= 3 and all(spans[i][1] - spans[i][0] < LABEL for i in between)

    first, last = inside[0], inside[-1]
    for row in reversed(rows[: rows.index(first)]):
        first = row if labels(range(row + 1, first)) else first
    for row in rows[rows.index(last) + 1 :]:
        last = row if labels(range(last + 1, row)) else last
    top = first
    while top and first - top < 3 and spans[top - 1][1] - spans[top - 1][0] < LABEL:
        top -= 1
    if top == first and top and text[spans[top - 1][1] - 1] == ":":  # the sentence that leads in
        return next(a for a, b in sentences(text) if b == spans[top - 1][1]), spans[last][1]
    return spans[top][0], spans[last][1]


def table_header(text: str, offset: int) -> str:
    """Of a table that holds the offset: its lines down to the first row of amounts."""
    table = table_around(text, offset, offset + 1)
    above = text[table[0] : offset] if table else ""
    kept: list[str] = []
    for line in above.splitlines()[:8]:
        if _AMOUNT.search(line) or (kept and CELL in kept[-1] and not line.startswith("|")):
            break
        kept.append(line)
    return "\n".join(kept)[:600]
