"""HWPX, in which Korean offices write."""

from reactcli.readers.formats import Format, by_source

FORMAT = Format("hwpx", 2, (".hwpx",), by_source(__name__))
