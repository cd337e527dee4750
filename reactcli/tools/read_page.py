"""read_page: whole pages, by position or by printed number, or one clause."""

from reactcli.agent.steps import Task
from reactcli.agent.toolbox import Result, Tool
from reactcli.checking.givens import Counted
from reactcli.document.places import page_ranges
from reactcli.errors import UsageError
from reactcli.library.paging import choose_pages
from reactcli.retrieval.clause_text import clause
from reactcli.retrieval.widen import passage
from reactcli.tools.base import Input, Shelf, built_in

MAX_PAGES = 5


class Pages(Input):
    document: str | None = None
    page: int | str | None = None
    label: str | None = None
    clause: str | int | None = None


def read_page(shelf: Shelf, sees: bool) -> Tool:
    def run(given: Pages, task: Task) -> Result:
        document = shelf.one(given.document)
        catalog, pages = shelf.store.catalog, []
        if given.clause:
            passages = clause(catalog, document, str(given.clause))[1][:MAX_PAGES]
        elif given.page is None and given.label is None:
            raise UsageError("Give `page`, `label` or `clause`.")
        else:
            pages = choose_pages(catalog, document, given.page, given.label)[:MAX_PAGES]
            passages = [passage(document, page, 0, len(page.text)) for page in pages if page.text]
        ids, shown = shelf.numbered(task, passages)
        text = shelf.prompts(
            "observations.pages",
            passages=shown,
            blank=page_ranges([page.number for page in pages if not page.text]),
            figures=page_ranges([page.number for page in pages if page.figures]),
            sees=sees,
            total=document.pages,
        )
        return Result(text, ids, givens=(Counted((document.pages,)),))

    return built_in("read_page", shelf.prompts, Pages, run)
