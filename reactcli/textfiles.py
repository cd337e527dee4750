"""Bytes to text, for whatever people type or save: files, pipes and web pages."""

from pathlib import Path

from reactcli.errors import ReadError

MAX_BYTES = 50_000_000
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp949", "cp1252")
"""What English and Korean systems write. With more candidates, a short text is misread."""


def decode(data: bytes, declared: str | None = None) -> str:
    """`declared` is the encoding that a web page or its server names."""
    import chardet

    encoding = (
        declared
        or chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) or 1)["encoding"]
        or "utf-8"
    )
    return data.decode(encoding, "replace").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise ReadError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    return as_text(data, str(path), limit)


def as_text(data: bytes, name: str = "It", limit: int = MAX_BYTES) -> str:
    if len(data) > limit:
        raise ReadError(f"{name} is over the limit of {limit // 10**6} MB. Split it.")
    text = decode(data)
    if "\0" in text:
        raise ReadError(f"{name} is not a text file. Save it as UTF-8 text.")
    return text
