"""`reactcli brief`."""

from pathlib import Path
from typing import Annotated

import typer

from reactcli.cli.ask import typed_question
from reactcli.cli.notes import NoteFile, NoteFormat, NoteOut
from reactcli.cli.options import AGENT, Docs, Force, Json, Password, Pdfs, StepFlag, flags
from reactcli.settings import Settings


@flags(*AGENT, "ocr")
def brief(
    settings: Settings,
    topic: Annotated[str, typer.Argument(help="What the note is about; - reads stdin.")],
    docs: Docs = None,
    pdfs: Pdfs = None,
    words: Annotated[int, typer.Option(help="Its length, from 50 to 2,000. Default: 300.")] = 300,
    out: NoteOut = None,
    kind: NoteFormat = None,
    password: Password = None,
    step: StepFlag = False,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Do not carry on a brief that was stopped.")
    ] = False,
    force: Force = False,
    as_json: Json = False,
) -> int:
    """Write a short note in which every sentence has a source and is checked."""
    from reactcli.cli.session import Session

    topic = typed_question(topic)
    file = NoteFile(out, kind, force, settings, map(Path, pdfs or ()))
    session = Session(settings, docs, pdfs, password, step)
    with session.trace:
        response = session.agent.brief(topic, words=words, fresh=fresh, finish=session.finish)
    return file.deliver(response, password, as_json)
