"""`reactcli export`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reactcli.cli import output
from reactcli.cli.log import Only, Search, Session, library_of
from reactcli.cli.options import Password, flags
from reactcli.errors import ReactError, UsageError
from reactcli.settings import Settings

if TYPE_CHECKING:
    from reactcli.agent.steps import Citation
    from reactcli.history.log import Run

FORMATS = {".md": "markdown", ".csv": "csv", ".html": "html", ".jsonl": "finetune"}


@flags("chroma_url")
def export(
    settings: Settings,
    runs: Annotated[
        list[str] | None, typer.Argument(help="Run ids, or last. Default: every run.")
    ] = None,
    kind: Annotated[
        str | None,
        typer.Option("--format", help="markdown, csv, html or finetune. Default: by --out."),
    ] = None,
    out: Annotated[Path | None, typer.Option("--out", "-o", help="Default: stdout.")] = None,
    session: Session = None,
    only: Only = None,
    search: Search = "",
    password: Password = None,
) -> None:
    """Write past runs as a report, a spreadsheet or fine-tuning data."""
    from reactcli.history.log import UNFINISHED, Log

    if kind not in (None, *FORMATS.values()):
        raise UsageError(f"There is no format {kind!r}. Use {', '.join(FORMATS.values())}.")
    log = Log()
    chosen = [log.find(run) for run in runs or ()] or [
        run
        for run in log.runs(search, session=session, library=only)
        if run.response.status not in UNFINISHED
    ]
    if not chosen:
        raise ReactError("There are no runs to export. `reactcli log` lists the saved ones.")
    data = render(chosen, kind, out, settings, password)
    if not data:
        output.note("No run is answered with nothing unsupported, so none is exported.", "yellow")
    if out:
        output.write_file(out, data)
    else:
        sys.stdout.buffer.write(data)


def render(
    runs: list["Run"], kind: str | None, out: Path | None, settings: Settings, password: str | None
) -> bytes:
    from reactcli.history import examples, exports, report

    def draw(run: "Run", cited: "Citation") -> bytes:
        return library_of(run.library, settings).draw_citation(cited, password)

    match kind or FORMATS.get(out.suffix.lower() if out else ""):
        case "html":
            return report.html(runs, draw)
        case "csv":
            return exports.spreadsheet(exports.row(run.response) for run in runs)
        case "finetune":
            return examples.finetune(runs)
    return exports.markdown(runs)
