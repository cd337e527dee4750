"""`guided` with no documents: a small model acts with a user's tools, one short line a step."""

import json
from dataclasses import dataclass

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage

from reactcli.agent.evidence import defuse
from reactcli.agent.parser import read_object
from reactcli.agent.protocols import transcript
from reactcli.agent.protocols.asking import Setup
from reactcli.agent.protocols.guided import decisions
from reactcli.agent.protocols.guided.decisions import ANSWER, Decision
from reactcli.agent.steps import FINAL, Proposal, Step, Task
from reactcli.agent.toolbox import Tool
from reactcli.models.chat import Request
from reactcli.templates import Prompts

TOKENS = 200


@dataclass(frozen=True)
class ActingProtocol:
    setup: Setup

    def next(self, task: Task) -> list[Proposal]:
        return [self._decide(task, self.setup.toolbox.tools, "", None)]

    def conclude(self, task: Task, reason: str, temperature: float | None = None) -> Proposal:
        return self._decide(task, [], self.setup.prompts("guided.stop"), temperature)

    def _decide(
        self, task: Task, tools: list[Tool], closing: str, temperature: float | None
    ) -> Proposal:
        """It must think at the start and after a failure, and may at any other step."""
        setup, prompts = self.setup, self.setup.prompts
        guide = prompts("guided.act", tools=setup.toolbox.tools, think=setup.think)
        opening, *rest = transcript.build(task, guide, _as_lines, prompts, setup.budget, closing)
        messages = transcript.merged([HumanMessage(opening.content), *rest])
        takes = {tool.name: _takes_a_line(tool) for tool in tools}
        # Where a tool tells when the task is done, a small model would only claim so too soon.
        may_answer = (task.steps or task.turns) and not any(tool.ends for tool in tools)
        takes |= {ANSWER: True} if may_answer or not tools else {}
        must_think = not task.steps or task.steps[-1].failed
        rules = decisions.acting(takes, setup.think and bool(tools), must_think)
        said = setup.call(task, Request(messages, (), temperature or 0, TOKENS, grammar=rules)).text
        thought, choice, given = decision = decisions.read(said, list(takes))
        thought = thought.removeprefix(decisions.THINKS)
        if not (tool := next((tool for tool in tools if tool.name == choice), None)):
            return (
                Proposal(thought, FINAL, given)
                if given
                else Proposal(problem="empty", action_input=said)
            )
        if takes[choice] or not tool.fields:
            return Proposal(thought, choice, tool.arguments(given.strip('"')))
        return Proposal(thought, choice, tool_input(setup, task, messages, decision, tool))


def _takes_a_line(tool: Tool) -> bool:
    return [spec.get("type") for spec in tool.fields.values()] == ["string"]


def tool_input(
    setup: Setup, task: Task, messages: list[BaseMessage], decision: Decision, tool: Tool
) -> object:
    """Asked for in a call of its own, under the tool's schema."""
    asked = HumanMessage(setup.prompts("guided.input", tool=tool))
    request = Request(
        [*messages, AIMessage(str(decision)), asked], (), 0, TOKENS, schema=tool.schema
    )
    text = setup.call(task, request).text
    return read_object(text[text.find("{") :]) or {}


def _as_lines(steps: list[Step], prompts: Prompts) -> list[BaseMessage]:
    messages: list[BaseMessage] = []
    for step in steps:
        given = step.action_input
        if isinstance(given, dict):
            values = list(given.values())
            is_line = not values[1:] and all(isinstance(value, str) for value in values)
            given = (
                "".join(values) if is_line else json.dumps(given, ensure_ascii=False, default=str)
            )
        choice = ANSWER if step.action in (FINAL, None) else str(step.action)
        said = Decision(step.thought and decisions.THINKS + step.thought, choice, str(given))
        messages += [HumanMessage(prompts("turn.hint", hint=step.hint))] * bool(step.hint)
        messages += [AIMessage(str(said)), HumanMessage(defuse(step.observation) or "…")]
    return messages
