"""PowerPoint, through python-pptx."""

from reactcli.readers.formats import Format, Source


def _open(path: str, password: str | None) -> Source:
    from reactcli.readers.formats.slides.source import read

    return read(path)


FORMAT = Format("slides", 1, (".pptx", ".pptm"), _open)
