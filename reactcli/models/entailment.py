"""A model that says whether one text follows from another, or contradicts it."""

import logging
import threading
from enum import IntEnum
from functools import lru_cache

import numpy as np

from reactcli.errors import ModelError
from reactcli.language.words import language
from reactcli.models.downloads import Published
from reactcli.models.profiles import ENGLISH_ENTAILMENT, MULTILINGUAL_ENTAILMENT, Reading

log = logging.getLogger("reactcli")

LIKELY, SURE = 0.75, 0.98
"""Probabilities. A sentence with one noun swapped may get 0.97."""
_LOADING = threading.Lock()
_MISSING: set[Published] = set()


class Relation(IntEnum):
    CONTRADICTS = -1
    OPEN = 0
    LEANS = 1
    """It is LIKELY to follow. That counts only beside another judge."""
    ENTAILS = 2


@lru_cache(maxsize=4096)  # an answer is checked when it is proposed, and again when it stands
def relation(premise: str, hypothesis: str) -> Relation:
    from reactcli.models.runtime import encoder

    with _LOADING:
        model = encoder(_weights(premise, hypothesis), Reading("first", tokens=512))
    [logits] = model.run([(premise, hypothesis)])
    entails, _, contradicts = np.exp(logits) / np.exp(logits).sum()
    if entails >= SURE:
        return Relation.ENTAILS
    if contradicts >= SURE:
        return Relation.CONTRADICTS
    return Relation.LEANS if entails >= LIKELY else Relation.OPEN


def relation_or_refusal(premise: str, hypothesis: str) -> Relation:
    """A memo whose words were not read must not look like one that was checked."""
    try:
        return relation(premise, hypothesis)
    except ModelError as error:
        raise ModelError(f"{error} --figures-only does without this model.") from error


def relation_if_at_hand(premise: str, hypothesis: str) -> Relation:
    """An answer is worth having even if the model that checks it cannot be downloaded."""
    weights = _weights(premise, hypothesis)
    try:
        return Relation.OPEN if weights in _MISSING else relation(premise, hypothesis)
    except ModelError as error:
        _MISSING.add(weights)
        log.warning("%s Until then, the words of an answer are marked as unconfirmed.", error)
        return Relation.OPEN


def _weights(premise: str, hypothesis: str) -> Published:
    is_english = language(premise) == language(hypothesis) == "English"
    return ENGLISH_ENTAILMENT if is_english else MULTILINGUAL_ENTAILMENT
