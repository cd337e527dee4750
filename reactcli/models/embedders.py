"""Text to unit vectors, in this process or on a server."""

import json
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from reactcli.errors import ModelError, TooLargeError, UsageError
from reactcli.models import downloads, endpoints
from reactcli.models.profiles import Reading, embedder_profile
from reactcli.models.retries import persist
from reactcli.models.runtime import encoder, files_of

Vectors = NDArray[np.float32]


class Embedder(Protocol):
    def embed(self, texts: Sequence[str], query: bool = False) -> Vectors:
        """The vectors of the first texts: at least one, and as many as one request takes."""


def load_embedder(
    spec: str, url: str | None, timeout: float, reading: Reading | None = None
) -> Embedder:
    provider, _, name = spec.partition(":")
    reading = reading or reading_of(spec)
    if weights := embedder_profile(spec).weights:
        return LocalEmbedder(weights, reading)
    if provider == "local" and name.count("/") == 1:
        ready = downloads.Published(name, ("tokenizer.json", "onnx/model.onnx"))
        raw = downloads.Published(name, ("tokenizer.json", "model.safetensors", "config.json"))
        is_ready = not files_of(raw)[0].exists() and downloads.optional(name, ready.files[1])
        return LocalEmbedder(ready if is_ready else raw, reading)
    if provider == "openai" and name:
        return ServerEmbedder(name, endpoints.openai_endpoint(url), timeout, reading)
    if provider == "ollama" and name:
        return ServerEmbedder(name, endpoints.ollama_endpoint(url), timeout, reading)
    raise UsageError(
        f"{spec!r} is not an embedder. Use local, local:granite, local:minilm, local:ORG/REPO, "
        "openai:NAME or ollama:NAME."
    )


@cache
def reading_of(spec: str) -> Reading:
    """Its profile's, or else what its files for sentence-transformers say."""
    provider, _, name = spec.partition(":")
    if (known := embedder_profile(spec).reading) or provider != "local" or name.count("/") != 1:
        return known or Reading()

    def config(file: str) -> dict[str, Any]:
        path = downloads.optional(name, f"{file}.json")
        return dict(json.loads(path.read_bytes())) if path else {}

    pools = config("1_Pooling/config")
    prompts = config("config_sentence_transformers").get("prompts") or {}
    # Older files have a switch for each mode, and newer ones name the mode.
    named = pools.get("pooling_mode") or ""
    first = "cls" in named or pools.get("pooling_mode_cls_token")
    last = "lasttoken" in named or pools.get("pooling_mode_lasttoken")
    return Reading(
        "first" if first else "last" if last else "mean",
        prompts.get("query", ""),
        prompts.get("passage") or prompts.get("document", ""),
        min(512, config("sentence_bert_config").get("max_seq_length") or 256),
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


def _prefixed(texts: Sequence[str], reading: Reading, query: bool) -> list[str]:
    return [(reading.query if query else reading.passage) + text for text in texts]


class LocalEmbedder:
    def __init__(self, model: downloads.Published, reading: Reading) -> None:
        self._encoder, self._reading = encoder(model, reading), reading

    def embed(self, texts: Sequence[str], query: bool = False) -> Vectors:
        return _unit(np.stack(self._encoder.run(_prefixed(texts, self._reading, query))))


class ServerEmbedder:
    def __init__(
        self, name: str, endpoint: endpoints.Endpoint, timeout: float, reading: Reading
    ) -> None:
        # The SDK looks into httpx if it is loaded, even while Chroma's thread is still loading it.
        import httpx  # noqa: F401
        from openai import OpenAI

        self._name, self._server = name, endpoints.shown(endpoint.url)
        endpoints.bypass_proxy(endpoint.url)
        self._client = OpenAI(
            base_url=endpoint.url, api_key=endpoint.key, timeout=timeout, max_retries=0
        )
        self._batch, self._reading = 100, reading  # Gemini takes no more

    def embed(self, texts: Sequence[str], query: bool = False) -> Vectors:
        batch = _prefixed(texts[: self._batch], self._reading, query)
        try:
            vectors = persist(lambda: self._request(batch), self._server, self._name)
        except TooLargeError:
            if len(batch) == 1:
                raise
            self._batch = len(batch) // 2
            return self.embed(texts, query)
        if len(vectors) != len(batch) or len({len(vector) for vector in vectors}) != 1:
            raise ModelError(f"{self._server} did not give one vector a text. Check the server.")
        return _unit(np.array(vectors, np.float32))

    def _request(self, texts: list[str]) -> list[list[float]]:
        reply = self._client.embeddings.create(input=texts, model=self._name)
        return [entry.embedding for entry in reply.data]
