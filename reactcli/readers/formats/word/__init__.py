"""Word, through mammoth."""

from reactcli.readers.formats import Format, Source


def _open(path: str, password: str | None) -> Source:
    from reactcli.readers.formats.word.source import read

    return read(path)


FORMAT = Format("word", 1, (".docx", ".docm"), _open)
