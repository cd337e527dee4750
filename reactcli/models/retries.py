"""What to do when a server fails, whichever SDK says so.

The SDKs' own retries are off: they wait in silence, differ by provider, and miss a broken stream.
"""

import json
import logging
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from email.utils import parsedate_to_datetime
from time import sleep, time
from typing import Any, NamedTuple, TypeVar

from reactcli.errors import ModelError, TooLargeError
from reactcli.models.endpoints import redact

log = logging.getLogger("reactcli")
T = TypeVar("T")

MAX_WAIT = 120
PATIENT, BRIEF = (1, 2, 4, 8, 16, 32), (0.5, 1, 2)
"""Seconds between tries. A rate limit lasts a minute."""
BUSY = (429, 503, 529)
# Compatible servers have no type for this, only their own words.
_TOO_LARGE = re.compile(
    r"context.{0,12}(length|size|window)|too (large|long|many (tokens|inputs))|batch size"
    r"|max(imum)?.{0,25}(tokens per request|batch|inputs)|max_tokens_per_request"
    r"|exceeds? the (max|lim)|at most \d+ requests",
    re.IGNORECASE,
)


class BrokenReplyError(Exception):
    """The server answered, but not to the end. Asking again may work."""


class Diagnosis(NamedTuple):
    message: str
    waits: tuple[float, ...] = ()


def persist(call: Callable[[], T], server: str, name: str, successor: str = "") -> T:
    """Call a server, retry what can be retried, and name the cause of what cannot."""
    attempt = 0
    while True:
        try:
            return call()
        except ModelError:
            raise
        except Exception as error:
            message, waits = _diagnose(error, server, name, successor)
            wait = (_retry_after(error) or waits[attempt]) if attempt < len(waits) else None
            if wait is None or wait > MAX_WAIT:
                raise ModelError(message) from None
            log.info("%s. Trying again in %g s.", message.split(". ")[0], wait)
            sleep(wait)
            attempt += 1


def _causes(error: BaseException | None) -> Iterator[Any]:
    while error:
        yield error
        error = error.__cause__


def status_of(error: Exception) -> int | None:
    codes = (getattr(e, name, None) for e in _causes(error) for name in ("status_code", "code"))
    return next((code for code in codes if isinstance(code, int) and code >= 400), None)


def _retry_after(error: Exception) -> float | None:
    """In seconds, in milliseconds, as a date, or in Gemini's body."""
    responses = (getattr(cause, "response", None) for cause in _causes(error))
    headers: Any = next(
        (r.headers for r in responses if hasattr(r, "headers") and r is not None), {}
    )
    after, found = headers.get("retry-after", ""), None
    with suppress(ValueError, TypeError, OverflowError):
        found = round(parsedate_to_datetime(after).timestamp() - time(), 1)
    with suppress(ValueError):
        found = float(after)
    with suppress(ValueError):
        found = float(headers.get("retry-after-ms", "")) / 1000
    if delay := re.search(r"retryDelay\W+([\d.]*\d)s", str(error)):
        found = found or float(delay[1])
    return found if found and found > 0 else None


def _diagnose(error: Exception, server: str, name: str, successor: str) -> Diagnosis:
    import httpx
    import httpx2
    import openai
    from langchain_core import exceptions as typed

    def is_a(*kinds: type[BaseException]) -> bool:
        return any(isinstance(cause, kinds) for cause in _causes(error))

    status, body = status_of(error), getattr(error, "body", None)
    inner = body.get("error", body) if isinstance(body, dict) else body
    said = inner.get("message", inner) if isinstance(inner, dict) else inner or error
    said = " ".join(redact(str(said)).split())[:300].rstrip(".")
    # A request that is over a whole minute's tokens can never pass.
    never = status == 429 and "request too large" in said.lower()
    worded = status not in (408, 502, 504, *BUSY) and _TOO_LARGE.search(f"{said} {body}")
    if never or worded or status == 413 or is_a(typed.ContextOverflowError):
        raise TooLargeError(
            f"The request is too large for {name} ({said}). Give the server a larger context or "
            "batch size, or lower the `context` setting."
        ) from None
    if status in (401, 403) or is_a(typed.ModelAuthenticationError):
        advice = "Check OPENAI_API_KEY, or your provider's key, or use --model local."
        return Diagnosis(f"{server} refused the API key ({status}: {said}). {advice}")
    if status in (404, 410):
        advice = "Check the model's name, and that the base URL ends in /v1."
        advice = f"It has been retired: use --model {successor}." if successor else advice
        return Diagnosis(f"{server} does not know {name} ({status}: {said}). {advice}")
    if status == 429:
        message = f"{server} is over its rate limit or quota (429: {said}). Try later or top up."
        return Diagnosis(message, () if "insufficient_quota" in str(body) else PATIENT)
    if status:
        waits = PATIENT if status in BUSY else BRIEF if status >= 500 or status == 408 else ()
        return Diagnosis(
            f"{server} failed ({status}: {said}). Check the server, then try again.", waits
        )
    if is_a(TimeoutError, typed.ModelTimeoutError, httpx.TimeoutException, httpx2.TimeoutException):
        return Diagnosis(
            f"{server} timed out. Check the server, or raise the `timeout` setting.", BRIEF[:1]
        )
    if is_a(httpx.ConnectError, httpx2.ConnectError, httpx.ProxyError, httpx2.ProxyError):
        advice = "Start the server, or check the URL, the network and the proxy."
        return Diagnosis(f"Cannot connect to {server}. {advice}", BRIEF[:2])
    cut = (
        BrokenReplyError,
        httpx.TransportError,
        httpx2.TransportError,
        json.JSONDecodeError,
        openai.APIError,
    )
    if (
        is_a(*cut)
        or getattr(error, "is_retryable", False)
        or getattr(error, "status_code", 0) == 200
    ):
        return Diagnosis(f"The reply of {server} was cut short ({said}). Check the server.", BRIEF)
    return Diagnosis(f"{name} failed ({type(error).__name__}: {said}). Check the model's settings.")
