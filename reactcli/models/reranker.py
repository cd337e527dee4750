"""A cross-encoder that scores how well a passage answers a query."""

from collections.abc import Sequence

from reactcli.models import downloads
from reactcli.models.runtime import Encoder


class Reranker:
    def __init__(self) -> None:
        vocabulary = downloads.fetch(downloads.RERANKER) / "tokenizer.json"
        self._encoder = Encoder(downloads.default_reranker(), vocabulary)

    def score(self, query: str, texts: Sequence[str]) -> list[float]:
        """One logit a text: above 0 is a likely answer, below -5 an unlikely one."""
        return [logit.item() for logit in self._encoder.run([(query, text) for text in texts])]
