"""Word, through mammoth."""

from reactcli.readers.formats import Format, by_source

FORMAT = Format("word", 2, (".docx", ".docm"), by_source(__name__))
