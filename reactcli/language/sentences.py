"""Where the sentences of prose begin and end."""

import re

from reactcli import language
from reactcli.language import any_of

Span = tuple[int, int]

MAX_QUOTE = 600
"""Characters of a quote that a terminal or a Word file shows."""

_LINE = re.compile(r"[^\n]+")
_NOTE = "[⁰¹²³⁴-⁹]"
_BREAK = re.compile(
    rf"(?<=[。！？])|(?<=[다음함임됨요]\.){_NOTE}* +"
    r"|(?:(?<=[^\sA-Z.][.?!])|(?<=[A-Z]{2}\.)|(?<=[.?!][\"”’)])|(?<=   [.?!]))"
    rf"(?<!^\d\.)(?:{_NOTE}* +(?=[\"“(]?[^\sa-z|])|{_NOTE}+ *$)",
    re.MULTILINE,
)
"""Spaces before a full stop are where an answer's citation was blanked. A footnote's mark after it
is no part of the sentence."""
_ABBREVIATED = re.compile(rf"\b(?:{any_of(language.listed(lambda one: one.abbreviations))})\.$")
_DAY = re.compile(rf"\d\. +(?i:{any_of(language.LEXICONS['German'].months)}) \d{{4}}")
"""As in "31. Dezember 2022"."""


def sentences(text: str, start: int = 0, end: int | None = None) -> list[Span]:
    """Their spans, in all of a text or a part. A line's end is a sentence's end."""
    spans = []
    for line in _LINE.finditer(text, start, len(text) if end is None else end):
        at = line.start()
        for gap in _BREAK.finditer(text, at, line.end()):
            stop = gap.start()
            if not (_ABBREVIATED.search(text, stop - 6, stop) or _DAY.match(text, stop - 2)):
                spans.append((at, stop))
                at = gap.end()
        spans.append((at, line.end()))
    return [(first, last) for first, last in spans if text[first:last].strip()]


def finished(text: str) -> str:
    """Of a text that was cut off, its whole sentences."""
    ends = [end for _, end in sentences(text) if text[end - 1] in '.!?"']
    return text[: ends[-1]] if ends else f"{text} …"


def clipped(text: str, length: int = MAX_QUOTE, between: str = " ") -> str:
    """Cut by characters, since Japanese has no spaces to cut at. Lines are joined by `between`.

    A quote runs from the first row that is meant to the last, so those in between go first.
    """
    lines = [" ".join(line.split()) for line in text.splitlines() if line.strip()]
    if len(text := between.join(lines)) > length and len(lines) > 2:
        text = between.join([lines[0], "…", lines[-1]])
    return text if len(text) <= length else f"{text[: length - 1].rstrip()}…"
