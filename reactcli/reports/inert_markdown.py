"""A model's Markdown, which can only ever become text: no HTML, link, picture or entity."""

import re
from collections.abc import Iterable

from markdown_it import MarkdownIt
from markupsafe import Markup

from reactcli.checking.findings import Finding

PARSER = (
    MarkdownIt("commonmark", {"html": False, "breaks": True})
    .enable("table")
    .disable(["entity", "link", "image", "autolink", "reference"])
)
OPENS, PARTS, CLOSES = "\ue000", "\ue001", "\ue002"
"""Private characters that carry a figure's finding through the parser."""


def html(pieces: Iterable[tuple[str, Finding | None]]) -> Markup:
    findings, source = list[Finding](), ""
    for text, found in pieces:
        text = re.sub(f"[{OPENS}-{CLOSES}]", "", text)
        source += f"{OPENS}{len(findings)}{PARTS}{text}{CLOSES}" if found else text
        findings += [found] if found else []

    def opening(match: re.Match[str]) -> str:
        found = findings[int(match[1])]
        return Markup('<mark class="{}" title="{}: {}">').format(
            found.verdict, found.verdict.label, found.reason
        )

    rendered = re.sub(r' class="language-[^"]*"', "", PARSER.render(source))
    return Markup(re.sub(rf"{OPENS}(\d+){PARTS}", opening, rendered).replace(CLOSES, "</mark>"))
