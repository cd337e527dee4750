"""A model that says whether one text follows from another, or contradicts it."""

import threading
from enum import IntEnum
from functools import lru_cache

import numpy as np

from reactcli.language.words import language
from reactcli.models.profiles import ENGLISH_ENTAILMENT, MULTILINGUAL_ENTAILMENT, Reading

_LOADING = threading.Lock()


class Relation(IntEnum):
    CONTRADICTS = -1
    OPEN = 0
    LEANS = 1
    """It more likely follows than not. That counts only beside another judge."""
    ENTAILS = 2


@lru_cache(maxsize=4096)  # an answer is checked when it is proposed, and again when it stands
def relation(premise: str, hypothesis: str) -> Relation:
    from reactcli.models.runtime import encoder

    is_english = language(premise) == language(hypothesis) == "English"
    profile = ENGLISH_ENTAILMENT if is_english else MULTILINGUAL_ENTAILMENT
    with _LOADING:
        model = encoder(profile.weights, Reading("first", tokens=512))
    [logits] = model.run([(premise, hypothesis)])
    entails, _, contradicts = np.exp(logits) / np.exp(logits).sum()
    if entails >= profile.sure:
        return Relation.ENTAILS
    if contradicts >= profile.sure:
        return Relation.CONTRADICTS
    return Relation.LEANS if entails > 0.5 else Relation.OPEN
