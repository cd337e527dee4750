"""Which files reactcli wrote. Only those are replaced unasked, and none of them is evidence."""

import hashlib
import re
import zipfile
from contextlib import suppress
from pathlib import Path

from reactcli.settings import home, private_file

_GENERATOR = b'name="generator" content="reactcli"'
_OWN_LINE = re.compile(
    rb"^(?:\*[a-z_]+, .+, run (?:[0-9a-f]{10})?\*"  # ends each answer of a Markdown report
    rb"|[0-9a-f]{10}, \d{4}-\d\d-\d\dT.+, [a-z_]+"  # opens a run that `log` prints
    rb"|\d+ (?:figure|claim)s?: \d+ confirmed, \d+ unplaced, .+|Unsupported by the evidence: .+"
    rb"|Sources\r?\n\[1\] .+\.\w{2,4}, (?:page|slide|sheet|\xc2\xa7) .+)\r?$",
    re.MULTILINE,
)
_CSV_HEADER = re.compile(
    rb"\W*(document\W+question\W+answer\W+status\W+pages|figure\W+verdict\W+reason\W+claim"
    rb"|document\W+field\W+period\W+status\W+value)\W"
)


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _receipt(path: Path) -> Path:
    return home() / "written" / sha256(path)


def record(path: Path) -> None:
    private_file(_receipt(path))


def is_unedited(path: Path) -> bool:
    """Whether reactcli wrote these very bytes, under any name."""
    return _receipt(path).exists()


def is_report(path: Path) -> bool:
    """Whether reactcli wrote it. A mark inside tells that after an edit, or on another machine."""
    with suppress(OSError, KeyError, zipfile.BadZipFile):
        if not path.is_file() or path.suffix.lower() == ".pdf":
            return False
        if is_unedited(path):
            return True
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as book, book.open("docProps/core.xml") as about:
                return b">reactcli</dc:creator>" in about.read(2048)
        with path.open("rb") as file:
            start = file.read(2**20)
        return _GENERATOR in start[:512] or bool(
            _OWN_LINE.search(start) or _CSV_HEADER.match(start)
        )
    return False
