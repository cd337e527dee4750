"""Models as their makers publish them, from a loopback stand-in for the hub."""

import json
import os
import threading
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import gguf
import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import save_file

from reactcli import Library, ReactError
from reactcli.models import downloads, four_bits, to_gguf
from reactcli.models.profiles import EMBEDDERS, FIRST_EMBEDDER

SMOLLM2 = downloads.Published(
    "HuggingFaceTB/SmolLM2-135M-Instruct", ("config.json", "tokenizer.json")
)


@pytest.fixture
def hub(tmp_path):
    """Serves the files under `repo/`. Gives the variables that lead a process to it."""

    class Files(BaseHTTPRequestHandler):
        def log_message(self, *_):
            pass

        def do_HEAD(self):
            path = tmp_path / "repo" / self.path.partition("/resolve/")[2].partition("/")[2]
            self.body = path.read_bytes() if path.is_file() else b""
            self.send_response(200 if self.body else 404)
            self.send_header("X-Repo-Commit", "0" * 40)
            self.send_header("ETag", f'"{sha256(self.body).hexdigest()}"')
            self.send_header("Content-Length", str(len(self.body)))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(self.body)

    with ThreadingHTTPServer(("127.0.0.1", 0), Files) as running:
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{running.server_port}"
        yield os.environ | {"HF_ENDPOINT": url, "HF_HUB_CACHE": str(tmp_path / "hub")}
        running.shutdown()


def test_an_embedder_with_its_weights_beside_its_graph_and_a_named_pooling(spawn, hub, tmp_path):
    repo = tmp_path / "repo"
    for folder in ("onnx", "1_Pooling"):
        (repo / folder).mkdir(parents=True)
    vocabulary = downloads.fetch(EMBEDDERS[FIRST_EMBEDDER].weights) / "tokenizer.json"
    (repo / "tokenizer.json").write_bytes(vocabulary.read_bytes())
    (repo / "1_Pooling/config.json").write_text('{"pooling_mode": "cls"}')
    table = np.random.default_rng(0).random((30_522, 8), np.float32)
    graph = helper.make_graph(
        [helper.make_node("Gather", ["table", "input_ids"], ["states"])],
        "embedder",
        [helper.make_tensor_value_info("input_ids", TensorProto.INT64, [1, "tokens"])],
        [helper.make_tensor_value_info("states", TensorProto.FLOAT, None)],
        [numpy_helper.from_array(table, "table")],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=9)
    onnx.save(
        model, repo / "onnx/model.onnx", save_as_external_data=True, location="model.onnx_data"
    )
    (tmp_path / "a.txt").write_text("Puffins nest here.")
    process = spawn("ingest", "a.txt", "--embedder", "local:some/embedder", env=hub)
    assert process.wait() == 0, process.stderr.read()
    stored = Library.open().store.catalog.value("SELECT vector FROM vectors")
    first = table[101]  # [CLS]
    assert np.frombuffer(stored, "<f4") == pytest.approx(first / np.linalg.norm(first))


@pytest.fixture
def checkpoint(tmp_path):
    def write(config=(), vocabulary=()):
        source = downloads.fetch(SMOLLM2)
        settings, tokenizer = (json.loads((source / name).read_bytes()) for name in SMOLLM2.files)
        del settings["rope_theta"]
        tokenizer["model"]["vocab"].update(vocabulary)
        (tmp_path / "config.json").write_text(json.dumps(settings | dict(config)))
        (tmp_path / "tokenizer.json").write_text(json.dumps(tokenizer))
        save_file({"model.norm.weight": np.ones(4, np.float32)}, tmp_path / "model.safetensors")
        return tmp_path

    return write


def test_the_rotation_base_is_read_where_transformers_5_writes_it(checkpoint, tmp_path):
    folder = checkpoint({"rope_parameters": {"rope_theta": 123_000, "rope_type": "default"}})
    to_gguf.convert(folder, tmp_path / "a.gguf")
    assert gguf.GGUFReader(tmp_path / "a.gguf").fields["llama.rope.freq_base"].contents() == 123_000


def test_an_added_token_such_as_think_stays_one_token(checkpoint, tmp_path):
    to_gguf.convert(checkpoint(), tmp_path / "a.gguf")
    fields = gguf.GGUFReader(tmp_path / "a.gguf").fields
    tokens, kinds = (fields[f"tokenizer.ggml.{n}"].contents() for n in ("tokens", "token_type"))
    found = [kinds[tokens.index(token)] for token in ("<repo_name>", "<|im_end|>", "the")]
    assert found == [gguf.TokenType.USER_DEFINED, gguf.TokenType.CONTROL, gguf.TokenType.NORMAL]


@pytest.mark.parametrize(
    "other",
    [{"config": {"rope_parameters": {"rope_type": "llama3"}}}, {"vocabulary": {"zzzq": 49_152}}],
)
def test_another_llama_is_refused(checkpoint, other):
    with pytest.raises(ReactError, match="Only SmolLM2, SmolLM3 and Granite 3"):
        to_gguf.family(checkpoint(**other))


@pytest.mark.parametrize("shift", [0, 3, -3])
def test_four_bit_weights_are_read_back_by_the_gguf_package_with_less_loss_than_q4_0(shift):
    weights = np.random.default_rng(0).normal(size=(70, 512)).astype(np.float32)
    weights[:5] += shift
    weights[5] = 0
    kinds = gguf.GGMLQuantizationType
    ours = gguf.dequantize(four_bits.quantize(weights), kinds.Q4_K)
    theirs = gguf.dequantize(gguf.quantize(weights, kinds.Q4_0), kinds.Q4_0)
    assert np.std(ours - weights) < 0.9 * np.std(theirs - weights)
    assert not ours[5].any()
