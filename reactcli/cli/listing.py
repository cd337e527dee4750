"""`reactcli list`."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from reactcli.cli import output
from reactcli.cli.options import LIBRARY, Docs, Json, flags, open_library
from reactcli.document.places import page_ranges
from reactcli.library.documents import EMPTY, Document
from reactcli.settings import Settings

if TYPE_CHECKING:
    from reactcli.document.imprint import Imprint


@flags(*LIBRARY)
def listing(
    settings: Settings,
    docs: Docs = None,
    libraries: Annotated[bool, typer.Option("--libraries", help="List the libraries.")] = False,
    bibtex: Annotated[bool, typer.Option("--bibtex", help="Print a BibTeX entry each.")] = False,
    as_json: Json = False,
) -> None:
    """Show what a library holds."""
    if libraries:
        return _libraries(settings, as_json)
    library = open_library(settings)
    documents = library.documents(docs)
    imprints = {document: library.imprint(document) for document in documents}
    if bibtex:
        from reactcli.reports.bibtex import entries

        text = entries(imprints.items())
        return output.emit({"bibtex": text}) if as_json else print(text)
    if as_json:
        fields = ("path", "pages", "chunks", "title", "language", "pending", "unread", "paths")
        rows = [
            {"document": d.name}
            | {name: getattr(d, name) for name in fields}
            | {name: value or None for name, value in imprints[d]._asdict().items()}
            for d in documents
        ]
        return output.emit({"documents": rows})
    if not documents:
        return output.note(EMPTY)
    output.table(
        ("Document", "Pages", "Chunks", "Language", "Title"),
        ((d.name, d.pages, d.chunks, d.language, _about(d, imprints[d])) for d in documents),
    )
    for document in documents:
        if document.pending:
            output.note(f"{document.name} is found by keywords only, until the next ingest.")
        if document.unread:
            output.note(f"{document.name} needs OCR on pages {page_ranges([*document.unread])}.")


def _about(document: Document, imprint: "Imprint") -> str:
    authors = ", ".join(imprint.authors[:3]) + " et al." * (len(imprint.authors) > 3)
    work = "; ".join(str(part) for part in (authors, imprint.year, imprint.doi) if part)
    return f"{document.title[:60]}\n{work}".strip()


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
