"""`--out` and `--force`."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from reactcli.cli import output
from reactcli.cli.progress import confirm
from reactcli.errors import UsageError
from reactcli.reports.safe_writer import Target

if TYPE_CHECKING:
    from reactcli.api.library import Library


def target(
    out: Path | None,
    force: bool,
    libraries: Iterable["Library"],
    inputs: Iterable[Path] = (),
    kind: str | None = None,
) -> Target | None:
    """The checked `--out`. It is never an input, stdin's file or a document of the libraries."""
    if kind and not out:
        raise UsageError(f"Name a file for it, as in --out result.{kind}.")
    if not out:
        return None
    protected = [*inputs, Path("/dev/stdin")]
    for library in libraries:
        settings = library.settings
        protected += map(Path, library.store.catalog.paths())
        protected += [Path(settings.tools)] if settings.tools else []
        protected += Path(settings.prompts).glob("*.txt") if settings.prompts else []
    return Target(out, protected, lambda path: force or agrees_to_replace(path))


def agrees_to_replace(path: Path) -> bool:
    question = f"{path} was not written by reactcli, or has been edited since. Replace it?"
    return sys.stdin.isatty() and confirm(question, yes=False)


def save(target: Target, data: bytes, whole: bool = True) -> None:
    """Call it before printing the result, since a closed pipe ends the command."""
    output.note(f"Wrote {target.write(data, whole)}.")
