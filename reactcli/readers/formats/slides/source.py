"""A slide a page, with its title first and its speaker's notes apart."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from lxml import etree
from openpyxl.styles.numbers import is_date_format
from openpyxl.utils.datetime import from_excel
from pptx import Presentation

from reactcli.document import places
from reactcli.document.blocks import Kind
from reactcli.document.tables import Slot
from reactcli.document.words import RAISE
from reactcli.readers.flow import archive, lines
from reactcli.readers.flow.displayed import displayed
from reactcli.readers.flow.source import Flow, sheet
from reactcli.readers.pages import Line

FURNITURE = ("sldNum", "ftr", "dt")
"""Placeholders for a slide's number, footer and date."""


def read(path: str) -> Flow:
    archive.opened(path).close()
    sheets = []
    for number, slide in enumerate(Presentation(path).slides, 1):
        for either in list(slide.element.iter("{*}AlternateContent")):  # as a box with an equation
            for shape in either.findall("{*}Choice/{*}sp"):
                either.addprevious(shape)
        title = slide.shapes.title
        found = lines.heading(title.text, 1) if title is not None else []
        found += _shapes([shape for shape in slide.shapes if shape != title])
        notes = slide.notes_slide.notes_text_frame if slide.has_notes_slide else None
        if notes is not None and notes.text.strip():
            found += lines.line(f"Speaker notes: {notes.text}", Kind.NOTE)
        hidden = " (hidden)" * (slide.element.get("show") in ("0", "false"))
        sheets.append(sheet(number, f"{places.SLIDE}{number}{hidden}", found))
    return Flow(sheets)


def _shapes(shapes: list[Any]) -> Iterator[Line]:
    for shape in sorted(shapes, key=lambda shape: (shape.top or 0, shape.left or 0)):
        element = shape.element
        if element.xpath("*/p:cNvPr[@hidden='1']") or {*element.xpath("*/*/p:ph/@type")} & {
            *FURNITURE
        }:
            continue
        if hasattr(shape, "shapes"):
            yield from _shapes(list(shape.shapes))
        elif shape.has_text_frame:
            for paragraph in shape.text_frame.paragraphs:
                yield from lines.line(_text(paragraph), Kind.PARAGRAPH)
        elif getattr(shape, "has_table", False):
            yield from _table(shape.table)
        elif getattr(shape, "has_chart", False):
            yield from _chart(shape.chart._chartSpace)
        elif diagram := element.xpath(".//@r:dm"):  # SmartArt
            data = etree.fromstring(shape.part.related_part(diagram[0]).blob)
            for paragraph in data.iter("{*}p"):
                yield from lines.line("".join(paragraph.itertext()), Kind.PARAGRAPH)
        elif element.xpath("p:blipFill"):
            yield from lines.line(" ".join(element.xpath("*/p:cNvPr/@descr")), Kind.FIGURE)


def _text(paragraph: Any) -> str:
    text = ""
    for run in paragraph._p.content_children:
        said, looks = run.text, run.find("{*}rPr")
        looks = {} if looks is None else looks.attrib
        said = said.translate(RAISE) if looks.get("baseline", "0")[0] not in "0-" else said
        text += said if looks.get("strike", "noStrike") == "noStrike" else lines.struck(said)
    return text


def _table(table: Any) -> list[Line]:
    slots = [
        Slot(
            " ".join(map(_text, c.text_frame.paragraphs)), row, column, c.span_height, c.span_width
        )
        for row, line in enumerate(table.rows)
        for column, c in enumerate(line.cells)
        if not c.is_spanned
    ]
    return lines.table(slots, int(table.first_row))


def _chart(space: Any) -> list[Line]:
    """Its data as a table, under its title. From the XML, since python-pptx knows few kinds."""
    found = lines.line("".join(space.xpath("c:chart/c:title//a:t/text()")), Kind.PARAGRAPH)
    columns: list[tuple[str, dict[int, str]]] = []
    for series in space.xpath("//c:ser"):
        labels = "", _points(series.xpath("c:cat | c:xVal"))
        name = " ".join(series.xpath("c:tx//c:v/text()"))
        columns += [labels] * (labels not in columns) + [
            (name, _points(series.xpath("c:val | c:yVal")))
        ]
    slots = [
        Slot(text, row + 1, column)
        for column, (name, points) in enumerate(columns)
        for row, text in ((-1, name), *points.items())
    ]
    return found + lines.table(slots, 1)


def _points(data: list[Any]) -> dict[int, str]:
    points: dict[int, str] = {}
    for part in data:
        pattern = part.findtext(".//{*}formatCode")
        for point in part.iter("{*}pt"):
            at, text = int(point.get("idx")), point.findtext("{*}v") or ""
            with suppress(ValueError, OverflowError):
                number = float(text) if pattern else None
                shown = from_excel(number) if pattern and is_date_format(pattern) else number
                text = displayed(shown, pattern) if pattern else text
            points[at] = f"{text} {points.get(at, '')}"
    return points
