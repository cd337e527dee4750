"""HWPX, in which Korean offices write."""

from reactcli.readers.formats import Format, Source


def _open(path: str, password: str | None) -> Source:
    from reactcli.readers.formats.hwpx.source import read

    return read(path)


FORMAT = Format("hwpx", 1, (".hwpx",), _open)
