"""A library made again with another embedder or chunk size."""

from reactcli.document.blocks import Page
from reactcli.errors import ReactError
from reactcli.library import chunking
from reactcli.library.catalog import vectors
from reactcli.library.catalog.page_rows import text_digest
from reactcli.library.embedding import Progress
from reactcli.library.store import Store


def rebuild(store: Store, progress: Progress) -> None:
    """Cut the stored pages again by the settings' recipe. The original files are not needed.

    The library stays as it is until every new vector is there. A second try resumes.
    """
    if store.settings.chroma_url:
        raise ReactError(
            "A team's library cannot be rebuilt in place. Ingest into a new --library."
        )
    catalog, recipe = store.catalog, store.wanted_recipe(anew=True)
    embedder, documents = store.embedder(recipe), catalog.documents()
    name = f"{recipe.model} {recipe.reading} {embedder.embed(['ready']).shape[1]}"
    done, total = 0, sum(document.pages for document in documents)

    def split(pages: list[Page]) -> list[chunking.Span]:
        return list(chunking.split(pages, recipe.chunk_size, recipe.chunk_overlap))

    for document in documents:
        pages = catalog.pages(document.id)
        spans = split(pages)
        for at in range(0, len(spans), vectors.BATCH):
            progress(f"Embedding {document.name}", done + spans[at].page - 1, total)
            texts = (
                pages[s.page - 1].text[s.start : s.end] for s in spans[at : at + vectors.BATCH]
            )
            chunks = {text_digest(text): text for text in texts}
            vectors.stage(catalog, name, embedder, recipe.to_embed(chunks))
        done += document.pages
    with catalog.transaction():
        store.adopt(recipe)
        for document in catalog.documents():
            content, mode = catalog.content(document)
            catalog.replace(document.sha256, content, split(content.pages), mode)
        vectors.adopt_staged(catalog, name)
