"""`reactcli export`."""

import sys
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reactcli.cli import output, saving
from reactcli.cli.log import Only, Search, Session, library_of
from reactcli.cli.options import Force, Password, flags
from reactcli.errors import ReactError, UsageError
from reactcli.settings import Settings

if TYPE_CHECKING:
    from reactcli.agent.steps import Citation
    from reactcli.history.log import Run

FORMATS = ("markdown", "csv", "xlsx", "html", "docx", "finetune")


@flags("chroma_url")
def export(
    settings: Settings,
    runs: Annotated[
        list[str] | None, typer.Argument(help="Run ids, or last. Default: every run.")
    ] = None,
    kind: Annotated[
        str | None,
        typer.Option(
            "--format", help="markdown, csv, xlsx, html, docx or finetune. Default: by --out."
        ),
    ] = None,
    out: Annotated[Path | None, typer.Option("--out", "-o", help="Default: stdout.")] = None,
    session: Session = None,
    only: Only = None,
    search: Search = "",
    password: Password = None,
    force: Force = False,
) -> None:
    """Write past runs as a report, a spreadsheet or fine-tuning data."""
    from reactcli.history.log import UNFINISHED, Log
    from reactcli.reports import safe_writer

    if (chosen_format := safe_writer.format_of(out, kind, FORMATS)) in ("xlsx", "docx") and not out:
        raise UsageError(f"Name a file for it, as in --out runs.{chosen_format}.")
    log = Log()
    chosen = [log.find(run) for run in runs or ()] or [
        run
        for run in log.runs(search, session=session, library=only)
        if run.response.status not in UNFINISHED
    ]
    if not chosen:
        raise ReactError("There are no runs to export. `reactcli log` lists the saved ones.")
    names = {run.library for run in chosen if run.library}
    target = saving.target(out, force, (library_of(name, settings) for name in names))
    if not (data := render(chosen, kind, out, settings, password)):
        output.note("No run is answered with nothing unsupported, so nothing is written.", "yellow")
    elif target:
        saving.save(target, data)
    else:
        sys.stdout.buffer.write(data)


def render(
    runs: list["Run"],
    kind: str | None,
    out: Path | None,
    settings: Settings,
    password: str | None,
    documents: Sequence[str | None] = (),
) -> bytes:
    """`documents` are those of a grid's runs."""
    from reactcli.history import examples, exports, report
    from reactcli.reports import safe_writer

    def draw(run: "Run", cited: "Citation") -> bytes:
        return library_of(run.library, settings).draw_citation(cited, password)

    match kind := safe_writer.format_of(out, kind, FORMATS):
        case "html":
            return report.html(runs, draw, documents)
        case "csv" | "xlsx":
            rows = (exports.row(run.response, name) for run, name in zip_longest(runs, documents))
            return exports.spreadsheet(rows, kind)
        case "docx":
            from reactcli.reports.word import answers

            return answers.render([run.response for run in runs], documents)
        case "finetune":
            return examples.finetune(runs)
    return exports.markdown(runs)
