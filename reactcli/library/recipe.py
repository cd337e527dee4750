"""How a library's text was cut and embedded."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    """Two recipes never mix."""

    embedder: str = "local"
    chunk_size: int = 300
    chunk_overlap: int = 30

    def __str__(self) -> str:
        return f"embedder {self.embedder} and {self.chunk_size}/{self.chunk_overlap} chunks"
