"""`reactcli check`."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reactcli.cli import output, piped, saving
from reactcli.cli.options import LIBRARY, Docs, Force, Json, Password, flags, open_library
from reactcli.cli.progress import Bar
from reactcli.settings import Settings

if TYPE_CHECKING:
    from reactcli.checking.findings import Memo

STYLES = {"confirmed": "green", "unplaced": "yellow", "not_found": "red", "contradicted": "red"}


@flags(*LIBRARY, "ocr")
def check(
    settings: Settings,
    file: Annotated[Path, typer.Argument(help="Text, Markdown or a document; - reads stdin.")],
    docs: Docs = None,
    out: Annotated[
        Path | None, typer.Option("--out", "-o", help="An .html, .xlsx or .csv file.")
    ] = None,
    kind: Annotated[
        str | None, typer.Option("--format", help="html, xlsx or csv. Default: by --out.")
    ] = None,
    password: Password = None,
    force: Force = False,
    as_json: Json = False,
) -> int:
    """Trace every figure of a memo to its page. Exits with 3 unless all are confirmed."""
    from reactcli.jobs.memo.reading import MAX_CHARACTERS
    from reactcli.reports import memo_page, safe_writer

    chosen = safe_writer.format_of(out, kind, memo_page.FORMATS)
    library = open_library(settings)
    target = saving.target(out, force, [library], [file], kind)
    given = piped.read(MAX_CHARACTERS) if str(file) == "-" else file.expanduser()
    with Bar("figures") as bar:
        checked = library.check(given, documents=docs, password=password, progress=bar)
    if target:
        title = "Memo" if str(file) == "-" else file.name
        with library.cropper(password) as crop:
            saving.save(target, memo_page.render(checked, title, chosen, crop))
    with suppress(BrokenPipeError):  # after `| head`, the exit code still tells
        output.emit(checked.to_dict()) if as_json else _print(checked)
    return 0 if all(claim.verdict == "confirmed" for claim in checked.claims) else 3


def _print(memo: "Memo") -> None:
    from reactcli.checking.findings import marked

    if not memo.claims:
        return output.note("It holds no figure to check.", "yellow")
    numbers = {id(finding): number for number, finding in enumerate(memo.findings, 1)}
    output.say(
        *(
            (f"{text} [{numbers[id(f)]} {f.verdict.sign}]", STYLES[f.verdict]) if f else text
            for text, f in marked(memo.text.rstrip(), memo.findings)
        )
    )
    output.say()
    for number, found in enumerate(memo.findings, 1):
        head = f"[{number} {found.verdict.sign}] {found.figure}: {found.verdict.label}"
        output.say((head, STYLES[found.verdict]), "  " * bool(found.where), (found.where, "cyan"))
        output.indented((found.reason, "dim" * (found.verdict == "confirmed")))
    output.say(("\n" + memo.summary, "bold"))
