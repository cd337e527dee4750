"""`reactcli show`."""

from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reactcli.cli import output, saving
from reactcli.cli.options import LIBRARY, Doc, Force, Json, PageRange, Password, flags, open_library
from reactcli.document.places import place
from reactcli.document.words import contains, occurrences
from reactcli.errors import UsageError
from reactcli.reports.files import format_of
from reactcli.settings import Settings

if TYPE_CHECKING:
    from reactcli.api.library import Library


@flags(*LIBRARY)
def show(
    settings: Settings,
    doc: Doc,
    page: Annotated[int | None, typer.Option(help="The physical page, from 1.")] = None,
    label: Annotated[str | None, typer.Option(help="The page's printed number.")] = None,
    pages: PageRange = None,
    outline: Annotated[bool, typer.Option("--outline", help="List the headings.")] = False,
    image: Annotated[Path | None, typer.Option(help="Draw the page into this PNG file.")] = None,
    highlight: Annotated[str | None, typer.Option(help="Mark this text.")] = None,
    password: Password = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Print pages or the outline, or draw a page with a quote marked."""
    if sum(given is not None for given in (page, label, pages)) > 1:
        raise UsageError("Give only one of --page, --label and --pages.")
    if image and (pages or outline):
        raise UsageError("--image draws one page. Name it with --page or --label.")
    library = open_library(settings)
    format_of(image, None, ("png",))
    target = saving.target(image, force, [library])
    name = library.document(doc).name
    if outline:
        return _outline(library, doc, name, pages or page, as_json)
    first = 1 if page is None and label is None else page
    chosen = library.pages(doc, first if pages is None else pages, label)
    found = any(contains(highlight or "", shown.text) for shown in chosen)
    if target:
        quotes = [highlight] if highlight else []
        picture, found = library.draw(doc, chosen[0].number, quotes, password)
        saving.save(target, picture)
    if as_json:
        listed = [
            {"document": name, "page": shown.number, "page_label": shown.label, "text": shown.text}
            for shown in chosen
        ]
        data = listed[0] if pages is None else {"document": name, "pages": listed}
        output.emit({**data, "highlighted": found} if highlight else {**data})
    for shown in () if as_json or image else chosen:
        # Between pages it is part of the result: nothing else says where one ends.
        output.write(pages is None, (place(name, shown.number, shown.label), "dim"))
        spans = occurrences(highlight or "", shown.text)
        cuts = [0, *(cut for span in spans for cut in span), len(shown.text)]
        pieces = [shown.text[start:end] for start, end in pairwise(cuts)]
        output.say(*((piece, "reverse" * (at % 2)) for at, piece in enumerate(pieces)))
        if shown is not chosen[-1]:
            output.say()
    if highlight and not found:
        output.note(f"{highlight!r} was not found on this page, so it is not marked.", "yellow")


def _outline(
    library: "Library", doc: str, name: str, pages: str | int | None, as_json: bool
) -> None:
    entries = library.outline(doc)
    if pages is not None:
        wanted = {page.number for page in library.pages(doc, pages)}
        entries = [entry for entry in entries if entry.page in wanted]
    if as_json:
        return output.emit({"document": name, "outline": [entry._asdict() for entry in entries]})
    for level, title, page in entries:
        output.say((f"{page:>5}  ", "dim"), "  " * level + title)
    if not entries:
        output.note(f"No bookmarks or headings were found in {name}.")
