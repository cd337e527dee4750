"""`reactcli extract`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reactcli.cli import output, saving
from reactcli.cli.options import MODEL, RETRIEVAL, Docs, Force, Json, flags, open_library
from reactcli.cli.progress import Bar
from reactcli.settings import Settings

if TYPE_CHECKING:
    from reactcli.jobs.extract.results import Extraction


@flags(*RETRIEVAL, *MODEL, "protocol", "max_steps", "jobs", "save")
def extract(
    settings: Settings,
    field: Annotated[
        list[str] | None, typer.Option(help='A figure, a text or "NAME = FORMULA". Repeatable.')
    ] = None,
    fields: Annotated[Path | None, typer.Option(help="A file of fields, one a line.")] = None,
    period: Annotated[
        list[str] | None, typer.Option(help="Such as 2022. Repeatable. Default: each report's own.")
    ] = None,
    docs: Docs = None,
    out: Annotated[Path | None, typer.Option("--out", "-o", help="An .xlsx or .csv file.")] = None,
    kind: Annotated[
        str | None, typer.Option("--format", help="xlsx or csv. Default: by --out.")
    ] = None,
    no_model: Annotated[
        bool, typer.Option("--no-model", help="Leave empty what code cannot decide.")
    ] = False,
    fresh: Annotated[bool, typer.Option("--fresh", help="Ask the model again.")] = False,
    force: Force = False,
    as_json: Json = False,
) -> int:
    """Take named figures from each document, each with its source."""
    from reactcli.jobs.extract.fields import listed
    from reactcli.reports import field_sheets, safe_writer
    from reactcli.textfiles import read_text

    chosen, library = safe_writer.format_of(out, kind, field_sheets.FORMATS), open_library(settings)
    target = saving.target(out, force, [library], [fields] if fields else [], kind)
    named = [*(field or ()), *(listed(read_text(fields.expanduser())) if fields else ())]
    with Bar("figures") as bar:
        found = library.extract(
            named, periods=period, documents=docs, model=not no_model, fresh=fresh, progress=bar
        )
    statuses = [str(result.status) for result in found.results]
    if target:
        whole = "failed" not in statuses and "found" in statuses
        saving.save(target, field_sheets.render(found, chosen), whole)
    output.emit(found.to_dict()) if as_json else _print(found)
    if missing := statuses.count("not_found"):
        way = (
            "Without --no-model, the model is asked." if no_model else "Try the report's own words."
        )
        output.note(f"{missing} of {len(statuses)} were not found, and stay empty. {way}", "yellow")
    if failed := [result for result in found.results if result.status == "failed"]:
        output.note(
            f"{len(failed)} failed: {failed[0].note} Run it again to retry only those.", "red"
        )
    return 1 if failed else 0 if "found" in statuses else 3


def _print(found: "Extraction") -> None:
    from reactcli.reports.field_sheets import Layout

    layout = Layout(found)
    rows = (
        [
            *layout.opening(row),
            *(layout.scale.shown(*pair) or "-" for pair in zip(row, layout.scaled, strict=True)),
        ]
        for row in layout.rows
    )
    output.table(layout.headers, rows, right=range(len(layout.lead), len(layout.headers)))
