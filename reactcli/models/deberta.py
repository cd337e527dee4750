"""Safetensors to 8-bit ONNX, for a DeBERTa-v3 classifier.

DeBERTa adds no position to a token. Its attention has two more terms instead: each query against
the distance to each key, and each key against the distance to each query.
"""

import math
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file

from reactcli.models.to_onnx import FUSED, INPUTS, Graph

ARCHITECTURE = "DebertaV2ForSequenceClassification"


class DebertaGraph(Graph):
    def __init__(self, weights: dict[str, Any], config: dict[str, Any]) -> None:
        super().__init__({n.removeprefix("deberta."): w for n, w in weights.items()}, config)
        self.epsilon = config["layer_norm_eps"]
        self._longest, self._buckets = config["max_position_embeddings"], config["position_buckets"]
        self._size = config["hidden_size"] // self.heads
        self._scale = 1 / math.sqrt(3 * self._size)

    def dense(self, name: str, x: str, exact: bool) -> str:
        """Each token is scaled by itself. A few have outliers, and one scale for the whole text
        would leave the others so few of their 8 bits that verdicts change."""
        if exact:
            return super().dense(name, x, exact)
        weight, bias = self.pair(name)
        largest = self.add("ReduceMax", self.add("Abs", x), axes=[-1])
        product = self.in_8_bits(self.add("Div", x, largest), weight, "")
        return self.add("Add", self.add("Mul", product, largest), bias)

    def classify(self, ids: str) -> str:
        x = self.rows("word", ids)
        norm = self.pair("embeddings.LayerNorm")
        x = self.add("LayerNormalization", x, *norm, epsilon=self.epsilon)
        distances = self._distances(ids)
        for number in range(self.layers):
            x = self._layer(f"encoder.layer.{number}", x, distances, number == self.layers - 1)
        pooled = self.add("Gelu", self.dense("pooler.dense", x, True), domain=FUSED)
        return self.dense("classifier", pooled, True)

    def _distances(self, ids: str) -> tuple[str, str, str, str]:
        """The first and the last bucket that this text uses, and within those the bucket of each
        pair of tokens: from query to key, and from key to query."""
        gaps = np.arange(self._longest)[:, None] - np.arange(self._longest)
        near, size = self._buckets // 2, np.maximum(np.abs(gaps), 1)
        far = np.ceil(np.log(size / near) / np.log((self._longest - 1) / near) * (near - 1)) + near
        buckets = np.sign(gaps) * np.where(size <= near, size, far) + self._buckets
        table = np.clip(buckets, 0, 2 * self._buckets - 1).astype(np.int32)
        length = self.add("Shape", ids, start=1)
        corner = self.add("Concat", length, length, axis=0)
        used = self.add("Slice", table, np.array([0, 0]), corner)
        first, last = (self.add(end, used, keepdims=0) for end in ("ReduceMin", "ReduceMax"))
        within = self.add("Sub", used, first)
        shape = self.add("Concat", np.array([1, self.heads]), corner, axis=0)
        start = self.add("Unsqueeze", first, np.array([0]))
        end = self.add("Add", last, np.array([1], np.int32))
        forward = self.add("Expand", within, shape)
        return start, end, forward, self.add("Expand", self.add("Transpose", within), shape)

    def _layer(self, name: str, x: str, distances: tuple[str, str, str, str], is_last: bool) -> str:
        start, end, forward, backward = distances
        own = f"{name}.attention.self"
        query, key, value = (
            self.dense(f"{own}.{part}_proj", x, False) for part in ("query", "key", "value")
        )

        def against(tokens: str, projection: str, buckets: str) -> str:
            every = self._positions(f"{own}.{projection}")
            used = self.add("Slice", every, start, end, np.array([2], np.int32))
            split = self.add("Reshape", tokens, np.array([1, -1, self.heads, self._size]))
            scores = self.add("MatMul", self.add("Transpose", split, perm=[0, 2, 1, 3]), used)
            return self.add("GatherElements", scores, buckets, axis=3)

        of_keys = self.add("Transpose", against(key, "query_proj", backward), perm=[0, 1, 3, 2])
        bias = self.add("Add", against(query, "key_proj", forward), of_keys)
        options = {"num_heads": self.heads, "scale": self._scale, "domain": FUSED}
        mixed = self.add("MultiHeadAttention", query, key, value, "", "", bias, **options)
        if is_last:  # the result is read from the first token
            mixed, x = (self.add("Gather", one, np.array([0]), axis=1) for one in (mixed, x))
        x = self.residual(f"{name}.attention.output", mixed, x, False)
        wide = self.add("Gelu", self.dense(f"{name}.intermediate.dense", x, False), domain=FUSED)
        return self.residual(f"{name}.output", wide, x, False)

    def _positions(self, projection: str) -> Any:
        """The vector of each bucket, by head. It is the same for every text."""
        vectors = self.weights["encoder.rel_embeddings.weight"].astype(np.float32)
        vectors -= vectors.mean(1, keepdims=True)
        vectors /= np.sqrt(vectors.var(1, keepdims=True) + self.epsilon)
        gain, shift = self.pair("encoder.LayerNorm")
        weight, bias = self.pair(projection)
        projected = ((vectors * gain + shift) @ weight.T + bias) * self._scale
        return projected.reshape(-1, self.heads, self._size).transpose(1, 2, 0).astype(np.float32)


def convert(source: Path, config: dict[str, Any], target: Path) -> None:
    graph = DebertaGraph(load_file(source / "model.safetensors"), config)
    graph.save(target, INPUTS[:1], graph.classify(INPUTS[0]))
