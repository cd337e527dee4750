"""Carries out an action. Whatever goes wrong becomes an observation that says how to mend it."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import ValidationError

from reactcli.agent.parser import read_object
from reactcli.agent.pictures import Picture
from reactcli.agent.steps import FINAL, By, Ending, Proposal, Step, Task, all_seen
from reactcli.checking.givens import Given
from reactcli.errors import ModelError, StorageError, UsageError
from reactcli.templates import Prompts

MAX_OBSERVATION = 60_000


@dataclass(frozen=True)
class Result:
    text: str
    passages: tuple[int, ...] = ()
    failed: bool = False
    needs_input: bool = False
    givens: tuple[Given, ...] = ()
    """What it gave beside passages. The checker reads these, and never `text`."""
    picture: Picture | None = None
    ending: Ending | None = None


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    schema: dict[str, Any]
    """The JSON Schema of its input."""
    run: Callable[[dict[str, Any], Task], Result]
    read_only: bool = True
    """The same call would give the same result, so it is not run twice."""
    is_built_in: bool = True
    takes_formula: bool = False
    """Its one field is an `Expr`, to which a grammar can hold it."""
    is_overview: bool = False
    """It is about whole documents, and so is no way to find one fact."""
    ends: bool = False
    """It says that it may end the run."""
    fields: dict[str, Any] = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "fields", self.schema.get("properties", {}))

    @property
    def signature(self) -> str:
        required = self.schema.get("required", ())
        parts = [
            f'"{name}"{"" if name in required else "?"}: {_kind(spec)}'
            for name, spec in self.fields.items()
        ]
        return "{" + ", ".join(parts) + "}"

    def arguments(self, given: Any) -> dict[str, Any]:
        """An object with the named fields. A bare value fills the first one."""
        if isinstance(given, str) and given.lstrip().startswith("{"):
            inner = read_object(given.lstrip())
            given = inner if inner is not None and inner.keys() <= self.fields.keys() else given
        if isinstance(given, dict):
            return {name: value for name, value in given.items() if value is not None}
        return {} if given in (None, "") else dict(zip(self.fields, [given], strict=False))


def _kind(spec: dict[str, Any]) -> str:
    options = [option for option in spec.get("anyOf", [spec]) if option.get("type") != "null"]
    kinds = [str(option.get("enum") or option.get("type", "any")) for option in options]
    return " or ".join(kinds) + (f" ({spec['description']})" if "description" in spec else "")


class Toolbox:
    def __init__(self, tools: Iterable[Tool], prompts: Prompts, suggests: bool = True) -> None:
        """Feedback `suggests` the unused tools. A small model would take that for an order."""
        self.tools: list[Tool] = []
        self._prompts, self._suggests = prompts, suggests
        for tool in tools:
            if self.find(tool.name):
                raise UsageError(f"Two tools are named {tool.name!r}. Rename yours.")
            self.tools.append(tool)

    def find(self, name: str | None) -> Tool | None:
        return next((t for t in self.tools if t.name.lower() == (name or "").lower()), None)

    def carry_out(self, proposal: Proposal, task: Task) -> Result:
        tool = self.find(proposal.action)
        if not tool:
            return self._failure("unknown_tool", name=proposal.action, tools=self.tools)
        arguments = tool.arguments(proposal.action_input)
        earlier = [step for step in task.steps if self._same(tool, arguments, step)]
        if earlier and tool.read_only and proposal.by != By.USER:
            number = task.steps.index(earlier[0]) + 1
            return self._failure("repeat", step=number, untried=self._untried(task))
        try:
            result = tool.run(arguments, task)
        except ValidationError as error:
            faults = [f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()]
            return self._failure("bad_input", tool=tool, faults=faults)
        except (ModelError, StorageError):
            raise
        except Exception as error:
            return self._failure("tool_failed", tool=tool, error=str(error) or repr(error))
        text = result.text[:MAX_OBSERVATION]
        if len(result.text) > MAX_OBSERVATION:
            text += "\n" + self._prompts("feedback.shortened")
        if all_seen(result.passages, task.steps):
            text += "\n\n" + self._prompts("feedback.nothing_new", untried=self._untried(task))
        elif sum(step.observation.startswith(text) for step in earlier) >= 2:
            text += "\n\n" + self._prompts("feedback.circling", untried=self._untried(task))
        task.evidence.givens += result.givens
        return replace(result, text=text)

    def _failure(self, kind: str, **values: Any) -> Result:
        return Result(self._prompts(f"feedback.{kind}", **values), failed=True)

    def _same(self, tool: Tool, arguments: dict[str, Any], step: Step) -> bool:
        def key(values: dict[str, Any]) -> list[str]:
            texts = {name: str(value) for name, value in values.items()}
            return json.dumps(texts, sort_keys=True, ensure_ascii=False).casefold().split()

        return step.action == tool.name and key(tool.arguments(step.action_input)) == key(arguments)

    def _untried(self, task: Task) -> list[str]:
        used = {step.action for step in task.steps} | {FINAL}
        return [tool.name for tool in self.tools if self._suggests and tool.name not in used]
