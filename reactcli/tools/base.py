"""What the built-in tools share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict

from reactcli.agent.steps import Task
from reactcli.agent.toolbox import Result, Tool
from reactcli.facts.passages import Passage
from reactcli.library.documents import Document, select, select_one
from reactcli.library.store import Store
from reactcli.templates import Prompts
from reactcli.tools.brief_view import BriefView


class Input(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, str_max_length=20_000)


Given = TypeVar("Given", bound=Input)


@dataclass(frozen=True)
class Shelf:
    """The documents that the agent may read."""

    store: Store
    names: tuple[str, ...]
    prompts: Prompts
    brief: bool = False
    """The model reads slowly, so it is shown as little as will do."""

    def documents(self, name: str | None = None) -> list[Document]:
        allowed = select(self.store.documents(), self.names)
        return select(allowed, [name]) if name else allowed

    def one(self, name: str | None) -> Document:
        return select_one(self.documents(), name or "*")

    def numbered(
        self, task: Task, passages: list[Passage], query: str = ""
    ) -> tuple[tuple[int, ...], list[str]]:
        """The passages' ids, and the passages as the model reads them."""
        ids = tuple(dict.fromkeys(map(task.evidence.add, passages)))
        if self.brief:
            return ids, BriefView(task, query, len(self.documents()) > 1).shown(passages)
        return ids, [task.evidence.show(number) for number in ids]


def built_in(
    name: str,
    prompts: Prompts,
    shape: type[Given],
    run: Callable[[Given, Task], Result],
    **traits: bool,
) -> Tool:
    schema: dict[str, Any] = shape.model_json_schema()
    for part in (schema, *schema["properties"].values()):
        part.pop("title", None)

    def checked(arguments: dict[str, Any], task: Task) -> Result:
        return run(shape.model_validate(arguments), task)

    return Tool(name, prompts(f"tools.{name}"), schema, checked, **traits)
