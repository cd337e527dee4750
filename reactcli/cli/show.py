"""`reactcli show`."""

from itertools import pairwise
from pathlib import Path
from typing import Annotated

import typer

from reactcli.cli import output
from reactcli.cli.options import LIBRARY, Doc, Json, Password, flags, open_library
from reactcli.errors import UsageError
from reactcli.passages import place
from reactcli.settings import Settings
from reactcli.words import occurrences


@flags(*LIBRARY)
def show(
    settings: Settings,
    doc: Doc,
    page: Annotated[int | None, typer.Option(help="The physical page, from 1.")] = None,
    label: Annotated[str | None, typer.Option(help="The page's printed number.")] = None,
    image: Annotated[Path | None, typer.Option(help="Draw the page into this PNG file.")] = None,
    highlight: Annotated[str | None, typer.Option(help="Mark this text.")] = None,
    password: Password = None,
    as_json: Json = False,
) -> None:
    """Print a page's text, or draw the page with a quote marked."""
    if page is not None and label is not None:
        raise UsageError("Give --page or --label, not both.")
    library = open_library(settings)
    document = library.document(doc)
    [shown] = library.pages(doc, 1 if page is None and label is None else page, label)
    spans = list(occurrences(highlight or "", shown.text))
    found = bool(spans)
    if image:
        picture, found = library.draw(doc, shown.number, [highlight] if highlight else [], password)
        output.write_file(image, picture)
    if as_json:
        where = {"document": document.name, "page": shown.number, "page_label": shown.label}
        output.emit(where | {"text": shown.text} | ({"highlighted": found} if highlight else {}))
    elif not image:
        output.note(place(document.name, shown.number, shown.label))
        cuts = [0, *(cut for span in spans for cut in span), len(shown.text)]
        pieces = [shown.text[start:end] for start, end in pairwise(cuts)]
        output.say(*((piece, "reverse" * (at % 2)) for at, piece in enumerate(pieces)))
    if highlight and not found:
        output.note(f"{highlight!r} was not found on this page, so it is not marked.", "yellow")
