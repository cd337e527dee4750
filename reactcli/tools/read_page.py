"""read_page: whole pages, by position or by printed number."""

from reactcli.agent.steps import Task
from reactcli.agent.toolbox import Result, Tool
from reactcli.checking.facts import Counted
from reactcli.document.places import page_ranges
from reactcli.errors import UsageError
from reactcli.library.paging import choose_pages
from reactcli.retrieval.widen import passage
from reactcli.tools.base import Input, Shelf, built_in, numbered

MAX_PAGES = 5


class Pages(Input):
    document: str | None = None
    page: int | str | None = None
    label: str | None = None


def read_page(shelf: Shelf, sees: bool) -> Tool:
    def run(given: Pages, task: Task) -> Result:
        document = shelf.one(given.document)
        if given.page is None and given.label is None:
            raise UsageError("Give `page` or `label`.")
        pages = choose_pages(shelf.store.catalog, document, given.page, given.label)[:MAX_PAGES]
        written = [page for page in pages if page.text]
        ids, shown = numbered(task, [passage(document, p, 0, len(p.text)) for p in written])
        text = shelf.prompts(
            "observations.pages",
            passages=shown,
            blank=page_ranges([page.number for page in pages if not page.text]),
            figures=page_ranges([page.number for page in pages if page.figures]),
            sees=sees,
            total=document.pages,
        )
        return Result(text, ids, facts=(Counted((document.pages,)),))

    return built_in("read_page", shelf.prompts, Pages, run)
