"""Excel, through openpyxl."""

from reactcli.readers.formats import Format, Source


def _open(path: str, password: str | None) -> Source:
    from reactcli.readers.formats.sheets.source import read

    return read(path)


FORMAT = Format("sheets", 1, (".xlsx", ".xlsm"), _open)
