"""The record of a run. The trace, `--json`, the log and the exports all read these."""

import uuid
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from typing import Any

from reactcli.agent.evidence import Evidence
from reactcli.checking.findings import Claim, Finding
from reactcli.document.places import place
from reactcli.document.scopes import aside
from reactcli.document.tables import Box
from reactcli.facts.passages import Passage

FINAL = "Final Answer"
THINK = "Think"
"""The action of a step that is only a thought."""
NOT_FOUND = "NOT FOUND"


class By(StrEnum):
    MODEL = "model"
    CODE = "code"
    USER = "user"


class Status(StrEnum):
    ANSWERED = "answered"
    NOT_FOUND = "not_found"
    STEP_LIMIT = "step_limit"
    NEEDS_INPUT = "needs_input"
    RUNNING = "running"
    INTERRUPTED = "interrupted"
    FAILED = "failed"


class Judgement(StrEnum):
    """What `verify` says of a claim."""

    SUPPORTS = "SUPPORTS"
    REFUTES = "REFUTES"
    NOT_ENOUGH_INFO = "NOT ENOUGH INFO"


@dataclass(frozen=True)
class Ending:
    """What a tool returns to end the run. Its text becomes the answer."""

    text: str
    reward: float | None = None
    """From 0 to 1. Only a run that earns 1 is learnt from."""


@dataclass(frozen=True)
class Proposal:
    """What to do next: an action, an answer (the action FINAL), or a reply that made no sense."""

    thought: str = ""
    action: str | None = None
    action_input: Any = None
    by: By = By.MODEL
    """Who chose it. A thought is only ever the model's."""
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
    by: By = By.MODEL
    hint: str = ""
    """What the user said just before."""
    passages: tuple[int, ...] = ()
    failed: bool = False
    is_last: bool = False
    call_id: str = ""
    votes: dict[str, int] | None = None
    picture: str = ""
    """A reference to the picture that came with the observation."""


@dataclass(frozen=True)
class Citation:
    id: int
    document: str
    page: int
    page_label: str | None
    quote: str
    by: By = By.MODEL
    """`code` when the model did not cite the passage, and it was matched to the answer."""
    path: str = ""
    version: str = ""
    header: str = ""
    """The caption, unit and header rows of the table that the quote is from."""
    row: str | None = None
    column: str | None = None
    unit: str | None = None
    boxes: tuple[Box, ...] = ()
    """The cells that the answer's figures come from."""
    pictured: bool = False
    """It is a picture, and `quote` only the text that goes with it."""
    clause: str | None = None
    scope: str | None = None

    @classmethod
    def of(
        cls, number: int, passage: Passage, start: int, end: int, by: By = By.CODE
    ) -> "Citation":
        """Of the passage's text between these offsets."""
        quote = passage.cut(start, end)
        where = passage.document, passage.page, passage.page_label
        cited = cls(number, *where, quote.text, by, passage.path, passage.version, quote.header)
        return replace(cited, clause=quote.clause, scope=quote.scope)

    @property
    def where(self) -> str:
        return place(self.document, self.page, self.page_label, self.clause) + aside(self.scope)

    @property
    def cell(self) -> str:
        """Its row, column and unit in words. Empty outside tables."""
        named = {"Row": self.row, "Column": self.column, "Unit": self.unit}
        return "; ".join(f"{name}: {value}" for name, value in named.items() if value)

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Citation":
        typed: dict[str, Any] = {
            "by": By(data["by"]),
            "boxes": tuple(map(tuple, data.get("boxes", ()))),
        }
        return cls(**data | typed)


@dataclass(frozen=True)
class Exchange:
    """One call of the model as it took place, in OpenAI's chat format."""

    sent: list[dict[str, Any]]
    reply: dict[str, Any]
    tools: list[dict[str, Any]]
    step: int | None
    """The index of the step that it was to decide. None for a tool's own call."""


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
    status: Status
    model: str
    citations: list[Citation]
    unsupported: list[str]
    steps: list[Step]
    """The steps before the answer."""
    usage: Usage
    thought: str = ""
    """The thought that came with the answer."""
    verdict: Judgement | None = None
    votes: dict[str, int] | None = None
    findings: list[Finding] = field(default_factory=list)
    """Those of its figures."""
    reward: float | None = None
    """What the tool that ended the run gave."""
    claims: list[Claim] = field(default_factory=list)
    """Its sentences, with the findings of their figures and of their words."""

    def __str__(self) -> str:
        return self.answer

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"claims": [claim.to_dict() for claim in self.claims]}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Response":
        parts: dict[str, Any] = {
            "status": Status(data["status"]),
            "verdict": data["verdict"] and Judgement(data["verdict"]),
            "citations": [Citation.from_dict(citation) for citation in data["citations"]],
            "findings": [Finding.from_dict(finding) for finding in data.get("findings", ())],
            "claims": [Claim.from_dict(claim) for claim in data.get("claims", ())],
            "steps": [
                Step(**step | {"passages": tuple(step["passages"]), "by": By(step["by"])})
                for step in data["steps"]
            ],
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
    earlier_givens: int = 0
    """How many of the evidence's givens came from earlier turns."""
    task_id: str = field(default_factory=lambda: uuid.uuid4().hex[:10])
    steps: list[Step] = field(default_factory=list)
    upcoming: list[Proposal] = field(default_factory=list)
    hint: str = ""
    """What the user has said since the last step."""
    hurried: bool = False
    """The user wants the answer now."""
    usage: Usage = field(default_factory=Usage)
    exchanges: list[Exchange] = field(default_factory=list, repr=False)
    replies: dict[str, Any] = field(default_factory=dict, repr=False)
    """By a function call's id, the provider's own message that made it."""
    pictures: dict[str, str] = field(default_factory=dict, repr=False)
    """Data URLs by their references. They are sent, and never stored."""
    response: Response | None = None
    proves: bool = False
    """It is a claim, and the answer must give its proof in a form that code can verify."""

    @property
    def at_cap(self) -> bool:
        return len(self.steps) >= self.max_steps

    @property
    def passages(self) -> list[Passage]:
        """Those that its own steps have brought, in order."""
        numbers = (number for step in self.steps if not step.failed for number in step.passages)
        return list(filter(None, map(self.evidence.get, numbers)))

    @property
    def restated(self) -> str:
        """A follow-up as the model put it in its first search, since it may not be whole alone."""
        if not (self.turns and self.steps and self.steps[0].action == "doc_search"):
            return ""
        given = self.steps[0].action_input
        return str(given.get("query", "") if isinstance(given, dict) else given)

    @property
    def hints(self) -> list[str]:
        return [hint for hint in (*(step.hint for step in self.steps), self.hint) if hint]


def values_of(action_input: Any) -> list[Any]:
    return list(action_input.values()) if isinstance(action_input, dict) else [action_input]


def all_seen(passages: tuple[int, ...], earlier: list[Step]) -> bool:
    """There are passages, and earlier steps have brought every one."""
    return bool(passages) and set(passages) <= {n for step in earlier for n in step.passages}


@dataclass(frozen=True)
class Doing:
    text: str


@dataclass(frozen=True)
class Draft:
    """A model's reply so far."""

    text: str


Event = Doing | Draft | Proposal | Step
Listener = Callable[[Event], None]
