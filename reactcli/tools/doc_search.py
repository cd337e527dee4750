"""doc_search: the best passages for a query, and advice when they are poor."""

from collections.abc import Callable
from dataclasses import dataclass

from pydantic import Field

from reactcli.agent.steps import Task
from reactcli.agent.toolbox import Result, Tool
from reactcli.facts.passages import Passage
from reactcli.language.words import language, stems
from reactcli.library.documents import Document
from reactcli.retrieval import brief, suggest, widen
from reactcli.retrieval.retriever import Retriever
from reactcli.tools.base import Input, Shelf, built_in

MIN_ROOM, MAX_ROOM = 2400, 12_000
"""Characters for one table or list. Between these, it gets about an eighth of the context."""


class Search(Input):
    query: str = Field(pattern=r"\S")
    document: str | None = None


@dataclass(frozen=True)
class Found:
    passages: list[Passage]
    is_weak: bool
    absent: list[str]
    """Words of the query that are in no document."""


def _with_question(query: str, task: Task) -> str:
    """A small model drops words as it rephrases, so its first search has the question's too."""
    if task.steps or task.hint:
        return query
    asked = stems(task.question)
    return " ".join([task.question, *(word for word in query.split() if stems(word) - asked)])


def _absent_names(query: str, absent: list[str]) -> list[str]:
    """A small model gives up at any missing word, so it is told only of those with a capital."""
    names = stems(" ".join(word for word in query.split()[1:] if word.istitle()))
    return [word for word in absent if stems(word) & names]


def doc_search(
    shelf: Shelf,
    retriever: Retriever,
    k: int | None,
    context: Callable[[], int] = lambda: 16_000,
) -> Tool:
    def in_brief(query: str, documents: list[Document], absent: list[str], task: Task) -> Found:
        whole = _with_question(query, task)
        hits = retriever.search(whole, documents, k or 5, "hybrid", None, widen.ROOM)
        names = _absent_names(query, absent)
        return Found(
            brief.condense(whole, hits, k or 3, retriever.scorer(hits)), bool(names), names
        )

    def in_full(query: str, documents: list[Document], absent: list[str], task: Task) -> Found:
        room = min(MAX_ROOM, max(MIN_ROOM, context() * 3 // 8))
        hits = retriever.search(query, documents, k or 5, "hybrid", None, room)
        passages = [hit.passage for hit in hits]
        if not k:  # results go to different pages, which must not hide the best page's other half
            passages += [passage for hit in hits[:2] for passage in hit.also[:1]]
        passages += [passage for hit in hits[:3] for passage in hit.overleaf]
        best = max((hit.confidence for hit in hits if hit.confidence is not None), default=None)
        return Found(passages, suggest.is_weak(query, passages, best, absent), absent)

    find, view = (in_brief, "brief_search") if shelf.brief else (in_full, "search")

    def run(given: Search, task: Task) -> Result:
        documents, catalog = shelf.documents(given.document), shelf.store.catalog
        absent = suggest.absent(catalog, documents, given.query)
        found = find(given.query, documents, absent, task)
        spoken = sorted({document.language for document in documents})
        ids, shown = shelf.numbered(task, found.passages, given.query)
        text = shelf.prompts(
            f"observations.{view}",
            passages=shown,
            weak=found.is_weak,
            absent=found.absent,
            near=suggest.near(catalog, documents, found.absent) if found.is_weak else [],
            languages=[] if language(given.query) in spoken else spoken,
        )
        return Result(text, ids)

    return built_in("doc_search", shelf.prompts, Search, run)
