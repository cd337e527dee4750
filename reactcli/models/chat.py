"""One way to call any chat model."""

import json
import logging
import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from langchain_core.messages import BaseMessage, convert_to_openai_messages

from reactcli.errors import TooLargeError
from reactcli.models.profiles import ChatProfile, Price
from reactcli.models.replies import MAX_CHARACTERS, Reply, as_reply, ending, watched
from reactcli.models.retries import BrokenReplyError, persist, status_of

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

log = logging.getLogger("reactcli")

MIN_CONTEXT = 1024
MAX_REPLY_TOKENS, MIN_REPLY_TOKENS = 16_000, 1000
"""The cap on a hosted model's reply. It is wide because hidden reasoning counts too."""
OPTIONAL: tuple[str, ...] = (
    "stop",
    "temperature",
    "stream_options",
    "max_completion_tokens",
)
OPTIONAL += ("max_tokens", "stream")
_REPLY_CAP = re.compile(r"max_?(?:completion_?|output_?)?tokens", re.IGNORECASE)
_UNCLOSED = re.compile(r"<think(?:ing)?>(?!.*</think)", re.DOTALL)


@dataclass(frozen=True)
class Request:
    messages: Sequence[BaseMessage]
    stop: tuple[str, ...] = ()
    temperature: float | None = None
    max_tokens: int | None = None
    tools: Sequence[dict[str, Any]] = ()
    grammar: str = ""
    """GBNF, which only the local model obeys. The caller still checks the reply."""
    fixed: int = 0
    """How many of the first messages are the same in every run, and hold nothing of the user's."""

    def as_sent(self) -> list[dict[str, Any]]:
        return list(convert_to_openai_messages(self.messages))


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
    timeout: float | None = None
    """Set for the remote clients that are built here, and not for a user's own."""
    price: Price | None = None
    undecided: bool = False
    """It stands in for a model that the user has yet to choose. Loading it raises an error."""
    start_after: Callable[[list[dict[str, Any]]], None] | None = None
    """Spares it the reading of messages that it has read in an earlier process."""
    _announced: bool = False
    _reply_tokens: int = MAX_REPLY_TOKENS
    _refused: set[str] = field(default_factory=set)
    _responses: bool | None = None
    """Whether tools go through the Responses API, once the server has said."""

    @cached_property
    def client(self) -> "BaseChatModel":
        client = self.load()
        known = client.profile or {}
        self._refused |= self.profile.refuses
        self._refused |= {"temperature"} if known.get("temperature") is False else set()
        self._refused |= {"stop"} if known.get("reasoning_output") else set()
        self._reply_tokens = min(
            MAX_REPLY_TOKENS, known.get("max_output_tokens") or MAX_REPLY_TOKENS
        )
        return client

    def announce(self) -> None:
        """Tell the user, once, which model gets their text. Raises if none is chosen."""
        if self.undecided:
            self.load()
        if self._announced:
            return
        self._announced = True
        where = "on this machine" if self.in_process else self.server
        log.info("Model: %s%s", self.name, f" ({where})" if where else "")
        if self.retirement:
            log.warning(self.retirement)

    @property
    def _reply_cap(self) -> int:
        return min(self._reply_tokens, self.context // 2)

    @property
    def retirement(self) -> str:
        """A notice, if its maker has named a day to shut it down."""
        day, successor = self.profile.retires, self.profile.successor
        return (
            f"{self.name} has the shutdown date {day}. Move to --model {successor}." if day else ""
        )

    def complete(self, request: Request, on_text: Callable[[str], None]) -> Reply:
        """`on_text` gets the reply so far, as it grows."""
        self.announce()
        _, context = self.client, self.context
        if self.start_after:
            self.start_after(request.as_sent()[: request.fixed])
        about = self.server or self.name, self.name, self.profile.successor
        try:
            with untraced():
                return persist(lambda: self._adapting(request, on_text), *about)
        except TooLargeError:
            self.context = max(MIN_CONTEXT, min(context, _size(request)) * 2 // 3)
            if self.context < context:
                log.warning(
                    "The prompt was too long, so the context is now %d tokens.", self.context
                )
            raise

    def _adapting(self, request: Request, on_text: Callable[[str], None]) -> Reply:
        """Learn from a refusal what to leave out, or which API to use, and ask again."""
        while True:
            known, responses = set(self._refused), self._responses  # another thread may learn too
            cap = self._reply_cap
            try:
                reply = self._call(request, on_text)
            except Exception as error:
                said, status = str(error).replace("stop_sequences", "stop"), status_of(error)
                is_over_cap = _REPLY_CAP.search(said) and str(cap) in said.replace(",", "")
                if status in (400, 422) and is_over_cap and cap > MIN_REPLY_TOKENS:
                    self._reply_tokens = cap // 2
                    continue
                named = {name for name in OPTIONAL if re.search(rf"\b{name}\b", said)}
                if self.server and responses is None and status in (400, 404, 405):
                    if self._uses_responses(request) and status != 400:
                        self._responses = False
                    elif "v1/responses" in said:
                        self._responses = True
                if self._responses is responses and (status not in (400, 422) or named <= known):
                    raise
                self._refused |= named
                continue
            # A stop sequence inside its thinking has ended the reply before it began.
            silent = not reply.text.strip() and reply.output_tokens > 20
            cut_short = (silent or _UNCLOSED.search(reply.text)) and not (reply.calls or reply.cut)
            if not (cut_short and request.stop and "stop" not in known):
                return reply
            self._refused.add("stop")

    def _uses_responses(self, request: Request) -> bool:
        wanted = self.profile.responses and bool(request.tools)
        return wanted if self._responses is None else self._responses

    def _options(self, request: Request, responses: bool) -> dict[str, Any]:
        warmth = self.temperature if request.temperature is None else request.temperature
        options: dict[str, Any] = {"stop": None if responses else list(request.stop) or None}
        if "temperature" in type(self.client).model_fields:
            options["temperature"] = warmth
        # In the body, so that the client neither parses, renames nor rejects them.
        body: dict[str, Any] = {}
        if self.in_process:
            options["max_completion_tokens"] = request.max_tokens or self.context // 4
            body["grammar"] = request.grammar or None
        elif self.server:
            old_name = self.profile.truncates or "max_completion_tokens" in self._refused
            if old_name and not responses:
                body["max_tokens"] = self._reply_cap
            else:
                options["max_completion_tokens"] = self._reply_cap

        def sent(values: dict[str, Any]) -> dict[str, Any]:
            return {k: v for k, v in values.items() if v is not None and k not in self._refused}

        return sent(options | {"extra_body": sent(body) or None})

    def _call(self, request: Request, on_text: Callable[[str], None]) -> Reply:
        client, responses = self.client, self._uses_responses(request)
        options, messages = self._options(request, responses), list(request.messages)
        if responses:  # the provider keeps nothing, so the reasoning comes back sealed
            private = {"store": False, "include": ["reasoning.encrypted_content"]}
            client = client.model_copy(update={"use_responses_api": True, **private})
        elif (
            self.timeout and not self.server
        ):  # each provider's client has its own name for the cap
            names = {"max_tokens", "max_output_tokens"} & type(client).model_fields.keys()
            client = client.model_copy(update=dict.fromkeys(names, self._reply_cap))
        runnable = client.bind_tools(request.tools) if request.tools else client
        if "stream" in self._refused or not (self.server or self.timeout):
            timeout = self.timeout and 2 * self.timeout
            [message] = watched(lambda: iter([runnable.invoke(messages, **options)]), timeout)
        else:
            if self.server and not responses:
                options["stream_usage"] = "stream_options" not in self._refused
            message = self._joined(
                watched(lambda: runnable.stream(messages, **options), self.timeout), on_text
            )
        reply = as_reply(message, self.name)
        if self.profile.truncates and 1000 < reply.input_tokens < _size(request) / 3:
            log.warning("The server seems to have cut the prompt short. %s", self.profile.truncates)
        return reply

    def _joined(self, chunks: Iterator[Any], on_text: Callable[[str], None]) -> Any:
        message: Any = None
        try:
            for chunk in chunks:
                message = chunk if message is None else message + chunk
                on_text(text := str(message.text))
                if len(text) > MAX_CHARACTERS:
                    return message
        except ValueError:
            if message is not None:
                raise
        if message is None or not message.response_metadata:
            self._refused.add("stream")  # the server cannot stream
        if message is None or ending(message) in ("", "in_progress"):
            raise BrokenReplyError("the stream ended early")
        return message


def _size(request: Request) -> int:
    texts = [str(message.text) for message in request.messages]
    return estimate_tokens("".join(texts) + json.dumps(list(request.tools)))
