"""tables: a document's tables listed, or those of some pages in full."""

from reactcli.agent.evidence import defuse
from reactcli.agent.steps import Task
from reactcli.agent.toolbox import Result, Tool
from reactcli.library.paging import choose_pages
from reactcli.retrieval.widen import passage
from reactcli.tools.base import Input, Shelf, built_in


class Where(Input):
    document: str | None = None
    pages: int | str | None = None


def tables(shelf: Shelf) -> Tool:
    def run(given: Where, task: Task) -> Result:
        document = shelf.one(given.document)
        pages = choose_pages(shelf.store.catalog, document, given.pages)
        found = [(page, block) for page in pages for block in page.blocks if block.table]
        if given.pages is None:
            listed = [(p.number, defuse(b.table.caption)[:160]) for p, b in found if b.table]
            return Result(shelf.prompts("observations.tables", listed=listed, passages=[]))
        ids, shown = shelf.numbered(task, [passage(document, p, b.start, b.end) for p, b in found])
        return Result(shelf.prompts("observations.tables", listed=[], passages=shown), ids)

    return built_in("tables", shelf.prompts, Where, run)
