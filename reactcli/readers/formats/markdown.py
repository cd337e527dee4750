"""Markdown, through markdown-it."""

import re
from pathlib import Path

from reactcli.readers.formats import Format, Source


def _open(path: str, password: str | None) -> Source:
    from markdown_it import MarkdownIt

    from reactcli.readers.flow import markup
    from reactcli.readers.flow.source import Flow, sections
    from reactcli.textfiles import read_text

    text = re.sub(r"\A---\n.{0,4000}?\n---\n", "", read_text(Path(path)), flags=re.DOTALL)
    rendered = MarkdownIt().enable(["table", "strikethrough"]).render(text)
    return Flow(sections(markup.read(markup.parse(rendered))))


FORMAT = Format("markdown", 1, (".md", ".markdown"), _open, in_software=True, typed=True)
