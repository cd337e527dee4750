"""list_documents: what the library holds, or one document's outline."""

from reactcli.agent.evidence import defuse
from reactcli.agent.steps import Task
from reactcli.agent.toolbox import Result, Tool
from reactcli.library.outline import outline
from reactcli.tools.base import Input, Shelf, built_in

MAX_ENTRIES = 150


class Which(Input):
    document: str | None = None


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
            (n, defuse(text), p)
            for n, text, p in outline(shelf.store.catalog, documents[0], MAX_ENTRIES)
        ]
        task.evidence.pages.update(str(page) for *_, page in entries)
        task.evidence.remarks += (text for _, text, _ in entries)
        values = dict(zip(("name", "title", "language", "pages"), rows[0], strict=True))
        return Result(shelf.prompts("observations.outline", entries=entries, **values))

    return built_in("list_documents", shelf.prompts, Which, run)
