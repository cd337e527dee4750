"""`reactcli ask`."""

from pathlib import Path
from typing import Annotated

import typer

from reactcli.cli import piped, saving
from reactcli.cli.options import (
    AGENT,
    Docs,
    Force,
    Json,
    Password,
    Pdfs,
    StepFlag,
    flags,
    open_library,
)
from reactcli.errors import UsageError
from reactcli.settings import MAX_QUESTION, Settings, checked_question


def typed_question(question: str) -> str:
    return checked_question(piped.read(MAX_QUESTION) if question == "-" else question)


@flags(*AGENT, "jobs", "ocr")
def ask(
    settings: Settings,
    question: Annotated[str | None, typer.Argument(help="The question; - reads stdin.")] = None,
    docs: Docs = None,
    pdfs: Pdfs = None,
    password: Password = None,
    step: StepFlag = False,
    each: Annotated[bool, typer.Option("--each", help="Ask every document in turn.")] = False,
    questions: Annotated[Path | None, typer.Option(help="A file of questions, one a line.")] = None,
    out: Annotated[
        Path | None, typer.Option(help="A .csv, .xlsx, .html, .md or .docx file.")
    ] = None,
    kind: Annotated[
        str | None,
        typer.Option("--format", help="csv, xlsx, html, markdown or docx. Default: by --out."),
    ] = None,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="In a grid, ask again what is already answered.")
    ] = False,
    force: Force = False,
    as_json: Json = False,
) -> int:
    """Answer a question, with checked citations."""
    asked = [] if question is None and questions else [typed_question(question or "")]
    if step and (each or questions or out):
        raise UsageError("--step steers one run. Leave it out, or ask one question without --out.")

    from reactcli.cli import answer_view, grid
    from reactcli.cli.session import Session
    from reactcli.reports import safe_writer

    asked += grid.read_questions(questions) if questions else []
    chosen = safe_writer.format_of(out, kind, grid.FORMATS)
    inputs = [*map(Path, pdfs or ()), *([questions] if questions else [])]
    target = saving.target(out, force, [open_library(settings)], inputs, kind)
    session = Session(settings, docs, pdfs, password, step)
    if each or questions or out:
        return grid.run(session, asked, each, target, chosen, fresh, as_json)
    response = session.run(session.agent.create_task(asked[0]))
    return answer_view.print_response(response, as_json, settings.usage or settings.verbose)
