"""`reactcli chat`."""

from typing import Annotated

import typer

from reactcli.cli.options import AGENT, Docs, Json, Password, Pdfs, StepFlag, flags
from reactcli.settings import Settings


@flags(*AGENT, "ocr")
def chat(
    settings: Settings,
    docs: Docs = None,
    pdfs: Pdfs = None,
    password: Password = None,
    name: Annotated[
        str | None, typer.Option("--session", help="Start or resume this conversation.")
    ] = None,
    resume: Annotated[
        bool, typer.Option("--continue", "-c", help="Resume the latest conversation.")
    ] = False,
    step: StepFlag = False,
    as_json: Json = False,
) -> int:
    """Hold a conversation that remembers earlier turns."""
    from reactcli.cli.conversation import Conversation
    from reactcli.cli.session import Session

    session = Session(settings, docs, pdfs, password, step, may_be_empty=True)
    return Conversation(session, name, resume, password, as_json).run()
