"""`reactcli diff`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reactcli.cli import output, saving
from reactcli.cli.options import LIBRARY, Doc, Force, Json, flags, open_library
from reactcli.settings import Settings

if TYPE_CHECKING:
    from reactcli.jobs.diff.changes import Change

STYLES = {"added": "green", "removed": "red", "changed": "yellow", "restated": "magenta"}
MARKS = {"same": ("{}", ""), "old": ("[-{}-]", "red"), "new": ("{{+{}+}}", "green")}


@flags(*LIBRARY)
def diff(
    settings: Settings,
    old: Doc,
    new: Doc,
    section: Annotated[str | None, typer.Option(help="Only under this heading.")] = None,
    out: Annotated[
        Path | None, typer.Option("--out", "-o", help="An .html file, or a .docx redline.")
    ] = None,
    kind: Annotated[
        str | None, typer.Option("--format", help="html or docx. Default: by --out.")
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """List what was added, removed, reworded and restated between two documents."""
    from reactcli.reports import safe_writer

    chosen = safe_writer.format_of(out, kind, ("html", "docx"))
    library = open_library(settings)
    target = saving.target(out, force, [library], kind=kind)
    compared = library.diff(old, new, section)
    if target and chosen == "docx":
        from reactcli.reports.word import redline

        saving.save(target, redline.render(compared))
    elif target:
        from reactcli.reports import web_page

        title, sample = (
            f"{compared.old} and {compared.new}",
            " ".join(c.section for c in compared.changes),
        )
        saving.save(target, web_page.render("diff", title, sample, compared=compared))
    if as_json:
        return output.emit(compared.to_dict())
    heading = None
    for change in () if out else compared.changes:
        if change.section != heading:
            output.say(("\n" * (heading is not None) + (heading := change.section), "bold"))
        _print(change)
    output.say("\n" * (heading is not None) + compared.summary)


def _print(change: "Change") -> None:
    sides = (("old", change.old), ("new", change.new))
    pages = ", ".join(f"{which} {side.where}" for which, side in sides if side)
    output.say((f"{change.kind:<10}", STYLES[change.kind]), (pages, "cyan"))
    if change.old and change.new:
        runs = (
            (MARKS[which][0].format(text) + " ", MARKS[which][1]) for which, text in change.marked()
        )
        output.indented(*runs)
    elif side := change.old or change.new:
        output.indented(side.text)
