"""The `json` protocol: the model writes its action as a JSON blob."""

from collections.abc import Callable
from dataclasses import dataclass

from langchain_core.messages import BaseMessage

from reactcli.agent.parser import lone_thought, parse, without_thinking
from reactcli.agent.protocols import transcript
from reactcli.agent.protocols.asking import Setup
from reactcli.agent.steps import FINAL, THINK, Proposal, Step, Task
from reactcli.agent.toolbox import Toolbox
from reactcli.language.words import language
from reactcli.models.chat import Request
from reactcli.models.replies import Reply
from reactcli.templates import Prompts

STOP = ("\nObservation:",)


@dataclass(frozen=True)
class JsonProtocol:
    setup: Setup
    native = False

    def next(self, task: Task) -> list[Proposal]:
        reply = self.setup.call(task, Request(self.messages(task), STOP))
        proposal = parse(reply.text)
        if proposal.problem == "unlabelled" and self.setup.think and not self.setup.reads:
            thought = lone_thought(reply.text) if not reply.cut else ""
            proposal = Proposal(thought, THINK, "") if thought else proposal
        return [unless_cut(proposal, reply)]

    def conclude(self, task: Task, reason: str, temperature: float | None = None) -> Proposal:
        closing = self.setup.prompts(f"conclude.{reason}", think=self.setup.think)
        messages = JsonProtocol(self.setup).messages(task, closing)
        reply = self.setup.call(task, Request(messages, STOP, temperature))
        return unless_cut(prose_answers(reply.text, self.setup.toolbox), reply)

    def system(self, task: Task) -> str:
        setup = self.setup
        spoken = language(task.question)
        examples = setup.prompts("examples", think=setup.think)
        return setup.prompts(
            "system",
            tools=setup.toolbox.tools,
            documents=setup.documents(),
            native=self.native,
            sees=bool(setup.toolbox.find("view_page")),
            think=setup.think,
            claim=task.claim,
            proves=task.proves,
            max_steps=task.max_steps,
            language=setup.lang or ("" if spoken == "English" or "script" in spoken else spoken),
            examples=examples if setup.reads else "",
        )

    def messages(self, task: Task, closing: str = "", reserved: int = 0) -> list[BaseMessage]:
        budget = self.setup.budget - reserved
        return transcript.build(
            task, self.system(task), self.renderer(task), self.setup.prompts, budget, closing
        )

    def renderer(self, task: Task) -> Callable[[list[Step], Prompts], list[BaseMessage]]:
        """How earlier steps are shown to the model."""
        return transcript.as_text


def prose_answers(text: str, toolbox: Toolbox) -> Proposal:
    """Where no action is expected in the text, a reply that names no tool is the answer."""
    proposal = parse(text)
    no_tool = proposal.action not in (None, FINAL) and not toolbox.find(proposal.action)
    prose = without_thinking(text).strip()
    if prose and (proposal.problem == "unlabelled" or (no_tool and "{" not in prose)):
        return Proposal(action=FINAL, action_input=prose)
    return proposal


def unless_cut(proposal: Proposal, reply: Reply) -> Proposal:
    """A whole action stands even if the reply was cut after it. Half an answer does not."""
    if reply.cut and proposal.action in (None, FINAL):
        return Proposal(action_input=reply.text, problem="cut")
    return proposal
