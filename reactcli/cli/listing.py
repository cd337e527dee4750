"""`reactcli list`."""

from dataclasses import replace
from typing import Annotated

import typer

from reactcli.cli import output
from reactcli.cli.options import LIBRARY, Docs, Json, flags, open_library
from reactcli.document.places import page_ranges
from reactcli.library.documents import EMPTY
from reactcli.settings import Settings


@flags(*LIBRARY)
def listing(
    settings: Settings,
    docs: Docs = None,
    libraries: Annotated[bool, typer.Option("--libraries", help="List the libraries.")] = False,
    as_json: Json = False,
) -> None:
    """Show what a library holds."""
    if libraries:
        return _libraries(settings, as_json)
    documents = open_library(settings).documents(docs)
    if as_json:
        fields = ("path", "pages", "chunks", "title", "language", "pending", "unread", "paths")
        rows = [
            {"document": d.name} | {name: getattr(d, name) for name in fields} for d in documents
        ]
        return output.emit({"documents": rows})
    if not documents:
        return output.note(EMPTY)
    output.table(
        ("Document", "Pages", "Chunks", "Language", "Title"),
        ((d.name, d.pages, d.chunks, d.language, d.title[:60]) for d in documents),
    )
    for document in documents:
        if document.pending:
            output.note(f"{document.name} is found by keywords only, until the next ingest.")
        if document.unread:
            output.note(f"{document.name} needs OCR on pages {page_ranges([*document.unread])}.")


def _libraries(settings: Settings, as_json: bool) -> None:
    from reactcli.library.store import library_names

    rows = []
    for name in library_names():
        library = open_library(replace(settings, library=name, chroma_url=None))
        documents = library.documents()
        pages, embedder = sum(d.pages for d in documents), library.store.catalog.get("embedder")
        if documents:
            rows.append(
                {"library": name, "documents": len(documents), "pages": pages, "embedder": embedder}
            )
    if as_json:
        output.emit({"libraries": rows})
    else:
        output.table(("Library", "Documents", "Pages", "Embedder"), ([*r.values()] for r in rows))
