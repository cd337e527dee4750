"""brief: a short, checked note on a topic."""

from collections.abc import Callable

from pydantic import Field

from reactcli.agent.citation_marks import legend, shown
from reactcli.agent.evidence import defuse
from reactcli.agent.steps import Response, Task
from reactcli.agent.toolbox import Result, Tool
from reactcli.tools.base import Input, Shelf, built_in


class Topic(Input):
    topic: str = Field(pattern=r"\S")
    documents: list[str] | None = None
    words: int = 300


def brief(shelf: Shelf, written: Callable[..., Response]) -> Tool:
    def run(given: Topic, task: Task) -> Result:
        note = written(given.topic, documents=given.documents, words=given.words)
        sources = [defuse(f"{c.where}: {' '.join(c.quote.split())}") for c in note.citations]
        values = {"note": shown(note), "legend": legend(note), "sources": sources}
        return Result(shelf.prompts("observations.brief", **values))

    return built_in("brief", shelf.prompts, Topic, run)
