"""list_documents: what the library holds, or one document's outline."""

from collections import Counter

from reactcli.agent.evidence import defuse
from reactcli.agent.steps import Task
from reactcli.agent.toolbox import Result, Tool
from reactcli.library.catalog import Catalog
from reactcli.library.documents import Document
from reactcli.tools.base import Input, Shelf, built_in

MAX_ENTRIES = 150


class Which(Input):
    document: str | None = None


def outline(catalog: Catalog, document: Document) -> list[tuple[int, str, int]]:
    """Level, heading and page: the bookmarks, or else the most prominent headings of the text."""
    marks = catalog.bookmarks(document.id)
    if len({page for _, _, page in marks}) >= min(4, document.pages):
        ranked = sorted(marks, key=lambda mark: mark[0])
    else:
        found = [
            (page.text[start:end], page.number, size, start - page.body[0] < 150)
            for page in catalog.pages(document.id)
            for start, end, size in page.headings[:8]
        ]
        uses = Counter(heading for heading, *_ in found)
        found.sort(key=lambda h: -(round(h[2], 1) + 0.15 * h[3] + 0.1 * h[0].isupper()))
        ranked = [(0, heading, page) for heading, page, *_ in found if uses[heading] <= 3]
    return sorted(ranked[:MAX_ENTRIES], key=lambda entry: entry[2])


def list_documents(shelf: Shelf) -> Tool:
    def run(given: Which, task: Task) -> Result:
        documents = shelf.documents(given.document)
        rows = [(defuse(d.name), defuse(d.title), d.language, d.pages) for d in documents]
        task.evidence.remarks.append(
            "; ".join(map(str, [len(rows), *(x for r in rows for x in r)]))
        )
        if not given.document or documents[1:]:
            return Result(shelf.prompts("observations.documents", documents=rows))
        entries = [
            (n, defuse(text), p) for n, text, p in outline(shelf.store.catalog, documents[0])
        ]
        task.evidence.pages.update(str(page) for *_, page in entries)
        task.evidence.remarks += (text for _, text, _ in entries)
        values = dict(zip(("name", "title", "language", "pages"), rows[0], strict=True))
        return Result(shelf.prompts("observations.outline", entries=entries, **values))

    return built_in("list_documents", shelf.prompts, Which, run)
