"""`reactcli summarize`."""

from typing import Annotated

import typer

from reactcli.cli.options import LIBRARY, MODEL, RUN, DocList, Json, flags
from reactcli.settings import Settings


@flags(*LIBRARY, *MODEL, *RUN)
def summarize(
    settings: Settings,
    docs: DocList,
    about: Annotated[str | None, typer.Option(help="Keep to this topic.")] = None,
    pages: Annotated[str | None, typer.Option(help="Only these pages, such as 3-9.")] = None,
    as_json: Json = False,
) -> int:
    """Summarise whole documents, with citations."""
    from reactcli.cli.answer_view import print_response
    from reactcli.cli.session import Session

    session = Session(settings, docs)
    with session.trace:
        response = session.agent.summarize(docs, about, pages)
    return print_response(response, as_json, settings.usage or settings.verbose)
