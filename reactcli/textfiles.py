"""Files that people type: settings, questions and prompts."""

from pathlib import Path

from bs4.dammit import UnicodeDammit

from reactcli.errors import ReadError

MAX_BYTES = 50_000_000
ENCODINGS = ["utf-8", "cp949", "windows-1252"]
"""Tried in this order, after what a byte order mark says."""


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise ReadError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    if len(data) > limit:
        raise ReadError(f"{path} is over the limit of {limit // 10**6} MB. Split it.")
    text = UnicodeDammit(data, user_encodings=ENCODINGS).unicode_markup if data else ""
    if text is None or "\0" in text:
        raise ReadError(f"{path} is not a text file. Save it as UTF-8 text.")
    return text.replace("\r\n", "\n").replace("\r", "\n")
