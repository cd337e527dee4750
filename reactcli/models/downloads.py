"""Models from Hugging Face: fetched once into the user's cache, then used with no network."""

import io
import logging
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import platformdirs

from reactcli.errors import ModelError

log = logging.getLogger("reactcli")


@dataclass(frozen=True)
class Published:
    repo: str
    files: tuple[str, ...]
    size: str = ""
    revision: str = "main"


# Revisions are pinned: stored vectors are only comparable with those of the very same weights.
EMBEDDER = Published(
    "Xenova/all-MiniLM-L6-v2",
    ("tokenizer.json", "onnx/model_quantized.onnx"),
    "24 MB",
    "751bff37182d3f1213fa05d7196b954e230abad9",
)
RERANKER = Published(
    "cross-encoder/ms-marco-MiniLM-L6-v2",
    ("tokenizer.json", "model.safetensors"),
    "92 MB",
    "233902d25c440f23af6f7d6e94d2946bac0bee0a",
)
CHAT = Published(
    "HuggingFaceTB/SmolLM2-1.7B-Instruct",
    ("config.json", "tokenizer.json", "model.safetensors"),
    "3.4 GB",
    "31b70e2e869a7173562077fd711b654946d38674",
)


def cached(model: Published) -> Path | None:
    """The folder with all of the model's files. The hub shows a file only once it is whole.

    The hub's own lookup would import its HTTP client on every search.
    """
    from huggingface_hub import constants

    root = Path(constants.HF_HUB_CACHE) / f"models--{model.repo.replace('/', '--')}"
    ref = root / "refs" / model.revision
    folder = root / "snapshots" / (ref.read_text() if ref.is_file() else model.revision)
    return folder if all((folder / name).is_file() for name in model.files) else None


def fetch(model: Published) -> Path:
    if folder := cached(model):
        return folder
    from huggingface_hub import constants, hf_hub_download

    size = model.size or "its size shows as it starts"
    log.info(
        "Downloading %s (%s) to %s. This happens once.", model.repo, size, constants.HF_HUB_CACHE
    )
    try:
        paths = [
            hf_hub_download(model.repo, name, revision=model.revision, tqdm_class=_reporting())
            for name in model.files
        ]
    except Exception as error:
        raise ModelError(
            f"Could not download {model.repo} ({', '.join(model.files)}) from Hugging Face: "
            f"{str(error).strip().splitlines()[0] if str(error) else repr(error)} "
            "Check the name, your connection and your disk space, then run the command again."
        ) from error
    return Path(paths[0]).parents[model.files[0].count("/")]


def _reporting() -> Any:
    """A progress bar that logs, since a bar of the hub's own would fight ours for the terminal."""
    from huggingface_hub.utils.tqdm import tqdm

    class Reporting(tqdm):
        def __init__(self, **options: Any) -> None:
            super().__init__(**options | {"disable": False, "file": io.StringIO()})  # type: ignore[no-untyped-call]

        def display(self, *_: Any, **__: Any) -> None:
            done, total = self.n // 10**6, (self.total or 0) // 10**6
            log.info("%d of %d MB", done, total, extra={"megabytes": (done, total)})

    return Reporting


def chat_model_path() -> Path:
    return platformdirs.user_cache_path("reactcli") / f"smollm2-1.7b-{CHAT.revision[:8]}-q8_0.gguf"


def default_chat_model() -> Path:
    def write(draft: Path) -> None:
        from reactcli.models.to_gguf import convert

        source = fetch(CHAT)
        log.info("Converting it to 8 bits (1.8 GB, about a minute) in %s.", draft.parent)
        convert(source, draft)

    return _converted(chat_model_path(), write)


def default_reranker() -> Path:
    def write(draft: Path) -> None:
        from reactcli.models.to_onnx import convert

        convert(fetch(RERANKER), draft)

    name = f"ms-marco-minilm-{RERANKER.revision[:8]}-q8.onnx"
    return _converted(platformdirs.user_cache_path("reactcli") / name, write)


def _converted(target: Path, write: Callable[[Path], None]) -> Path:
    """Written once, by one process, and never seen half done."""
    from filelock import FileLock

    if target.exists():
        return target
    draft = target.with_suffix(".part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_suffix(".lock")):
            try:
                if not target.exists():
                    write(draft)
                    with draft.open("rb+") as file:
                        os.fsync(file.fileno())
                    draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise ModelError(
            f"Cannot write {target}: {error.strerror}. Free some disk space or make the folder "
            "writable."
        ) from error
    return target
