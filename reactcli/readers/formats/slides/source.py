"""A slide a page, with its title first and its speaker's notes apart."""

from collections.abc import Iterator
from typing import Any

from lxml import etree
from pptx import Presentation

from reactcli.document import places
from reactcli.document.blocks import Kind
from reactcli.document.tables import Slot
from reactcli.readers.flow import archive, drawings, lines
from reactcli.readers.flow.source import Flow, sheet
from reactcli.readers.formats.slides.order import in_order, labelled
from reactcli.readers.inputs import File
from reactcli.readers.pages import Line

FURNITURE = {"sldNum", "ftr", "dt"}
"""Placeholders for a slide's number, footer and date."""


def read(file: File) -> Flow:
    with archive.opened(file, ".pptx") as original:
        deck: Any = archive.edited(original)
    sheets = []
    for number, slide in enumerate(Presentation(deck.fp).slides, 1):
        for either in list(slide.element.iter("{*}AlternateContent")):  # as a box with an equation
            for shape in either.findall("{*}Choice/{*}sp"):
                either.addprevious(shape)
        title = slide.shapes.title
        said = "" if title is None else " ".join(drawings.paragraphs(title.element))
        found = [*lines.heading(said, 1), *_shapes([s for s in slide.shapes if s != title])]
        notes = slide.notes_slide.notes_text_frame if slide.has_notes_slide else None
        if notes is not None and notes.text.strip():
            found += lines.line(f"Speaker notes: {notes.text}", Kind.NOTE)
        hidden = " (hidden)" * (slide.element.get("show") in ("0", "false"))
        sheets.append(sheet(number, f"{places.SLIDE}{number}{hidden}", found))
    return Flow(sheets)


def _shapes(shapes: list[Any]) -> list[Line]:
    read = [(shape, list(_shape(shape))) for shape in shapes]
    placed = [
        ((x, y, x + (shape.width or 0), y + (shape.height or 0)), found)
        for shape, found in read
        for x, y in [(shape.left or 0, shape.top or 0)]
        if found
    ]
    return [line for _, found in in_order(placed) for line in found]


def _shape(shape: Any) -> Iterator[Line]:
    element = shape.element
    if element.xpath("*/p:cNvPr[@hidden='1']") or FURNITURE & {*element.xpath("*/*/p:ph/@type")}:
        return
    if hasattr(shape, "shapes"):
        yield from _shapes(list(shape.shapes))
    elif shape.has_text_frame:
        yield from labelled(drawings.prose(element))
    elif getattr(shape, "has_table", False):
        yield from _table(shape.table)
    elif element.xpath("p:blipFill"):
        yield from lines.line(" ".join(element.xpath("*/p:cNvPr/@descr")), Kind.FIGURE)
    else:
        yield from drawings.framed(
            element, lambda id_: etree.fromstring(shape.part.related_part(id_).blob)
        )


def _table(table: Any) -> list[Line]:
    slots = [
        Slot(
            lines.run_together(drawings.paragraphs(c._tc)), row, column, c.span_height, c.span_width
        )
        for row, line in enumerate(table.rows)
        for column, c in enumerate(line.cells)
        if not c.is_spanned
    ]
    return lines.table(slots, int(table.first_row))
