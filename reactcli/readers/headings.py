"""Which lines are headings."""

import re

from reactcli.document.blocks import Kind
from reactcli.document.numbering import opening_number
from reactcli.language.words import STOP_WORDS
from reactcli.readers.layout.marks import around
from reactcli.readers.pages import Line

MAX_TITLE = 200
_NUMBERED = re.compile(r"(제 ?\d+ ?[장절편]|[IVXⅠ-Ⅻ]+\.|(Chapter|Appendix|Note|Item|Part) \w+\b)")


def heading(line: Line, body_size: float) -> list[str]:
    """The line's parts, if the first is a heading. It may share its line with one other label."""
    if line.kind:
        return line.parts if line.kind is Kind.HEADING else []
    first, *others = line.parts
    if len(others) == 1 and len(first) < 9 and not others[0].isdecimal():  # "Item 7.", "Discussion"
        first, others = " ".join(line.parts), []
    if others and (others[1:] or len(first.split()) < 3 or re.search(r"\d", others[0])):
        return []
    return [first, *others] if _is_heading(line._replace(parts=[first]), body_size) else []


def _is_heading(line: Line, body_size: float) -> bool:
    text = line.text
    letters = sum(char.isalpha() for char in text[:130])
    if len(text) > 120 or letters < max(2, len(text) * 0.4):
        return False
    if text[0].islower() or text[0] in "(•" or text[-1] in ",;:" or " …" in text:
        return False
    if line.size > body_size * 1.15 or line.bold:
        return text[-1] != "." or len(text) < 70
    capitals = text.isupper() and letters > 6 and text.isascii()
    # Fonts often hide their weight, so a line in title case counts too.
    names = [word for word in text.split() if word not in STOP_WORDS]
    titled = len(names) > 2 and all(word[0].isupper() for word in names)
    return text[-1] != "." and len(text) < 80 and bool(capitals or titled or _NUMBERED.match(text))


def with_titles(lines: list[Line]) -> list[Line]:
    """ "Article 33" on a line of its own is a heading, together with the title under it."""
    done: list[Line] = []
    for before, line in zip([None, *lines], lines, strict=False):
        is_title = (
            line.parts and len(line.text) < MAX_TITLE and not line.text.endswith(tuple(".:;,"))
        )
        if before and _is_lone_number(before) and is_title and not opening_number(line.text):
            box = before.box and line.box and around([before.box, line.box])
            done[-1] = done[-1]._replace(parts=[f"{before.text} {line.text}"], box=box)
        else:
            done.append(line._replace(kind=Kind.HEADING) if _is_lone_number(line) else line)
    return done


def _is_lone_number(line: Line) -> bool:
    number = opening_number(line.text) if len(line.text) < 20 else None
    is_worded = number and number.style.isalpha() and number.style not in ("note", "item")
    return bool(is_worded and number and number.end == len(line.text) and line.text[-1] != ".")
