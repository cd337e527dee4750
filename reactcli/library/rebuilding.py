"""A library made again with another embedder or chunk size."""

from reactcli.errors import ReactError
from reactcli.library import chunking
from reactcli.library.store import Store
from reactcli.readers.pages import Content


def rebuild(store: Store) -> None:
    """Cut the stored pages again by the settings' recipe. The original files are not needed."""
    if store.settings.chroma_url:
        raise ReactError(
            "A team's library cannot be rebuilt in place. Ingest into a new --library."
        )
    catalog, recipe = store.catalog, store.wanted_recipe()
    store.embedder(recipe).embed(["ready"])  # the old vectors go only if new ones can be had
    with catalog.transaction() as db:
        store.adopt(recipe)
        for document in catalog.documents():
            pages, marks = catalog.pages(document.id), catalog.bookmarks(document.id)
            content = Content(pages, document.title, document.language, marks, [*document.unread])
            spans = list(chunking.split(pages, recipe.chunk_size, recipe.chunk_overlap))
            mode = catalog.value("SELECT ocr FROM documents WHERE id = ?", document.id)
            catalog.replace(document.sha256, content, spans, mode)
        db.execute("DELETE FROM vectors")
        db.execute("UPDATE chunks SET indexed = 0")
        catalog.set(dirty=1, dimensions=None)
