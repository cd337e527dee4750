"""PDF, through PDFium."""

from reactcli.readers.formats import Format, Source


def _open(path: str, password: str | None) -> Source:
    from reactcli.readers.formats.pdf.source import Pdf

    return Pdf(path, password)


FORMAT = Format("pdf", 2, (".pdf",), _open, lambda head: b"%PDF-" in head, drawable=True)
