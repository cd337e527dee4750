"""HTML to lines. Word, ODT, EPUB, e-mail and Markdown come this way too."""

import re
from typing import Any

from lxml import html

from reactcli.document.blocks import Kind
from reactcli.document.tables import Slot, is_amount
from reactcli.errors import ReadError
from reactcli.language.words import RAISE
from reactcli.readers.flow import lines, maths
from reactcli.readers.flow.counting import spelled
from reactcli.readers.pages import Line

Element = Any
SILENT = {
    "head",
    "script",
    "style",
    "template",
    "noscript",
    "svg",
    "iframe",
    "object",
    "select",
    "rp",
}
BLOCKS = set(
    """address article aside blockquote body caption dd details div dl dt fieldset figcaption figure
    footer form header hr li main nav ol p pre section summary table tbody td tfoot th thead tr ul
    h1 h2 h3 h4 h5 h6""".split()
)
MAX_SPAN = 1000
MAX_TITLE, CLAUSE_LEVEL = 80, 2
MAX_HEADING = 160
"""Contracts give whole clauses a heading's style, for the sake of its numbers."""
_LIST_STYLES = {"lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A"}
_LIST_STYLES |= {"lower-roman": "i", "upper-roman": "I", "hangul": "가", "leading-zero": "01"}
NOTE, TITLE = "reactcli-note", "reactcli-title"
"""Classes for what HTML has no tag for."""


def parse(text: str) -> Element:
    text = re.sub(r"<(?!br)(\w+)(\s[^<>]*)?/>", r"<\1\2></\1>", text)  # as XHTML means it
    text = re.sub("(?i)</(?:body|html)>", "", text)  # a browser reads on after these
    if len(re.findall("(?i)<font", text)) > len(re.findall("(?i)</font", text)) + 100:
        text = re.sub("(?i)</?font[^<>]*>", "", text)  # left open, they would nest without end
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    root = html.document_fromstring(f"{text}<p></p>".encode(errors="replace"), parser)
    if any("depth" in entry.message for entry in parser.error_log) or root.xpath("/*" * 257):
        raise ReadError("It is nested over 256 levels deep. Print it to PDF, and ingest that.")
    return root


def read(element: Element) -> list[Line]:
    walk = _Walk()
    walk.into(element)
    walk.flush()
    return walk.lines


class _Walk:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self._text, self._plain, self._marker = "", False, ""

    def flush(self, kind: Kind | None = None) -> None:
        if lines.tidy(self._text):
            kind = kind or (Kind.PARAGRAPH if self._marker else None)
            self.lines += lines.line(self._marker + self._text, kind, bold=not self._plain)
            self._marker = ""
        self._text, self._plain = "", False

    def _write(self, text: str | None, tags: frozenset[str]) -> None:
        if not text:
            return
        text = text.strip("[]").translate(RAISE) if "sup" in tags else text
        self._plain |= bool(text.strip()) and not tags & {"b", "strong"}
        first, *rest = text.split("\n") if "pre" in tags else [" ".join(text.split("\n"))]
        self._text += lines.struck(first) if tags & {"s", "del", "strike"} else first
        for row in rest:
            self.flush(Kind.PARAGRAPH)
            self._text = row

    def into(self, element: Element, tags: frozenset[str] = frozenset()) -> None:
        tag, kind = element.tag, element.get("class")
        if tag in BLOCKS or tag == "br":
            self.flush()
        if tag == "table" and _holds_data(element):
            self.lines += [line for caption in element.findall("caption") for line in read(caption)]
            self.lines += _table(element)
        elif tag == "math":
            self._write(maths.linear(element), tags)
        elif tag == "rt":  # a reading, set over its word
            self._write(f"({element.text_content()})", tags)
        elif tag == "img" and len(element.get("alt", "").split()) > 2:
            self.lines += lines.line(element.get("alt"), Kind.FIGURE)
        elif tag == "input" and element.get("type") in ("checkbox", "radio"):
            self._text += " ☐ " if element.get("checked") is None else " ☑ "
        elif isinstance(tag, str) and tag not in SILENT:
            before, inner = len(self.lines), tags | {tag}
            if tag == "li":
                self._marker = _marker(element)
            self._write(element.text, inner)
            for child in element:
                if tag == "li" and child.tag == "ol" and "li" not in tags:
                    self._make_clause_title(before)
                self.into(child, inner)
                self._write(child.tail, inner)
            if tag in BLOCKS:
                self.flush()
                self._marker = ""
            said = self.lines[before:] if kind in (NOTE, TITLE) or _level(tag) else []
            text = " ".join(line.text for line in said if line.kind is not Kind.FIGURE)
            if text and kind == NOTE:
                self.lines[before:] = lines.line(text, Kind.NOTE)
            elif 0 < len(text) <= MAX_HEADING:
                self.lines[before:] = lines.heading(text, _level(tag))

    def _make_clause_title(self, start: int) -> None:
        """In a contract, an outermost numbered item has a few words, then its own numbered list."""
        self.flush()
        title = self.lines[start].text if len(self.lines) == start + 1 else ""
        if title[:1].isdecimal() and title[-1].isalnum() and len(title) <= MAX_TITLE:
            self.lines[start:] = lines.heading(title, CLAUSE_LEVEL)


