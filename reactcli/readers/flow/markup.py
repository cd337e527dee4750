"""HTML to lines. Word and Markdown files come this way too."""

import re
from typing import Any

from lxml import html

from reactcli.document.blocks import Kind
from reactcli.document.tables import Slot
from reactcli.document.words import RAISE
from reactcli.errors import ReadError
from reactcli.readers.flow import lines
from reactcli.readers.pages import Line

Element = Any
SILENT = {"head", "script", "style", "template", "noscript", "svg", "iframe", "object", "select"}
BLOCKS = set(
    """address article aside blockquote body caption dd details div dl dt fieldset figcaption figure
    footer form header hr li main nav ol p pre section summary table tbody td tfoot th thead tr ul
    h1 h2 h3 h4 h5 h6""".split()
)
MAX_SPAN = 1000
MAX_TITLE, CLAUSE_LEVEL = 80, 2
NOTE, TITLE = "reactcli-note", "reactcli-title"
"""Classes for what HTML has no tag for."""


def parse(text: str) -> Element:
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
        elif tag == "img" and len(element.get("alt", "").split()) > 2:
            self.lines += lines.line(element.get("alt"), Kind.FIGURE)
        elif tag == "input" and element.get("type") in ("checkbox", "radio"):
            self._text += " ☐ " if element.get("checked") is None else " ☑ "
        elif isinstance(tag, str) and tag not in SILENT:
            before, inner = len(self.lines), tags | {tag}
            if tag == "li":
                self._marker = self._next_marker(element.getparent())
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
            if text := " ".join(line.text for line in said if line.kind is not Kind.FIGURE):
                note = lines.line(text, Kind.NOTE)
                self.lines[before:] = note if kind == NOTE else lines.heading(text, _level(tag))

    def _make_clause_title(self, start: int) -> None:
        """In a contract, an outermost numbered item has a few words, then its own numbered list."""
        self.flush()
        title = self.lines[start].text if len(self.lines) == start + 1 else ""
        if title[:1].isdecimal() and title[-1].isalnum() and len(title) <= MAX_TITLE:
            self.lines[start:] = lines.heading(title, CLAUSE_LEVEL)

    def _next_marker(self, parent: Element) -> str:
        if parent.tag != "ol":
            return "• "
        number = _count(parent.get("start"), 10**9)
        parent.set("start", str(number + 1))
        return f"{number}. "


def _level(tag: str) -> int:
    return int(tag[1]) if tag in BLOCKS and tag[1:].isdecimal() else 0


def _count(typed: str | None, most: int) -> int:
    return min(max(int(typed), 1), most) if typed and typed.isdecimal() and len(typed) < 10 else 1


def _holds_data(table: Element) -> bool:
    """Otherwise it only lays out what is in it."""
    return not table.xpath(".//table | .//h1 | .//h2") and bool(table.xpath(".//tr[*[2]]"))


def _table(table: Element) -> list[Line]:
    slots, notes, headers = list[Slot](), list[Line](), 0
    busy: dict[int, int] = {}
    for row, tr in enumerate(table.iter("tr")):
        cells, column = tr.xpath("td | th"), 0
        headers += row == headers and (tr.getparent().tag == "thead" or not tr.xpath("td"))
        for cell in cells:
            while busy.get(column, -1) >= row:
                column += 1
            down, across = (_count(cell.get(name), MAX_SPAN) for name in ("rowspan", "colspan"))
            said = read(cell)
            notes += (line for line in said if line.kind is Kind.NOTE)
            text = " ".join(line.text for line in said if line.kind is not Kind.NOTE)
            slots.append(Slot(text, row, column, down, across))
            busy |= dict.fromkeys(slots[-1].columns, row + down - 1)
            column += across
    return lines.table(slots, headers) + notes
