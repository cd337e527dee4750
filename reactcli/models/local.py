"""A GGUF chat model inside this process, on llama.cpp."""

import json
import os
import secrets
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from reactcli.errors import ModelError, UsageError
from reactcli.machine import cores
from reactcli.models import downloads, prompt_cache
from reactcli.models.endpoints import Endpoint
from reactcli.models.profiles import ChatProfile

if TYPE_CHECKING:
    from reactcli.models.to_gguf import Family

TUNED = "Tuned by reactcli for the protocol "
PROMPT_CACHE_MB = 160
"""Earlier prompts that a later turn may start as. The default would take 8 GB."""


def locate(name: str) -> Path | downloads.Published:
    """A file, or ORG/REPO/FILE.gguf on Hugging Face."""
    if Path(name).expanduser().is_file():
        return Path(name).expanduser()
    parts = name.split("/", 2)
    if len(parts) < 3 or not name.endswith(".gguf") or Path(parts[0] or "/").expanduser().exists():
        raise UsageError(
            f"There is no file {name}. Use local:FILE.gguf, "
            "local:ORG/REPO or local:ORG/REPO/FILE.gguf."
        )
    return downloads.Published(f"{parts[0]}/{parts[1]}", (parts[2],))


def is_repository(name: str) -> bool:
    return name.count("/") == 1 and not (name.endswith(".gguf") or Path(name).exists())


def unconverted(repo: str) -> downloads.Published:
    """A chat model as its maker publishes it."""
    index = downloads.optional(repo, "model.safetensors.index.json")
    shards = (
        json.loads(index.read_bytes())["weight_map"].values() if index else ["model.safetensors"]
    )
    return downloads.Published(repo, ("config.json", "tokenizer.json", *sorted(set(shards))))


def family_of(repo: str) -> "Family":
    """Raises for a model that cannot be converted, before its weights are fetched."""
    from reactcli.models.to_gguf import family

    return family(downloads.fetch(downloads.Published(repo, ("config.json", "tokenizer.json"))))


def model_file(name: str, profile: ChatProfile) -> Path:
    if not (profile.weights or is_repository(name)):
        return gguf_file(name)
    file = profile.file or f"{name.replace('/', '--')}-q8_0.gguf"
    if downloads.kept(file).exists():
        return downloads.kept(file)
    from reactcli.models.to_gguf import convert

    if not profile.weights:
        family_of(name)
    weights = profile.weights or unconverted(name)
    return downloads.converted(weights, file, partial(convert, bits=profile.bits))


def as_tuned(name: str, profile: ChatProfile) -> ChatProfile:
    """A file that `tune` wrote says which protocol it learnt, ahead of its long vocabulary."""
    path = Path(name).expanduser()
    if profile.weights or not path.is_file():
        return profile
    with path.open("rb") as file:
        return (
            replace(profile, protocol="guided")
            if f"{TUNED}guided".encode() in file.read(1024)
            else profile
        )


def gguf_file(name: str) -> Path:
    found = locate(name)
    return found if isinstance(found, Path) else downloads.fetch(found) / found.files[0]


def parameters(path: Path, context: int) -> Any:
    import xllamacpp

    params = xllamacpp.CommonParams()
    params.model.path = str(path)
    params.n_ctx = context
    params.n_parallel = 1
    params.cache_ram_mib = PROMPT_CACHE_MB
    # The weights are repacked for the processor, and a mapped file would stay in memory too.
    params.load_mode = xllamacpp.llama_load_mode.LLAMA_LOAD_MODE_NONE
    # After 3,000 tokens, flash attention writes a third slower on a processor.
    params.flash_attn_type = xllamacpp.llama_flash_attn_type.LLAMA_FLASH_ATTN_TYPE_DISABLED
    params.warmup = False
    params.verbosity = -1
    params.ui = False
    # Past the physical cores, which llama.cpp counts itself, more threads only slow it down.
    threads = min(cores(), max(params.cpuparams.n_threads, cores() // 2, 4))
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = threads
    return params


class Served(NamedTuple):
    endpoint: Endpoint
    prompts: prompt_cache.PromptCache
    server: Any
    """It stops when nothing holds it."""


@cache
def serve(path: Path, context: int, projector: Path | None = None) -> Served:
    """llama.cpp always listens on a loopback port, so that port gets a key of its own."""
    import xllamacpp

    params, key = parameters(path, context), secrets.token_hex(16)
    params.api_keys = [key]
    params.slot_save_path = f"{prompt_cache.folder()}{os.sep}"
    params.mmproj.path = str(projector or "")
    try:
        server = xllamacpp.Server(params)
    except RuntimeError as error:
        files = f"{path} with {projector}" if projector else path
        raise ModelError(
            f"llama.cpp cannot load {files}. Check that it is a whole GGUF chat model that fits "
            "in memory. If it was downloaded, delete it to fetch it again."
        ) from error
    endpoint = Endpoint(f"{server.listening_address}/v1", key)
    return Served(endpoint, prompt_cache.PromptCache(endpoint, path), server)
