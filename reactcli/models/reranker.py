"""A cross-encoder that scores how well a passage answers a query."""

import math
from collections.abc import Sequence

from reactcli.models.profiles import RERANKER, Reading
from reactcli.models.runtime import encoder


class Reranker:
    def __init__(self) -> None:
        self._encoder = encoder(RERANKER.weights, Reading("first"))

    def score(self, query: str, texts: Sequence[str]) -> list[float]:
        """One logit a text. Only their order means the same from one model to another."""
        return [logit.item() for logit in self._encoder.run([(query, text) for text in texts])]


def relevance(logit: float) -> float:
    """How likely a passage is to have to do with the query, from 0 to 1."""
    return 1 / (1 + math.exp(RERANKER.unlikely - logit))
