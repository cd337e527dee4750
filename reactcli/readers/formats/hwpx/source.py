"""HWPX (OWPML, KS X 6101): sections of paragraphs, whose runs hold text, tables and notes."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from lxml import etree

from reactcli.document.blocks import Kind
from reactcli.document.tables import Slot
from reactcli.document.words import RAISE
from reactcli.readers.flow import archive, lines
from reactcli.readers.flow.source import Flow, sections
from reactcli.readers.pages import Line

Element = Any
SILENT = ("header", "footer", "secPr", "shapeComment")
UNSTRUCK = ("NONE", "3D")
"""The editor writes the second for text with no line through it, too."""


def read(path: str) -> Flow:
    with archive.opened(path) as file:
        names = [n for n in file.namelist() if re.fullmatch(r"Contents/section\d+\.xml", n)]
        roots = [etree.fromstring(file.read(n)) for n in sorted(names, key=lambda n: (len(n), n))]
        body = _Body(etree.fromstring(file.read("Contents/header.xml")), roots)
    return Flow(sections([line for root in roots for line in body.lines(root)]))


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


class _Body:
    def __init__(self, header: Element, roots: list[Element]) -> None:
        self._looks = {look.get("id"): look for look in header.iter("{*}charPr")}
        self._levels = {
            shape.get("id"): int(outline.get("level", 0)) + 1
            for shape in header.iter("{*}paraPr")
            for outline in shape.iter("{*}heading")
            if outline.get("type") == "OUTLINE"
        }
        heights: Counter[int] = Counter()
        for run in (run for root in roots for run in root.iter("{*}run")):
            heights[self._height(run)] += len(run.findtext("{*}t") or "")
        self._usual = max(heights, key=heights.__getitem__, default=0) or 1
        self._deleted = False

    def _has(self, run: Element, trait: str) -> Element:
        look = self._looks.get(run.get("charPrIDRef"))
        return None if look is None else look.find(f"{{*}}{trait}")

    def _height(self, run: Element) -> int:
        return int(self._looks.get(run.get("charPrIDRef"), {}).get("height", 1000))

    def lines(self, element: Element) -> Iterator[Line]:
        name = _name(element)
        if name == "p":
            yield from self._paragraph(element)
        elif name == "tbl":
            yield from self._table(element)
        elif name == "hiddenComment" or element.get("type") == "MEMO":
            yield from lines.line(f"Comment: {self._said(element)}", Kind.NOTE)
        elif name not in SILENT:
            yield from (line for child in element for line in self.lines(child))

    def _said(self, element: Element) -> str:
        return " ".join(line.text for child in element for line in self.lines(child))

    def _paragraph(self, paragraph: Element) -> list[Line]:
        text, inner, runs = "", list[Line](), []
        for run in paragraph.iterfind("{*}run"):
            own = "".join(map(self._text, run.iterfind("{*}t")))
            inner += (line for child in run if _name(child) != "t" for line in self.lines(child))
            runs += [run] * bool(own.strip())
            own = own if self._has(run, "supscript") is None else own.translate(RAISE)
            stroke = self._has(run, "strikeout")
            text += own if stroke is None or stroke.get("shape") in UNSTRUCK else lines.struck(own)
        level = self._levels.get(paragraph.get("paraPrIDRef"))
        if level and len(text) < 120:
            return lines.heading(text, level) + inner
        size = min(map(self._height, runs), default=0) / self._usual
        bold = all(self._has(run, "bold") is not None for run in runs)
        return lines.line(text, None, size, bold) + inner

    def _text(self, element: Element) -> str:
        """A tracked deletion may run over several paragraphs."""
        text = (element.text or "") * (not self._deleted)
        for mark in element:
            name = _name(mark)
            self._deleted = {"deleteBegin": True, "deleteEnd": False}.get(name, self._deleted)
            gap = " " * (name in ("tab", "lineBreak", "nbSpace", "fwSpace")) + "-" * (
                name == "hyphen"
            )
            text += (gap + (mark.tail or "")) * (not self._deleted)
        return text

    def _table(self, table: Element) -> list[Line]:
        found = [line for caption in table.iterfind("{*}caption") for line in self.lines(caption)]
        cells = table.findall("{*}tr/{*}tc")
        if table.get("colCnt") == "1" or table.find(".//{*}tbl") is not None:  # it is a frame
            return found + [line for cell in cells for line in self.lines(cell)]
        slots = []
        for cell in cells:
            at, span = cell.find("{*}cellAddr").attrib, cell.find("{*}cellSpan").attrib
            place = at["rowAddr"], at["colAddr"], span["rowSpan"], span["colSpan"]
            row, column, down, across = map(int, place)
            slots.append(Slot(self._said(cell), row, column, max(1, down), max(1, across)))
        return found + lines.table(slots)
