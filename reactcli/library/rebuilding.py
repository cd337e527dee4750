"""A library made again with another embedder or chunk size."""

from reactcli.errors import ReactError
from reactcli.library import chunking
from reactcli.library.catalog import vectors
from reactcli.library.store import Store


def rebuild(store: Store) -> None:
    """Cut the stored pages again by the settings' recipe. The original files are not needed."""
    if store.settings.chroma_url:
        raise ReactError(
            "A team's library cannot be rebuilt in place. Ingest into a new --library."
        )
    catalog, recipe = store.catalog, store.wanted_recipe()
    store.embedder(recipe).embed(["ready"])  # the old vectors go only if new ones can be had
    with catalog.transaction():
        store.adopt(recipe)
        for document in catalog.documents():
            content, mode = catalog.content(document)
            spans = list(chunking.split(content.pages, recipe.chunk_size, recipe.chunk_overlap))
            catalog.replace(document.sha256, content, spans, mode)
        vectors.discard(catalog)
        vectors.mark_none_indexed(catalog)
        catalog.set(dirty=1)
