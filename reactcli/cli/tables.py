"""`reactcli tables`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reactcli.cli import output, saving
from reactcli.cli.options import LIBRARY, Doc, Force, Json, PageRange, flags, open_library
from reactcli.document.places import place
from reactcli.document.scopes import aside
from reactcli.errors import ReactError, UsageError
from reactcli.settings import Settings

if TYPE_CHECKING:
    from reactcli.document.extracts import PageTable


@flags(*LIBRARY)
def tables(
    settings: Settings,
    doc: Doc,
    pages: PageRange = None,
    out: Annotated[Path | None, typer.Option("--out", "-o", help="A .csv or .xlsx file.")] = None,
    kind: Annotated[
        str | None, typer.Option("--format", help="csv or xlsx. Default: by --out.")
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """List a document's tables, print those of some pages, or write them to a file."""
    from reactcli.reports import safe_writer, table_sheets

    chosen = safe_writer.format_of(out, kind, table_sheets.FORMATS)
    if kind and not out and (as_json or chosen == "xlsx"):
        raise UsageError(f"Name a file for it, as in --out tables.{chosen}.")
    library = open_library(settings)
    target = saving.target(out, force, [library])
    document, found = library.document(doc), library.tables(doc, pages)
    if document in library.outdated():
        output.note(
            "An older reader read it. `reactcli upgrade` finds its tables better.", "yellow"
        )
    nothing = f"No table was found in {document.name}{f' on pages {pages}' if pages else ''}."
    if (out or kind) and not found:
        raise ReactError(f"{nothing} Nothing was written. `reactcli show` prints a page as read.")
    if target:
        saving.save(target, table_sheets.render(found, chosen))
    if as_json:
        output.emit({"tables": [table.to_dict() for table in found]})
    elif kind and not out:
        sys.stdout.buffer.write(table_sheets.render(found, chosen))
    elif not found:
        output.note(nothing)
    elif not out and pages:
        for table in found:
            _print(table)
    elif not out:
        rows = ((t.page, t.height, t.width, _title(t)[:160]) for t in found)
        output.table(("Page", "Rows", "Columns", "Caption"), rows)
        output.note("--pages prints them, and --out writes them to a file.")


def _title(table: "PageTable") -> str:
    header = ", ".join(cell.text for cell in table.cells if cell.row == 0)
    return "(continued) " * table.continues + (table.caption or header)


def _print(table: "PageTable") -> None:
    grid = [[""] * table.width for _ in range(table.height)]
    for cell in table.cells:
        covered = cell.column_span if cell.row < table.header_rows else 1
        grid[cell.row][cell.column : cell.column + covered] = [cell.text] * covered
    header, body = grid[: table.header_rows], grid[table.header_rows :]
    headers = ["\n".join(row[at] for row in header).strip() for at in range(table.width)]
    figures = {cell.column for cell in table.cells if cell.quantity and cell.column}
    output.say(
        (place(table.document, table.page, table.page_label) + aside(table.scope), "bold cyan")
    )
    if table.caption:
        output.say("(continued) " * table.continues + table.caption)
    output.table(headers, body, right=figures)
    output.say()
