"""`ask --each`, `--questions` and `--out`: a grid of documents and questions."""

import sys
from contextlib import redirect_stdout
from dataclasses import astuple, replace
from pathlib import Path

from reactcli.agent.steps import Response, Status, Usage
from reactcli.api.asking import Cell, fill
from reactcli.cli import answer_view, output, saving
from reactcli.cli.export import render
from reactcli.cli.progress import Bar
from reactcli.cli.session import Session
from reactcli.errors import UsageError
from reactcli.history import exports
from reactcli.history.log import Run
from reactcli.reports.safe_writer import Target
from reactcli.settings import checked_question
from reactcli.textfiles import read_text

FORMATS = ("csv", "xlsx", "html", "markdown", "docx")


def read_questions(path: Path) -> list[str]:
    lines = (line.strip() for line in read_text(path).split("\n"))
    found = [checked_question(line) for line in lines if line and not line.startswith("# ")]
    if not found:
        raise UsageError(f"{path} holds no question. Write one a line.")
    return found


def run(
    session: Session,
    questions: list[str],
    each: bool,
    target: Target | None,
    kind: str,
    fresh: bool,
    as_json: bool,
) -> int:
    documents = session.library.documents(session.docs)
    scopes = [(document,) for document in documents] if each else [tuple(documents)]
    cells = [Cell(scope, question) for scope in scopes for question in dict.fromkeys(questions)]
    filled: dict[Cell, Response] = {}

    def name(cell: Cell) -> str | None:
        return cell.documents[0].name if len(cell.documents) == 1 else None

    try:
        with Bar("answers") as bar, redirect_stdout(sys.stderr):
            bar("Asking", 0, len(cells))
            for cell, response in fill(session.agent, cells, fresh):
                filled[cell] = response
                bar("Asking", len(filled), len(cells))
    finally:
        rows = [exports.row(filled[cell], name(cell)) for cell in cells if cell in filled]
        if target and rows:
            whole = len(rows) == len(cells) and all(
                r.status != Status.FAILED for r in filled.values()
            )
            done, settings = [cell for cell in cells if cell in filled], session.settings
            runs = [Run("", settings.library, None, None, "", filled[cell]) for cell in done]
            data = render(runs, kind, None, settings, session.password, [*map(name, done)])
            saving.save(target, data, whole)
    if as_json:
        output.emit({"results": [{"document": name(c)} | filled[c].to_dict() for c in cells]})
    else:
        shown = [
            (document, question, _marked(answer, status, unsupported), pages)
            for document, question, answer, status, pages, _, unsupported in rows
        ]
        output.table(("Document", "Question", "Answer", "Pages"), shown, lines=True)
    if session.settings.usage or session.settings.verbose:
        output.note(answer_view.describe_usage(_total([r.usage for r in filled.values()])))
        output.note("`reactcli log` lists the runs, and `reactcli log RUN` shows a trace.")
    if failed := sum(response.status == Status.FAILED for response in filled.values()):
        output.note(f"{failed} of {len(cells)} failed. Run it again to retry only those.", "red")
        return 1
    return max(map(answer_view.exit_code, filled.values()))


def _total(usages: list[Usage]) -> Usage:
    columns = zip(*map(astuple, usages), strict=True)
    *counts, cost = (sum(filter(None, column)) for column in columns)
    return replace(Usage(*counts), cost=cost or None)


def _marked(answer: str, status: str, unsupported: str) -> str:
    ending = "" if status in (Status.ANSWERED, Status.NOT_FOUND) else f"\n({status})"
    return answer + ending + (f"\nUnsupported: {unsupported}" if unsupported else "")
