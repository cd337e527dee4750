"""Scans and photographs of pages."""

from reactcli.readers.formats import Format, by_source

FORMAT = Format(
    "image",
    2,
    (".png", ".jpg", ".jpeg", ".tif", ".tiff"),
    by_source(__name__),
    drawable=True,
    in_software=True,
)
