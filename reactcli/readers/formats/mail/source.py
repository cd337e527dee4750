"""A message, and after it each attachment that can be read, labelled with its name."""

import email
import email.policy
from collections.abc import Callable, Iterator
from dataclasses import replace
from email.message import EmailMessage
from pathlib import Path
from typing import Any

from w3lib.encoding import resolve_encoding

from reactcli.document import places
from reactcli.document.blocks import Kind
from reactcli.errors import ReadError
from reactcli.readers import formats
from reactcli.readers.flow import lines, markup
from reactcli.readers.flow.source import Flow, sections
from reactcli.readers.formats import Source
from reactcli.readers.formats.text import typed_lines
from reactcli.readers.formats.web.source import shown
from reactcli.readers.inputs import File, stream
from reactcli.readers.pages import MAX_PAGES, About, Sheet
from reactcli.textfiles import decode

MAX_BYTES, MAX_PARTS = 150_000_000, 200


class Mail(Flow):
    def __init__(self, file: File, password: str | None) -> None:
        with stream(file) as content:
            data = content.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise ReadError(
                f"It is over the limit of {MAX_BYTES // 10**6} MB. Save its attachments."
            )
        message = email.message_from_bytes(
            data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=email.policy.default
        )
        if not any(message[name] for name in ("From", "Subject", "Date")):
            raise ReadError("This is not an e-mail. Save the message as .eml, or print it to PDF.")
        super().__init__([], lines.tidy(message["Subject"] or ""))
        self._parts: list[tuple[str, Source]] = []
        self._password, self._unread = password, list[str]()
        self._add(message, "")

    def _add(self, message: EmailMessage, name: str) -> None:
        found = lines.heading(message["Subject"] or "(no subject)", 1)
        for field in (field for field in ("From", "To", "Cc", "Date") if message[field]):
            found += lines.line(f"{field}: {message[field]}", Kind.PARAGRAPH)
        parts = list(_leaves(message))
        for body in (part for part in parts if _is_body(part)):
            text = _text(body)
            is_html = body.get_content_subtype() == "html"
            found += shown(markup.parse(text)) if is_html else typed_lines(text)[0]
        self._parts.append((name, Flow(sections(found))))
        for part in (part for part in parts if not _is_body(part)):
            if len(self._parts) + len(self._unread) > MAX_PARTS:
                raise ReadError(f"It holds over {MAX_PARTS} files. Save them, and ingest those.")
            self._attach(part, lines.tidy(part.get_filename() or "")[:80])

    def _attach(self, part: EmailMessage, name: str) -> None:
        kind = formats.by_name(name)
        if part.get_content_type() == "message/rfc822":
            self._add(part.get_content(), name or "forwarded message")
        elif not name or (part["Content-ID"] and part.get_content_maintype() == "image"):
            return  # a signature, or a logo in the text
        elif not kind:
            self._unread.append(f"{name} was not read: {formats.way_out(Path(name))}")
        else:
            try:
                source = kind.open(_bytes(part), self._password)
                source.describe()
                self._parts.append((name, source))
            except Exception as error:
                cause = error if isinstance(error, ReadError) else "It is damaged."
                self._unread.append(f"{name} was not read: {cause}")

    def describe(self) -> About:
        about = About([], self.title, [], [f"The attachment {said}" for said in self._unread])
        for at, (name, source) in enumerate(self._parts):
            own, before = source.describe(), len(about.pages)
            about.pages.extend([at, number, page] for number, page in enumerate(own.pages, 1))
            about.bookmarks.extend([(0, name, before + 1)] * bool(name and own.pages))
            about.bookmarks.extend(
                (n + bool(name), t, page + before) for n, t, page in own.bookmarks
            )
            about.warnings.extend(f"{name}: {warning}" for warning in own.warnings)
        if len(about.pages) > MAX_PAGES:
            raise ReadError(
                f"It has over {MAX_PAGES:,} pages. Save its attachments, and ingest those."
            )
        return about

    def read(self, number: int, address: Any, ocr: str, slow: Callable[[], None]) -> Sheet:
        (name, source), own_number = self._parts[address[0]], address[1]
        sheet: Sheet = source.read(own_number, address[2], ocr, slow)
        place = sheet.label if places.is_place(sheet.label) else f"p. {own_number}"
        label = f"{places.HEADING}{name}, {place.removeprefix(places.HEADING)}"
        return replace(sheet, number=number, label=label if name else sheet.label)

    def close(self) -> None:
        for _, source in self._parts:
            source.close()


def _leaves(part: Any) -> Iterator[EmailMessage]:
    """Of alternatives, the last is the richest."""
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        yield part
        return
    inner = list(part.iter_parts())
    if part.get_content_subtype() == "alternative":
        inner = [one for one in inner if one.is_multipart() or _is_body(one)][-1:]
    for one in inner:
        yield from _leaves(one)


def _is_body(part: EmailMessage) -> bool:
    return part.get_content_type() in ("text/plain", "text/html") and not part.get_filename()


def _bytes(part: EmailMessage) -> bytes:
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""


def _text(part: EmailMessage) -> str:
    """Mail programs name a narrower encoding than they write, as web pages do."""
    return decode(
        _bytes(part), resolve_encoding(part.get_content_charset("").replace("us-ascii", ""))
    )
