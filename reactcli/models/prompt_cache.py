"""The local model's state after the instructions and examples, kept on disk between processes.

On two cores they take minutes to read, and a saved state a moment. No question or passage is
ever in one. It is only a shortcut: without it, the model reads them as part of the prompt.
"""

import hashlib
import json
import logging
import os
from importlib.metadata import version
from pathlib import Path
from typing import Any

import httpx

from reactcli.models import downloads
from reactcli.models.endpoints import Endpoint

log = logging.getLogger("reactcli")

KEPT = 6
"""Files, of up to 200 MB each. A model has one for English, Korean and claims."""


def folder() -> Path:
    return downloads.kept("prompts")


class PromptCache:
    def __init__(self, endpoint: Endpoint, model: Path) -> None:
        self._endpoint = endpoint
        stat = model.stat()
        self._made_by = [str(model), stat.st_size, stat.st_mtime_ns, version("xllamacpp")]
        self._last: Path | None = None

    def start_after(self, messages: list[dict[str, Any]]) -> None:
        """Leave the server as if it had just read these, of which the last is its own."""
        if not messages:  # another kind of prompt is about to take their place
            self._last = None
            return
        digest = hashlib.sha256(json.dumps([self._made_by, messages]).encode()).hexdigest()
        file = folder() / f"{digest[:32]}.state"
        if file == self._last:
            return
        self._last = file
        try:
            if file.exists() and self._slot("restore", file).is_success:
                file.touch()
            else:
                self._read_and_save(messages, file)
        except (httpx.HTTPError, OSError) as error:
            log.debug("The prompt cache is not used: %s", error)

    def _read_and_save(self, messages: list[dict[str, Any]], file: Path) -> None:
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        log.info("The model is reading its instructions, for a few minutes. This happens once.")
        messages = [*messages, {"role": "user", "content": ""}]
        self._post(
            "/v1/chat/completions", {"messages": messages, "max_tokens": 1}
        ).raise_for_status()
        draft = file.with_suffix(f".{os.getpid()}.part")
        try:
            self._slot("save", draft).raise_for_status()
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)
        for old in sorted(folder().iterdir(), key=os.path.getmtime)[:-KEPT]:
            old.unlink(missing_ok=True)

    def _slot(self, action: str, file: Path) -> httpx.Response:
        return self._post(f"/slots/0?action={action}", {"filename": file.name})

    def _post(self, path: str, body: dict[str, Any]) -> httpx.Response:
        url = self._endpoint.url.removesuffix("/v1") + path
        key = {"Authorization": f"Bearer {self._endpoint.key}"}
        return httpx.post(url, json=body, headers=key, timeout=None, trust_env=False)
