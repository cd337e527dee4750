"""list_documents: what the library holds, or one document's outline."""

from reactcli.agent.evidence import defuse
from reactcli.agent.steps import Task
from reactcli.agent.toolbox import Result, Tool
from reactcli.checking.givens import Counted, Told
from reactcli.library.outline import outline
from reactcli.tools.base import Input, Shelf, built_in

MAX_ENTRIES, MAX_BRIEF = 150, 25


class Which(Input):
    document: str | None = None


def list_documents(shelf: Shelf) -> Tool:
    def run(given: Which, task: Task) -> Result:
        documents = shelf.documents(given.document)
        rows = [(defuse(d.name), defuse(d.title), d.language, d.pages) for d in documents]
        titles = Told("; ".join(f"{d.name}; {d.title}" for d in documents), "titles")
        givens = titles, Counted((len(rows), *(d.pages for d in documents)))
        if not given.document or documents[1:]:
            return Result(shelf.prompts("observations.documents", documents=rows), givens=givens)
        most = MAX_BRIEF if shelf.brief else MAX_ENTRIES
        entries = [
            (n, defuse(text), p) for n, text, p in outline(shelf.store.catalog, documents[0], most)
        ]
        headings = Told("; ".join(text for _, text, _ in entries), "outline")
        pages = Counted((), tuple(page for *_, page in entries))
        values = dict(zip(("name", "title", "language", "pages"), rows[0], strict=True))
        text = shelf.prompts("observations.outline", entries=entries, **values)
        return Result(text, givens=(*givens, headings, pages))

    return built_in("list_documents", shelf.prompts, Which, run, is_overview=True)
