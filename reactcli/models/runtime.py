"""An ONNX model that takes one text a call, so that each core can run a call of its own.

Batches would need padding. With 8-bit weights they would also make a text's result depend on its
neighbours, since the whole batch shares one scale.
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

from reactcli.machine import cores

MAX_TOKENS = 256
ACCELERATORS = ("CUDAExecutionProvider", "ROCMExecutionProvider")


class Encoder:
    def __init__(self, model: Path, vocabulary: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        found = [name for name in ACCELERATORS if name in onnxruntime.get_available_providers()]
        self._session = onnxruntime.InferenceSession(
            model, options, providers=[*found, "CPUExecutionProvider"]
        )
        self._inputs = [entry.name for entry in self._session.get_inputs()]
        self._tokenizer = Tokenizer.from_file(str(vocabulary)).compile()
        self._truncation = Truncation(MAX_TOKENS)
        self._pool = ThreadPoolExecutor(cores())

    def run(self, texts: Sequence[str | tuple[str, str]]) -> list[Any]:
        """For each text, or pair of texts, the mean of the model's outputs over its tokens."""
        return list(self._pool.map(self._one, texts))

    def _one(self, text: Any) -> Any:
        [tokens] = self._tokenizer.encode_batch([text], padding=None, truncation=self._truncation)
        ids, segments = np.array([[tokens.ids], [tokens.type_ids]], np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": segments}
        return self._session.run(None, {name: feed[name] for name in self._inputs})[0][0].mean(0)
