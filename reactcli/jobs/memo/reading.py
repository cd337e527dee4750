"""A memo's text, from a string or a file of any format."""

import unicodedata
from pathlib import Path

from reactcli.document.blocks import Page, joined
from reactcli.document.drafts import draft
from reactcli.errors import ReactError, UsageError
from reactcli.language.words import plain
from reactcli.readers import formats
from reactcli.readers.ocr import INSTALL
from reactcli.readers.reader import Reader
from reactcli.settings import Settings
from reactcli.textfiles import read_text

MAX_CHARACTERS = 1_000_000


def read_memo(memo: str | Path, settings: Settings, password: str | None) -> tuple[str, Page]:
    """Its text, and that text as blocks."""
    kind = formats.of_file(memo) if isinstance(memo, Path) and memo.is_file() else None
    if isinstance(memo, Path) and memo.suffix.lower() in formats.SAVE_AS:
        raise ReactError(formats.way_out(memo))
    if isinstance(memo, Path) and kind and not kind.typed:
        with Reader(settings.read_timeout) as reader:
            content = reader.read(memo, password, settings.ocr, lambda *_: None, lambda: None)
        if content.unread:
            raise ReactError(
                f"Page {content.unread[0]} of {memo} is a scan that was not read. {INSTALL}"
            )
        _check_size("".join(page.text for page in content.pages))
        page = joined(content.pages)
        return page.text, page
    text = unicodedata.normalize("NFC", read_text(memo) if isinstance(memo, Path) else memo)
    text = plain(text.replace("\r\n", "\n")).removeprefix("\ufeff")
    _check_size(text)
    return text, draft(text)


def _check_size(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise UsageError(f"The memo is over the limit of {MAX_CHARACTERS:,} characters. Split it.")
    if not text.strip():
        raise UsageError("The memo is empty, so nothing was checked. Name a file with text in it.")
