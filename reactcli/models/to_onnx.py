"""Safetensors to 8-bit ONNX, for the reranker.

llama.cpp cannot serve it: it ignores the segment ids that tell the query from the passage.
"""

from pathlib import Path
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper, save_model
from safetensors.numpy import load_file

HEADS, LAYERS, EPSILON = 12, 6, 1e-12
LARGEST = 63
"""Of a weight. Larger ones overflow the 16-bit sums of processors without VNNI."""
INPUTS = ("input_ids", "token_type_ids")
FUSED = "com.microsoft"


class Graph:
    def __init__(self, weights: dict[str, Any]) -> None:
        self.weights = {name.removeprefix("bert."): value for name, value in weights.items()}
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def add(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        """A node, by the name of its output. An input is such a name, or an array."""
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        output = f"node{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def _constant(self, value: Any) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(value, name))
        return name

    def pair(self, name: str) -> tuple[Any, Any]:
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]

    def dense(self, name: str, x: str, exact: bool) -> str:
        weight, bias = self.pair(name)
        if exact:
            return self.add("Add", self.add("MatMul", x, weight.T), bias)
        scale = np.abs(weight).max(1) / LARGEST
        small = np.round(weight.T / scale).astype(np.int8)
        return self.add("DynamicQuantizeMatMul", x, small, scale, "", bias, domain=FUSED)

    def residual(self, name: str, x: str, before: str, exact: bool) -> str:
        summed = self.add("Add", self.dense(f"{name}.dense", x, exact), before)
        norm = self.pair(f"{name}.LayerNorm")
        return self.add("LayerNormalization", summed, *norm, epsilon=EPSILON)

    def layer(self, number: int, context: str) -> str:
        # The score is read from the first token, so the last layer computes no other.
        name, last = f"encoder.layer.{number}", number == LAYERS - 1
        x = self.add("Gather", context, np.array([0]), axis=1) if last else context
        query = self.dense(f"{name}.attention.self.query", x, last)
        key = self.dense(f"{name}.attention.self.key", context, False)
        value = self.dense(f"{name}.attention.self.value", context, False)
        mixed = self.add("MultiHeadAttention", query, key, value, num_heads=HEADS, domain=FUSED)
        x = self.residual(f"{name}.attention.output", mixed, x, last)
        wide = self.add("Gelu", self.dense(f"{name}.intermediate.dense", x, last), domain=FUSED)
        # In the first two layers `wide` has outliers, which 8 bits would blur the rest for.
        return self.residual(f"{name}.output", wide, x, last or number < 2)

    def rows(self, table: str, ids: str) -> str:
        halved = self.weights[f"embeddings.{table}_embeddings.weight"].astype(np.float16)
        return self.add("Cast", self.add("Gather", halved, ids), to=TensorProto.FLOAT)


def convert(source: Path, target: Path) -> None:
    """Write the BERT classifier in the folder `source`."""
    graph, ids, segments = Graph(load_file(source / "model.safetensors")), *INPUTS
    length = graph.add("Squeeze", graph.add("Shape", ids, start=1))
    places = graph.rows("position", graph.add("Range", np.array(0), length, np.array(1)))
    x = graph.add("Sum", graph.rows("word", ids), graph.rows("token_type", segments), places)
    x = graph.add("LayerNormalization", x, *graph.pair("embeddings.LayerNorm"), epsilon=EPSILON)
    for number in range(LAYERS):
        x = graph.layer(number, x)
    x = graph.dense("classifier", graph.add("Tanh", graph.dense("pooler.dense", x, True)), True)

    declare = helper.make_tensor_value_info
    inputs = [declare(name, TensorProto.INT64, [1, "tokens"]) for name in INPUTS]
    output = declare(x, TensorProto.FLOAT, None)
    whole = helper.make_graph(graph.nodes, "reranker", inputs, [output], graph.constants)
    operators = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
    save_model(helper.make_model(whole, opset_imports=operators, ir_version=9), target, "protobuf")
