"""An open PDF, with the PDFs that it carries inside, as a portfolio does."""

from collections.abc import Callable
from contextlib import closing
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from reactcli.document.tables import Box
from reactcli.errors import PasswordError, ReadError
from reactcli.readers.formats.pdf import annotations, bare
from reactcli.readers.formats.pdf.page import look
from reactcli.readers.formats.pdf.scans import with_words
from reactcli.readers.layout.compose import compose
from reactcli.readers.ocr import languages
from reactcli.readers.pages import MAX_PAGES, About, Sheet

MAX_SIDE = 14_400
"""Points: 200 inches, the largest page that the PDF standard allows."""
MAX_FILES, MAX_DEPTH = 1000, 3
"""Files inside one PDF, and how deep they may lie."""

Trail = tuple[int, ...]
"""The way to a file inside the PDF: its place among the attachments at each depth."""


class Pdf:
    """The pages of the files inside follow the PDF's own, and are labelled with their names."""

    def __init__(self, path: str | bytes, password: str | None) -> None:
        with BytesIO(path) if isinstance(path, bytes) else Path(path).open("rb") as file:
            head = file.read(1024)
        self._password = password
        self._open: dict[Trail, pdfium.PdfDocument] = {(): _opened(path, head, password)}

    def close(self) -> None:
        while self._open:
            self._open.popitem()[1].close()

    def describe(self) -> About:
        title, author = (
            bare.text(raw.FPDF_GetMetaText, self._open[()], name) for name in (b"Title", b"Author")
        )
        about = About([], title, [], [], author=author)
        self._files = 0
        self._survey((), "", about)
        return about

    def _survey(self, trail: Trail, name: str, about: About) -> None:
        document, before = self._document(trail), len(about.pages)
        if before + len(document) > MAX_PAGES:
            count = before + len(document)
            raise ReadError(f"It has {count:,} pages; the limit is {MAX_PAGES:,}. Split it.")
        about.pages.extend([trail, index, name] for index in range(len(document)))
        about.bookmarks.extend([(0, name, before + 1)] * bool(trail))
        for mark in islice(document.get_toc(max_depth=4), 5000):
            target = mark.get_dest()
            if target and (index := target.get_index()) is not None:
                title = bare.text(raw.FPDFBookmark_GetTitle, mark)
                about.bookmarks.append((mark.level + bool(trail), title, before + index + 1))
        for index in range(document.count_attachments()):
            self._files += 1
            if self._files > MAX_FILES:
                raise ReadError(f"It holds over {MAX_FILES:,} files. Save them, and ingest those.")
            inner = bare.text(raw.FPDFAttachment_GetName, document.get_attachment(index))[:120]
            try:
                if len(trail) == MAX_DEPTH:
                    raise ReadError(f"It lies over {MAX_DEPTH} files deep. Save it, and ingest it.")
                self._document((*trail, index))
            except (ReadError, pdfium.PdfiumError) as error:
                about.warnings.append(f"The file {inner} inside it was not read: {error}")
            else:
                self._survey((*trail, index), inner, about)
                self._open.pop((*trail, index)).close()

    def _document(self, trail: Trail) -> pdfium.PdfDocument:
        if trail not in self._open:
            data = bytes(self._document(trail[:-1]).get_attachment(trail[-1]).get_data())
            self._open[trail] = _opened(data, data[:1024], self._password)
        return self._open[trail]

    def read(self, number: int, address: Any, ocr: str, slow: Callable[[], None]) -> Sheet:
        trail, index, name = address
        document = self._document(tuple(trail))
        with closing(document[index]) as page:
            if max(page.get_size()) > MAX_SIDE:
                raise ReadError(
                    f"Page {number} is over the limit of 200 inches a side. Scale it down."
                )
            seen = look(page, ocr, slow)
            lines, notes, figures = compose(seen.surface)
            if figures and not seen.is_scan and ocr != "never" and languages():
                slow()
                figures = [with_words(f, page, seen.turn, lines) for f in figures]
        label = bare.text(raw.FPDF_GetPageLabel, document, index)
        label = f"{name} p. {label or index + 1}" if trail else label
        return Sheet(number, label, lines, notes, figures, seen.unread, seen.trouble)

    def draw(
        self, address: Any, quotes: list[str], boxes: list[Box], window: Box | None
    ) -> tuple[bytes, bool]:
        from reactcli.readers.formats.pdf.picture import draw

        return draw(self._document(tuple(address[0]))[address[1]], quotes, boxes, window)


def _opened(source: str | bytes, head: bytes, password: str | None) -> pdfium.PdfDocument:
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
            document = pdfium.PdfDocument(source, password=attempt)
        except pdfium.PdfiumError as error:
            code = error.err_code
            continue
        if _is_xfa_shell(document):
            raise ReadError(
                "This is an XFA form, whose pages only Adobe Reader can lay out. Open it there, "
                "print it to PDF, and ingest that."
            )
        document.init_forms()
        return document
    if code == raw.FPDF_ERR_SECURITY:
        raise ReadError(
            "The PDF is locked with a certificate or by rights management, which no password "
            "opens. Have its recipient save or print an unlocked copy."
        )
    if code != raw.FPDF_ERR_PASSWORD:
        raise ReadError("The PDF is damaged, cut short or has no pages. Download it again.")
    cause = "The password is wrong" if password else "The PDF is locked"
    raise PasswordError(f"{cause}. Give its password with --password or REACTCLI_PASSWORD.")


def _is_xfa_shell(document: pdfium.PdfDocument) -> bool:
    """Such a form's one page only asks for another viewer. A static one has pages with fields."""
    kind = document.get_formtype()
    if kind != raw.FORMTYPE_XFA_FOREGROUND or len(document) > 1:
        return bool(kind == raw.FORMTYPE_XFA_FULL)
    with closing(document[0]) as page:
        return raw.FPDF_ANNOT_WIDGET not in [*map(raw.FPDFAnnot_GetSubtype, annotations.each(page))]
