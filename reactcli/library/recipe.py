"""How a library's text was cut and embedded."""

import json
from dataclasses import dataclass

from reactcli.library.gist import gist
from reactcli.models.profiles import (
    DEFAULT_EMBEDDER,
    FIRST_EMBEDDER,
    EmbedderProfile,
    Reading,
    embedder_profile,
)


@dataclass(frozen=True)
class Recipe:
    """Two recipes never mix."""

    embedder: str = DEFAULT_EMBEDDER
    chunk_size: int = 300
    chunk_overlap: int = 30
    reading: str = ""
    """As JSON. A library of format 1 has none, and took every embedder's mean with no prefix."""

    @property
    def model(self) -> str:
        return FIRST_EMBEDDER if self.embedder == "local" else self.embedder

    @property
    def profile(self) -> EmbedderProfile:
        return embedder_profile(self.model)

    @property
    def is_local(self) -> bool:
        return self.model.startswith("local:")

    @property
    def read(self) -> Reading:
        return Reading(*json.loads(self.reading or "[]"))

    def to_embed(self, chunks: dict[bytes, str]) -> dict[bytes, str]:
        """What the embedder reads of each chunk, by the chunk's digest."""
        if not self.profile.reads_gist:
            return chunks
        return {digest: gist(text) for digest, text in chunks.items()}

    def is_named(self, spec: str | None) -> bool:
        """`local` is whichever built-in embedder the library has."""
        return spec in (None, self.model) or (spec == "local" and bool(self.profile.weights))

    def __str__(self) -> str:
        return f"embedder {self.model} and {self.chunk_size}/{self.chunk_overlap} chunks"
