"""The files that a library keeps of its documents. They go when their document does.

`copies/` holds those that came from an address or a pipe, and `pictures/` the marked pages that
`open` shows. Each file's name starts with its document's hash.
"""

import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from reactcli.library.documents import Document, is_address
from reactcli.settings import private_file
from reactcli.written import sha256


class Copies:
    def __init__(self, library: Path) -> None:
        self._copies, self._pictures = library / "copies", library / "pictures"
        self._incoming = library / "incoming"

    def find(self, digest: str) -> Path | None:
        return next(self._copies.glob(f"{digest}*"), None)

    def keep(self, path: Path) -> None:
        path.chmod(0o600)
        path.replace(private_file(self._copies / f"{sha256(path)}{path.suffix}"))

    def keep_picture(self, document: Document, page: int, png: bytes) -> Path:
        path = private_file(self._pictures / f"{document.sha256}.page-{page}.png")
        path.write_bytes(png)
        return path

    @contextmanager
    def incoming(self) -> Iterator[Path]:
        """A folder to download into. Its lock tells it from one that a killed process has left."""
        folder = self._incoming / uuid.uuid4().hex
        try:
            with _lock(folder):
                folder.mkdir(mode=0o700)
                yield folder
        finally:
            _delete(folder)

    def sweep(self, documents: list[Document]) -> None:
        """Delete what belongs to none of these, and downloads that were killed."""
        fetched = {d.sha256 for d in documents if any(map(is_address, d.paths))}
        present = {document.sha256 for document in documents}
        for folder, wanted in ((self._copies, fetched), (self._pictures, present)):
            for path in folder.glob("*"):
                if path.name.partition(".")[0] not in wanted:
                    path.unlink(missing_ok=True)
        for folder in filter(Path.is_dir, self._incoming.glob("*")):
            with suppress(TimeoutError):
                with _lock(folder):
                    pass
                _delete(folder)


def _lock(folder: Path) -> Any:
    from filelock import FileLock

    return FileLock(private_file(folder.with_suffix(".lock")), timeout=0, mode=0o600)


def _delete(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.with_suffix(".lock").unlink(missing_ok=True)
