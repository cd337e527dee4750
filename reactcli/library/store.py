"""One library's parts: its catalog, its vector index, and the embedder that it remembers."""

import hashlib
import json
import threading
import unicodedata
from dataclasses import asdict, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote

from reactcli.errors import StorageError, UsageError
from reactcli.library import files
from reactcli.library.catalog import Catalog
from reactcli.library.copies import Copies
from reactcli.library.documents import Document
from reactcli.library.recipe import Recipe
from reactcli.models.endpoints import shown
from reactcli.models.profiles import Reading
from reactcli.readers import formats
from reactcli.settings import Settings, home

if TYPE_CHECKING:
    from reactcli.library.index import VectorIndex
    from reactcli.models.embedders import Embedder

MAX_NAME_BYTES = 80


def library_names() -> list[str]:
    return sorted(_names(home() / "libraries"))


def _names(parent: Path) -> dict[str, Path]:
    """A folder that a person has copied or renamed is not quoted as ours are."""
    found = sorted(path.parent for path in parent.glob("*/catalog.sqlite3"))
    return {unicodedata.normalize("NFC", unquote(folder.name)): folder for folder in found}


def _folder(parent: Path, name: str) -> Path:
    ours = parent / quote(name.encode(errors="replace"), safe="")
    return ours if ours.exists() else _names(parent).get(name, ours)


