"""Maximal marginal relevance: each pick weighs its relevance against likeness to earlier picks."""

import numpy as np
from numpy.typing import NDArray


def pick(relevance: list[float], vectors: NDArray[np.float32], k: int, weight: float) -> list[int]:
    """As LangChain's MMR, but with any relevance, since a fused rank is not a cosine."""
    gain = weight * np.array(relevance)
    picked = [int(np.argmax(relevance))]
    likeness = vectors @ vectors[picked[0]]
    while len(picked) < min(k, len(relevance)):
        scores = gain - (1 - weight) * likeness
        scores[picked] = -np.inf
        picked.append(int(np.argmax(scores)))
        likeness = np.maximum(likeness, vectors @ vectors[picked[-1]])
    return picked
