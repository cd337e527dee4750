"""The terminal. Results go to stdout and all else to stderr; outside text is only ever text."""

import json
import sys
from collections.abc import Container, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reactcli.document.words import plain
from reactcli.errors import UsageError
from reactcli.models.endpoints import redact

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

    from reactcli.api.library import Library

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
    if not stream.isatty():
        print(
            plain("".join(p if isinstance(p, str) else p[0] for p in parts)),
            file=stream,
            flush=True,
        )
    else:
        console(stderr).print(text(*parts))


def say(*parts: str | tuple[str, str]) -> None:
    write(False, *parts)


def indented(body: str, style: str = "") -> None:
    """Set in, also where a line wraps."""
    if sys.stdout.isatty():
        from rich.padding import Padding

        console(False).print(Padding(text((body, style)), (0, 0, 0, 4), expand=False))
    else:
        say("    " + body.replace("\n", "\n    "))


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
    if _as_json:
        emit({"error": redact(message)})
    else:
        write(
            True,
            ("Error: " * (code != 130 and "Usage:" not in message), "bold red"),
            redact(message),
        )
    return code


def check_target(
    path: Path | None, kind: str | None, library: "Library | None", inputs: Iterable[Path] = ()
) -> None:
    """Before the work, and not after an hour of it."""
    from reactcli.reports import files

    if kind and not path:
        raise UsageError(f"Name a file for it, as in --out result.{kind}.")
    if path:
        documents = library.store.catalog.paths() if library else []
        files.check_target(path, [*inputs, *map(Path, documents)])


def write_file(path: Path, data: bytes) -> None:
    from reactcli.reports import files

    files.write(path, data)
    note(f"Wrote {path}.")
