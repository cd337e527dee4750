"""Scans and photographs of pages."""

from reactcli.readers.formats import Format, Source


def _open(path: str, password: str | None) -> Source:
    from reactcli.readers.formats.image.source import read

    return read(path)


FORMAT = Format(
    "image", 1, (".png", ".jpg", ".jpeg", ".tif", ".tiff"), _open, drawable=True, in_software=True
)
