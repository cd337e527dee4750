"""One page, as a person sees it: its words, rules and pictures."""

from collections.abc import Callable
from contextlib import closing
from heapq import merge
from typing import NamedTuple

import pypdfium2 as pdfium

from reactcli.document.tables import Box
from reactcli.readers.formats.pdf import annotations, scans, spelling
from reactcli.readers.formats.pdf.drawing import Drawing, upright
from reactcli.readers.formats.pdf.legibility import legible, length
from reactcli.readers.formats.pdf.textlayer import Run, TextLayer, open_text
from reactcli.readers.formats.pdf.visibility import Sight, switched_off
from reactcli.readers.layout.marks import Surface, area, overlap

UNMAPPED = "its font does not say which characters it draws, and OCR could not read them"
MAX_RETYPED = 1000


class Look(NamedTuple):
    surface: Surface
    turn: int
    """Clockwise, in degrees, to make the text upright."""
    unread: bool = False
    trouble: str = ""
    is_scan: bool = True
    """OCR has had all of it, here or in the scanner."""


def look(page: pdfium.PdfPage, mode: str, slow: Callable[[], None]) -> Look:
    textpage, turn = open_text(page)
    matrix, width, height = upright(page, turn)
    sheet, drawing = (0, 0, width, height), Drawing(page, matrix)
    entries, comments = annotations.read(page, drawing)
    with closing(textpage):
        layer = TextLayer(textpage, drawing, turn)
        sight = Sight(page, layer, drawing, turn, sheet)
        runs = sight.visible(layer.runs())
    if sight.hidden:
        runs = _retyped(page, drawing, sheet, runs, sight.hidden)
    words, unmapped = spelling.words(runs)
    pictures = drawing.images + drawing.shapes
    lines = drawing.across, drawing.down, drawing.fills
    surface = Surface(width, height, words, *lines, pictures, entries, comments)

    sound = legible(words, unmapped)
    images = sum(area(overlap(box, sheet)) for box in drawing.images) / max(1, area(sheet))
    scanned = scans.is_scan(page, surface, turn, 0 if sight.has_scan_text else images)
    if len(sound) == len(words) and not scanned and mode != "always":
        return Look(surface, turn, is_scan=sight.has_scan_text)
    seen = scans.complete(page, sound, turn, mode, slow)
    if seen.turn != turn:
        _, width, height = upright(page, seen.turn)
        surface = Surface(width, height, [], notes=comments)
    surface.words = seen.words
    lost = length(words) - length(sound)
    beyond = not seen.missing and lost > 12 and length(seen.words) - length(sound) < 0.3 * lost
    return Look(surface, seen.turn, seen.missing, UNMAPPED * beyond)


def _retyped(
    page: pdfium.PdfPage, drawing: Drawing, sheet: Box, runs: list[Run], hidden: list[Run]
) -> list[Run]:
    """PDFium drops a character that is drawn where its like already is, even a hidden one.

    So what is typed over hidden text is read again without it: 310.50 over 985.25 keeps its point.
    """
    with switched_off({run.item for run in hidden}):
        textpage, turn = open_text(page)
        with closing(textpage):
            layer = TextLayer(textpage, drawing, turn)
            again = layer.runs()
            had = {(run.item, run.text) for run in runs}
            new = [run for run in again if (run.item, run.text) not in had][:MAX_RETYPED]
            over = {r.item for r in new if any(area(overlap(r.box, h.box)) for h in hidden)}
            whole = Sight(page, layer, drawing, turn, sheet).visible(
                [run for run in again if run.item in over]
            )
    kept = [run for run in runs if run.item not in over]
    return list(merge(kept, whole, key=lambda run: drawing.order.get(run.item, 0)))
