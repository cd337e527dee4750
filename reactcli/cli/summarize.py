"""`reactcli summarize`."""

from typing import Annotated

import typer

from reactcli.cli.notes import NoteFile, NoteFormat, NoteOut
from reactcli.cli.options import LIBRARY, MODEL, RUN, DocList, Force, Json, Password, flags
from reactcli.settings import Settings


@flags(*LIBRARY, *MODEL, *RUN)
def summarize(
    settings: Settings,
    docs: DocList,
    about: Annotated[str | None, typer.Option(help="Keep to this topic.")] = None,
    pages: Annotated[str | None, typer.Option(help="Only these pages, such as 3-9.")] = None,
    words: Annotated[int | None, typer.Option(help="Its length at most, from 20 to 2,000.")] = None,
    out: NoteOut = None,
    kind: NoteFormat = None,
    password: Password = None,
    force: Force = False,
    as_json: Json = False,
) -> int:
    """Summarise whole documents, with citations."""
    from reactcli.cli.session import Session

    file = NoteFile(out, kind, force, settings)
    session = Session(settings, docs)
    with session.trace:
        response = session.agent.summarize(docs, about, pages, words)
    return file.deliver(response, password, as_json)
