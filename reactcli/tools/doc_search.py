"""doc_search: the best passages for a query, and advice when they are poor."""

from collections.abc import Callable

from pydantic import Field

from reactcli.agent.steps import Task
from reactcli.agent.toolbox import Result, Tool
from reactcli.language.words import language, stems
from reactcli.retrieval import brief, suggest, widen
from reactcli.retrieval.retriever import Retriever
from reactcli.tools.base import Input, Shelf, built_in, numbered

MIN_ROOM, MAX_ROOM = 2400, 12_000
"""Characters for one table or list. Between these, it gets about an eighth of the context."""


class Search(Input):
    query: str = Field(pattern=r"\S")
    document: str | None = None


def doc_search(
    shelf: Shelf,
    retriever: Retriever,
    k: int | None,
    guided: bool,
    context: Callable[[], int] = lambda: 16_000,
) -> Tool:
    def run(given: Search, task: Task) -> Result:
        documents, catalog = shelf.documents(given.document), shelf.store.catalog
        room = widen.ROOM if guided else min(MAX_ROOM, max(MIN_ROOM, context() * 3 // 8))
        hits = retriever.search(given.query, documents, k or 5, "hybrid", None, room)
        passages = [hit.passage for hit in hits]
        scores = [hit.confidence for hit in hits if hit.confidence is not None]
        spoken = sorted({document.language for document in documents})
        foreign = language(given.query) not in spoken
        if guided:
            passages = brief.condense(given.query, hits, k or 3, retriever.scorer(hits))
        elif not k:  # results go to different pages, which must not hide the best page's other half
            passages += [passage for hit in hits[:2] for passage in hit.also[:1]]
        if not guided:
            passages += [passage for hit in hits[:3] for passage in hit.overleaf]
        absent = suggest.absent(catalog, documents, given.query)
        weak = suggest.is_weak(given.query, passages, max(scores, default=None), absent)
        # Words alone are too weak a sign to keep the passages from a model.
        hopeless = (
            weak
            and not foreign
            and (bool(scores) or not stems(given.query) & stems(" ".join(p.text for p in passages)))
        )
        ids, shown = numbered(task, passages)
        text = shelf.prompts(
            "observations.search",
            passages=shown,
            weak=weak,
            absent=absent,
            near=suggest.near(catalog, documents, absent) if weak else [],
            languages=spoken if foreign else [],
        )
        return Result(
            text, ids, failed=guided and hopeless and not any(p.has_table for p in passages)
        )

    return built_in("doc_search", shelf.prompts, Search, run, guided=True)
