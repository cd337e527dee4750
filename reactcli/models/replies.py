"""A provider's message as a reply, read within limits of time and size."""

import queue
import threading
import time
from collections.abc import Callable, Iterator
from contextvars import copy_context
from dataclasses import dataclass
from typing import Any

from langchain_core.messages import AIMessage, convert_to_openai_messages

from reactcli.errors import ModelError
from reactcli.machine import wait_for
from reactcli.models.profiles import Price

MAX_CHARACTERS = 200_000
WHOLE = 5
"""A whole reply may take so many times the timeout."""
CUT = {"length", "max_tokens", "max_output_tokens", "model_context_window_exceeded"}
WITHHELD = {"content_filter", "refusal", "safety", "recitation", "prohibited_content", "blocklist"}
WITHHELD |= {"spii", "image_safety", "language", "other"}


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: Any


@dataclass(frozen=True)
class Reply:
    text: str
    calls: list[ToolCall]
    cut: bool
    """It ended at the token limit."""
    input_tokens: int
    output_tokens: int
    cached_tokens: int
    cache_written_tokens: int
    """Both are parts of the input, and 0 where the server does not tell."""
    message: AIMessage
    """The provider's own, whose reasoning and signatures it wants back in the next turn."""

    def cost(self, price: Price) -> float:
        """In dollars."""
        uncached = self.input_tokens - self.cached_tokens - self.cache_written_tokens
        return (
            uncached * price.input
            + self.cached_tokens * price.cache_read
            + self.cache_written_tokens * price.cache_write
            + self.output_tokens * price.output
        ) / 1e6

    def as_message(self) -> dict[str, Any]:
        whole = [call for call in self.calls if isinstance(call.arguments, dict)]
        calls = [{"name": call.name, "args": call.arguments, "id": call.id} for call in whole]
        return dict(convert_to_openai_messages(AIMessage(self.text, tool_calls=calls)))


def ending(message: AIMessage) -> str:
    """Why it ended, in lower case. Empty if the provider has not said."""
    said = message.response_metadata
    reasons = (
        (said.get("incomplete_details") or {}).get("reason"),
        (said.get("prompt_feedback") or {}).get("block_reason"),
        *map(said.get, ("finish_reason", "stop_reason", "done_reason", "status")),
    )
    return str(next(filter(None, reasons), "")).lower().rpartition(".")[2]


def as_reply(message: AIMessage, name: str) -> Reply:
    blocks = [block for block in message.content if isinstance(block, dict)]
    refusals = [message.additional_kwargs.get("refusal"), *(b.get("refusal") for b in blocks)]
    category = (message.response_metadata.get("stop_details") or {}).get("category")
    if category == "reasoning_extraction":
        raise ModelError(
            f"{name} refused: it took the request for a Thought as one for its hidden reasoning. "
            "Pass --strategy act, which asks for no thoughts, or use another --model."
        )
    if any(refusals) or ending(message) in WITHHELD:
        cause = " ".join(str(next(filter(None, refusals), category or ending(message))).split())[
            :300
        ]
        raise ModelError(
            f"{name} refused, or its provider's filter stopped the reply ({cause}). Reword the "
            "question, or use another --model."
        )
    calls = [ToolCall(c["id"] or "", c["name"], c["args"]) for c in message.tool_calls]
    calls += (
        ToolCall(c["id"] or "", c["name"] or "", c["args"]) for c in message.invalid_tool_calls
    )
    usage = message.usage_metadata
    read, written = (usage["input_tokens"], usage["output_tokens"]) if usage else (0, 0)
    cache = usage.get("input_token_details", {}) if usage else {}
    text = str(message.text).encode(errors="replace").decode()
    cut = ending(message) in CUT or len(text) > MAX_CHARACTERS
    return Reply(
        text=text,
        calls=calls,
        cut=cut,
        input_tokens=read,
        output_tokens=written,
        cached_tokens=cache.get("cache_read") or 0,
        cache_written_tokens=cache.get("cache_creation") or 0,
        message=message,
    )


def watched(chunks: Callable[[], Iterator[Any]], timeout: float | None) -> Iterator[Any]:
    """Keep-alives reset a socket's timeout, so the chunks are awaited from another thread."""
    if timeout is None:
        yield from chunks()
        return
    arrived: queue.SimpleQueue[Any] = queue.SimpleQueue()
    abandoned, deadline = threading.Event(), time.monotonic() + WHOLE * timeout

    def read() -> None:
        try:
            for chunk in chunks():
                if abandoned.is_set():
                    return
                arrived.put(chunk)
            arrived.put(None)
        except BaseException as error:
            arrived.put(error)

    threading.Thread(target=copy_context().run, args=(read,), daemon=True).start()
    try:
        while (left := deadline - time.monotonic()) > 0:
            if (chunk := wait_for(arrived, min(left, timeout + 1))) is None:
                return
            if isinstance(chunk, BaseException):
                raise chunk
            yield chunk
    except queue.Empty:
        pass
    finally:
        abandoned.set()
    raise TimeoutError
