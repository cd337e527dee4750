"""Text to unit vectors, in this process or on a server."""

from collections.abc import Callable, Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from reactcli.errors import ModelError, TooLargeError, UsageError
from reactcli.models import downloads, endpoints
from reactcli.models.runtime import Encoder

Vectors = NDArray[np.float32]


class Embedder(Protocol):
    def embed(self, texts: Sequence[str]) -> Vectors:
        """The vectors of the first texts: at least one, and as many as one request takes."""


def load_embedder(spec: str, url: str | None, timeout: float) -> Embedder:
    provider, _, name = spec.partition(":")
    if spec == "local":
        return LocalEmbedder(downloads.EMBEDDER)
    if provider == "local" and name.count("/") == 1:
        return LocalEmbedder(downloads.Published(name, ("tokenizer.json", "onnx/model.onnx")))
    if provider == "openai" and name:
        return ServerEmbedder(name, endpoints.openai_endpoint(url), timeout)
    if provider == "ollama" and name:
        return ServerEmbedder(name, endpoints.ollama_endpoint(url), timeout)
    raise UsageError(
        f"{spec!r} is not an embedder. Use local, local:ORG/REPO, openai:NAME or ollama:NAME."
    )


def phrase_embedder(load: Callable[[], Embedder | None]) -> Callable[[Sequence[str]], Vectors]:
    """It remembers each phrase, and loads its model at the first. With none, all are alike."""
    known: dict[str, Vectors] = {}

    def embed(phrases: Sequence[str]) -> Vectors:
        if not (embedder := load()):
            return np.zeros((len(phrases), 1), np.float32)
        if new := [phrase for phrase in phrases if phrase not in known]:
            known.update(zip(new, embedder.embed(new), strict=True))
        return np.stack([known[phrase] for phrase in phrases])

    return embed


def _unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
    return scaled


class LocalEmbedder:
    """Mean-pooled sentence embeddings on ONNX Runtime."""

    def __init__(self, model: downloads.Published) -> None:
        folder = downloads.fetch(model)
        self._encoder = Encoder(folder / model.files[1], folder / "tokenizer.json")

    def embed(self, texts: Sequence[str]) -> Vectors:
        return _unit(np.stack(self._encoder.run(texts)))


class ServerEmbedder:
    def __init__(self, name: str, endpoint: endpoints.Endpoint, timeout: float) -> None:
        from langchain_openai import OpenAIEmbeddings
        from pydantic import SecretStr

        self._name, self._server = name, endpoints.shown(endpoint.url)
        self._client = OpenAIEmbeddings(
            model=name,
            base_url=endpoint.url,
            api_key=SecretStr(endpoint.key),
            timeout=timeout,
            max_retries=0,
            check_embedding_ctx_length=False,  # or it downloads a tokenizer and sends token ids
        )
        self._batch = 128

    def embed(self, texts: Sequence[str]) -> Vectors:
        batch = list(texts[: self._batch])
        try:
            vectors = endpoints.persist(
                lambda: self._client.embed_documents(batch), self._server, self._name
            )
        except TooLargeError:
            if len(batch) == 1:
                raise
            self._batch = len(batch) // 2
            return self.embed(texts)
        if len(vectors) != len(batch) or len({len(vector) for vector in vectors}) != 1:
            raise ModelError(f"{self._server} did not give one vector a text. Check the server.")
        return _unit(np.array(vectors, np.float32))
