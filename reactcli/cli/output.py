"""The terminal. Results go to stdout and all else to stderr; outside text is only ever text."""

import json
import re
import sys
from collections.abc import Container, Iterable, Sequence
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any

from reactcli.language.words import plain
from reactcli.models.endpoints import redact

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text


_as_json = False


def start(as_json: bool) -> None:
    global _as_json
    _as_json = as_json
    console.cache_clear()


@cache
def console(stderr: bool) -> "Console":
    from rich.console import Console

    stream = sys.stderr if stderr else sys.stdout
    # In a pipe nothing is wrapped, so that a line can be searched for.
    width = None if stream.isatty() else 10_000
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, width=width)


def text(*parts: str | tuple[str, str]) -> "Text":
    """Pieces of text, each with a style or without."""
    from rich.text import Text

    styled = [(part, "") if isinstance(part, str) else part for part in parts]
    return Text.assemble(*((plain(piece), style) for piece, style in styled))


def write(stderr: bool, *parts: str | tuple[str, str]) -> None:
    stream = sys.stderr if stderr else sys.stdout
    if stream.isatty():
        return console(stderr).print(text(*parts))
    line = plain("".join(part if isinstance(part, str) else part[0] for part in parts))
    try:
        print(line, file=stream, flush=True)
    except BrokenPipeError:
        if not stderr:  # the work goes on if nobody reads the notes
            raise


def say(*parts: str | tuple[str, str]) -> None:
    write(False, *parts)


def indented(*parts: str | tuple[str, str], stderr: bool = False, by: int = 4) -> None:
    """Set in, also where a line wraps."""
    body, screen = text(*parts), console(stderr)
    for line in body.wrap(screen, max(20, screen.width - by)):
        line.rstrip()
        write(stderr, " " * by + line.plain) if not screen.is_terminal else screen.print(
            text(" " * by) + line
        )


def markdown(source: str, marks: dict[str, str]) -> None:
    """Rendered on a terminal, with `marks` in their styles. A pipe gets it as it is."""
    if not sys.stdout.isatty():
        return say(source)
    from rich.markdown import Markdown
    from rich.text import Text
    from rich.theme import Theme

    from reactcli.reports.inert_markdown import PARSER

    screen, page = console(False), Markdown("", hyperlinks=False)
    page.parsed = PARSER.parse(plain(source))
    for token in (child for block in page.parsed for child in block.children or ()):
        token.type = "hardbreak" if token.type == "softbreak" else token.type
    quiet = {"markdown.strong": "italic", "markdown.code": "cyan", "markdown.item.bullet": "none"}
    with screen.use_theme(Theme(quiet)):
        for segments in screen.render_lines(page, pad=False):
            line = Text.assemble(*((segment.text, segment.style or "") for segment in segments))
            line.rstrip()
            for words, style in marks.items():
                line.highlight_regex(rf"(?<![\w.,]){re.escape(words)}(?![\w]|[.,]\d)", style)
            screen.print(line, soft_wrap=True)


def note(message: str, style: str = "dim") -> None:
    write(True, (message, style))


def emit(data: dict[str, Any]) -> None:
    """One JSON object on one line. Controls that JSON would leave raw are escaped too."""
    line = json.dumps(data, ensure_ascii=False, default=str)
    unsafe = set(line) - set(plain(line)) | {"\u2028", "\u2029"}
    print(line.translate({ord(char): f"\\u{ord(char):04x}" for char in unsafe}), flush=True)


def table(
    headers: Sequence[str],
    rows: Iterable[Sequence[object]],
    lines: bool = False,
    right: Container[int] = (),
) -> None:
    from rich import box
    from rich.table import Table

    grid = Table(
        box=box.HORIZONTALS if lines else box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
        show_lines=lines,
    )
    for at, header in enumerate(headers):
        grid.add_column(text(header), overflow="fold", justify="right" if at in right else "left")
    for row in rows:
        grid.add_row(*(text(str(cell)) for cell in row))
    console(False).print(grid)


def fail(message: str, code: int) -> int:
    """If stdout cannot take it, stderr does. If the terminal is gone, the code still tells."""
    with suppress(OSError):
        if _as_json:
            emit({"error": redact(message)})
            return code
    with suppress(OSError):
        label = "Error: " * (code != 130 and "Usage:" not in message)
        write(True, (label, "bold red"), redact(message))
    return code
