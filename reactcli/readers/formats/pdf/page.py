"""One page, as a person sees it: its words, rules and pictures."""

from collections.abc import Callable
from contextlib import closing
from typing import NamedTuple

import pypdfium2 as pdfium

from reactcli.readers.formats.pdf import annotations, scans, wording
from reactcli.readers.formats.pdf.drawing import Drawing, upright
from reactcli.readers.formats.pdf.legibility import legible, length
from reactcli.readers.formats.pdf.textlayer import TextLayer, open_text
from reactcli.readers.formats.pdf.visibility import Sight
from reactcli.readers.layout.marks import Surface, area, overlap

UNMAPPED = "its font does not say which characters it draws, and OCR could not read them"


class Look(NamedTuple):
    surface: Surface
    turn: int
    """Clockwise, in degrees, to make the text upright."""
    unread: bool = False
    trouble: str = ""


def look(page: pdfium.PdfPage, mode: str, slow: Callable[[], None]) -> Look:
    textpage, turn = open_text(page)
    matrix, width, height = upright(page, turn)
    sheet, drawing = (0, 0, width, height), Drawing(page, matrix)
    entries, comments = annotations.read(page, drawing)
    with closing(textpage):
        layer = TextLayer(textpage, drawing, turn)
        sight = Sight(page, layer, drawing, turn, sheet)
        words, unmapped = wording.words(sight.visible(layer.runs()))
    pictures = drawing.images + drawing.shapes
    lines = drawing.across, drawing.down, drawing.fills
    surface = Surface(width, height, words, *lines, pictures, entries, comments)

    sound = legible(words, unmapped)
    images = sum(area(overlap(box, sheet)) for box in drawing.images) / max(1, area(sheet))
    scanned = scans.is_scan(page, surface, turn, 0 if sight.has_scan_text else images)
    if len(sound) == len(words) and not scanned and mode != "always":
        return Look(surface, turn)
    seen = scans.complete(page, sound, turn, mode, slow)
    if seen.turn != turn:
        _, width, height = upright(page, seen.turn)
        surface = Surface(width, height, [], notes=comments)
    surface.words = seen.words
    lost = length(words) - length(sound)
    beyond = not seen.missing and lost > 12 and length(seen.words) - length(sound) < 0.3 * lost
    return Look(surface, seen.turn, seen.missing, UNMAPPED * beyond)
