"""Models from Hugging Face: fetched once into the user's cache, then used with no network."""

import io
import logging
import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import platformdirs

from reactcli.errors import ModelError
from reactcli.models.endpoints import bypass_proxy

log = logging.getLogger("reactcli")


@dataclass(frozen=True)
class Published:
    repo: str
    files: tuple[str, ...]
    megabytes: int = 0
    revision: str = "main"

    @property
    def size(self) -> str:
        return size(self.megabytes)


def size(megabytes: int) -> str:
    return f"{megabytes / 1000:.1f} GB" if megabytes >= 1000 else f"{megabytes} MB"


def cached(model: Published) -> Path | None:
    """The folder with all of the model's files. The hub shows a file only once it is whole.

    The hub's own lookup would import its HTTP client on every search.
    """
    from huggingface_hub import constants

    root = Path(constants.HF_HUB_CACHE) / f"models--{model.repo.replace('/', '--')}"
    ref = root / "refs" / model.revision
    folder = root / "snapshots" / (ref.read_text() if ref.is_file() else model.revision)
    return folder if all((folder / name).is_file() for name in model.files) else None


def fetch(model: Published, into: Path | None = None) -> Path:
    """Into the hub's cache, or a folder of ours."""
    if folder := cached(model):
        return folder
    from huggingface_hub import constants, hf_hub_download

    bypass_proxy()
    how_much = model.size if model.megabytes else "its size shows as it starts"
    where = into or constants.HF_HUB_CACHE
    log.info("Downloading %s (%s) to %s. This happens once.", model.repo, how_much, where)
    try:
        paths = [
            hf_hub_download(
                model.repo, name, revision=model.revision, local_dir=into, tqdm_class=_reporting()
            )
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


def optional(repo: str, name: str) -> Path | None:
    """A file that the repository may not have."""
    from huggingface_hub import hf_hub_download

    if folder := cached(Published(repo, (name,))):
        return folder / name
    try:
        return Path(hf_hub_download(repo, name, tqdm_class=_reporting()))
    except Exception as error:
        # A mirror's 404 lacks the header by which the hub tells a missing file.
        causes = getattr(error, "response", None), getattr(error.__cause__, "response", None)
        if any(getattr(response, "status_code", 0) == 404 for response in causes):
            return None
        return fetch(Published(repo, (name,))) / name  # it says what is wrong


def kept(name: str) -> Path:
    return platformdirs.user_cache_path("reactcli") / name


def converted(model: Published, name: str, convert: Callable[[Path, Path], None]) -> Path:
    """Written once, by one process, and never seen half done. What was fetched for it then goes.

    `convert` takes the model's folder and the file to write.
    """
    from filelock import FileLock

    target = kept(name)
    if target.exists():
        return target
    draft, source = target.with_suffix(".part"), target.with_suffix(".download")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_suffix(".lock")):
            try:
                if not target.exists():
                    folder = fetch(model, source)
                    log.info("Converting %s for this machine, in %s.", model.repo, target.parent)
                    convert(folder, draft)
                    with draft.open("rb+") as file:
                        os.fsync(file.fileno())
                    draft.replace(target)
                    shutil.rmtree(source, ignore_errors=True)
            finally:
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise ModelError(
            f"Cannot write {target}: {error.strerror}. Free some disk space or make the folder "
            "writable."
        ) from error
    return target
