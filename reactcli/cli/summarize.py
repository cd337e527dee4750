"""`reactcli summarize`."""

from typing import Annotated

import typer

from reactcli.cli.options import LIBRARY, MODEL, RUN, Doc, Json, flags
from reactcli.settings import Settings


@flags(*LIBRARY, *MODEL, *RUN)
def summarize(
    settings: Settings,
    doc: Doc,
    about: Annotated[str | None, typer.Option(help="Keep to this topic.")] = None,
    pages: Annotated[str | None, typer.Option(help="Only these pages, such as 3-9.")] = None,
    as_json: Json = False,
) -> int:
    """Summarise a whole document, with citations."""
    from reactcli.cli.answers import print_response
    from reactcli.cli.session import Session

    session = Session(settings, [doc])
    with session.trace:
        response = session.agent.summarize(doc, about, pages)
    return print_response(response, as_json, settings.usage or settings.verbose)
