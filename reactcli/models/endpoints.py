"""OpenAI-compatible servers: where they are, and what to do when one fails."""

import logging
import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from time import sleep
from typing import TypeVar
from urllib.parse import urlsplit

from reactcli.errors import ModelError, TooLargeError, UsageError

log = logging.getLogger("reactcli")
T = TypeVar("T")

OPENAI = "https://api.openai.com/v1"
ATTEMPTS = 4
MAX_WAIT = 60
_TOO_LARGE = re.compile(
    r"context.{0,12}(length|size|window)|too (large|long|many (tokens|inputs))|batch size"
    r"|max(imum)?.{0,25}(tokens per request|batch|inputs)|max_tokens_per_request"
    r"|exceeds? the (max|lim)",
    re.IGNORECASE,
)


class BrokenReplyError(Exception):
    """The server answered, but not to the end. Asking again may work."""


@dataclass(frozen=True)
class Endpoint:
    url: str
    key: str = field(repr=False)


def shown(url: str) -> str:
    """Without a user name, password or query."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def checked_url(url: str, option: str) -> str:
    url = url.strip().rstrip("/")
    url = url if "://" in url else f"http://{url}"
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise UsageError(f"{option} is not a web address. Write it as http://HOST:PORT.")
    return url


def openai_endpoint(base_url: str | None) -> Endpoint:
    url = base_url or os.environ.get("OPENAI_BASE_URL") or os.environ.get("OPENAI_API_BASE")
    key = os.environ.get("OPENAI_API_KEY", "").strip()
    if not url and not key:
        raise ModelError(
            "OPENAI_API_KEY is not set. Set it, name a compatible server with --base-url, "
            "or use the keyless `local` model."
        )
    if not (key.isascii() and key.isprintable()):
        raise ModelError("OPENAI_API_KEY holds characters that no key has. Copy it again.")
    return Endpoint(checked_url(url or OPENAI, "The base URL"), key or "none")


def ollama_endpoint(base_url: str | None) -> Endpoint:
    host = os.environ.get("OLLAMA_HOST") or "127.0.0.1"
    if "://" not in host and not re.search(r":\d+/?$", host):
        host += ":11434"
    url = checked_url(base_url or host, "OLLAMA_HOST").replace("//0.0.0.0", "//127.0.0.1")
    return Endpoint(url.removesuffix("/v1") + "/v1", "none")


def redact(text: str) -> str:
    """Servers echo keys in their errors, and users paste them by mistake."""
    for name, value in os.environ.items():
        if name.endswith(("_API_KEY", "_TOKEN", "REACTCLI_PASSWORD")) and len(value.strip()) >= 8:
            text = text.replace(value.strip(), "[hidden]")
    return re.sub(r"\bsk-[\w*.-]{12,}", "[hidden]", text)


def persist(call: Callable[[], T], server: str, name: str) -> T:
    """Call a server, retry what can be retried, and name the cause of what cannot."""
    attempt = 0
    while True:
        attempt += 1
        try:
            return call()
        except ModelError:
            raise
        except Exception as error:
            message, wait = _diagnose(error, server, name, attempt)
            if wait is None or wait > MAX_WAIT or attempt == ATTEMPTS:
                raise ModelError(message) from None
            log.info("%s. Trying again in %g s.", message.split(". ")[0], wait)
            sleep(wait)


def _diagnose(error: Exception, server: str, name: str, attempt: int) -> tuple[str, float | None]:
    """The message, and how long to wait before another try, if one may help."""
    status = getattr(error, "status_code", None)
    body = getattr(error, "body", None)
    said = body.get("message", body) if isinstance(body, dict) else body or error
    said = " ".join(redact(str(said)).split())[:300].rstrip(".")
    kinds = " ".join(kind.__name__ for kind in type(error).__mro__)
    backoff = 0.5 * 2 ** (attempt - 1)
    if status not in (408, 429, 502, 503, 504) and (
        status == 413 or _TOO_LARGE.search(f"{said} {body}")
    ):
        raise TooLargeError(
            f"The request is too large for {name} ({said}). Give the server a larger context or "
            "batch size, or lower the `context` setting."
        ) from None
    if status in (401, 403):
        advice = "Check OPENAI_API_KEY, or your provider's key, or use --model local."
        return f"{server} refused the API key ({status}: {said}). {advice}", None
    if status == 404:
        advice = "Check the model's name, and that the base URL ends in /v1."
        return f"{server} does not know {name} (404: {said}). {advice}", None
    if status == 429:
        after = getattr(getattr(error, "response", None), "headers", {}).get("retry-after", "")
        wait = float(after) if re.fullmatch(r"\d+(\.\d+)?", after) else backoff
        message = f"{server} is over its rate limit or quota (429: {said}). Try later or top up."
        return message, None if "insufficient_quota" in str(body) else wait
    if status:
        message = f"{server} failed ({status}: {said}). Check the server, then try again."
        return message, backoff if status >= 500 or status == 408 else None
    if "Timeout" in kinds:
        message = f"{server} timed out. Check the server, or raise the `timeout` setting."
        return message, backoff if attempt == 1 else None
    if "Connect" in kinds:
        message = f"Cannot connect to {server}. Start the server, or check the URL and the network."
        return message, backoff if attempt < 3 else None
    if re.search("BrokenReply|Protocol|ReadError|APIError|JSONDecode", kinds):
        return f"The reply of {server} was cut short ({said}). Check the server.", backoff
    return f"{name} failed ({type(error).__name__}: {said}). Check the model's settings.", None
