"""Markdown, through markdown-it."""

import re

from reactcli.readers.formats import Format, Source
from reactcli.readers.inputs import File, text_of

_SWALLOWS = (
    r"(?is)<(?=(script|style|title|select|textarea|template|iframe|svg)\b(?!.{0,20000}?</\1))"
)
"""A tag that is only spoken of, and that would take in the rest of the file."""
_LETTERED = r"\n(?=\(?(?:[a-z]|[ivx]{2,4})[.)] )"
"""Before an item such as "a." or "(ii)", for which Markdown has no list."""


def _open(file: File, password: str | None) -> Source:
    from markdown_it import MarkdownIt

    from reactcli.readers.flow import markup
    from reactcli.readers.flow.source import Flow, sections

    text = re.sub(r"\A---\n[\w-]+:.{0,4000}?\n---\n", "", text_of(file), flags=re.DOTALL)
    rendered = MarkdownIt().enable(["table", "strikethrough"]).render(text)
    rendered = re.sub(_LETTERED, "<br>", re.sub(_SWALLOWS, "&lt;", rendered))
    return Flow(sections(markup.read(markup.parse(rendered))))


FORMAT = Format("markdown", 2, (".md", ".markdown"), _open, in_software=True, typed=True)
