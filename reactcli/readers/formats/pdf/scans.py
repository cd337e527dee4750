"""Which pages need OCR, and how its words join those that the page already has."""

from collections.abc import Callable
from typing import NamedTuple

import pypdfium2 as pdfium

from reactcli.document.blocks import Kind
from reactcli.readers import ocr
from reactcli.readers.formats.pdf.legibility import length
from reactcli.readers.layout.marks import Surface, Word, area, overlap
from reactcli.readers.pages import Drawn, Line

STAMP = 700
"""Characters. A scan may bear this much text of its own: a stamp, a header, a Bates number."""
LABELS = 90
"""Points to the left of a chart in which its labels may stand."""


class Seen(NamedTuple):
    words: list[Word]
    turn: int
    missing: bool = False
    """OCR is needed, and is switched off or not installed."""


def is_scan(page: pdfium.PdfPage, surface: Surface, turn: int, images: float) -> bool:
    """`images` is the share of the page under them."""
    sheet, own = (0, 0, surface.width, surface.height), length(surface.words)
    share = sum(area(overlap(box, sheet)) for box in surface.pictures) / max(1, area(sheet))
    if own < 100 and share > (0.5 if own else 0.04):
        return True
    return own < STAMP and images > 0.5 and _shows_print(page, surface.words, turn)


def _shows_print(page: pdfium.PdfPage, words: list[Word], turn: int) -> bool:
    """Whether, without its own words, the page is paper with lines of small marks on it."""
    image, scale = ocr.render(page, 72, turn)
    image = image.convert("L")
    for word in words:
        left, top, right, bottom = (round(side * scale) for side in word[1:5])
        image.paste(255, (left - 2, top - 2, right + 2, bottom + 2))
    dots, width = image.point(lambda level: level < 165).tobytes(), image.width
    if dots.count(1) > 0.2 * len(dots):
        return False
    strokes = (dots.count(b"\0\1", at, at + width) for at in range(0, len(dots), width))
    return sum(count > 18 for count in strokes) >= 4


def complete(
    page: pdfium.PdfPage, sound: list[Word], turn: int, mode: str, slow: Callable[[], None]
) -> Seen:
    if mode == "never" or not ocr.languages():
        return Seen(sound, turn, True)
    slow()
    if length(sound) > STAMP and mode != "always":
        seen, seen_turn = ocr.read_rest(page, turn, " ".join(word.text for word in sound)), turn
    else:
        seen, seen_turn = ocr.read_words(page)
    if seen and (mode == "always" or seen_turn != turn):
        return Seen(seen, seen_turn)
    return Seen(sound + [word for word in seen if not any(_over(word, s) for s in sound)], turn)


def with_words(figure: Drawn, page: pdfium.PdfPage, turn: int, lines: list[Line]) -> Drawn:
    """A figure with no text in it is an image, or has its letters drawn as outlines."""
    if not figure.box or figure.text:
        return figure
    left, top, right, bottom = figure.box
    with_labels = max(0, left - LABELS), max(0, top - 12), right + 12, bottom + 12
    for box in (with_labels, figure.box):
        if not any(line.box and area(overlap(box, line.box)) > 0.02 * area(box) for line in lines):
            text = ocr.read_picture(page, turn, box, " ".join(line.text for line in lines))
            return figure._replace(box=box, text=text, kind=Kind.PICTURE) if text else figure
    return figure


def _over(word: Word, other: Word) -> bool:
    middle = (word.top + word.bottom) / 2
    return word.left < other.right and other.left < word.right and other.top < middle < other.bottom
