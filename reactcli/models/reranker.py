"""A cross-encoder that scores how well a passage answers a query.

The model is published as safetensors only, and llama.cpp ignores the segment ids that tell it
the query from the passage. Its six layers are therefore run as published, with NumPy.
"""

import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from threadpoolctl import ThreadpoolController
from tokenizers import Tokenizer, Truncation

from reactcli.machine import cores

HEADS = 12
LAYERS = 6
MAX_TOKENS = 256
MAX_BATCH = 5

Matrix = NDArray[np.float32]


class Reranker:
    def __init__(self, folder: Path) -> None:
        weights = load_file(folder / "model.safetensors")
        self._weights = {name.removeprefix("bert."): w for name, w in weights.items()}
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        self._blas, self._turn = ThreadpoolController().select(user_api="blas"), threading.Lock()

    def score(self, query: str, texts: Sequence[str]) -> list[float]:
        """One logit a text: above 0 is a likely answer, below -5 an unlikely one."""
        # A share of the texts for each core is faster than BLAS's own threads, which do only the
        # products, and which spin against any other busy process.
        size = min(MAX_BATCH, -(-len(texts) // cores())) or 1
        shares = [texts[start : start + size] for start in range(0, len(texts), size)]
        with self._turn, self._blas.limit(limits=1), ThreadPoolExecutor(cores()) as pool:
            scored = pool.map(partial(self._score, query), shares)
            return [logit for share in scored for logit in share]

    def _score(self, query: str, texts: Sequence[str]) -> list[float]:
        pairs = self._tokenizer.encode_batch(
            [(query, text) for text in texts], padding=None, truncation=Truncation(MAX_TOKENS)
        )
        # All pairs lie end to end in one matrix, so that no work goes into padding.
        ends = np.cumsum([len(pair) for pair in pairs])
        spans = [slice(end - len(pair), end) for pair, end in zip(pairs, ends, strict=True)]
        x = self._norm(
            "embeddings",
            self._rows("word", [i for pair in pairs for i in pair.ids])
            + self._rows("token_type", [i for pair in pairs for i in pair.type_ids])
            + self._rows("position", [i for pair in pairs for i in range(len(pair))]),
        )
        for number in range(LAYERS - 1):
            x = self._layer(number, x, spans, x, spans)
        # The score is read from each pair's first token, so the last layer computes no other.
        firsts = x[[span.start for span in spans]]
        x = self._layer(LAYERS - 1, firsts, [slice(i, i + 1) for i in range(len(spans))], x, spans)
        scores = self._dense("classifier", np.tanh(self._dense("pooler.dense", x)))
        return [float(score) for score in scores[:, 0]]

    def _layer(
        self, number: int, x: Matrix, rows: list[slice], context: Matrix, spans: list[slice]
    ) -> Matrix:
        name = f"encoder.layer.{number}"
        queries, keys, values = (
            self._dense(f"{name}.attention.self.{part}", source).reshape(len(source), HEADS, -1)
            for part, source in (("query", x), ("key", context), ("value", context))
        )
        queries *= queries.shape[-1] ** -0.5
        for row, span in zip(rows, spans, strict=True):
            weights = queries[row].swapaxes(0, 1) @ keys[span].transpose(1, 2, 0)
            weights -= weights.max(-1, keepdims=True)
            np.exp(weights, out=weights)
            mixed = weights @ values[span].swapaxes(0, 1) / weights.sum(-1, keepdims=True)
            queries[row] = mixed.swapaxes(0, 1)
        attended = self._dense(f"{name}.attention.output.dense", queries.reshape(x.shape))
        x = self._norm(f"{name}.attention.output", attended + x)
        wide = self._dense(f"{name}.intermediate.dense", x)
        for start in range(0, len(wide), 64):  # GELU, in blocks that fit the processor's cache
            block = wide[start : start + 64]
            block *= 0.5 + 0.5 * np.tanh(block * (0.7978846 + 0.0356774 * block * block))
        return self._norm(f"{name}.output", self._dense(f"{name}.output.dense", wide) + x)

    def _rows(self, table: str, ids: list[int]) -> Matrix:
        rows: Matrix = self._weights[f"embeddings.{table}_embeddings.weight"][ids]
        return rows

    def _dense(self, name: str, x: Matrix) -> Matrix:
        result: Matrix = x @ self._weights[f"{name}.weight"].T
        result += self._weights[f"{name}.bias"]
        return result

    def _norm(self, name: str, x: Matrix) -> Matrix:
        x -= x.mean(-1, keepdims=True)
        x /= np.sqrt(np.einsum("ij,ij->i", x, x)[:, None] / x.shape[1] + 1e-12)
        x *= self._weights[f"{name}.LayerNorm.weight"]
        x += self._weights[f"{name}.LayerNorm.bias"]
        return x
