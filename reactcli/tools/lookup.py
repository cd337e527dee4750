"""lookup: every occurrence of a text, counted."""

from collections import Counter, defaultdict

from pydantic import Field

from reactcli.agent.evidence import defuse
from reactcli.agent.steps import Task
from reactcli.agent.toolbox import Result, Tool
from reactcli.checking.givens import Counted
from reactcli.facts.passages import Passage
from reactcli.retrieval import exact, suggest, widen
from reactcli.tools.base import Input, Shelf, built_in

SHOWN = 8


class Lookup(Input):
    text: str = Field(pattern=r"\S")
    document: str | None = None


def lookup(shelf: Shelf) -> Tool:
    def run(given: Lookup, task: Task) -> Result:
        documents, catalog = shelf.documents(given.document), shelf.store.catalog
        pages: dict[str, Counter[int]] = defaultdict(Counter)
        lines: dict[Passage, None] = {}
        for found in exact.find(catalog, documents, given.text):
            pages[defuse(found.document.name)][found.page.number] += 1
            if len(lines) < SHOWN:
                span = widen.lines(found.page, found.start, found.end)
                lines[widen.passage(found.document, found.page, *span)] = None
        counts = [(name, seen.total(), list(seen.items())) for name, seen in pages.items()]
        total = sum(count for _, count, _ in counts)
        tallies = [total, len(counts), *(n for _, count, on in counts for n in (count, len(on)))]
        counted = Counted(tuple(tallies), tuple(page for seen in pages.values() for page in seen))
        absent = [] if total else suggest.absent(catalog, documents, given.text)
        ids, shown = shelf.numbered(task, list(lines))
        text = shelf.prompts(
            "observations.lookup",
            text=defuse(given.text),
            total=total,
            counts=counts,
            passages=shown,
            near=suggest.near(catalog, documents, absent),
        )
        return Result(text, ids, givens=(counted,))

    return built_in("lookup", shelf.prompts, Lookup, run)
