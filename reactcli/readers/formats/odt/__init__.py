"""OpenDocument text, as LibreOffice writes it."""

from reactcli.readers.formats import Format, by_source

FORMAT = Format("odt", 1, (".odt",), by_source(__name__))
