"""A small extractive model that says whether a passage answers a question at all.

It marks where an answer starts and ends, or marks the first token for "no answer".
"""

from collections.abc import Sequence

import numpy as np

from reactcli.models.profiles import SECOND_READER, Reading
from reactcli.models.runtime import encoder

SEPARATOR = 2
"""The id of the token that ends the question, and the passage."""


def leads(question: str, texts: Sequence[str]) -> list[float]:
    """For each text, by how many logits its best answer is ahead of "no answer"."""
    model = encoder(SECOND_READER.weights, Reading("none", tokens=512))
    found = []
    for ids, logits in model.run([(question, text) for text in texts]):
        starts, ends = logits[list(ids).index(SEPARATOR) + 2 : -1].T
        best = np.max(np.maximum.accumulate(starts) + ends, initial=-np.inf)
        found.append(float(best - logits[0].sum()))
    return found
