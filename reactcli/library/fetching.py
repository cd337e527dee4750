"""A document from a web address or from stdin, as a file whose ending tells its format."""

import codecs
import mimetypes
import re
import sys
import time
from collections.abc import Iterable
from email.message import Message
from importlib.metadata import version
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from reactcli.document.blocks import Content
from reactcli.errors import ReadError
from reactcli.language.words import keywords
from reactcli.library.documents import PIPED, file_name
from reactcli.library.files import MAX_BYTES
from reactcli.models.endpoints import bypass_proxy
from reactcli.readers import formats
from reactcli.settings import Settings
from reactcli.textfiles import decode

if TYPE_CHECKING:
    import httpx

SECONDS = 3600
"""For a whole download."""
SIGN_IN_WORDS = 100
"""A page with a password field and fewer different words than this is only a form."""
BY_HAND = "Check the address, or save the file with a browser and ingest that."
VAGUE_TYPES = ("text/plain", "application/octet-stream")
"""What a server says of any file that it does not know."""
OFFICE_TYPES = {
    f"application/vnd.openxmlformats-officedocument.{kind}": ending
    for kind, ending in (
        ("wordprocessingml.document", ".docx"),
        ("spreadsheetml.sheet", ".xlsx"),
        ("presentationml.presentation", ".pptx"),
    )
}
"""Python knows these only where the system lists them."""
_PASSWORD_FIELD = re.compile(rb"""<input[^>]{0,500}type\s*=\s*["']?password""", re.IGNORECASE)


class Fetched(NamedTuple):
    path: Path
    asks_password: bool = False
    """It is a web page with a field for one."""
    redirected: bool = False


def fetch(address: str, folder: Path, settings: Settings) -> Fetched:
    if address.startswith(PIPED):
        chunks = iter(lambda: sys.stdin.buffer.read(2**20), b"")
        return Fetched(_saved(chunks, folder / f"download{PurePosixPath(address).suffix}"))
    import httpx

    headers = {"User-Agent": settings.user_agent or f"reactcli/{version('reactcli')}"}
    try:
        bypass_proxy(address)
        with httpx.stream(
            "GET", address, headers=headers, follow_redirects=True, timeout=settings.timeout
        ) as reply:
            _check(reply)
            path = _saved(reply.iter_bytes(), folder / "download")
    except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
        raise ReadError(f"The download failed ({error}). {BY_HAND}") from None
    path = path.rename(path.with_suffix(_ending(path, address, reply)))
    kind = formats.by_name(path.name)
    is_page = bool(kind and kind.name == "web")
    if is_page or (kind and (kind.typed or kind.name == "delimited")):
        _apply_charset(path, reply.headers.get("content-type"))
    asks_password = is_page and bool(_PASSWORD_FIELD.search(path.read_bytes()))
    return Fetched(path, asks_password, redirected=bool(reply.history))


def refuse_stand_in(fetched: Fetched, content: Content, earlier: Content | None) -> None:
    """Raise if the reply only stands in for the document: a page to sign in, or an error."""
    kind = content.reader.partition(" ")[0]
    if kind not in ("web", "text", "markdown", "delimited"):  # any reply can be read as these
        return
    new, old = _words(content), _words(earlier) if earlier else set[str]()
    if fetched.asks_password and len(new) < SIGN_IN_WORDS and not (old and old <= new):
        raise ReadError(f"The server sent a page to sign in. {BY_HAND}")
    if not earlier or 2 * len(old & new) >= len(old):
        return
    was_other_kind = earlier.reader.partition(" ")[0] != kind
    if was_other_kind or fetched.asks_password or fetched.redirected or 2 * len(new) < len(old):
        raise ReadError(
            "The server now sends a page with little of the earlier text, as a page to sign in or "
            "an error would be. If it is the right one, `reactcli remove` the document first."
        )


def _words(content: Content) -> set[str]:
    return {word for page in content.pages for word in keywords(page.text)}


def _check(reply: "httpx.Response") -> None:
    if not reply.is_success:
        advice = BY_HAND
        if reply.status_code == 403:
            advice += (
                " Some sites, such as the SEC's, want your name and e-mail address: "
                '`reactcli config set user_agent "NAME EMAIL"`.'
            )
        raise ReadError(f"The server says {reply.status_code} {reply.reason_phrase}. {advice}")
    if int(reply.headers.get("content-length", 0)) > MAX_BYTES:
        raise _too_large()


def _saved(chunks: Iterable[bytes], path: Path) -> Path:
    deadline = time.monotonic() + SECONDS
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


def _ending(path: Path, url: str, reply: "httpx.Response") -> str:
    """By its first bytes, the name that the server gives, its media type, then the addresses."""
    if kind := formats.of_file(path):
        return kind.suffixes[0]
    said = Message()
    said["content-disposition"] = reply.headers.get("content-disposition", "")
    media = reply.headers.get("content-type", "").partition(";")[0].strip().lower()
    typed = f"file{OFFICE_TYPES.get(media) or mimetypes.guess_extension(media) or ''}"
    names = [file_name(str(reply.url)), file_name(url)]
    if media == "text/html":
        # Many servers call any file a web page, but no document starts with a tag.
        wanted = [kind for kind in map(formats.by_name, names) if kind and not kind.typed]
        if wanted and all(kind.name != "web" for kind in wanted):
            if _starts_with_tag(path):
                raise ReadError(
                    "The server sent a web page, such as one to sign in, in place of the file. "
                    + BY_HAND
                )
            return wanted[0].suffixes[0]
    names.insert(len(names) if media in VAGUE_TYPES else 0, typed)
    endings = [PurePosixPath(name).suffix.lower() for name in (said.get_filename() or "", *names)]
    readable = filter(formats.by_name, endings)
    return next(readable, next((ending for ending in endings if ending in formats.SAVE_AS), ""))


def _starts_with_tag(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(1024).removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"<")


def _apply_charset(path: Path, content_type: str | None) -> None:
    """The header is not kept, so the text is saved with a byte order mark, which always wins."""
    from w3lib.encoding import http_content_type_encoding, read_bom

    data, declared = path.read_bytes(), http_content_type_encoding(content_type)
    if declared and not read_bom(data)[0]:
        path.write_bytes(decode(data, declared).encode("utf-8-sig"))
