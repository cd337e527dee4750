"""One way to call any chat model."""

import json
import logging
import os
import re
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from langchain_core.messages import AIMessage, BaseMessage, convert_to_openai_messages

from reactcli.errors import TooLargeError
from reactcli.models.endpoints import BrokenReplyError, persist
from reactcli.models.profiles import ChatProfile

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

log = logging.getLogger("reactcli")

MIN_CONTEXT = 1024
OPTIONAL = ("stop", "temperature", "stream_options", "response_format", "max_completion_tokens")


@dataclass(frozen=True)
class Request:
    messages: Sequence[BaseMessage]
    stop: tuple[str, ...] = ()
    temperature: float | None = None
    max_tokens: int | None = None
    tools: Sequence[dict[str, Any]] = ()
    grammar: str = ""
    """GBNF, which only the local model obeys. The caller still checks the reply."""
    schema: dict[str, Any] | None = None

    def as_sent(self) -> list[dict[str, Any]]:
        return list(convert_to_openai_messages(self.messages))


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
    """Of the input, where the server tells."""

    def as_message(self) -> dict[str, Any]:
        whole = [call for call in self.calls if isinstance(call.arguments, dict)]
        calls = [{"name": call.name, "args": call.arguments, "id": call.id} for call in whole]
        return dict(convert_to_openai_messages(AIMessage(self.text, tool_calls=calls)))


def estimate_tokens(text: str) -> int:
    """On the high side for English, and near for digits and Hangul."""
    return (len(text.encode(errors="replace")) + 2 * len(re.findall(r"\d", text))) // 3 + 4


def untraced() -> AbstractContextManager[None]:
    """LangChain would upload every prompt if another project's LANGSMITH_TRACING is set."""
    from langsmith import tracing_context

    wanted = os.environ.get("REACTCLI_TRACING") == "1"
    return nullcontext() if wanted else tracing_context(enabled=False)


@dataclass
class ChatModel:
    name: str
    load: Callable[[], "BaseChatModel"]
    profile: ChatProfile
    context: int
    server: str = ""
    """Set for servers that speak OpenAI's protocol."""
    temperature: float | None = None
    in_process: bool = False
    price: tuple[float, float] | None = None
    """Dollars a million input and output tokens."""
    _refused: set[str] = field(default_factory=set)

    @cached_property
    def client(self) -> "BaseChatModel":
        return self.load()

    def complete(self, request: Request, on_text: Callable[[str], None]) -> Reply:
        """`on_text` gets the reply so far, as it grows."""
        client, context = self.client, self.context
        try:
            with untraced():
                server = self.server or self.name
                return persist(lambda: self._adapting(client, request, on_text), server, self.name)
        except TooLargeError:
            self.context = max(MIN_CONTEXT, min(context, _size(request)) * 2 // 3)
            raise

    def _adapting(
        self, client: "BaseChatModel", request: Request, on_text: Callable[[str], None]
    ) -> Reply:
        """Drop, and remember, an optional parameter that the server refuses by name."""
        while True:
            known = set(self._refused)  # another thread may learn the same meanwhile
            try:
                return self._call(client, request, on_text)
            except Exception as error:
                refusal = getattr(error, "status_code", None) in (400, 422)
                named = [n for n in (*OPTIONAL, "stream") if re.search(rf"\b{n}\b", str(error))]
                if not refusal or not set(named) - known:
                    raise
                self._refused.update(named)

    def _options(self, request: Request) -> dict[str, Any]:
        options: dict[str, Any] = {"stop": list(request.stop) or None}
        if self.server:
            warm = self.temperature if request.temperature is None else request.temperature
            options["temperature"] = warm
            if request.schema:
                shape = {"name": "input", "schema": request.schema}
                form = {"type": "json_schema", "json_schema": shape}
                # In the body, so that the client neither parses nor rejects the reply.
                options["extra_body"] = {"response_format": form}
                if "response_format" in self._refused:
                    del options["extra_body"]
        elif request.temperature is not None and "temperature" in type(self.client).model_fields:
            options["temperature"] = request.temperature
        if self.in_process:
            options["max_completion_tokens"] = request.max_tokens or self.context // 4
            if request.grammar:
                options["extra_body"] = {"grammar": request.grammar}
        return {k: v for k, v in options.items() if v is not None and k not in self._refused}

    def _call(
        self, client: "BaseChatModel", request: Request, on_text: Callable[[str], None]
    ) -> Reply:
        options = self._options(request)
        runnable = client.bind_tools(request.tools) if request.tools else client
        message: Any = None
        if "stream" in self._refused or not self.server:
            message = runnable.invoke(list(request.messages), **options)
        else:
            options["stream_usage"] = "stream_options" not in self._refused
            try:
                for chunk in runnable.stream(list(request.messages), **options):
                    message = chunk if message is None else message + chunk
                    on_text(str(message.text))
            except ValueError:
                if message is not None:
                    raise
            if message is None or not message.response_metadata:
                self._refused.add("stream")  # the server cannot stream
            if message is None or not message.response_metadata.get("finish_reason"):
                raise BrokenReplyError("the stream ended early")
        return self._reply(request, message)

    def _reply(self, request: Request, message: AIMessage) -> Reply:
        calls = [ToolCall(c["id"] or "", c["name"], c["args"]) for c in message.tool_calls]
        calls += (
            ToolCall(c["id"] or "", c["name"] or "", c["args"]) for c in message.invalid_tool_calls
        )
        ended = message.response_metadata
        cut = (ended.get("finish_reason") or ended.get("stop_reason")) in ("length", "max_tokens")
        usage = message.usage_metadata
        read, written = (usage["input_tokens"], usage["output_tokens"]) if usage else (0, 0)
        if self.profile.truncates and 1000 < read < _size(request) / 3:
            log.warning("The server seems to have cut the prompt short. %s", self.profile.truncates)
        text = str(message.text).encode(errors="replace").decode()
        cached = usage.get("input_token_details", {}).get("cache_read", 0) if usage else 0
        return Reply(text, calls, cut, read, written, cached)


def _size(request: Request) -> int:
    texts = [str(message.content) for message in request.messages]
    return estimate_tokens("".join(texts) + json.dumps(list(request.tools)))
