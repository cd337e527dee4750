"""Excel, through openpyxl."""

from reactcli.readers.formats import Format, by_source

FORMAT = Format("sheets", 2, (".xlsx", ".xlsm"), by_source(__name__))
