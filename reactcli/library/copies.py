"""Documents that came from an address or a pipe. The library keeps a copy of each."""

import mimetypes
import shutil
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from reactcli.errors import ReadError
from reactcli.library.documents import PIPED, file_name
from reactcli.library.files import MAX_BYTES, sha256
from reactcli.models.endpoints import bypass_proxy
from reactcli.readers import formats
from reactcli.settings import private_file

SECONDS = 3600
"""For a whole download."""


def remembered(url: str) -> str:
    """Without a password, and without the part that is never sent."""
    scheme, _, rest = url.partition("#")[0].partition("://")
    host, slash, path = rest.partition("/")
    return f"{scheme.lower()}://{host.rpartition('@')[2]}{slash}{path}"


class Copies:
    def __init__(self, library: Path) -> None:
        self._folder = library / "copies"

    def find(self, digest: str) -> Path | None:
        return next(self._folder.glob(f"{digest}*"), None)

    def keep(self, path: Path) -> None:
        shutil.move(path, private_file(self._folder / f"{sha256(path)}{path.suffix}"))

    def sweep(self, wanted: set[str]) -> None:
        for path in self._folder.glob("*"):
            if path.stem not in wanted:
                path.unlink(missing_ok=True)


@contextmanager
def fetched(address: str, timeout: float) -> Iterator[Path]:
    """As a temporary file, whose ending tells its format."""
    with tempfile.TemporaryDirectory(prefix="reactcli-") as folder:
        if address.startswith(PIPED):
            chunks = iter(lambda: sys.stdin.buffer.read(2**20), b"")
            yield _saved(chunks, Path(folder), PurePosixPath(address).suffix)
        else:
            yield _download(address, Path(folder), timeout)


def _saved(chunks: Iterable[bytes], folder: Path, suffix: str) -> Path:
    path, deadline = folder / f"download{suffix}", time.monotonic() + SECONDS
    with path.open("wb") as file:
        for chunk in chunks:
            if file.tell() + len(chunk) > MAX_BYTES:
                raise _too_large()
            if time.monotonic() > deadline:
                raise ReadError("It has not all arrived in an hour. Save it, and ingest the file.")
            file.write(chunk)
    return path


def _too_large() -> ReadError:
    return ReadError(f"It is over the limit of {MAX_BYTES // 10**9} GB. Split it.")


def _download(url: str, folder: Path, timeout: float) -> Path:
    import httpx

    way = "Check the address, or save the file with a browser and ingest that."
    try:
        bypass_proxy(url)
        with httpx.stream("GET", url, follow_redirects=True, timeout=timeout) as reply:
            if not reply.is_success:
                raise ReadError(f"The server says {reply.status_code} {reply.reason_phrase}. {way}")
            if int(reply.headers.get("content-length", 0)) > MAX_BYTES:
                raise _too_large()
            return _saved(reply.iter_bytes(), folder, _suffix(url, dict(reply.headers)))
    except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
        raise ReadError(f"The download failed ({error}). {way}") from None


def _suffix(url: str, headers: dict[str, str]) -> str:
    """By the name in the address, the name that the server gives, or its media type."""
    from email.message import Message

    said = Message()
    for name in ("content-type", "content-disposition"):
        said[name] = headers.get(name, "")
    typed = mimetypes.guess_extension(said.get_content_type()) if said["content-type"] else ""
    names = file_name(url), said.get_filename() or "", f"file{typed or ''}"
    endings = (PurePosixPath(name).suffix.lower() for name in names)
    return next((e for e in endings if formats.by_name(e) or e in formats.SAVE_AS), "")
