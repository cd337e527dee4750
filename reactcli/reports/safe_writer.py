"""Output files: which format each gets, and writing one so that nobody's work is lost."""

import logging
import os
import shutil
import uuid
from collections.abc import Callable, Iterable, Sequence
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import BinaryIO

from reactcli import written
from reactcli.errors import UsageError
from reactcli.settings import home

log = logging.getLogger("reactcli")

FOREIGN = """.doc .docm .dotx .epub .hwp .hwpx .numbers .odp .ods .odt .pages .pdf .ppt .pptm
.pptx .rtf .xls .xlsb .xlsm .xltx .zip""".split()
"""Endings that promise a format which no command writes."""
ENDINGS = {".csv": "csv", ".xlsx": "xlsx", ".html": "html", ".htm": "html", ".json": "json"}
ENDINGS |= {".md": "markdown", ".jsonl": "finetune", ".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg"}
ENDINGS |= {".docx": "docx"}
OWN = tuple("config. log.sqlite3 libraries servers evaluations running tuning written".split())
"""What the product keeps in its home."""


def format_of(path: Path | None, named: str | None, formats: Sequence[str]) -> str:
    """`--format` decides, then the file's ending. A neutral ending gets the first format.

    Word refuses a .docx that holds anything else, where other programs show what they find.
    """
    ending = path.suffix.lower() if path else ""
    if named is not None and named.lower() not in formats:
        raise UsageError(f"There is no format {named!r}. Use {', '.join(formats)}.")
    promised = ENDINGS.get(ending, formats[0])
    is_misnamed = promised == "docx" and (named or promised).lower() != promised
    if ending in FOREIGN or is_misnamed or (not named and promised not in formats):
        known = {name: suffix for suffix, name in reversed(ENDINGS.items())}
        choices = " or ".join(known[name] for name in formats)
        raise UsageError(f"This command cannot write a {ending} file. End the name with {choices}.")
    return (named or promised).lower()


class Target:
    """A file to be written. Make it before the work, so that a refusal costs no time."""

    def __init__(
        self,
        path: Path,
        inputs: Iterable[Path] = (),
        may_replace: Callable[[Path], bool] = lambda path: False,
    ) -> None:
        """`may_replace` is asked about a file that holds somebody's work."""
        self.path = path.expanduser()
        _check_place(self.path, inputs)
        self._given_up = ""
        """The digest of the content that the user has agreed to lose."""
        if self._holds_work(self.path):
            if not may_replace(self.path):
                raise UsageError(
                    f"{self.path} was not written by reactcli, or has been edited since, so it is "
                    "kept. Choose another name, or pass --force to replace it."
                )
            self._given_up = written.sha256(self.path)

    @property
    def replaces_work(self) -> bool:
        return bool(self._given_up)

    def write(self, data: bytes | Path, whole: bool = True) -> Path:
        """All or nothing. A path is a file to copy. Returns where it went.

        It goes beside the file that is there if it is not `whole`, or if that file has been
        edited or opened during the work.
        """
        path = self.path
        if path.exists() and not path.is_file():  # a pipe or a device takes it as it comes
            with path.open("wb") as file:
                _pour(data, file)
            return path
        if path.is_file() and not whole:
            log.warning("%s is kept as it was.", path)
            path = self._beside("partial")
        elif self._holds_work(path) or _is_locked(path):
            log.warning("%s was edited or opened meanwhile, so it is kept.", path)
            path = self._beside("new")
        _replace(path, data)
        return path

    def _holds_work(self, path: Path) -> bool:
        if not path.is_file() or path.stat().st_size == 0:
            return False
        return not written.is_unedited(path) and written.sha256(path) != self._given_up

    def _beside(self, word: str) -> Path:
        words = (word if number == 1 else f"{word}-{number}" for number in count(1))
        paths = (self.path.with_suffix(f".{each}{self.path.suffix}") for each in words)
        return next(path for path in paths if not (_is_locked(path) or self._holds_work(path)))


def _check_place(path: Path, inputs: Iterable[Path]) -> None:
    if path.is_dir():
        raise UsageError(f"{path} is a folder. Name a file in it.")
    target, own = path.resolve(), home().resolve()
    is_stream = path.exists() and not path.is_file()
    if not (is_stream or (target.parent.is_dir() and os.access(target.parent, os.W_OK))):
        raise UsageError(
            f"Cannot write into the folder {path.parent}. Create it, or choose another."
        )
    if target.is_relative_to(own) and target.relative_to(own).parts[0].startswith(OWN):
        raise UsageError(f"{path} is among reactcli's own files. Choose a place outside {own}.")
    given = (other.expanduser() for other in inputs)
    if path.is_file() and any(other.is_file() and path.samefile(other) for other in given):
        raise UsageError(f"{path} is one of the inputs. Choose another name for the output.")
    if _is_locked(path):
        raise UsageError(
            f"{path} is open in another program, such as Excel, or is read-only. Close it, or "
            "choose another name."
        )


def _is_locked(path: Path) -> bool:
    """Windows lets nobody write to a file that Excel or Word has open."""
    try:
        if path.is_file():
            path.open("r+b").close()
    except PermissionError:
        return True
    return False


def _replace(path: Path, data: bytes | Path) -> None:
    target = path.resolve()
    draft = target.with_name(f".reactcli-{uuid.uuid4().hex[:8]}")
    try:
        with draft.open("wb") as file:
            _pour(data, file)
            file.flush()
            os.fsync(file.fileno())
        written.record(draft)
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
