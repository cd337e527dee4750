"""A web address as it is stored: enough to tell it from others, and nothing that opens a door."""

import hashlib
import re
from urllib.parse import unquote_plus

SIGNING = {
    "x-amz-signature": "x-amz-",
    "x-goog-signature": "x-goog-",
    "signature": "signature expires awsaccesskeyid googleaccessid key-pair-id policy x-amz-",
    "sig": "sig se st sp sv sr si spr sip ss srt sdd skoid sktid skt ske sks skv saoid suoid scid",
}
"""By the parameter that holds a signature, those that change with it. One that ends in a hyphen
is a prefix. They are the schemes of S3, Google Cloud Storage, CloudFront and Azure."""
DIGEST = "~"
"""Marks a value that is stored as its digest."""
_SECRET_NAME = re.compile("auth|code|credential|hmac|jwt|key|pass|pwd|secret|session|sid|sig|token")
_RANDOM = re.compile(r"(?=[a-z]*\d)[a-z\d]{12}|[a-z]{24}", re.IGNORECASE)
_DIGESTED = re.compile(rf"{DIGEST}[0-9a-f]{{8}}")


def is_url(path: str) -> bool:
    return path.lower().startswith(("http://", "https://"))


def remembered(url: str) -> str:
    """Without a password, a signature or a fragment. A file's path is returned as it is.

    Any other value that may be a secret is replaced by its digest and not dropped, since it may
    also be all that tells two documents apart.
    """
    if not is_url(url):
        return url
    place, _, query = url.partition("#")[0].partition("?")
    scheme, _, rest = place.partition("://")
    host, slash, path = rest.partition("/")
    path = re.sub("(?i);jsessionid=[^/;]*", "", path)
    pairs = [pair for pair in query.split("&") if pair]
    names = [unquote_plus(pair.partition("=")[0]).lower() for pair in pairs]
    signing = [word for name in names for word in SIGNING.get(name, "").split()]
    prefixes = tuple(word for word in signing if word.endswith("-"))
    kept = [
        _masked(pair, name)
        for pair, name in zip(pairs, names, strict=True)
        if name not in signing and not name.startswith(prefixes)
    ]
    address = f"{scheme.lower()}://{host.rpartition('@')[2]}{slash}{path}"
    return f"{address}?{'&'.join(kept)}" if kept else address


def _masked(pair: str, name: str) -> str:
    label, equals, value = pair.partition("=") if "=" in pair else ("", "", pair)
    if _DIGESTED.fullmatch(value) or not (_SECRET_NAME.search(name) or _RANDOM.search(value)):
        return pair
    return f"{label}{equals}{DIGEST}{hashlib.sha256(value.encode()).hexdigest()[:8]}"
