"""Text to unit vectors, in this process or on a server."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from reactcli.errors import ModelError, TooLargeError, UsageError
from reactcli.machine import cores
from reactcli.models import downloads, endpoints, runtime

Vectors = NDArray[np.float32]
MAX_TOKENS = 256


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


def _unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
    return scaled


class LocalEmbedder:
    """Mean-pooled sentence embeddings on ONNX Runtime."""

    def __init__(self, model: downloads.Published) -> None:
        from tokenizers import Tokenizer, Truncation

        folder = downloads.fetch(model)
        self._session = runtime.session(folder / model.files[1])
        self._inputs = [entry.name for entry in self._session.get_inputs()]
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        self._truncation = Truncation(MAX_TOKENS)
        self._pool = ThreadPoolExecutor(cores())

    def embed(self, texts: Sequence[str]) -> Vectors:
        return _unit(np.stack(list(self._pool.map(self._one, texts))))

    def _one(self, text: str) -> Vectors:
        tokens = self._tokenizer.encode(text, padding=None, truncation=self._truncation)
        ids = np.array([tokens.ids], np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": ids * 0}
        states = self._session.run(None, {name: feed[name] for name in self._inputs})[0]
        vector: Vectors = states[0].mean(0)
        return vector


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
