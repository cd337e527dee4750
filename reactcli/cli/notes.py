"""`--out` for one brief or summary."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reactcli.cli import saving
from reactcli.cli.export import render
from reactcli.cli.options import open_library
from reactcli.reports.safe_writer import format_of
from reactcli.settings import Settings

if TYPE_CHECKING:
    from reactcli.agent.steps import Response

FORMATS = ("markdown", "docx", "html")
NoteOut = Annotated[Path | None, typer.Option("--out", "-o", help="A .docx, .md or .html file.")]
NoteFormat = Annotated[
    str | None, typer.Option("--format", help="docx, markdown or html. Default: by --out.")
]


class NoteFile:
    """Make it before the work, so that a refusal costs no time."""

    def __init__(
        self,
        out: Path | None,
        kind: str | None,
        force: bool,
        settings: Settings,
        inputs: Iterable[Path] = (),
    ) -> None:
        self._kind, self._settings = format_of(out, kind, FORMATS), settings
        self._target = saving.target(out, force, [open_library(settings)], inputs, kind)

    def deliver(self, response: "Response", password: str | None, as_json: bool) -> int:
        """Write it, print it, and give the exit code."""
        from reactcli.cli.answer_view import print_response
        from reactcli.history.log import Run

        settings = self._settings
        if self._target:
            run = Run("", settings.library, None, None, "", response)
            saving.save(self._target, render([run], self._kind, None, settings, password))
        return print_response(response, as_json, settings.usage or settings.verbose)
