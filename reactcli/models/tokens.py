"""Text to tokens. The extra `tune` brings transformers, which holds tokenizers below version 1."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

Text = str | tuple[str, str]
"""One text, or a pair."""


class Tokens(NamedTuple):
    ids: list[int]
    type_ids: list[int]


def tokenizer(path: Path, most: int, special: bool = True) -> Callable[[Text], Tokens]:
    """It gives up to `most` tokens."""
    return from_json(path.read_text(encoding="utf-8"), most, special)


def from_json(settings: str, most: int, special: bool = True) -> Callable[[Text], Tokens]:
    import tokenizers

    loaded: Any = tokenizers.Tokenizer.from_str(settings)
    options: dict[str, Any] = {"add_special_tokens": special}
    if tokenizers.__version__.startswith("0."):
        loaded.no_padding()
        loaded.enable_truncation(most)
    else:
        loaded = loaded.compile()
        options |= {"padding": None, "truncation": tokenizers.Truncation(most)}

    def encode(text: Text) -> Tokens:
        [encoded] = loaded.encode_batch([text], **options)
        return Tokens(encoded.ids, encoded.type_ids)

    return encode
