"""The agent's part in `Library.check`: it looks for a proof of what code left open."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

from reactcli.agent.citations import quotations
from reactcli.agent.runner import protocol_for
from reactcli.agent.steps import By, Judgement, Proposal, Response, Task
from reactcli.api.agent import AgentRunner
from reactcli.api.holdings import Holdings
from reactcli.checking.judges import Judges
from reactcli.checking.proofs import Proof
from reactcli.checking.quotes import Quote
from reactcli.errors import UnreadableError
from reactcli.language.words import occurrences
from reactcli.library.documents import Document
from reactcli.models.chat import ChatModel
from reactcli.models.entailment import Relation
from reactcli.models.specs import load_model


class Prover:
    def __init__(self, library: Holdings, model: Any) -> None:
        self._library, self._named = library, model
        self._settings = replace(library.settings, save=False, tools=None, strategy="react")

    @cached_property
    def _model(self) -> ChatModel:
        return load_model(self._named, self._settings)

    def __call__(self, claim: str, documents: list[Document], needs_sum: bool) -> Proof | None:
        """None unless the model holds the claim to be true.

        A small model finds no quote that code has missed, so `guided` asks only for formulas.
        """
        if protocol_for(self._model, self._settings) == "guided" and not needs_sum:
            return None
        paths = [document.path for document in documents]
        agent = AgentRunner(self._library, self._model, self._settings, (), paths)
        task = agent.create_task(claim, claim=True)
        # The proof is judged afterwards, so the answer's own words need no check.
        task.proves, task.evidence.judges = True, Judges(self._library.meanings)
        task.upcoming = [Proposal("", "doc_search", claim, by=By.CODE)]
        try:
            response = agent.finish(task.task_id)
        except UnreadableError:
            return None
        if response.verdict is not Judgement.SUPPORTS:
            return None
        needed = Relation.ENTAILS if self._model.profile.small else Relation.LEANS
        return Proof(
            list(_quotes(task, response)), task.evidence.sums, task.evidence.passages, needed
        )


def _quotes(task: Task, response: Response) -> Iterator[Quote]:
    """The sentences and rows that hold what it quotes, or with no quotation, what it cites."""
    cited = {
        citation.id: citation.quote for citation in response.citations if citation.by is By.MODEL
    }
    quoted = quotations(response.answer)
    for number, passage in enumerate(task.evidence.passages, 1):
        for words in quoted or filter(None, [cited.get(number)]):
            for start, end in list(occurrences(words, passage.text))[:1]:
                touched = ((a, b) for a, b in passage.pieces if a < end and start < b)
                yield from (Quote(passage, (span,)) for span in touched)
