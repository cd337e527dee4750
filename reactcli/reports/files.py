"""Which format an output file gets, and writing it so that a failure spoils nothing."""

import os
import shutil
import uuid
from collections.abc import Iterable, Sequence
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from reactcli.errors import UsageError
from reactcli.settings import home

FOREIGN = (".docx", ".pptx", ".pdf", ".doc", ".ppt", ".xls", ".ods", ".odt", ".hwp", ".hwpx")
"""Endings that promise a format which no command writes."""
ENDINGS = {".csv": "csv", ".xlsx": "xlsx", ".html": "html", ".htm": "html", ".json": "json"}
ENDINGS |= {".md": "markdown", ".jsonl": "finetune", ".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg"}
OWN = ("config.", "log.sqlite3", "libraries", "servers", "evaluations", "running", "tuning")
"""What the product keeps in its home."""


def format_of(path: Path | None, named: str | None, formats: Sequence[str]) -> str:
    """`--format` decides, then the file's ending. A neutral ending gets the first format."""
    ending = path.suffix.lower() if path else ""
    if named is not None and named.lower() not in formats:
        raise UsageError(f"There is no format {named!r}. Use {', '.join(formats)}.")
    promised = ENDINGS.get(ending, formats[0])
    if ending in FOREIGN or (not named and promised not in formats):
        known = {name: suffix for suffix, name in reversed(ENDINGS.items())}
        choices = " or ".join(known[name] for name in formats)
        raise UsageError(f"This command cannot write a {ending} file. End the name with {choices}.")
    return (named or promised).lower()


def check_target(path: Path, inputs: Iterable[Path] = ()) -> None:
    path = path.expanduser()
    if path.suffix.lower() == ".pdf":
        raise UsageError(f"{path} is named as a PDF. Choose another name for the output.")
    if path.is_dir():
        raise UsageError(f"{path} is a folder. Name a file in it.")
    if not (path.exists() or os.access(path.absolute().parent, os.W_OK)):
        raise UsageError(
            f"Cannot write into the folder {path.parent}. Create it, or choose another."
        )
    target, own = path.resolve(), home().resolve()
    if target.is_relative_to(own) and target.relative_to(own).parts[0].startswith(OWN):
        raise UsageError(f"{path} is among reactcli's own files. Choose a place outside {own}.")
    given = (other.expanduser() for other in inputs)
    if path.is_file() and any(other.is_file() and path.samefile(other) for other in given):
        raise UsageError(f"{path} is one of the inputs. Choose another name for the output.")


def write(path: Path, data: bytes | Path) -> None:
    """All or nothing. A path is a file to copy."""
    check_target(path)
    path = path.expanduser()
    if not path.parent.is_dir() or (path.exists() and not path.is_file()):
        with path.open("wb") as file:  # a pipe takes it as it comes; anything else says why not
            _pour(data, file)
        return
    target = path.resolve()
    draft = target.with_name(f".reactcli-{uuid.uuid4().hex[:8]}")
    try:
        with draft.open("wb") as file:
            _pour(data, file)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        draft.unlink(missing_ok=True)


def _pour(data: bytes | Path, file: BinaryIO) -> None:
    with BytesIO(data) if isinstance(data, bytes) else data.open("rb") as source:
        shutil.copyfileobj(source, file)
