"""One PDF through PDFium. This runs in a worker process, since PDFium can crash or hang."""

import ctypes
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from reactcli.errors import PasswordError, ReadError
from reactcli.readers import layout, ocr, paragraphs, textlayer
from reactcli.readers.pages import Sheet, Word
from reactcli.words import plain

MAX_PAGES = 20_000
MAX_SIDE = 14_400
"""Points: 200 inches, the largest page that the PDF standard allows."""
MAX_OBJECTS = 3000
BUTTONS = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)


def open_pdf(path: str, password: str | None) -> pdfium.PdfDocument:
    with Path(path).open("rb") as file:
        head = file.read(1024)
    if not head:
        raise ReadError("The file is empty. Download or copy it again.")
    if b"%PDF-" not in head:
        if b"<html" in head.lower() or b"<!doctype" in head.lower():
            raise ReadError(
                "This is a web page (HTML) saved as .pdf. Download the PDF itself, or print the "
                "page to PDF."
            )
        raise ReadError("This is not a PDF. Export or print it to PDF first.")
    # A wrong password fails on a file that needs none, so none is tried first.
    for attempt in dict.fromkeys((None, password)):
        try:
            document = pdfium.PdfDocument(path, password=attempt)
        except pdfium.PdfiumError as error:
            locked = error.err_code == raw.FPDF_ERR_PASSWORD
            continue
        if len(document) > MAX_PAGES:
            raise ReadError(
                f"It has {len(document):,} pages; the limit is {MAX_PAGES:,}. Split it."
            )
        document.init_forms()
        return document
    if not locked:
        raise ReadError("The PDF is damaged, cut short or has no pages. Download it again.")
    cause = "The password is wrong" if password else "The PDF is locked"
    raise PasswordError(f"{cause}. Give its password with --password or REACTCLI_PASSWORD.")


def describe(document: pdfium.PdfDocument) -> dict[str, Any]:
    bookmarks = []
    for mark in islice(document.get_toc(max_depth=4), 5000):
        target = mark.get_dest()
        if target and (index := target.get_index()) is not None:
            bookmarks.append((mark.level, _text(raw.FPDFBookmark_GetTitle, mark), index + 1))
    title = _text(raw.FPDF_GetMetaText, document, b"Title")
    return {"pages": len(document), "title": title, "bookmarks": bookmarks}


def read_sheet(
    document: pdfium.PdfDocument, number: int, mode: str, before_ocr: Callable[[], None]
) -> Sheet:
    page = document[number - 1]
    if max(page.get_size()) > MAX_SIDE:
        raise ReadError(f"Page {number} is over the limit of 200 inches a side. Scale it down.")
    words, turn, unread = page_words(page, mode, before_ocr)
    notes = _annotations(page, words if turn == 0 else [])
    left, bottom, right, top = page.get_bbox()
    lines = paragraphs.lines(layout.arrange(words), right - left if turn % 180 else top - bottom)
    label = _text(raw.FPDF_GetPageLabel, document, number - 1)
    figures = _picture_share(page) > 0.04
    page.close()
    return Sheet(number, label, lines, notes, figures, unread)


def page_words(
    page: pdfium.PdfPage, mode: str, before_ocr: Callable[[], None]
) -> tuple[list[Word], int, bool]:
    """The words, the turn that makes them upright, and whether OCR is needed but missing."""
    words, turn = textlayer.read_words(page)
    sound = textlayer.legible(words)
    scanned = textlayer.length(words) < 100 and _picture_share(page) > (0.5 if words else 0.04)
    if len(sound) == len(words) and not scanned and mode != "always":
        return words, turn, False
    if mode == "never" or not ocr.languages():
        return sound, turn, True
    before_ocr()
    if textlayer.length(sound) > 200 and mode != "always":
        seen, seen_turn = ocr.read_rest(page, turn, " ".join(word.text for word in sound)), turn
    else:
        seen, seen_turn = ocr.read_words(page)
    if seen and (mode == "always" or seen_turn != turn):
        return seen, seen_turn, False
    return sound + [word for word in seen if not any(_over(word, s) for s in sound)], turn, False


def _over(word: Word, other: Word) -> bool:
    middle = (word.top + word.bottom) / 2
    return word.left < other.right and other.left < word.right and other.top < middle < other.bottom


def _picture_share(page: pdfium.PdfPage) -> float:
    """The share of the page under images and curved drawings."""
    width, height = page.get_size()
    area = 0.0
    edges = [ctypes.c_float() for _ in range(4)]
    for index in range(min(raw.FPDFPage_CountObjects(page.raw), MAX_OBJECTS)):
        item = raw.FPDFPage_GetObject(page.raw, index)
        kind = raw.FPDFPageObj_GetType(item)
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            continue
        if kind != raw.FPDF_PAGEOBJ_PATH or raw.FPDFPath_CountSegments(item) > 12:
            raw.FPDFPageObj_GetBounds(item, *edges)
            area += (edges[2].value - edges[0].value) * (edges[3].value - edges[1].value)
    return float(area / max(1, width * height))


def _annotations(page: pdfium.PdfPage, words: list[Word]) -> list[str]:
    """Comments as lines. A field's value joins `words` after its label, or else is a line too."""
    notes = []
    for index in range(raw.FPDFPage_GetAnnotCount(page.raw)):
        note = raw.FPDFPage_GetAnnot(page.raw, index)
        kind = raw.FPDFAnnot_GetSubtype(note)
        if kind == raw.FPDF_ANNOT_WIDGET and page.formenv:
            value = _text(raw.FPDFAnnot_GetFormFieldValue, page.formenv, note)
            if value and value != "Off" and not _follow_label(page, note, value, words):
                notes.append(
                    f"{_text(raw.FPDFAnnot_GetFormFieldName, page.formenv, note)}: {value}"
                )
        elif kind not in (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP):
            comment = _text(raw.FPDFAnnot_GetStringValue, note, b"Contents")
            notes += [f"Comment: {comment}"] if comment else []
        raw.FPDFPage_CloseAnnot(note)
    return list(dict.fromkeys(notes))


def _follow_label(page: pdfium.PdfPage, field: Any, value: str, words: list[Word]) -> bool:
    box = raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(field, box)
    x0, _, _, y1 = page.get_bbox()
    typed = raw.FPDFAnnot_GetFormFieldType(page.formenv, field) not in BUTTONS
    labels = [
        word
        for word in words
        if word.left < box.left - x0 and box.bottom < y1 - (word.top + word.bottom) / 2 < box.top
    ]
    if not (typed and labels):
        return False
    label = max(labels, key=lambda word: word.left)
    placed = label._replace(text=value, left=box.left - x0, right=box.right - x0, bold=False)
    words.insert(words.index(label) + 1, placed)
    return True


def _text(getter: Callable[..., int], *arguments: Any) -> str:
    size = getter(*arguments, None, 0)
    buffer = ctypes.create_string_buffer(size)
    pointer = getter.argtypes[-2]  # type: ignore[attr-defined]
    getter(*arguments, ctypes.cast(buffer, pointer), size)
    return plain(" ".join(buffer.raw[:-2].decode("utf-16-le", "replace").split()))
