"""`reactcli verify`."""

from typing import Annotated

import typer

from reactcli.cli.ask import typed_question
from reactcli.cli.options import AGENT, Docs, Json, Password, Pdfs, StepFlag, flags
from reactcli.settings import Settings


@flags(*AGENT)
def verify(
    settings: Settings,
    claim: Annotated[str, typer.Argument(help="The claim; - reads stdin.")],
    docs: Docs = None,
    pdfs: Pdfs = None,
    password: Password = None,
    step: StepFlag = False,
    as_json: Json = False,
) -> int:
    """Judge a claim: SUPPORTS, REFUTES or NOT ENOUGH INFO."""
    from reactcli.cli.answer_view import print_response
    from reactcli.cli.session import Session

    claim = typed_question(claim)
    session = Session(settings, docs, pdfs, password, step)
    response = session.run(session.agent.create_task(claim, claim=True))
    return print_response(response, as_json, settings.usage or settings.verbose)
