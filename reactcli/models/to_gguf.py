"""Safetensors to GGUF, for the default chat model: 8 bits read better than 4."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401  (it teaches NumPy bfloat16)
import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

Q8 = gguf.GGMLQuantizationType.Q8_0
CHATML = (
    "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)


def convert(source: Path, target: Path) -> None:
    """Write the Llama model in the folder `source` as 8-bit GGUF."""
    config = json.loads((source / "config.json").read_bytes())
    tokenizer = json.loads((source / "tokenizer.json").read_bytes())["model"]
    tokens = sorted(tokenizer["vocab"], key=tokenizer["vocab"].get)
    layers, heads = config["num_hidden_layers"], config["num_attention_heads"]

    out = gguf.GGUFWriter(target, "llama", use_temp_file=True)
    out.add_block_count(layers)
    out.add_context_length(config["max_position_embeddings"])
    out.add_embedding_length(config["hidden_size"])
    out.add_feed_forward_length(config["intermediate_size"])
    out.add_head_count(heads)
    _describe(out, config, tokens, tokenizer["merges"])

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, layers)
    for name, weights in _tensors(source / "model.safetensors"):
        if name.endswith(("q_proj.weight", "k_proj.weight")):
            # llama.cpp rotates neighbouring pairs; the checkpoint rotates halves.
            shape = weights.shape
            half = config["hidden_size"] // heads // 2
            weights = weights.reshape(-1, 2, half, shape[1]).swapaxes(1, 2).reshape(shape)
        ours = names[name.removesuffix(".weight")] + ".weight"
        if weights.ndim == 2:
            out.add_tensor(ours, gguf.quantize(weights, Q8), raw_dtype=Q8)
        else:
            out.add_tensor(ours, weights)
    out.write_header_to_file()
    out.write_kv_data_to_file()
    out.write_tensors_to_file()
    out.close()


def _describe(
    out: gguf.GGUFWriter, config: dict[str, Any], tokens: list[str], merges: list[str]
) -> None:
    out.add_head_count_kv(config["num_key_value_heads"])
    out.add_layer_norm_rms_eps(config["rms_norm_eps"])
    out.add_rope_freq_base(config["rope_theta"])
    out.add_tokenizer_model("gpt2")
    out.add_tokenizer_pre("smollm")
    out.add_token_list(tokens)
    out.add_token_types(
        [gguf.TokenType.CONTROL if t.startswith("<|") else gguf.TokenType.NORMAL for t in tokens]
    )
    out.add_token_merges(merges)
    out.add_bos_token_id(config["bos_token_id"])
    out.add_eos_token_id(config["eos_token_id"])
    out.add_add_bos_token(False)
    out.add_chat_template(CHATML)


def _tensors(path: Path) -> Iterator[tuple[str, NDArray[np.float32]]]:
    with safe_open(path, "numpy") as file:
        for name in file.offset_keys():
            yield name, file.get_tensor(name).astype(np.float32)