def _marker(item: Element) -> str:
    """The list's `start` is moved on with each item."""
    parent = item.getparent()
    style = f"{item.get('style', '')} {parent.get('style', '')}"
    if parent.tag != "ol":
        return "• "
    step = 1 if parent.get("reversed") is None else -1
    start = item.get("value") or parent.get("start") or ""
    first = 1 if step > 0 else len(parent.findall("li"))
    number = int(start) if re.fullmatch(r"-?\d{1,9}", start) else first
    parent.set("start", str(number + step))
    styled = (first for name, first in _LIST_STYLES.items() if name in style)
    label = spelled(number, next(styled, item.get("type") or parent.get("type") or "1"))
    return "" if re.search(r"list-style(-type)?\s*:\s*none", style) else f"{label}. "


def _level(tag: str) -> int:
    return int(tag[1]) if tag in BLOCKS and tag[1:].isdecimal() else 0


def _count(typed: str | None, most: int) -> int:
    return min(max(int(typed), 1), most) if typed and typed.isdecimal() and len(typed) < 10 else 1


def _rows(table: Element) -> list[Element]:
    return [tr for tr in table.iter("tr") if next(tr.iterancestors("table")) is table]


def _holds_data(table: Element) -> bool:
    """Otherwise it only lays out what is in it. One with a table inside needs figures to count."""
    rows = [tr.xpath("td | th") for tr in _rows(table)]
    if table.xpath(".//h1 | .//h2") or not any(row[1:] for row in rows):
        return False
    cells = (cell for row in rows[1:] for cell in row[1:] if cell.find(".//table") is None)
    return table.find(".//table") is None or any(is_amount(c.text_content().strip()) for c in cells)


def _table(table: Element) -> list[Line]:
    """Notes and tables in its cells follow it."""
    slots, after, headers = list[Slot](), list[Line](), 0
    busy: dict[int, int] = {}
    for row, tr in enumerate(_rows(table)):
        cells, column = tr.xpath("td | th"), 0
        headers += row == headers and (tr.getparent().tag == "thead" or not tr.xpath("td"))
        for cell in cells:
            while busy.get(column, -1) >= row:
                column += 1
            down, across = (_count(cell.get(name), MAX_SPAN) for name in ("rowspan", "colspan"))
            said = read(cell)
            after += (line for line in said if line.kind is Kind.NOTE or line.grid)
            text = lines.run_together(line.text for line in said if line.kind is not Kind.NOTE)
            slots.append(Slot(text, row, column, down, across))
            busy |= dict.fromkeys(slots[-1].columns, row + down - 1)
            column += across
    return lines.table(slots, headers) + after
