"""extract: named figures from each document, as far as code can find them."""

from collections.abc import Callable

from reactcli.agent.evidence import defuse
from reactcli.agent.steps import Task
from reactcli.agent.toolbox import Result, Tool
from reactcli.jobs.extract.results import Extraction
from reactcli.tools.base import Input, Shelf, built_in


class Fields(Input):
    fields: list[str]
    periods: list[str] | None = None
    document: str | None = None


def extract(shelf: Shelf, extracted: Callable[..., Extraction]) -> Tool:
    def run(given: Fields, task: Task) -> Result:
        paths = [document.path for document in shelf.documents(given.document)]
        found = extracted(given.fields, periods=given.periods, documents=paths, model=False)
        return Result(defuse(shelf.prompts("observations.extracted", results=found.results)))

    return built_in("extract", shelf.prompts, Fields, run)
