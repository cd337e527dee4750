"""doc_search: the best passages for a query, and advice when they are poor."""

from collections.abc import Callable

from pydantic import Field

from reactcli.agent.steps import Task
from reactcli.agent.toolbox import Result, Tool
from reactcli.language.words import language, stems
from reactcli.retrieval import brief, suggest, widen
from reactcli.retrieval.retriever import Retriever
from reactcli.tools.base import Input, Shelf, built_in

MIN_ROOM, MAX_ROOM = 2400, 12_000
"""Characters for one table or list. Between these, it gets about an eighth of the context."""


class Search(Input):
    query: str = Field(pattern=r"\S")
    document: str | None = None


def _with_question(query: str, task: Task) -> str:
    """A small model drops words as it rephrases, so its first search has the question's too."""
    if task.steps or task.hint:
        return query
    asked = stems(task.question)
    return " ".join([task.question, *(word for word in query.split() if stems(word) - asked)])


def doc_search(
    shelf: Shelf,
    retriever: Retriever,
    k: int | None,
    context: Callable[[], int] = lambda: 16_000,
) -> Tool:
    def run(given: Search, task: Task) -> Result:
        documents, catalog = shelf.documents(given.document), shelf.store.catalog
        room = widen.ROOM if shelf.brief else min(MAX_ROOM, max(MIN_ROOM, context() * 3 // 8))
        query = _with_question(given.query, task) if shelf.brief else given.query
        hits = retriever.search(query, documents, k or 5, "hybrid", None, room)
        passages = [hit.passage for hit in hits]
        scores = [hit.confidence for hit in hits if hit.confidence is not None]
        spoken = sorted({document.language for document in documents})
        foreign = language(given.query) not in spoken
        if shelf.brief:
            passages = brief.condense(query, hits, k or 3, retriever.scorer(hits))
        elif not k:  # results go to different pages, which must not hide the best page's other half
            passages += [passage for hit in hits[:2] for passage in hit.also[:1]]
        if not shelf.brief:
            passages += [passage for hit in hits[:3] for passage in hit.overleaf]
        absent = suggest.absent(catalog, documents, given.query)
        weak = suggest.is_weak(given.query, passages, max(scores, default=None), absent)
        if shelf.brief:  # a small model gives up at any missing word, so it is told only of names
            names = stems(" ".join(word for word in given.query.split()[1:] if word.istitle()))
            absent = [word for word in absent if stems(word) & names]
            weak = bool(absent)
        ids, shown = shelf.numbered(task, passages, given.query)
        text = shelf.prompts(
            "observations.brief_search" if shelf.brief else "observations.search",
            passages=shown,
            weak=weak,
            absent=absent,
            near=suggest.near(catalog, documents, absent) if weak else [],
            languages=spoken if foreign else [],
        )
        return Result(text, ids)

    return built_in("doc_search", shelf.prompts, Search, run)
