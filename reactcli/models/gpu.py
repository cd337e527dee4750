"""Running an encoder on a GPU, where the installed ONNX Runtime has one."""

from pathlib import Path

import numpy as np

PROVIDERS = ("CUDAExecutionProvider", "ROCMExecutionProvider")


def providers() -> list[str]:
    import onnxruntime

    return [name for name in PROVIDERS if name in onnxruntime.get_available_providers()]


def in_floats(graph: Path) -> bytes:
    """The graph with plain products in place of its 8-bit ones, which only a processor runs."""
    import onnx
    from onnx import helper, numpy_helper

    model = onnx.load(graph)
    constants = {constant.name: constant for constant in model.graph.initializer}
    nodes = []
    for node in model.graph.node:
        if node.op_type != "DynamicQuantizeMatMul":
            nodes.append(node)
            continue
        x, weight, scale, _, bias = node.input
        small, by = (numpy_helper.to_array(constants[name]) for name in (weight, scale))
        constants[weight].CopyFrom(numpy_helper.from_array(small.astype(np.float32) * by, weight))
        product = f"{node.output[0]}.product" if bias else node.output[0]
        nodes.append(helper.make_node("MatMul", [x, weight], [product]))
        if bias:
            nodes.append(helper.make_node("Add", [product, bias], node.output))
    del model.graph.node[:]
    model.graph.node.extend(nodes)
    return bytes(model.SerializeToString())
