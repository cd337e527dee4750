"""A library's documents: adding, finding, reading and drawing them."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reactcli.document.blocks import Page
from reactcli.document.tables import Box
from reactcli.errors import ReactError, StorageError, UsageError
from reactcli.language.words import plain
from reactcli.library import files
from reactcli.library.documents import PIPED, Document, select, select_one
from reactcli.library.outline import Entry, outline
from reactcli.library.paging import choose_pages
from reactcli.library.store import Store
from reactcli.settings import Settings, checked_question

if TYPE_CHECKING:
    from langchain_core.retrievers import BaseRetriever

    from reactcli.agent.steps import Citation
    from reactcli.document.extracts import PageTable
    from reactcli.document.imprint import Imprint
    from reactcli.facts.matcher import Embed
    from reactcli.facts.passages import Passage
    from reactcli.library.embedding import Progress
    from reactcli.library.ingest import FileResult
    from reactcli.reports.crops import Draw, Spot
    from reactcli.retrieval.retriever import Hit, Retriever


def listed(value: Any) -> list[str]:
    """One name or path, or several."""
    return [str(value)] if isinstance(value, str | Path) else [str(item) for item in value or ()]


class Holdings:
    """The part of `Library` that an agent needs. The rest may itself need an agent."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.store = Store(settings)

    @cached_property
    def retriever(self) -> "Retriever":
        from reactcli.retrieval.retriever import Retriever

        return Retriever(self.store)

    def ingest(
        self,
        paths: str | Path | Iterable[str | Path],
        *,
        password: str | None = None,
        prune: bool = False,
        rebuild: bool = False,
        quick: bool = False,
        pdf_only: bool = False,
        name: str | None = None,
        ask_password: Callable[[Path], str | None] | None = None,
        progress: "Progress" = lambda *_: None,
        meanwhile: Callable[[], object] = lambda: None,
    ) -> list["FileResult"]:
        """Add files, folders and URLs. A file that fails is reported, and the others go in.

        The path "-" reads stdin as the document `name`. `pdf_only` applies to folders.
        `quick` leaves a long document to be embedded by a later ingest. `rebuild` first cuts and
        embeds the stored text again, by this library object's embedder and chunk settings.
        `meanwhile` is called while other processes read a file, to load what is needed next.
        """
        from reactcli.library import ingest, rebuilding

        typed = listed(paths)
        if name is not None:
            if "-" not in typed or not name.strip(". ") or {*"/\\"} & {*name}:
                raise UsageError("--name is a file name for stdin, as in `ingest - --name a.pdf`.")
            typed = [PIPED + plain(name) if path == "-" else path for path in typed]
        if rebuild:
            rebuilding.rebuild(self.store, progress)
        job = ingest.Ingest(
            self.store, password, ask_password, progress, quick, meanwhile, pdf_only
        )
        return job.run(typed, prune)

    def documents(self, names: str | Iterable[str] | None = None) -> list[Document]:
        """All documents, or those that file names, paths, unique parts or globs pick."""
        everything = self.store.documents()
        return select(everything, wanted) if (wanted := listed(names)) else everything

    def document(self, name: str) -> Document:
        return select_one(self.store.documents(), str(name))

    def remove(self, names: str | Iterable[str]) -> list[Document]:
        """Forget documents. The PDFs themselves are never touched."""
        documents = self.to_remove(names)
        self.store.remove(documents)
        return documents

    def to_remove(self, names: str | Iterable[str]) -> list[Document]:
        """What `remove` would forget. Here "1.pdf" is a whole name, and no part of "11.pdf"."""
        wanted = listed(names)
        return select(self.store.documents(), wanted, whole_names=True) if wanted else []

    def pages(
        self, document: str, pages: int | str | None = None, label: str | None = None
    ) -> list[Page]:
        """A page, a range such as "3-9", "last", the page printed as `label`, or all."""
        return choose_pages(self.store.catalog, self.document(document), pages, label)

    def clause(self, document: str, number: str) -> list["Passage"]:
        """The text of "33(1)", "Article 33", "8.2" or "제5조": a passage for each of its pages."""
        from reactcli.retrieval.clause_text import clause

        return clause(self.store.catalog, self.document(document), str(number))[1]

    def tables(self, document: str, pages: int | str | None = None) -> list["PageTable"]:
        """One entry a table a page, with each cell's headers and value."""
        from reactcli.document.extracts import tables_of

        return list(tables_of(self.document(document).name, self.pages(document, pages)))

    @cached_property
    def meanings(self) -> "Embed":
        """For the checker: vectors of short phrases, by a model on this machine."""
        from reactcli.models.embedders import phrase_embedder

        return phrase_embedder(self.store.local_embedder)

    def outline(self, document: str) -> list[Entry]:
        """The bookmarks, or else the headings, and the clauses: level, title and page."""
        return outline(self.store.catalog, self.document(document))

    def imprint(self, document: str | Document) -> "Imprint":
        """A paper's authors, year and DOI, where its file gives them."""
        from reactcli.document.imprint import imprint

        found = document if isinstance(document, Document) else self.document(document)
        return imprint(self.store.catalog.pages(found.id, 1, 1)[0], found.title, found.author)

    def outdated(self) -> list[Document]:
        """The documents that an older reader read. `ingest` of their files reads them again."""
        return self.store.outdated()

    def rereadable(self) -> list[str]:
        """The files of those that are at hand and unchanged."""
        return self.store.rereadable()

    def upgrade(self) -> None:
        """Give a team's library the newest format. Older releases can then no longer use it."""
        if self.store.is_held_back():
            self.store.index.upgrade()

    def search(
        self,
        query: str,
        k: int = 5,
        *,
        documents: str | Iterable[str] | None = None,
        mode: str = "hybrid",
        mmr_lambda: float | None = None,
    ) -> list["Hit"]:
        if k < 1:
            raise UsageError("-k must be 1 or more.")
        query = checked_question(query)
        scope = select(self.store.documents(), listed(documents))
        return self.retriever.search(query, scope, k, mode, mmr_lambda)

    def count_exact(self, text: str, documents: str | Iterable[str] | None = None) -> int:
        """How many results an exact search has in all."""
        return sum(
            1 for _ in self.retriever.exact(checked_question(text), self.documents(documents))
        )

    def draw(
        self,
        document: str,
        page: int,
        quotes: Iterable[str] = (),
        password: str | None = None,
        boxes: Iterable[Box] = (),
        window: Box | None = None,
    ) -> tuple[bytes, bool]:
        """A PNG of a page with the quotes marked, and whether all of them were found on it."""
        from reactcli.readers.reader import Reader

        original = self._original(document)
        with Reader(self.settings.read_timeout) as reader:
            return reader.draw(original, password, page, listed(quotes), list(boxes), window)

    @contextmanager
    def cropper(self, password: str | None = None) -> Iterator["Draw"]:
        """Draws many spots with one reader. A cell is marked by its box, prose by its words."""
        from reactcli.readers.reader import Reader

        original = cache(self._original)
        with Reader(self.settings.read_timeout) as reader:

            def draw(spot: "Spot") -> bytes:
                quotes = [] if spot.boxes else [spot.quote]
                path = original(spot.path)
                return reader.draw(path, password, spot.page, quotes, [*spot.boxes])[0]

            yield draw

    def _original(self, document: str) -> Path:
        found = self.document(document)
        if not found.is_drawable:
            raise ReactError(f"{found.name} has no pages to draw. Open the file itself.")
        if original := files.original(found) or self.store.copies.find(found.sha256):
            return original
        state = "has changed" if any(Path(path).is_file() for path in found.paths) else "is missing"
        raise ReactError(
            f"A picture needs the original file, and {found.path} {state}. "
            "Ingest it from where it is now."
        )

    def source_of(self, cited: "Citation | Passage") -> Document | None:
        """The document that still has the cited page as it was, wherever its file has moved."""
        with suppress(StorageError):  # with a team's server down, the cache is what is known
            self.store.refresh()
        catalog = self.store.catalog
        documents = catalog.documents()
        for document in [d for d in documents if cited.path in d.paths] or documents:
            for page in catalog.pages(document.id, cited.page, cited.page):
                if cited.version in (page.version, *page.earlier):
                    return document
        return None

    def has_changed(self, cited: "Citation") -> bool:
        """Whether the cited page's text is no longer what the answer rested on."""
        return not self.source_of(cited) and bool(self.store.catalog.at_path(cited.path)[0])

    def draw_citation(self, cited: "Citation", password: str | None = None) -> bytes:
        if self.has_changed(cited):
            raise ReactError("This page has changed since the answer, so it is not shown.")
        if not (document := self.source_of(cited)):
            raise ReactError(f"{cited.document} is no longer in the library, so it is not shown.")
        quotes = [] if cited.boxes else [cited.quote]
        return self.draw(document.path, cited.page, quotes, password, cited.boxes)[0]

    def as_retriever(self, k: int = 4, **options: Any) -> "BaseRetriever":
        """A LangChain retriever. Keywords are those of `search`."""
        from reactcli.api.langchain_retriever import LibraryRetriever

        return LibraryRetriever(search=lambda query: self.search(query, k, **options))
