"""HWPX (OWPML, KS X 6101): sections of paragraphs, whose runs hold text, tables and notes."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from lxml import etree

from reactcli.document.blocks import Kind
from reactcli.document.tables import Slot, is_amount
from reactcli.language.words import RAISE
from reactcli.readers.flow import archive, lines
from reactcli.readers.flow.counting import count_on, spelled
from reactcli.readers.flow.source import Flow, sections
from reactcli.readers.inputs import File
from reactcli.readers.pages import Line

Element = Any
SILENT = ("secPr", "shapeComment")
FIRSTS = {"HANGUL_SYLLABLE": "가", "HANGUL_JAMO": "ㄱ", "CIRCLED_DIGIT": "①", "LATIN_SMALL": "a"}
FIRSTS |= {"LATIN_CAPITAL": "A", "ROMAN_SMALL": "i", "ROMAN_CAPITAL": "I"}
SIGNS = {"over": "/", "times": "×", "sqrt": "√", "leq": "≤", "geq": "≥", "left": "", "right": ""}
"""In an equation's script."""
UNSTRUCK = ("NONE", "3D")
"""The editor writes the second for text with no line through it, too."""


def read(source: File) -> Flow:
    with archive.opened(source, ".hwpx") as file:
        names = [n for n in file.namelist() if re.fullmatch(r"Contents/section\d+\.xml", n)]
        roots = [etree.fromstring(file.read(n)) for n in sorted(names, key=lambda n: (len(n), n))]
        body = _Body(etree.fromstring(file.read("Contents/header.xml")), roots)
    return Flow(sections([line for root in roots for line in body.lines(root)]))


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


class _Body:
    def __init__(self, header: Element, roots: list[Element]) -> None:
        self._looks = {look.get("id"): look for look in header.iter("{*}charPr")}
        self._listed = {
            shape.get("id"): listed
            for shape in header.iter("{*}paraPr")
            for listed in shape.iter("{*}heading")
            if listed.get("type") in ("OUTLINE", "NUMBER")
        }
        self._schemes = {scheme.get("id"): scheme for scheme in header.iter("{*}numbering")}
        self._counts: dict[str, dict[int, int]] = defaultdict(dict)
        self._outline = ""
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
        elif name in ("header", "footer"):
            said = self._said(element)
            yield from lines.line(f"{name.title()}: {said}", Kind.NOTE) * bool(said.strip("- "))
        elif name not in SILENT:
            yield from (line for child in element for line in self.lines(child))

    def _said(self, element: Element) -> str:
        return " ".join(line.text for child in element for line in self.lines(child))

    def _paragraph(self, paragraph: Element) -> list[Line]:
        text, inner, runs = "", list[Line](), []
        for run in paragraph.iterfind("{*}run"):
            self._outline = run.xpath("string(*/@outlineShapeIDRef)") or self._outline
            own = "".join(map(self._text, run.iterchildren("{*}t", "{*}equation")))
            inner += (line for child in run if _name(child) != "t" for line in self.lines(child))
            runs += [run] * bool(own.strip())
            own = own if self._has(run, "supscript") is None else own.translate(RAISE)
            stroke = self._has(run, "strikeout")
            text += own if stroke is None or stroke.get("shape") in UNSTRUCK else lines.struck(own)
        listed = self._listed.get(paragraph.get("paraPrIDRef"))
        if listed is not None and text.strip():
            level = int(listed.get("level", 0)) + 1
            text = f"{self._label(listed, level)} {text}"
            if listed.get("type") == "OUTLINE" and len(text) < 120:
                return lines.heading(text, level) + inner
        size = min(map(self._height, runs), default=0) / self._usual
        bold = all(self._has(run, "bold") is not None for run in runs)
        return lines.line(text, None, size, bold) + inner

    def _label(self, listed: Element, level: int) -> str:
        name = self._outline if listed.get("type") == "OUTLINE" else listed.get("idRef")
        heads = {int(head.get("level")): head for head in self._schemes.get(name, ())}
        if level not in heads:
            return ""
        counts = self._counts[name]
        count_on(counts, level, int(heads[level].get("start", 1)))

        def number(mark: re.Match[str]) -> str:
            style = heads.get(int(mark[1]), {}).get("numFormat")
            return spelled(counts.get(int(mark[1]), 1), FIRSTS.get(style, "1"))

        return re.sub(r"\^(\d)", number, heads[level].text or "")

    def _text(self, element: Element) -> str:
        """A tracked deletion may run over several paragraphs."""
        if _name(element) == "equation":
            return _equation(element.findtext("{*}script") or "") * (not self._deleted)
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
        plain = (
            "".join(cell.itertext()).strip() for cell in cells if cell.find(".//{*}tbl") is None
        )
        has_inner = table.find(".//{*}tbl") is not None
        if table.get("colCnt") == "1" or (has_inner and not any(map(is_amount, plain))):  # a frame
            return found + [line for cell in cells for line in self.lines(cell)]
        slots, after = [], list[Line]()
        for cell in cells:
            at, span = cell.find("{*}cellAddr").attrib, cell.find("{*}cellSpan").attrib
            place = at["rowAddr"], at["colAddr"], span["rowSpan"], span["colSpan"]
            row, column, down, across = map(int, place)
            said = list(self.lines(cell))
            after += (line for line in said if line.grid or line.kind is Kind.NOTE)
            text = lines.run_together(line.text for line in said if line.kind is not Kind.NOTE)
            slots.append(Slot(text, row, column, max(1, down), max(1, across)))
        return found + lines.table(slots) + after


def _equation(script: str) -> str:
    """ "{3} over {8}" as 3/8."""
    text = re.sub(
        r"[A-Za-z]+|[`~]", lambda word: SIGNS.get(word[0].lower(), word[0].strip("`~")), script
    )
    text = re.sub(r"\s*([/^_])\s*", r"\1", re.sub(r"\{\s*([\w.,]+)\s*\}", r" \1 ", text))
    return f" {text.replace('{', '(').replace('}', ')').strip()}"
