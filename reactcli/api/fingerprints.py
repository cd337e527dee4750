"""What tells that a saved run was asked the same, of the same text, with the same settings."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

from reactcli.library.documents import Document
from reactcli.settings import Settings
from reactcli.written import sha256

DECIDING = ("temperature", "max_steps", "k", "lang", "protocol", "strategy", "samples")


def fingerprint(
    asked: object, documents: Iterable[Document], model: str, settings: Settings
) -> str:
    contents = [(document.name, document.key) for document in documents]
    deciding = [getattr(settings, name) for name in DECIDING]
    own = [Path(settings.tools).expanduser()] if settings.tools else []
    own += sorted(Path(settings.prompts).glob("*.txt")) if settings.prompts else []
    facts = [contents, asked, model, deciding, [*map(sha256, own)]]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()
