"""`reactcli open`."""

from typing import Annotated

import typer

from reactcli.cli import output
from reactcli.cli.log import library_of
from reactcli.cli.options import Json, Password, flags
from reactcli.errors import ReactError
from reactcli.settings import Settings


@flags("chroma_url")
def open_source(
    settings: Settings,
    number: Annotated[str, typer.Argument(help="As it was shown under Sources.")] = "1",
    run: Annotated[str | None, typer.Option(help="Of this run. Default: the last answer.")] = None,
    password: Password = None,
    as_json: Json = False,
) -> None:
    """Show a source of the last answer on its marked page."""
    from reactcli.cli import answer_view
    from reactcli.history.log import UNFINISHED, Log

    runs = (
        [Log().find(run)]
        if run
        else [r for r in Log().runs(limit=50) if r.response.status not in UNFINISHED]
    )
    if not runs:
        raise ReactError('There is no answer yet. Ask first: reactcli ask "QUESTION".')
    cited = answer_view.source(runs[-1].response, number)
    path = answer_view.show_source(library_of(runs[-1].library, settings), cited, password)
    if as_json:
        output.emit({"document": cited.document, "page": cited.page, "image": path})
    else:
        output.say(f"{cited.where}: {path}")
