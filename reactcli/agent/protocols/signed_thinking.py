"""Claude's thinking blocks, which are valid only after the very prompt that produced them.

A long run shortens old observations. A block that is sent back after such a change gets a 400, so
it is left out from then on.
"""

import hashlib
import json
from collections.abc import Sequence
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage

BLOCKS = ("thinking", "redacted_thinking")
PROMPT = "reactcli_prompt"
"""The key in a reply's metadata for the digest of its prompt. Metadata is never sent."""


def _digest(messages: Sequence[BaseMessage]) -> str:
    parts = [(m.type, m.content, getattr(m, "tool_calls", None)) for m in messages]
    return hashlib.sha256(json.dumps(parts, default=str).encode()).hexdigest()


def bind(reply: AIMessage, prompt: Sequence[BaseMessage]) -> None:
    reply.response_metadata[PROMPT] = _digest(prompt)


def without_stale(messages: Sequence[BaseMessage]) -> list[BaseMessage]:
    kept: list[BaseMessage] = []
    for message in messages:
        thinks = isinstance(message.content, list) and any(map(_is_thinking, message.content))
        if thinks and message.response_metadata.get(PROMPT) != _digest(kept):
            rest = [block for block in message.content if not _is_thinking(block)]
            message = message.model_copy(update={"content": rest})
        kept.append(message)
    return kept


def _is_thinking(block: Any) -> bool:
    return isinstance(block, dict) and block.get("type") in BLOCKS
