"""From a spec such as `openai:gpt-4o` to a chat model. Nothing ever falls back to another."""

import os
from functools import partial
from typing import TYPE_CHECKING, Any

from reactcli.errors import ModelError, UsageError
from reactcli.models import endpoints, local
from reactcli.models.chat import ChatModel
from reactcli.models.profiles import ChatProfile, chat_profile
from reactcli.settings import Settings

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel


def default_spec() -> str:
    return "openai:gpt-4o" if os.environ.get("OPENAI_API_KEY", "").strip() else "local"


def load_model(model: "str | BaseChatModel | None", settings: Settings) -> ChatModel:
    loaded = _model(model, settings)
    if settings.price_input is not None or settings.price_output is not None:
        loaded.price = settings.price_input or 0, settings.price_output or 0
    elif loaded.server == endpoints.OPENAI:
        loaded.price = loaded.profile.price
    return loaded


def _model(model: "str | BaseChatModel | None", settings: Settings) -> ChatModel:
    if model is not None and not isinstance(model, str):
        name = getattr(model, "model_name", None) or type(model).__name__
        return ChatModel(
            name, lambda: model, ChatProfile(), settings.context or ChatProfile.context
        )
    spec = model or settings.model or default_spec()
    provider, _, name = spec.partition(":")
    profile, warmth = chat_profile(spec), settings.temperature
    context = settings.context or profile.context
    if provider == "local":

        def load() -> "BaseChatModel":
            endpoint, _ = local.serve(local.model_file(name, profile), context)
            return _openai_client("local", endpoint, None)

        return ChatModel(spec, load, profile, context, "The local model", warmth, True)
    if not name:
        raise UsageError(f"{spec!r} names no provider. Use local, openai:NAME or ollama:NAME.")
    if provider not in ("openai", "ollama"):
        client = _provider_client(provider, name, settings)
        return ChatModel(spec, lambda: client, profile, context)
    locate = endpoints.openai_endpoint if provider == "openai" else endpoints.ollama_endpoint
    endpoint = locate(settings.base_url)
    connect = partial(_openai_client, name, endpoint, settings.timeout)
    return ChatModel(spec, connect, profile, context, endpoints.shown(endpoint.url), warmth)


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
