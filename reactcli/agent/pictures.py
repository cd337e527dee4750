"""Pictures in a prompt. Until it is sent they are references, and so they stay in the log."""

import base64
from collections.abc import Sequence
from typing import Any, NamedTuple

from langchain_core.messages import BaseMessage, HumanMessage

TOKENS, KEPT = 1600, 2
"""What a picture may cost, and how many of the newest a prompt holds."""


class Picture(NamedTuple):
    reference: str
    jpeg: bytes

    @property
    def base64(self) -> str:
        return base64.b64encode(self.jpeg).decode()

    @property
    def url(self) -> str:
        return f"data:image/jpeg;base64,{self.base64}"


def _part(url: str) -> dict[str, Any]:
    return {"type": "image_url", "image_url": {"url": url}}


def showing(references: Sequence[str]) -> list[BaseMessage]:
    """As a user's message, since most providers take none in a tool's result."""
    parts: list[Any] = [_part(reference) for reference in references if reference]
    return [HumanMessage(parts)] if parts else []


def parts(message: BaseMessage) -> list[Any]:
    content = message.content
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def count(message: BaseMessage) -> int:
    return sum("image_url" in part for part in parts(message) if isinstance(part, dict))


def resolved(message: BaseMessage, urls: dict[str, str]) -> BaseMessage:
    if not count(message):
        return message
    given = parts(message)
    return HumanMessage(
        [_part(urls[p["image_url"]["url"]]) if "image_url" in p else p for p in given]
    )
