"""Markdown, through markdown-it."""

import re
from pathlib import Path

from reactcli.readers.formats import Format, Source

_SWALLOWS = (
    r"(?is)<(?=(script|style|title|select|textarea|template|iframe|svg)\b(?!.{0,20000}?</\1))"
)
"""A tag that is only spoken of, and that would take in the rest of the file."""


def _open(path: str, password: str | None) -> Source:
    from markdown_it import MarkdownIt

    from reactcli.readers.flow import markup
    from reactcli.readers.flow.source import Flow, sections
    from reactcli.textfiles import read_text

    text = re.sub(r"\A---\n[\w-]+:.{0,4000}?\n---\n", "", read_text(Path(path)), flags=re.DOTALL)
    rendered = MarkdownIt().enable(["table", "strikethrough"]).render(text)
    rendered = re.sub(_SWALLOWS, "&lt;", rendered)
    return Flow(sections(markup.read(markup.parse(rendered))))


FORMAT = Format("markdown", 2, (".md", ".markdown"), _open, in_software=True, typed=True)
