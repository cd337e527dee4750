"""ONNX Runtime sessions that take one text a call, so that each core can run a call of its own.

Batches would need padding. With 8-bit weights they would also make a text's result depend on its
neighbours, since the whole batch shares one scale.
"""

from pathlib import Path
from typing import Any

ACCELERATORS = ("CUDAExecutionProvider", "ROCMExecutionProvider", "DmlExecutionProvider")


def session(path: Path) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    found = [name for name in ACCELERATORS if name in onnxruntime.get_available_providers()]
    return onnxruntime.InferenceSession(path, options, providers=[*found, "CPUExecutionProvider"])
