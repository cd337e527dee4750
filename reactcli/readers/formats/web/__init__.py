"""A saved web page."""

from reactcli.readers.formats import Format, by_source

FORMAT = Format("web", 2, (".html", ".htm", ".xhtml"), by_source(__name__), in_software=True)
