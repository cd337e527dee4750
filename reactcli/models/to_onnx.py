"""Safetensors to 8-bit ONNX, for small encoders of BERT's shape.

llama.cpp cannot serve the reranker: it ignores the segment ids that tell a query from its passage.
"""

from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  (it teaches NumPy bfloat16)
import numpy as np
from onnx import TensorProto, helper, numpy_helper, save_model
from safetensors.numpy import load_file

from reactcli.errors import ModelError

LARGEST = 63
"""Of a weight. Larger ones overflow the 16-bit sums of processors without VNNI."""
INPUTS = ("input_ids", "token_type_ids")
FUSED = "com.microsoft"


class Graph:
    epsilon = 1e-12

    def __init__(self, weights: dict[str, Any], config: dict[str, Any]) -> None:
        self.weights = {
            name.removeprefix("bert.").removeprefix("roberta."): value
            for name, value in weights.items()
        }
        self.heads, self.layers = config["num_attention_heads"], config["num_hidden_layers"]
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
        weight, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return weight.astype(np.float32), bias.astype(np.float32)

    def dense(self, name: str, x: str, exact: bool) -> str:
        weight, bias = self.pair(name)
        if exact:
            return self.add("Add", self.add("MatMul", x, weight.T), bias)
        return self.in_8_bits(x, weight, bias)

    def in_8_bits(self, x: str, weight: Any, bias: Any) -> str:
        scale = np.abs(weight).max(1) / LARGEST
        small = np.round(weight.T / scale).astype(np.int8)
        return self.add("DynamicQuantizeMatMul", x, small, scale, "", bias, domain=FUSED)

    def residual(self, name: str, x: str, before: str, exact: bool) -> str:
        summed = self.add("Add", self.dense(f"{name}.dense", x, exact), before)
        norm = self.pair(f"{name}.LayerNorm")
        return self.add("LayerNormalization", summed, *norm, epsilon=self.epsilon)

    def layer(self, number: int, context: str, careful: bool, first_only: bool) -> str:
        # Where the result is read from the first token, the last layer computes no other.
        name, last = f"encoder.layer.{number}", first_only and number == self.layers - 1
        x = self.add("Gather", context, np.array([0]), axis=1) if last else context
        query = self.dense(f"{name}.attention.self.query", x, last)
        key = self.dense(f"{name}.attention.self.key", context, False)
        value = self.dense(f"{name}.attention.self.value", context, False)
        mixed = self.add(
            "MultiHeadAttention", query, key, value, num_heads=self.heads, domain=FUSED
        )
        x = self.residual(f"{name}.attention.output", mixed, x, last)
        wide = self.add("Gelu", self.dense(f"{name}.intermediate.dense", x, last), domain=FUSED)
        # In the reranker's first two layers `wide` has outliers, which would blur the rest.
        return self.residual(f"{name}.output", wide, x, last or (careful and number < 2))

    def rows(self, table: str, ids: str) -> str:
        halved = self.weights[f"embeddings.{table}_embeddings.weight"].astype(np.float16)
        if len(halved) > 100_000:  # a multilingual vocabulary is most of its model
            scales = np.maximum(np.abs(halved).max(1, keepdims=True).astype(np.float32), 1e-6) / 127
            parts = zip(np.array_split(halved, 64), np.array_split(scales, 64), strict=True)
            small = np.concatenate([np.round(part / by).astype(np.int8) for part, by in parts])
            row = self.add("Cast", self.add("Gather", small, ids), to=TensorProto.FLOAT)
            return self.add("Mul", row, self.add("Gather", scales, ids))
        return self.add("Cast", self.add("Gather", halved, ids), to=TensorProto.FLOAT)

    def save(self, target: Path, inputs: tuple[str, ...], output: str) -> None:
        declare = helper.make_tensor_value_info
        given = [declare(name, TensorProto.INT64, [1, "tokens"]) for name in inputs]
        result = declare(output, TensorProto.FLOAT, None)
        whole = helper.make_graph(self.nodes, "encoder", given, [result], self.constants)
        operators = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
        model = helper.make_model(whole, opset_imports=operators, ir_version=9)
        save_model(model, target, "protobuf")


def convert(source: Path, config: dict[str, Any], target: Path, first_only: bool) -> None:
    """Write the classifier, the embedder or the extractive reader in the folder `source`."""
    known = (
        config["model_type"] in ("bert", "roberta", "xlm-roberta")
        and config["hidden_act"] == "gelu"
    )
    if not known:
        raise ModelError("That model has no onnx/model.onnx. Use a copy of it that has one.")
    graph, ids, segments = Graph(load_file(source / "model.safetensors"), config), *INPUTS
    classifies = "classifier.weight" in graph.weights
    marks_spans = "qa_outputs.weight" in graph.weights
    first = np.array(config["pad_token_id"] + 1 if "roberta" in config["model_type"] else 0)
    end = graph.add("Add", graph.add("Squeeze", graph.add("Shape", ids, start=1)), first)
    places = graph.rows("position", graph.add("Range", first, end, np.array(1)))
    x = graph.add("Sum", graph.rows("word", ids), graph.rows("token_type", segments), places)
    norm = graph.pair("embeddings.LayerNorm")
    x = graph.add("LayerNormalization", x, *norm, epsilon=graph.epsilon)
    for number in range(graph.layers):
        x = graph.layer(number, x, classifies, first_only)
    if marks_spans:
        x = graph.dense("qa_outputs", x, True)
    if classifies:
        x = graph.dense("classifier", graph.add("Tanh", graph.dense("pooler.dense", x, True)), True)
    graph.save(target, INPUTS, x)
