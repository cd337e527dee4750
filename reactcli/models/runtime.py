"""An ONNX model that takes one text a call, so that each core can run a call of its own.

Batches would need padding. With 8-bit weights they would also make a text's result depend on its
neighbours, since the whole batch shares one scale.
"""

import json
import mmap
import re
import shutil
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from reactcli.machine import cores
from reactcli.models import downloads, gpu, vocabulary
from reactcli.models.profiles import Reading
from reactcli.models.tokens import Text, Tokens, tokenizer

MANY_TEXTS = 100
"""For so many in one call, a whole vocabulary loads sooner than each one's pieces are looked up."""


def files_of(model: downloads.Published) -> tuple[Path, Path]:
    """Where its graph and its tokenizer are, or will be."""
    if model.files[1].endswith(".onnx"):
        folder = downloads.cached(model) or Path(model.repo)
        return folder / model.files[1], folder / "tokenizer.json"
    graph = downloads.kept(f"{model.repo.replace('/', '--')}-{model.revision[:8]}-q8.onnx")
    return graph, graph.with_suffix(".json")


@cache
def encoder(model: downloads.Published, reading: Reading) -> "Encoder":
    """One a process. Weights that are not ONNX are converted first."""

    def convert(source: Path, target: Path) -> None:
        from reactcli.models import deberta, to_onnx

        config = json.loads((source / "config.json").read_bytes())
        if config.get("architectures") == [deberta.ARCHITECTURE]:
            deberta.convert(source, config, target)
        else:
            to_onnx.convert(source, config, target, reading.pooling == "first")
        shutil.copyfile(source / "tokenizer.json", files_of(model)[1])

    if model.files[1].endswith(".onnx"):
        graph = downloads.fetch(model) / model.files[1]
        downloads.fetch(replace(model, files=(*model.files, *_weights_beside(graph))))
    else:
        downloads.converted(model, files_of(model)[0].name, convert)
    return Encoder(*files_of(model), reading)


def _weights_beside(graph: Path) -> list[str]:
    """A large model keeps its weights in files that its graph names, such as model.onnx_data."""
    name = re.escape(graph.name.encode()) + rb"[_.]data(?:_\d+)?"
    with graph.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        return sorted({f"{graph.parent.name}/{found.decode()}" for found in re.findall(name, data)})


class Encoder:
    def __init__(self, graph: Path, settings: Path, reading: Reading) -> None:
        """`settings` is its tokenizer.json."""
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        is_ours = graph.parent == downloads.kept("")  # converted here, and not as it was published
        accelerators = gpu.providers()
        self._session = onnxruntime.InferenceSession(
            gpu.in_floats(graph) if accelerators and is_ours else graph,
            options,
            providers=[*accelerators, "CPUExecutionProvider"],
        )
        self._inputs = [entry.name for entry in self._session.get_inputs()]
        self._whole = cache(partial(tokenizer, settings, reading.tokens))
        self._loading = threading.Lock()
        self._encode = vocabulary.encoder(settings, reading.tokens) if is_ours else None
        self._tokens = {"first": slice(1), "last": slice(-1, None)}.get(
            reading.pooling, slice(None)
        )
        self._pools = reading.pooling != "none"
        self._pool = ThreadPoolExecutor(cores())

    def run(self, texts: Sequence[Text]) -> list[Any]:
        """For each text, or pair of texts, the model's outputs pooled over its tokens.

        With the pooling "none", its tokens' ids and the outputs for each.
        """
        with self._loading:
            if not self._encode or len(texts) >= MANY_TEXTS:
                self._encode = self._whole()
        return list(self._pool.map(partial(self._one, self._encode), texts))

    def _one(self, encode: Callable[[Text], Tokens], text: Text) -> Any:
        tokens = encode(text)
        ids, segments = np.array([[tokens.ids], [tokens.type_ids]], np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": segments}
        feed["position_ids"] = np.arange(ids.size)[None]
        [outputs] = self._session.run(None, {name: feed[name] for name in self._inputs})[0]
        if not self._pools:
            return ids[0], outputs
        return outputs[self._tokens].mean(0) if outputs.ndim > 1 else outputs
