"""Paragraphs, headings and tables, as a file states them."""

import re
import unicodedata
from collections.abc import Iterable

from reactcli.document.blocks import Kind
from reactcli.document.tables import Slot, count_header_rows
from reactcli.errors import ReadError
from reactcli.language.words import plain
from reactcli.readers.layout.slots import closed_up
from reactcli.readers.pages import Grid, Line

MAX_CELLS = 1_000_000
"""In one table, counting what merged cells cover."""
LEVELS = 7
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")
_SPACES = re.compile(r"(?!(?<=\d)[\xa0\u2009\u202f]\d{3})\s+")
"""But one that keeps a number's groups together."""
_TWO_FIGURES = re.compile(r"(?<=[\d%)])\n(?=[-−$€£]?\d[\d.,]*%?(?:\n|$))")
_OPENS, _CLOSES = re.compile(r"[$€£¥₩(]{1,2}"), re.compile(r"[)%]{1,2}")


def tidy(text: str) -> str:
    spaced = _SPACES.sub(" ", _INVISIBLE.sub("", text)).strip()
    return unicodedata.normalize("NFC", plain(spaced)).replace("~~~~", "")


def struck(text: str) -> str:
    return re.sub(r"\S(?:.*\S)?", r"~~\g<0>~~", text)


def run_together(texts: Iterable[str]) -> str:
    """A cell's paragraphs. Two figures must not come to look like one."""
    return _TWO_FIGURES.sub("; ", "\n".join(filter(None, map(tidy, texts))))


def line(text: str, kind: Kind | None = None, size: float = 1, bold: bool = False) -> list[Line]:
    """Nothing, if it is blank."""
    return [Line([said], 0, size, bold, kind=kind)] if (said := tidy(text)) else []


def heading(text: str, level: int) -> list[Line]:
    """A title has the level 0."""
    return line(text, Kind.HEADING, 1 + (LEVELS - min(level, LEVELS - 1)) / 10)


def level_of(found: Line) -> int:
    return max(0, round(LEVELS - (found.size - 1) * 10))


def table(slots: list[Slot], header_rows: int = 0) -> list[Line]:
    """One row or one column is no table, but a way to lay out text."""
    written = [slot._replace(text=text) for slot in slots if (text := tidy(slot.text))]
    slots, rows, columns = closed_up(_with_signs(sorted(written, key=lambda slot: slot[1:3])))
    if max(len(rows) * len(columns), sum(s.row_span * s.column_span for s in slots)) > MAX_CELLS:
        raise ReadError(f"A table in it is over the limit of {MAX_CELLS:,} cells. Split it.")
    if len(columns) < 2:
        return [found for slot in slots for found in line(slot.text)]
    if len(rows) < 2:
        return [Line([slot.text for slot in slots], 0, 1, False)]
    stated = sum(row < header_rows for row in rows)
    headers = max(stated * (stated < len(rows)), count_header_rows(slots))
    return [Line([], 0, 1, False, grid=Grid(slots, headers, [], bool(stated)))]


def _with_signs(slots: list[Slot]) -> list[Slot]:
    """To line up their digits, typesetters give "$" and ")" cells of their own."""
    joined: list[Slot] = []
    for slot in slots:
        last = joined[-1] if joined and joined[-1].row == slot.row else None
        opens = last and _OPENS.fullmatch(last.text) and re.match(r"\(?[\d.—–-]", slot.text)
        closes = last and _CLOSES.fullmatch(slot.text) and re.fullmatch(r"\W*[\d.,]+\)?", last.text)
        if last and (opens or closes):
            width, box = slot.columns.stop - last.column, (slot if opens else last).box
            stored = slot.stored if opens and "(" not in last.text else None
            joined[-1] = last._replace(
                text=last.text + slot.text, column_span=width, box=box, stored=stored
            )
        else:
            joined.append(slot)
    return joined
