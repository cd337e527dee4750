"""check: the sentences of a text, each against its source."""

from collections.abc import Callable

from pydantic import Field

from reactcli.agent.evidence import defuse
from reactcli.agent.steps import Task
from reactcli.agent.toolbox import Result, Tool
from reactcli.checking.findings import Memo
from reactcli.tools.base import Input, Shelf, built_in


class Text(Input):
    text: str = Field(pattern=r"\S", max_length=200_000)
    document: str | None = None


def check(shelf: Shelf, checked: Callable[[str, list[str]], Memo]) -> Tool:
    def run(given: Text, task: Task) -> Result:
        named = shelf.documents(given.document) if given.document or shelf.names else []
        memo = checked(given.text, [document.path for document in named])
        return Result(defuse(shelf.prompts("observations.checked", memo=memo)))

    return built_in("check", shelf.prompts, Text, run)