class Store:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.name = unicodedata.normalize("NFC", settings.library)
        typed = self.name.encode(errors="replace")
        if len(typed) > MAX_NAME_BYTES or not self.name.strip(".") or {*"/\\"} & {*self.name}:
            raise UsageError(
                f"{self.name!r} cannot name a library. Use up to {MAX_NAME_BYTES} bytes and no "
                "slash. To keep libraries in another folder, set REACTCLI_HOME."
            )
        place = Path("libraries")
        if settings.chroma_url:
            server = hashlib.sha256(settings.chroma_url.rstrip("/").encode()).hexdigest()[:12]
            place = Path("servers", server)
        self.catalog = Catalog(_folder(home() / place, self.name))
        self.copies = Copies(self.catalog.path.parent)
        self._embedders: dict[Recipe, Embedder] = {}
        self._loading = threading.Lock()

    @cached_property
    def index(self) -> "VectorIndex":
        if self.settings.chroma_url:
            from reactcli.library.team import TeamIndex

            url, timeout = self.settings.chroma_url, self.settings.timeout
            return TeamIndex(self.catalog, url, self.name, timeout, on_removal=self.sweep_copies)
        from reactcli.library.index import EmbeddedIndex

        return EmbeddedIndex.of(self.catalog)

    def refresh(self) -> None:
        if self.settings.chroma_url:
            self.index.refresh()

    def documents(self) -> list[Document]:
        self.refresh()
        return self.catalog.documents()

    def is_held_back(self) -> bool:
        """It is a team's, in an older format that colleagues may still rely on."""
        return bool(self.settings.chroma_url) and self.index.is_older()

    def outdated(self) -> list[Document]:
        """The documents that an older reader read."""
        return [d for d in self.documents() if formats.is_outdated(d.reader)]

    def rereadable(self) -> list[str]:
        """For each of those that can be read again now, a path at which its file is unchanged."""
        waiting = [] if self.is_held_back() else self.outdated()
        return [str(path) for d in waiting if (path := files.original(d))]

    def stored_recipe(self) -> Recipe | None:
        """A team's holds even while it has no document."""
        values = {name: self.catalog.get(name) for name in asdict(Recipe())}
        if self.catalog.is_empty() and not (self.settings.chroma_url and self.catalog.get("team")):
            return None
        return replace(Recipe(**values), reading=values["reading"] or "")

    def wanted_recipe(self, anew: bool = False) -> Recipe:
        """The library's recipe, with whatever the settings name in its place.

        Its pooling and prefixes are looked up again only when all is embedded `anew`.
        """
        stored, spec = self.stored_recipe(), self.settings.embedder
        named = {name: getattr(self.settings, name) for name in ("chunk_size", "chunk_overlap")}
        recipe = replace(stored or Recipe(), **{k: v for k, v in named.items() if v is not None})
        if spec and not recipe.is_named(spec):
            recipe = replace(recipe, embedder=Recipe.embedder if spec == "local" else spec)
        if anew or not stored or recipe.embedder != stored.embedder:
            recipe = replace(recipe, reading=json.dumps(_reading(recipe)))
        if recipe.chunk_overlap >= recipe.chunk_size:
            raise UsageError(
                f"The overlap ({recipe.chunk_overlap}) must be smaller than the chunk size "
                f"({recipe.chunk_size}). Lower --chunk-overlap or raise --chunk-size."
            )
        return recipe

    def recipe(self, cutting: bool = True) -> Recipe:
        """The chunk settings matter only when text is being cut."""
        stored = self.stored_recipe()
        if stored and not cutting and stored.is_named(self.settings.embedder):
            return stored
        wanted = self.wanted_recipe()
        if stored and stored != wanted:
            raise StorageError(
                f"Library {self.name!r} was built with {stored}, and cannot mix in {wanted}. Leave "
                "that setting out, use another --library, or rebuild this one: `reactcli ingest "
                f"--rebuild --embedder {wanted.model} --chunk-size {wanted.chunk_size} "
                f"--chunk-overlap {wanted.chunk_overlap}`."
            )
        return wanted

    def adopt(self, recipe: Recipe) -> None:
        """Record the recipe. Vectors of another embedder go, and the index with them."""
        with self.catalog.transaction():
            if self.catalog.get("embedder") not in (None, recipe.embedder):
                from reactcli.library.catalog import vectors

                vectors.discard(self.catalog)
                self.catalog.set(embed_url=None, dirty=1)
            self.catalog.set(**asdict(recipe))
            if self.settings.embedder == recipe.embedder:
                self.catalog.set(chosen_embedder=recipe.embedder)
            self.catalog.set(embed_url=self._embed_url(recipe.embedder))

    def _embed_url(self, spec: str) -> str | None:
        """The server that the library was built with goes before the chat model's."""
        if spec.partition(":")[0] == "local":
            return None
        remembered = self.catalog.get("embedder") == spec and self.catalog.get("embed_url")
        url = self.settings.embed_url or remembered
        # Nothing is sent to a server on a colleague's word alone.
        theirs = self.catalog.get("team_embed_url")
        if not url and theirs not in (None, shown(self.settings.base_url or "")):
            raise UsageError(
                f"The team's library was embedded at {theirs}. To send your queries there, run "
                f"`reactcli config set embed_url {theirs}`."
            )
        chosen = self.settings.embedder, self.catalog.get("chosen_embedder")
        url = url or self.settings.base_url
        if (
            self.settings.chroma_url
            and spec.startswith("openai:")
            and not url
            and spec not in chosen
        ):
            raise UsageError(
                f"The team's library was embedded by {spec}. To send your queries to OpenAI, run "
                f"`reactcli config set embedder {spec}`."
            )
        return url

    def embedder(self, recipe: Recipe | None = None) -> "Embedder":
        from reactcli.models.embedders import load_embedder

        recipe = recipe or self.recipe(cutting=False)
        with self._loading:
            if recipe not in self._embedders:
                url, timeout = self._embed_url(recipe.embedder), self.settings.timeout
                self._embedders[recipe] = load_embedder(recipe.model, url, timeout, recipe.read)
        return self._embedders[recipe]

    def local_embedder(self) -> "Embedder | None":
        """The library's own, if it runs on this machine."""
        recipe = self.stored_recipe()
        return self.embedder(recipe) if recipe and recipe.is_local else None

    def sweep_copies(self) -> None:
        self.copies.sweep(self.catalog.documents())

    def remove(self, documents: list[Document]) -> None:
        with self.catalog.transaction():
            for document in documents:
                self.catalog.drop(document.id)
        self.catalog.sweep()
        self.sweep_copies()
        self.index.sync()


def _reading(recipe: Recipe) -> Reading:
    if recipe.profile.reading:
        return recipe.profile.reading
    from reactcli.models.embedders import reading_of

    return reading_of(recipe.model)
