"""The record of a run. The trace, `--json`, the log and the exports all read these."""

import re
import uuid
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from typing import Any

from reactcli.agent.evidence import Evidence

FINAL = "Final Answer"
NOT_FOUND = "NOT FOUND"
VERDICTS = ("SUPPORTS", "REFUTES", "NOT ENOUGH INFO")


@dataclass(frozen=True)
class Proposal:
    """What to do next: an action, an answer (the action FINAL), or a reply that made no sense."""

    thought: str = ""
    action: str | None = None
    action_input: Any = None
    by: str = "model"
    """Who chose it: model, code or user. A thought is only ever the model's."""
    problem: str = ""
    """Why the reply could not be read, which `action_input` then holds."""
    call_id: str = ""
    votes: dict[str, int] | None = None


@dataclass(frozen=True)
class Step:
    thought: str
    action: str | None
    action_input: Any
    observation: str
    by: str = "model"
    hint: str = ""
    """What the user said just before."""
    passages: tuple[int, ...] = ()
    failed: bool = False
    is_last: bool = False
    call_id: str = ""
    votes: dict[str, int] | None = None


@dataclass(frozen=True)
class Citation:
    id: int
    document: str
    page: int
    page_label: str | None
    quote: str
    by: str = "model"
    """`code` when the model did not cite the passage, and it was matched to the answer."""
    path: str = ""
    version: str = ""
    header: str = ""
    """The caption, unit and header rows of the table that the quote is from."""


@dataclass
class Usage:
    model_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    seconds: float = 0.0
    cost: float | None = None


@dataclass(frozen=True)
class Response:
    run: str
    question: str
    answer: str
    status: str
    model: str
    citations: list[Citation]
    unsupported: list[str]
    steps: list[Step]
    """The steps before the answer."""
    usage: Usage
    thought: str = ""
    """The thought that came with the answer."""
    verdict: str | None = None
    votes: dict[str, int] | None = None

    def __str__(self) -> str:
        return self.answer

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Response":
        parts: dict[str, Any] = {
            "citations": [Citation(**citation) for citation in data["citations"]],
            "steps": [Step(**s | {"passages": tuple(s["passages"])}) for s in data["steps"]],
            "usage": Usage(**data["usage"]),
        }
        return cls(**data | parts)


@dataclass
class Task:
    question: str
    max_steps: int
    claim: bool = False
    """The question is a claim to verify."""
    remember: bool = False
    turns: list[Response] = field(default_factory=list)
    evidence: Evidence = field(default_factory=Evidence)
    earlier_results: int = 0
    """How many of the evidence's results came from earlier turns."""
    task_id: str = field(default_factory=lambda: uuid.uuid4().hex[:10])
    steps: list[Step] = field(default_factory=list)
    upcoming: list[Proposal] = field(default_factory=list)
    hint: str = ""
    """What the user has said since the last step."""
    hurried: bool = False
    """The user wants the answer now."""
    usage: Usage = field(default_factory=Usage)
    response: Response | None = None

    @property
    def at_cap(self) -> bool:
        return len(self.steps) >= self.max_steps

    @property
    def hints(self) -> list[str]:
        return [hint for hint in (*(step.hint for step in self.steps), self.hint) if hint]


@dataclass(frozen=True)
class Doing:
    text: str


@dataclass(frozen=True)
class Draft:
    """A model's reply so far."""

    text: str


Event = Doing | Draft | Proposal | Step
Listener = Callable[[Event], None]


def opening(answer: str, words: tuple[str, ...]) -> str | None:
    """Which of the words the answer opens with, whatever its case and Markdown."""
    bare = answer[:80].replace("_", " ").lstrip(" *\"'`[#").upper().removeprefix("VERDICT: ")
    bare = re.sub(r"^(SUPPORT|REFUTE)(D|ED)?\b", r"\1S", bare).replace("INFORMATION", "INFO")
    return next((word for word in words if re.match(rf"{word}(?![A-Z])", bare)), None)
