"""`reactcli show`."""

from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reactcli.cli import output, saving
from reactcli.cli.options import LIBRARY, Doc, Force, Json, PageRange, Password, flags, open_library
from reactcli.document.places import place
from reactcli.errors import UsageError
from reactcli.language.words import contains, occurrences
from reactcli.reports.safe_writer import format_of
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
    clause: Annotated[str | None, typer.Option(help="A clause: 33(1), 8.2 or 제5조.")] = None,
    outline: Annotated[bool, typer.Option("--outline", help="List the headings.")] = False,
    image: Annotated[Path | None, typer.Option(help="Draw the page into this PNG file.")] = None,
    highlight: Annotated[str | None, typer.Option(help="Mark this text.")] = None,
    password: Password = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Print pages, a clause or the outline, or draw a page with a quote marked."""
    if sum(given is not None for given in (page, label, pages, clause)) > 1:
        raise UsageError("Give only one of --page, --label, --pages and --clause.")
    if image and (pages or outline or clause):
        raise UsageError("--image draws one page. Name it with --page or --label.")
    library = open_library(settings)
    format_of(image, None, ("png",))
    target = saving.target(image, force, [library])
    name = library.document(doc).name
    if clause is not None:
        return _clause(library, doc, clause, highlight or "", as_json)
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
        _say_marked(shown.text, highlight or "")
        if shown is not chosen[-1]:
            output.say()
    if highlight and not found:
        output.note(f"{highlight!r} was not found on this page, so it is not marked.", "yellow")


def _say_marked(text: str, highlight: str) -> None:
    cuts = [0, *(cut for span in occurrences(highlight, text) for cut in span), len(text)]
    pieces = [text[start:end] for start, end in pairwise(cuts)]
    output.say(*((piece, "reverse" * (at % 2)) for at, piece in enumerate(pieces)))


def _clause(library: "Library", doc: str, number: str, highlight: str, as_json: bool) -> None:
    from reactcli.retrieval.clause_text import clause

    name, parts = clause(library.store.catalog, library.document(doc), number)
    if as_json:
        pages = [{"page": p.page, "page_label": p.page_label, "text": p.text} for p in parts]
        whole = {"clause": name, "text": "\n".join(part.text for part in parts), "pages": pages}
        return output.emit({"document": parts[0].document} | pages[0] | whole)
    for part in parts:
        output.write(not parts[1:], (place(part.document, part.page, part.page_label, name), "dim"))
        _say_marked(part.text, highlight)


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
