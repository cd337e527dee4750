"""The built-in models that a job may use, and which of them are not on this machine yet."""

import logging
from collections.abc import Iterable

from reactcli.library.recipe import Recipe
from reactcli.library.store import Store
from reactcli.models import downloads
from reactcli.models.downloads import Published
from reactcli.models.profiles import (
    ENGLISH_ENTAILMENT,
    MULTILINGUAL_ENTAILMENT,
    RERANKER,
    SECOND_READER,
    ChatProfile,
)

log = logging.getLogger("reactcli")


def announce_downloads(store: Store, chat: ChatProfile) -> None:
    """Before an agent starts. Each model is fetched only when it is first used."""
    named = store.settings.embedder if store.settings.embedder != "local" else None
    recipe = store.stored_recipe() or Recipe(named or Recipe.embedder)
    reranker = RERANKER.weights if store.settings.rerank else None
    needed = _missing([recipe.profile.weights, reranker])
    if chat.weights and not downloads.kept(chat.file).exists():
        needed.insert(0, chat.weights)
    second_reader = SECOND_READER.weights if chat.protocol == "guided" else None
    judges = _missing([second_reader, ENGLISH_ENTAILMENT, MULTILINGUAL_ENTAILMENT])
    # A user of one language never needs every judge, and would be told of the others for ever.
    if needed or {ENGLISH_ENTAILMENT, MULTILINGUAL_ENTAILMENT} <= set(judges):
        total = downloads.size(sum(model.megabytes for model in [*needed, *judges]))
        lines = [f"  {model.size:>7}  {model.repo}" for model in [*needed, *judges]]
        log.info(
            "This run may download up to %s, once. A model is fetched only if it is used:\n%s",
            total,
            "\n".join(lines),
        )


def _missing(models: Iterable[Published | None]) -> list[Published]:
    from reactcli.models.runtime import files_of

    return [model for model in models if model and not files_of(model)[0].exists()]
