"""A page as a picture, with quotes and boxes marked."""

import io
from bisect import bisect_right
from itertools import accumulate

import pypdfium2 as pdfium
from PIL import Image, ImageDraw
from PIL.PngImagePlugin import PngInfo

from reactcli.document.places import MARKED_ROWS
from reactcli.document.tables import Box
from reactcli.language.sentences import sentences
from reactcli.language.words import occurrences
from reactcli.readers import ocr
from reactcli.readers.formats.pdf.page import look
from reactcli.readers.layout.compose import reading_order

DPI = 110
WINDOW = 1200
"""Pixels on a window's longer side."""
MARGIN, FIGURE_HEIGHT = 14, 50
"""Points."""
MARKER = (255, 220, 0, 100)


def draw(
    page: pdfium.PdfPage, quotes: list[str], boxes: list[Box], window: Box | None
) -> tuple[bytes, bool]:
    """A PNG of the page or of a window on it, and whether every quote was found."""
    seen = look(page, "auto", lambda: None) if quotes or boxes or window else None
    if seen and window:
        left, top, right, bottom = (
            side + (n // 2 * 2 - 1) * MARGIN for n, side in enumerate(window)
        )
        dpi = min(ocr.DPI, round(72 * WINDOW / max(right - left, bottom - top)))
        shown = max(0, left), max(0, top), right, bottom
        return _png(ocr.render(page, dpi, seen.turn, shown)[0]), True
    words, turn = (reading_order(seen.surface), seen.turn) if seen else ([], 0)
    text = " ".join(word.text for word in words)
    starts = [0, *accumulate(len(word.text) + 1 for word in words)]
    marked: set[int] = set()
    complete = True
    for quote in quotes:
        spans = list(occurrences(quote, text))
        if not spans:  # a running header or a footnote may stand between its sentences
            spans = [s for a, b in sentences(quote) for s in occurrences(quote[a:b], text)]
        complete &= bool(spans)
        for start, end in spans:
            marked.update(range(bisect_right(starts, start) - 1, bisect_right(starts, end - 1)))

    image, scale = ocr.render(page, DPI, turn)
    marks = Image.new("RGBA", image.size)
    pen = ImageDraw.Draw(marks)
    for index in marked:
        word, right = words[index], words[index].right
        if index + 1 in marked and 0 < words[index + 1].left - right < word.bottom - word.top:
            right = words[index + 1].left - 1 / scale
        pen.rectangle([side * scale for side in (word.left, word.top, right, word.bottom)], MARKER)
    for box in boxes:
        edges = [(side + n // 2 * 3 - 1.5) * scale for n, side in enumerate(box)]
        is_figure = box[3] - box[1] > FIGURE_HEIGHT  # whose colours must stay as they are
        pen.rectangle(edges, None if is_figure else MARKER, MARKER if is_figure else None, 5)
    angle = turn - page.get_rotation()
    image, marks = (one.rotate(angle, expand=True) for one in (image.convert("RGB"), marks))
    image.paste(marks, mask=marks)
    return _png(image, marks.getbbox()), complete


def _png(image: Image.Image, marked: tuple[int, int, int, int] | None = None) -> bytes:
    data, notes = io.BytesIO(), PngInfo()
    if marked:
        notes.add_text(MARKED_ROWS, f"{marked[1]} {marked[3]}")
    image.save(data, "PNG", pnginfo=notes)
    return data.getvalue()
