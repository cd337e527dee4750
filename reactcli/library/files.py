"""The files behind what a user typed."""

import glob
import os
from pathlib import Path

from reactcli.errors import ReadError
from reactcli.library.documents import Document
from reactcli.written import sha256

MAX_BYTES = 1_000_000_000


def expand(typed: str) -> list[Path]:
    """Absolute paths. A pattern that the shell did not expand, as on Windows, is expanded here."""
    name = os.path.expanduser(typed)
    matches = [] if os.path.lexists(name) else sorted(glob.glob(name))
    return [Path(os.path.realpath(match)) for match in matches or [name]]


def stamp(path: Path) -> str:
    """What changes whenever the content does, so that an untouched file need not be hashed."""
    status = path.stat()
    if path.is_dir():
        raise ReadError("This folder cannot be listed. Check its permissions.")
    if not path.is_file():
        raise ReadError("This is not an ordinary file. Save it to disk first.")
    if status.st_size > MAX_BYTES:
        raise ReadError(f"It is over the limit of {MAX_BYTES // 10**9} GB. Split it.")
    if "\ufffd" in os.fsencode(path).decode(errors="replace"):
        raise ReadError("Its name is not valid Unicode. Rename it.")
    return f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}:{status.st_ino}"


def is_gone(path: str) -> bool:
    """Deleted, as against hidden by a folder that may not be read."""
    try:
        os.stat(path)
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def original(document: Document) -> Path | None:
    """A file that still has the document's content."""
    paths = (Path(path) for path in document.paths if os.access(path, os.R_OK))
    return next((p for p in paths if p.is_file() and sha256(p) == document.sha256), None)
