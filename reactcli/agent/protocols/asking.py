"""What every protocol is given, and what it must do."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from reactcli.agent.steps import Proposal, Task
from reactcli.agent.toolbox import Toolbox
from reactcli.models.chat import ChatModel, Request
from reactcli.models.replies import Reply
from reactcli.templates import Prompts


@dataclass(frozen=True)
class Setup:
    model: ChatModel
    call: Callable[[Task, Request], Reply]
    toolbox: Toolbox
    prompts: Prompts
    lang: str | None
    think: bool
    documents: Callable[[], list[str]]

    @property
    def reads(self) -> bool:
        """Otherwise it only acts, with a user's tools."""
        return bool(self.toolbox.find("doc_search"))

    @property
    def budget(self) -> int:
        """Tokens for a prompt, with room left for the reply."""
        return self.model.context - min(self.model.context // 4, 2000)


class Asking(Protocol):
    def next(self, task: Task) -> list[Proposal]:
        """One proposal, or one for each of several calls."""

    def conclude(self, task: Task, reason: str, temperature: float | None = None) -> Proposal:
        """An answer from the evidence so far. `reason` is last_call, reason or vote."""
