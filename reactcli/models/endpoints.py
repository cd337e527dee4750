"""Servers: where they are, and how they are reached."""

import ipaddress
import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from reactcli.errors import ModelError, UsageError

OPENAI = "https://api.openai.com/v1"
OLLAMA_PORT = 11434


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
    url = checked_url(base_url or _ollama_url(os.environ.get("OLLAMA_HOST", "")), "OLLAMA_HOST")
    url = url.replace("//0.0.0.0", "//127.0.0.1").replace("//[::]", "//[::1]")
    return Endpoint(url.removesuffix("/v1") + "/v1", "none")


def _ollama_url(typed: str) -> str:
    """As Ollama reads it: any of scheme, host and port may be left out."""
    typed = typed.strip().strip("\"'").strip()
    scheme, _, rest = ("https://" * (typed == "ollama.com") + typed).rpartition("://")
    place, slash, path = rest.partition("/")
    with suppress(ValueError):
        place = f"[{ipaddress.IPv6Address(place)}]"
    host, port = re.fullmatch(r"(.*?)(?::(\d*))?", place, re.DOTALL).groups()  # type: ignore[union-attr]
    port = port or ("" if scheme else OLLAMA_PORT)
    return f"{scheme or 'http'}://{host or '127.0.0.1'}{f':{port}' if port else ''}{slash}{path}"


def bypass_proxy(*urls: str | None) -> None:
    """What is meant for this machine must not go to a proxy. Every SDK obeys `no_proxy`."""
    from urllib.request import getproxies

    if not (proxies := getproxies()):
        return
    hosts = ["localhost", "127.0.0.1", "::1", "0.0.0.0"]
    named = (urlsplit(url).hostname or "" for url in urls if url)
    hosts += (
        host for host in named if host.endswith(".localhost") or re.fullmatch(r"127[\d.]+", host)
    )
    listed = filter(None, map(str.strip, proxies.pop("no", "").split(",")))
    os.environ["no_proxy"] = ",".join(dict.fromkeys([*listed, *hosts]))
    for scheme in proxies.keys() & {"http", "https", "all"}:  # or the system's would be forgotten
        os.environ[f"{scheme}_proxy"] = proxies[scheme].replace("socks://", "socks5://")


def redact(text: str) -> str:
    """Servers echo keys in their errors, and users paste them by mistake."""
    for name, value in os.environ.items():
        if name.endswith(("_API_KEY", "_TOKEN", "REACTCLI_PASSWORD")) and len(value.strip()) >= 8:
            text = text.replace(value.strip(), "[hidden]")
    return re.sub(r"\bsk-[\w*.-]{12,}", "[hidden]", text)
