"""Safetensors to GGUF, for chat models of Llama's shape."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import gguf
import ml_dtypes  # noqa: F401  (it teaches NumPy bfloat16)
import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from reactcli.errors import ModelError
from reactcli.models import four_bits

Q4, Q8 = gguf.GGMLQuantizationType.Q4_K, gguf.GGMLQuantizationType.Q8_0


class Family(NamedTuple):
    splitter: str
    """llama.cpp's name for its pre-tokenizer."""
    turn: str
    """One message. The published templates add a system prompt, which is paid for on each call."""
    vocabulary: int = 49_152
    """A model with another size splits text by other rules."""
    before_reply: str = ""
    """What keeps a reasoning model from thinking at length first."""

    def opening(self, role: str) -> str:
        head = self.turn.partition("{content}")[0].format(role=role)
        return head + self.before_reply if role == "assistant" else head

    @property
    def closing(self) -> str:
        return self.turn.partition("{content}")[2]

    @property
    def template(self) -> str:
        reply, other = self.opening("assistant"), self.opening("{{ m.role }}")
        return (
            f"{{% for m in messages %}}{{% if m.role == 'assistant' %}}{reply}"
            f"{{% else %}}{other}{{% endif %}}{{{{ m.content }}}}{self.closing}{{% endfor %}}"
            f"{{% if add_generation_prompt %}}{reply}{{% endif %}}"
        )


_CHAT_ML = "<|im_start|>{role}\n{content}<|im_end|>\n"
FAMILIES = {
    "llama": Family("smollm", _CHAT_ML),
    "smollm3": Family("smaug-bpe", _CHAT_ML, 128_000, "<think>\n\n</think>\n"),
    "granite": Family("refact", "<|start_of_role|>{role}<|end_of_role|>{content}<|end_of_text|>\n"),
}


def family(folder: Path) -> Family:
    """By its config.json and tokenizer.json. Many other models call themselves `llama` too."""
    config, tokenizer = _read(folder, "config"), _read(folder, "tokenizer")
    found = FAMILIES.get(config["model_type"])
    scaled = config.get("rope_scaling") or _rope(config).get("rope_type", "default") != "default"
    marks = [token["content"] for token in tokenizer["added_tokens"]]
    if (
        not found
        or scaled
        or len(tokenizer["model"]["vocab"]) != found.vocabulary
        or not found.turn.startswith(tuple(marks))
    ):
        raise ModelError(
            "Only SmolLM2, SmolLM3 and Granite 3 can be converted. For another model, name a "
            "GGUF file of it: local:ORG/REPO/FILE.gguf."
        )
    return found


def _read(folder: Path, name: str) -> dict[str, Any]:
    return dict(json.loads((folder / f"{name}.json").read_bytes()))


def _rope(config: dict[str, Any]) -> dict[str, Any]:
    """transformers 5 moved `rope_theta` and the kind of scaling in here."""
    return dict(config.get("rope_parameters") or {})


def convert(source: Path, target: Path, bits: int = 8, about: str = "") -> None:
    """Write the model in the folder `source`. Its embeddings keep 8 bits."""
    config, kind_of_model = _read(source, "config"), family(source)
    layers, heads = config["num_hidden_layers"], config["num_attention_heads"]
    out = gguf.GGUFWriter(target, config["model_type"], use_temp_file=True)
    out.add_description(about)
    out.add_chat_template(kind_of_model.template)
    _describe(out, config | _rope(config))
    _vocabulary(out, kind_of_model.splitter, _read(source, "tokenizer"))

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, layers)
    for name, weights in _tensors(source):
        if name.endswith(("q_proj.weight", "k_proj.weight")):
            # llama.cpp rotates neighbouring pairs; the checkpoint rotates halves.
            shape = weights.shape
            half = config["hidden_size"] // heads // 2
            weights = weights.reshape(-1, 2, half, shape[1]).swapaxes(1, 2).reshape(shape)
        ours = names[name.removesuffix(".weight")] + ".weight"
        if weights.ndim == 1:
            out.add_tensor(ours, weights)
        elif bits == 4 and ours.startswith("blk."):
            out.add_tensor(ours, four_bits.quantize(weights), raw_dtype=Q4)
        else:
            out.add_tensor(ours, gguf.quantize(weights, Q8), raw_dtype=Q8)
    out.write_header_to_file()
    out.write_kv_data_to_file()
    out.write_tensors_to_file()
    out.close()


def _describe(out: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    settings: dict[str, Any] = {
        "num_hidden_layers": out.add_block_count,
        "max_position_embeddings": out.add_context_length,
        "hidden_size": out.add_embedding_length,
        "intermediate_size": out.add_feed_forward_length,
        "num_attention_heads": out.add_head_count,
        "num_key_value_heads": out.add_head_count_kv,
        "rms_norm_eps": out.add_layer_norm_rms_eps,
        "rope_theta": out.add_rope_freq_base,
        "attention_multiplier": out.add_attention_scale,
        "embedding_multiplier": out.add_embedding_scale,
        "residual_multiplier": out.add_residual_scale,
        "logits_scaling": out.add_logit_scale,
        "bos_token_id": out.add_bos_token_id,
        "eos_token_id": out.add_eos_token_id,
    }
    for name, add in settings.items():
        if name in config:
            add(config[name])


def _vocabulary(out: gguf.GGUFWriter, splitter: str, tokenizer: dict[str, Any]) -> None:
    added = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    ids = tokenizer["model"]["vocab"] | added
    tokens = sorted(ids, key=ids.get)
    # llama.cpp reads a token that no merge leads to, such as <think>, only if it is marked.
    kinds = gguf.TokenType
    marked = {t: kinds.CONTROL if t.startswith("<|") else kinds.USER_DEFINED for t in added}
    out.add_tokenizer_model("gpt2")
    out.add_tokenizer_pre(splitter)
    out.add_token_list(tokens)
    out.add_token_types([marked.get(token, kinds.NORMAL) for token in tokens])
    merges = tokenizer["model"]["merges"]
    out.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in merges])
    out.add_add_bos_token(False)


def _tensors(folder: Path) -> Iterator[tuple[str, NDArray[np.float32]]]:
    for shard in sorted(folder.glob("model*.safetensors")):
        with safe_open(shard, "numpy") as file:
            names = file.offset_keys()
        for name in names:  # opened anew, or all of the shard would stay in memory
            with safe_open(shard, "numpy") as file:
                yield name, file.get_tensor(name).astype(np.float32)
