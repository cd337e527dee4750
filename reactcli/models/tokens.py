"""Text to tokens. The extra `tune` brings transformers, which holds tokenizers below version 1."""

from collections.abc import Callable
from pathlib import Path
from typing import Any


def tokenizer(path: Path, most: int, special: bool = True) -> Callable[[Any], Any]:
    """It takes a text or a pair, and gives up to `most` `ids`, with their `type_ids`."""
    import tokenizers

    loaded: Any = tokenizers.Tokenizer.from_file(str(path))
    options: dict[str, Any] = {"add_special_tokens": special}
    if tokenizers.__version__.startswith("0."):
        loaded.no_padding()
        loaded.enable_truncation(most)
    else:
        loaded = loaded.compile()
        options |= {"padding": None, "truncation": tokenizers.Truncation(most)}
    return lambda text: loaded.encode_batch([text], **options)[0]
