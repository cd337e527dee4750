"""`reactcli check`."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reactcli.cli import output, piped, saving
from reactcli.cli.options import LIBRARY, Docs, Force, Json, Password, flags, open_library
from reactcli.cli.progress import Bar
from reactcli.language.sentences import clipped
from reactcli.settings import Settings

if TYPE_CHECKING:
    from reactcli.checking.findings import Finding, Memo

STYLES = {"confirmed": "green", "unplaced": "yellow", "not_found": "red", "contradicted": "red"}
MAX_HEAD = 70


@flags(*LIBRARY, "ocr", "base_url", "timeout", "context", "protocol")
def check(
    settings: Settings,
    file: Annotated[Path, typer.Argument(help="Text, Markdown or a document; - reads stdin.")],
    docs: Docs = None,
    out: Annotated[
        Path | None, typer.Option("--out", "-o", help="An .html, .docx, .xlsx or .csv file.")
    ] = None,
    kind: Annotated[
        str | None, typer.Option("--format", help="html, docx, xlsx or csv. Default: by --out.")
    ] = None,
    figures_only: Annotated[
        bool, typer.Option("--figures-only", help="Trace the figures, and leave the words.")
    ] = False,
    model: Annotated[
        str | None,
        typer.Option(
            "--model", "-m", help="A chat model, to settle what is left open. Default: none."
        ),
    ] = None,
    password: Password = None,
    force: Force = False,
    as_json: Json = False,
) -> int:
    """Check every sentence of a memo against its source. Exits with 3 unless all are confirmed."""
    from reactcli.jobs.memo.reading import MAX_CHARACTERS
    from reactcli.reports import memo_page, safe_writer

    chosen = safe_writer.format_of(out, kind, (*memo_page.FORMATS, "docx"))
    library = open_library(settings)
    target = saving.target(out, force, [library], [file], kind)
    given = piped.read(MAX_CHARACTERS) if str(file) == "-" else file.expanduser()
    with Bar("") as bar:
        checked = library.check(
            given,
            documents=docs,
            password=password,
            figures_only=figures_only,
            model=model,
            progress=bar,
        )
    title = "Memo" if str(file) == "-" else file.name
    if target and chosen == "docx":
        from reactcli.reports.word import comments

        original = given if isinstance(given, Path) else None
        saving.save(target, comments.render(checked, title, original))
    elif target:
        with library.cropper(password) as crop:
            saving.save(target, memo_page.render(checked, title, chosen, crop))
    with suppress(BrokenPipeError):  # after `| head`, the exit code still tells
        output.emit(checked.to_dict()) if as_json else _print(checked)
    return 0 if all(claim.verdict == "confirmed" for claim in checked.claims) else 3


def _print(memo: "Memo") -> None:
    """The memo with a mark on each claim, and then the findings: what needs a look comes first."""
    if not memo.claims:
        return output.note(
            f"It holds no {'figure' if memo.figures_only else 'claim'} to check.", "yellow"
        )
    numbers = {id(claim): number for number, claim in enumerate(memo.claims, 1)}
    parts: list[str | tuple[str, str]] = []
    for text, claim in memo.pieces:
        parts.append(text)
        if claim:
            parts.append((f" [{numbers[id(claim)]} {claim.verdict.sign}]", STYLES[claim.verdict]))
    output.say(*parts)
    output.say()
    for claim in sorted(memo.claims, key=lambda claim: -claim.verdict.rank):
        for found in claim.findings:
            _print_finding(numbers[id(claim)], found)
    skipped = f" {len(memo.skipped)} skipped: headings, questions or advice." * bool(memo.skipped)
    output.say(("\n" + memo.summary, "bold"), (skipped, "dim"))


def _print_finding(number: int, found: "Finding") -> None:
    what = clipped(found.figure, MAX_HEAD)
    head = f"[{number} {found.verdict.sign}] {what}: {found.verdict.label}"
    output.say((head, STYLES[found.verdict]), "  " * bool(found.where), (found.where, "cyan"))
    style = "dim" * (found.verdict == "confirmed")
    output.indented((found.reason + " The model found the proof." * (found.by == "model"), style))
    if found.quote and found.row is None and not found.facts:
        output.indented((f"“{clipped(found.quote)}”", style))
