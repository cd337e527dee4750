"""From a spec such as `ollama:qwen3` to a chat model. Nothing ever falls back to another."""

import os
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from reactcli.errors import ModelError, NoModelChosenError, UsageError
from reactcli.models import endpoints, local
from reactcli.models.chat import ChatModel
from reactcli.models.profiles import DEFAULT_HOSTED, ChatProfile, Price, chat_profile
from reactcli.settings import Settings

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

PROVIDERS: dict[str, tuple[str, dict[str, Any]]] = {
    "anthropic": ("anthropic", {"max_retries": 0}),
    "google_genai": ("gemini", {"max_retries": 1, "temperature": None}),  # it counts the first try
    "azure_openai": ("azure", {"max_retries": 0, "use_responses_api": False}),
}
"""The extra that installs each one's client, and what that client needs to be told."""


UNDECIDED = (
    "OPENAI_API_KEY is set, but no model is chosen, so nothing was sent. Pass --model, or run:\n"
    f"  reactcli config set model {DEFAULT_HOSTED}   # passages go to OpenAI\n"
    "  reactcli config set model local   # everything stays on this machine"
)


def _default_spec(settings: Settings) -> str | None:
    """None if only a key is set: it may be meant for another program."""
    if not os.environ.get("OPENAI_API_KEY", "").strip():
        return "local"
    return DEFAULT_HOSTED if settings.base_url else None


def _refuse() -> "BaseChatModel":
    raise NoModelChosenError(UNDECIDED)


def load_model(model: "str | BaseChatModel | None", settings: Settings) -> ChatModel:
    loaded = _model(model, settings)
    sees = loaded.profile.sees or bool(settings.projector and loaded.in_process)
    if settings.vision and loaded.in_process and not sees:
        raise UsageError(
            "A local model sees only through its projector. Pass --projector FILE.gguf."
        )
    loaded.profile = replace(
        loaded.profile, sees=sees if settings.vision is None else settings.vision
    )
    if settings.price_input is not None or settings.price_output is not None:
        read = settings.price_input or 0
        loaded.price = Price(read, settings.price_output or 0, cache_read=read, cache_write=read)
    elif loaded.server == endpoints.OPENAI:
        loaded.price = loaded.profile.price
    return loaded


def _model(model: "str | BaseChatModel | None", settings: Settings) -> ChatModel:
    if model is not None and not isinstance(model, str):
        name = getattr(model, "model_name", None) or type(model).__name__
        return ChatModel(
            name, lambda: model, ChatProfile(), settings.context or ChatProfile.context
        )
    if not (spec := model or settings.model or _default_spec(settings)):
        return ChatModel("none", _refuse, ChatProfile(), ChatProfile.context, undecided=True)
    provider, _, name = spec.partition(":")
    profile, warmth = chat_profile(spec), settings.temperature
    context = settings.context or profile.context
    if provider == "local":
        profile = local.as_tuned(name, profile)

        @cache
        def served() -> local.Served:
            projector = local.gguf_file(settings.projector) if settings.projector else None
            return local.serve(local.model_file(name, profile), context, projector)

        return ChatModel(
            spec,
            lambda: _openai_client("local", served().endpoint, None),
            profile,
            context,
            "The local model",
            warmth,
            in_process=True,
            start_after=lambda messages: served().prompts.start_after(messages),
        )
    if not name:
        raise UsageError(f"{spec!r} names no provider. Use local, openai:NAME or ollama:NAME.")
    if provider not in ("openai", "ollama"):
        client = _provider_client(provider, name, settings)
        server = (
            endpoints.shown(getattr(client, "azure_endpoint", None) or "")
            if provider == "azure_openai"
            else ""
        )
        return ChatModel(
            spec, lambda: client, profile, context, server, warmth, False, settings.timeout
        )
    locate = endpoints.openai_endpoint if provider == "openai" else endpoints.ollama_endpoint
    endpoint = locate(settings.base_url)
    connect = partial(_openai_client, name, endpoint, settings.timeout)
    return ChatModel(
        spec,
        connect,
        profile,
        context,
        endpoints.shown(endpoint.url),
        warmth,
        False,
        settings.timeout,
    )


def _openai_client(
    name: str, endpoint: endpoints.Endpoint, timeout: float | None
) -> "BaseChatModel":
    from langchain_openai import ChatOpenAI
    from pydantic import SecretStr

    endpoints.bypass_proxy(endpoint.url)
    return ChatOpenAI(
        model=name,
        base_url=endpoint.url,
        api_key=SecretStr(endpoint.key),
        timeout=timeout,
        max_retries=0,
        use_responses_api=False,
    )


def _provider_client(provider: str, name: str, settings: Settings) -> "BaseChatModel":
    from langchain.chat_models import init_chat_model

    options: dict[str, Any] = {"timeout": settings.timeout}
    extra, own = PROVIDERS.get(provider, ("", {}))
    if settings.base_url:
        options["azure_endpoint" if provider == "azure_openai" else "base_url"] = settings.base_url
    if provider == "azure_openai":
        options["azure_deployment"] = name
    endpoints.bypass_proxy(settings.base_url)
    try:
        client: BaseChatModel = init_chat_model(name, model_provider=provider, **options | own)
    except ImportError as error:
        way = f"reactcli's extra [{extra}]" if extra else "it"
        raise ModelError(f"{error} Install {way} where reactcli is installed.") from error
    except Exception as error:
        cause = endpoints.redact(" ".join(str(error).split()))[:600]
        raise ModelError(f"Cannot use {provider}:{name}: {cause}") from None
    return client
