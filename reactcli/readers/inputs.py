"""A file to be read, wherever it lies."""

from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from reactcli.textfiles import as_text, read_text

File = str | bytes
"""A path, or the content of a file that lies inside another."""


def stream(file: File) -> BinaryIO:
    return BytesIO(file) if isinstance(file, bytes) else Path(file).open("rb")


def text_of(file: File) -> str:
    return as_text(file) if isinstance(file, bytes) else read_text(Path(file))
