"""`reactcli search`."""

from typing import Annotated

import typer

from reactcli.cli import output
from reactcli.cli.options import RETRIEVAL, Docs, Json, flags, open_library
from reactcli.document import scopes
from reactcli.document.places import place
from reactcli.settings import Settings


@flags(*RETRIEVAL, "k", "base_url")
def search(
    settings: Settings,
    query: Annotated[str, typer.Argument(help="Words, a question or a heading.")],
    docs: Docs = None,
    mode: Annotated[str, typer.Option(help="hybrid, vector, keyword or exact.")] = "hybrid",
    mmr_lambda: Annotated[
        float | None, typer.Option(help="From 0, most varied, to 1, most relevant. Default: 0.85.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Find passages, with no chat model."""
    from reactcli.retrieval import suggest

    library = open_library(settings)
    hits = library.search(query, settings.k or 5, documents=docs, mode=mode, mmr_lambda=mmr_lambda)
    scope, catalog = library.documents(docs), library.store.catalog
    more = library.count_exact(query, docs) - len(hits) if mode == "exact" else 0
    if as_json:
        fields = ("document", "page", "page_label", "text", "score")
        results = [
            {name: getattr(hit, name) for name in fields}
            | {"section": hit.passage.section, "passage": hit.passage.read}
            | {"clause": hit.passage.clause, "scope": hit.passage.scope}
            for hit in hits
        ]
        output.emit({"results": results} | ({"left_out": more} if mode == "exact" else {}))
    for hit in () if as_json else hits:
        section = f"  {hit.passage.section}" if hit.passage.section else ""
        where = place(hit.document, hit.page, hit.page_label, hit.passage.clause)
        output.say(
            (where, "bold cyan"), (scopes.aside(hit.passage.scope), "yellow"), (section, "dim")
        )
        output.say(f"{hit.passage.read}\n")
    if more:
        output.note(
            f"{more} more matches are left out. -k {min(1000, more + len(hits))} shows more."
        )
    if mode in ("hybrid", "vector") and any(document.pending for document in scope):
        output.note("Some documents are found by keywords only, until the next `reactcli ingest`.")
    absent = suggest.absent(catalog, scope, query)
    best = max((hit.confidence for hit in hits if hit.confidence is not None), default=None)
    if not hits or suggest.is_weak(query, [hit.passage for hit in hits], best, absent):
        near = suggest.near(catalog, scope, absent)
        advice = f"Near matches: {', '.join(near)}." if near else "Try the documents' own words."
        output.note(
            f"{'These are weak matches' if hits else 'Nothing matches'}. {advice}", "yellow"
        )
