"""PDF, through PDFium."""

from reactcli.readers.formats import Format, Source
from reactcli.readers.inputs import File


def _open(file: File, password: str | None) -> Source:
    from reactcli.readers.formats.pdf.source import Pdf

    return Pdf(file, password)


FORMAT = Format("pdf", 3, (".pdf",), _open, lambda head: b"%PDF-" in head, drawable=True)
