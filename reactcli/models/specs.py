"""From a spec such as `openai:gpt-4o` to a chat model. Nothing ever falls back to another."""

import os
from typing import TYPE_CHECKING, Any

from reactcli.errors import ModelError, UsageError
from reactcli.models import endpoints, local
from reactcli.models.chat import ChatModel
from reactcli.settings import Settings

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

SMALL_CONTEXT = 4096
"""The local model's, and Ollama's default."""
CONTEXT = 32_000
"""A budget for the others. It shrinks by itself when a server reports an overflow."""
PRICES = {"openai:gpt-4o": (2.5, 10.0), "openai:gpt-4o-mini": (0.15, 0.6)}
"""OpenAI's list prices, in dollars a million input and output tokens."""


def default_spec() -> str:
    return "openai:gpt-4o" if os.environ.get("OPENAI_API_KEY", "").strip() else "local"


def load_model(model: "str | BaseChatModel | None", settings: Settings) -> ChatModel:
    loaded = _model(model, settings)
    if settings.price_input is not None or settings.price_output is not None:
        loaded.price = settings.price_input or 0, settings.price_output or 0
    elif loaded.server == endpoints.OPENAI:
        loaded.price = PRICES.get(loaded.name)
    return loaded


def _model(model: "str | BaseChatModel | None", settings: Settings) -> ChatModel:
    if model is not None and not isinstance(model, str):
        name = getattr(model, "model_name", None) or type(model).__name__
        return ChatModel(name, lambda: model, settings.context or CONTEXT)
    spec = model or settings.model or default_spec()
    provider, _, name = spec.partition(":")
    warmth, timeout = settings.temperature, settings.timeout
    if provider == "local":
        context = settings.context or SMALL_CONTEXT * (2 if name else 1)

        def load() -> "BaseChatModel":
            endpoint, _ = local.serve(local.model_file(name), context)
            return _openai_client("local", endpoint, None)

        return ChatModel(spec, load, context, "The local model", warmth, True, not name)
    if not name:
        raise UsageError(f"{spec!r} names no provider. Use local, openai:NAME or ollama:NAME.")
    if provider not in ("openai", "ollama"):
        client = _provider_client(provider, name, settings)
        return ChatModel(spec, lambda: client, settings.context or CONTEXT)
    locate = endpoints.openai_endpoint if provider == "openai" else endpoints.ollama_endpoint
    endpoint = locate(settings.base_url)
    context = settings.context or (CONTEXT if provider == "openai" else SMALL_CONTEXT)
    return ChatModel(
        spec,
        lambda: _openai_client(name, endpoint, timeout),
        context,
        endpoints.shown(endpoint.url),
        warmth,
    )


def _openai_client(
    name: str, endpoint: endpoints.Endpoint, timeout: float | None
) -> "BaseChatModel":
    """With no timeout it is the model in this process, which no proxy may stand in front of."""
    import openai
    from langchain_openai import ChatOpenAI
    from pydantic import SecretStr

    return ChatOpenAI(
        model=name,
        base_url=endpoint.url,
        api_key=SecretStr(endpoint.key),
        timeout=timeout,
        max_retries=0,
        use_responses_api=False,
        http_client=None if timeout else openai.DefaultHttpxClient(trust_env=False, timeout=None),
    )


def _provider_client(provider: str, name: str, settings: Settings) -> "BaseChatModel":
    from langchain.chat_models import init_chat_model

    options: dict[str, Any] = {"base_url": settings.base_url} if settings.base_url else {}
    try:
        client: BaseChatModel = init_chat_model(
            name, model_provider=provider, temperature=settings.temperature, **options
        )
    except ImportError as error:
        raise ModelError(f"{error} Install it where reactcli is installed.") from error
    except Exception as error:
        cause = endpoints.redact(" ".join(str(error).split()))[:600]
        raise ModelError(f"Cannot use {provider}:{name}: {cause}") from None
    return client
