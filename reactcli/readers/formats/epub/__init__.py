"""E-books."""

from reactcli.readers.formats import Format, by_source

FORMAT = Format("epub", 1, (".epub",), by_source(__name__))
