"""`reactcli ingest`."""

import sys
from collections.abc import Callable
from dataclasses import asdict
from getpass import getpass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from reactcli.cli import output
from reactcli.cli.options import LIBRARY, Json, Password, flags, open_library
from reactcli.cli.progress import Bar
from reactcli.errors import ReactError, UsageError
from reactcli.language.words import plain
from reactcli.settings import Settings

if TYPE_CHECKING:
    from reactcli.api.library import Library
    from reactcli.library.ingest import FileResult

STYLES = {"added": "green", "updated": "green", "failed": "red", "removed": "yellow"}


@flags(
    *LIBRARY, "embedder", "base_url", "embed_url", "chunk_size", "chunk_overlap", "ocr", "timeout"
)
def ingest(
    settings: Settings,
    paths: Annotated[
        list[str] | None, typer.Argument(help="Files, folders and URLs; - reads stdin.")
    ] = None,
    password: Password = None,
    prune: Annotated[
        bool, typer.Option("--prune", help="Forget files deleted under these folders.")
    ] = False,
    rebuild: Annotated[
        bool, typer.Option("--rebuild", help="Cut and embed the library again, as now asked.")
    ] = False,
    pdf_only: Annotated[
        bool, typer.Option("--pdf-only", help="Take only the PDFs of a folder.")
    ] = False,
    name: Annotated[str | None, typer.Option(help="The file name of what stdin gives.")] = None,
    as_json: Json = False,
) -> int:
    """Add PDFs, office files, web pages, text and scans to a library."""
    if "-" in (paths or ()) and name is None and not Path("-").exists():
        raise UsageError("Name what stdin gives, as in `reactcli ingest - --name report.pdf`.")
    library = open_library(settings)
    if not (paths or rebuild or (paths := library.rereadable())):
        raise UsageError("Name a file or a folder, as in `reactcli ingest report.pdf`.")
    results = take_in(
        library, paths or [], password, prune=prune, rebuild=rebuild, pdf_only=pdf_only, name=name
    )
    if as_json:
        output.emit({"files": [asdict(result) for result in results]})
    else:
        report(results)
        if rebuild:
            output.note(f"Rebuilt with {library.store.recipe()}.")
    statuses = {result.status for result in results}
    return int("failed" in statuses or (statuses == {"skipped"} and not rebuild))


def take_in(
    library: "Library", paths: list[str], password: str | None, **options: Any
) -> list["FileResult"]:
    with Bar("pages") as bar:

        def ask_password(path: Path) -> str | None:
            bar.stop()
            return getpass(plain(f"Password for {path.name}: ")) if sys.stdin.isatty() else None

        return library.ingest(
            paths, password=password, ask_password=ask_password, progress=bar, **options
        )


def report(results: list["FileResult"], aside: bool = False) -> None:
    """Failures go to stderr, and with `aside` all the lines do."""
    for result in results:
        path = Path(result.path)
        shown = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else result.path
        size = f" ({result.pages} pages, {result.chunks} chunks)" if result.pages else ""
        said = f": {result.message}" if result.message else ""
        status, style = f"{result.status:<10}", STYLES.get(result.status, "dim")
        if aside or result.status == "failed":
            output.note(f"{status}{shown}{size}{said}", style)
        else:
            output.say((status, style), f"{shown}{size}{said}")


def add_pdfs(
    library: "Library", paths: list[str], password: str | None, meanwhile: Callable[[], object]
) -> list[str]:
    """For --pdf: add the files quickly, and give the paths that name them."""
    results = take_in(library, paths, password, quick=True, meanwhile=meanwhile) if paths else []
    for result in results:
        if result.status == "failed" or (not result.pages and len(results) <= len(paths)):
            raise ReactError(f"{result.path}: {result.message}")
        if result.status != "unchanged" or result.message:
            said = (
                f"{Path(result.path).name}: {result.status}, {result.pages} pages. {result.message}"
            )
            output.note(said.strip())
    return [result.path for result in results if result.pages]
