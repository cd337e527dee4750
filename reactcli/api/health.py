"""What `doctor` checks, and what it can repair."""

import difflib
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from reactcli.errors import ReactError
from reactcli.library.index import EmbeddedIndex
from reactcli.library.ingest import Ingest
from reactcli.library.recipe import Recipe
from reactcli.library.store import Store
from reactcli.models import downloads
from reactcli.models.profiles import ENGLISH_ENTAILMENT, RERANKER
from reactcli.models.retries import persist, status_of
from reactcli.models.specs import UNDECIDED, load_model
from reactcli.readers import ocr
from reactcli.settings import Settings, home

if TYPE_CHECKING:
    from reactcli.models.chat import ChatModel

LOW_DISK = 2 * 10**9


@dataclass(frozen=True)
class Finding:
    check: str
    status: str
    """ok, warning or failed. A missing optional part is only a warning."""
    message: str
    repair: Callable[[], None] | None = None


def examine(settings: Settings) -> list[Finding]:
    findings: list[Finding] = []
    checks = {
        "model": _model,
        "downloads": _downloads,
        "ocr": _ocr,
        "library": _library,
        "log": _log,
        "disk": _disk,
    }
    for name, check in checks.items():
        try:
            findings += check(settings)
        except ReactError as error:
            findings.append(Finding(name, "failed", str(error)))
    return findings


def _model(settings: Settings) -> Iterator[Finding]:
    model = load_model(None, settings)
    weights = model.profile.weights
    if model.undecided:
        yield Finding("model", "warning", UNDECIDED)
    elif weights and not downloads.kept(model.profile.file).exists():
        yield Finding("model", "warning", f"{model.name}: the first ask downloads {weights.size}.")
    elif model.in_process:
        from reactcli.models.local import is_repository, locate

        if not (weights or is_repository(name := model.name.removeprefix("local:"))):
            locate(name)
        yield Finding("model", "ok", f"{model.name} is set up. It was not called.")
    else:
        yield Finding("model", "ok", f"{model.name}: {_served(model)}")
        if notice := model.retirement:
            yield Finding("model", "warning", notice)


def _served(model: "ChatModel") -> str:
    """By the server's list of models where it has one, and else by a call of a few tokens."""
    from langchain_core.messages import HumanMessage

    from reactcli.models.chat import Request

    def listed() -> list[str]:
        try:
            return [entry.id for entry in model.client.root_client.models.list(timeout=10)]  # type: ignore[attr-defined]
        except Exception as error:
            if status_of(error) not in (404, 405, 501):
                raise
            return []

    provider, _, name = model.name.partition(":")
    names = persist(listed, model.server, model.name) if provider in ("openai", "ollama") else []
    if {name, f"{name}:latest", f"models/{name}"} & set(names):
        return f"{model.server} serves it."
    try:
        model.complete(Request([HumanMessage("OK?")]), lambda _: None)
    except ReactError as error:
        near = difflib.get_close_matches(name, names, 3, 0.4) or names[:3]
        raise ReactError(f"{error} It lists {', '.join(near)}." if near else str(error)) from error
    return "it answers."


def _log(settings: Settings) -> Iterator[Finding]:
    from reactcli.history.log import Log

    saved = Log()
    if (verdict := saved.value("PRAGMA quick_check")) != "ok":
        raise ReactError(f"{saved.path} is damaged ({verdict}). Restore it, or move it away.")
    yield Finding(
        "log", "ok", f"{saved.value('SELECT count(*) FROM runs')} runs; the log is sound."
    )


def _downloads(settings: Settings) -> Iterator[Finding]:
    from reactcli.models.runtime import files_of

    recipe = Store(settings).stored_recipe() or Recipe()
    models = {"embedder": recipe.profile.weights, "reranker": RERANKER.weights}
    models |= {"entailment": ENGLISH_ENTAILMENT}
    for name, model in models.items():
        if not model:
            continue
        if files_of(model)[0].exists():
            yield Finding(name, "ok", f"{model.repo} is downloaded.")
        else:
            yield Finding(name, "warning", f"{model.repo} ({model.size}) downloads on first use.")


def _ocr(settings: Settings) -> Iterator[Finding]:
    found = ocr.languages()
    if found and found != ["eng"]:
        yield Finding("ocr", "ok", f"Tesseract reads {', '.join(found)}.")
    else:
        lacking = "Korean scans" if found else "scans"
        yield Finding("ocr", "warning", f"To read {lacking}, install Tesseract: {ocr.INSTALL}")


def _disk(settings: Settings) -> Iterator[Finding]:
    free = shutil.disk_usage(next(p for p in (home(), *home().parents) if p.exists())).free
    status = "ok" if free > LOW_DISK else "warning"
    yield Finding("disk", status, f"{free / 10**9:.1f} GB free for {home()}.")


def _ingest(store: Store, paths: list[str]) -> None:
    for result in Ingest(store).run(paths, prune=False):
        if result.status == "failed":
            raise ReactError(f"{result.path}: {result.message}")


def _library(settings: Settings) -> Iterator[Finding]:
    store = Store(settings)
    catalog, documents = store.catalog, store.documents()
    if fault := catalog.fault():
        raise ReactError(f"{catalog.path} {fault}. Restore it from a backup.")
    yield Finding(
        "library", "ok", f"{store.name}: {len(documents)} documents; the catalog is sound."
    )
    index = store.index
    if isinstance(index, EmbeddedIndex) and catalog.get("index"):
        if index.is_sound():
            yield Finding("index", "ok", "The vector index matches the catalog.")
        else:
            yield Finding(
                "index", "failed", "The vector index is missing or damaged.", index.rebuild
            )
    if pending := [document for document in documents if document.pending]:
        message = f"{len(pending)} documents are not fully embedded."
        yield Finding("vectors", "warning", message, lambda: _ingest(store, []))
    if unread := [document.name for document in documents if document.unread]:
        yield Finding("pages", "warning", f"Ingest again with OCR: {', '.join(unread)}.")
    recipe = store.stored_recipe()
    if recipe and (better := recipe.profile.successor):
        way = "into a new --library" if settings.chroma_url else f"--rebuild --embedder {better}"
        message = f"{recipe.model} knows only English. To move: `reactcli ingest {way}`."
        yield Finding("embedder", "warning", message)
    yield from _readers(store)


def _readers(store: Store) -> Iterator[Finding]:
    waiting, at_hand = store.outdated(), store.rereadable()
    message = f"Documents waiting to be read again by the newer reader: {len(waiting)}."
    if store.is_held_back():
        advice = "`reactcli upgrade` upgrades the team's library, which shuts out older releases."
        yield Finding("reader", "warning", f"{message} {advice}")
    elif waiting:
        if gone := len(waiting) - len(at_hand):
            message += f" The files of {gone} are gone or changed: ingest them from where they are."
        repair = partial(_ingest, store, at_hand) if at_hand else None
        yield Finding("reader", "warning", message, repair)
