"""A cross-encoder that scores how well a passage answers a query."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from tokenizers import Tokenizer, Truncation

from reactcli.machine import cores
from reactcli.models import downloads, runtime

MAX_TOKENS = 256


class Reranker:
    def __init__(self) -> None:
        self._session = runtime.session(downloads.default_reranker())
        vocabulary = downloads.fetch(downloads.RERANKER) / "tokenizer.json"
        self._tokenizer = Tokenizer.from_file(str(vocabulary)).compile()
        self._pool = ThreadPoolExecutor(cores())

    def score(self, query: str, texts: Sequence[str]) -> list[float]:
        """One logit a text: above 0 is a likely answer, below -5 an unlikely one."""
        return list(self._pool.map(lambda text: self._one(query, text), texts))

    def _one(self, query: str, text: str) -> float:
        [pair] = self._tokenizer.encode_batch(
            [(query, text)], padding=None, truncation=Truncation(MAX_TOKENS)
        )
        ids, segments = np.array([[pair.ids], [pair.type_ids]], np.int32)
        return float(self._session.run(None, {"ids": ids, "segments": segments})[0].item())
