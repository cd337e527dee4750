"""`Library.extract`: the reports, and the agent that is asked where code cannot decide."""

from collections.abc import Iterator
from typing import Any

from reactcli.agent.steps import Response
from reactcli.api.holdings import Holdings
from reactcli.document.periods import Period
from reactcli.jobs.extract.extraction import Ask, Extraction, extract
from reactcli.jobs.extract.fields import parse_fields, parse_period
from reactcli.jobs.extract.lookups import Report
from reactcli.jobs.memo.page_finder import Finder
from reactcli.language.words import language
from reactcli.library.documents import Document
from reactcli.library.embedding import Progress


def run(
    library: Holdings,
    fields: list[str],
    periods: list[str],
    documents: list[Document],
    ask: Ask | None,
    progress: Progress,
) -> Extraction:
    wanted, dates = parse_fields(fields), list(map(parse_period, dict.fromkeys(periods)))
    catalog = library.store.catalog
    finder = Finder(catalog, documents)
    reports = [Report(catalog, finder, document) for document in documents]
    return extract(reports, wanted, dates, ask, progress)


def asking(library: Holdings, model: Any, fresh: bool) -> Ask:
    """Through the grid, which takes from the log what it has asked before."""

    def ask(wanted: list[tuple[Document, str, Period | None]]) -> Iterator[tuple[int, Response]]:
        from reactcli.api.agent import AgentRunner
        from reactcli.api.asking import Cell, fill

        agent = AgentRunner.from_library(library, model)
        cells = [
            Cell(
                (document,),
                agent.prompts("turn.field", name=name, period=period, language=language(name)),
            )
            for document, name, period in wanted
        ]
        for cell, response in fill(agent, cells, fresh):
            yield cells.index(cell), response

    return ask
