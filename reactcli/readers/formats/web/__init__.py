"""A saved web page."""

from reactcli.readers.formats import Format, Source


def _open(path: str, password: str | None) -> Source:
    from reactcli.readers.formats.web.source import read

    return read(path)


FORMAT = Format("web", 2, (".html", ".htm", ".xhtml"), _open, in_software=True)
