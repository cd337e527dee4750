"""How a model is asked for its next move: as a JSON blob, or by native function calls."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, ToolMessage

from reactcli.agent import pictures, signed_thinking, transcript
from reactcli.agent.parser import lone_thought, parse, without_thinking
from reactcli.agent.steps import FINAL, THINK, Proposal, Step, Task
from reactcli.agent.toolbox import Toolbox
from reactcli.document.words import language
from reactcli.models.chat import ChatModel, Request, estimate_tokens
from reactcli.models.replies import Reply
from reactcli.templates import Prompts

STOP = ("\nObservation:",)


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
        return [_unless_cut(proposal, reply)]

    def conclude(self, task: Task, reason: str, temperature: float | None = None) -> Proposal:
        closing = self.setup.prompts(f"conclude.{reason}", think=self.setup.think)
        messages = JsonProtocol(self.setup).messages(task, closing)
        reply = self.setup.call(task, Request(messages, STOP, temperature))
        return _unless_cut(_prose_answers(reply.text, self.setup.toolbox), reply)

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
            max_steps=task.max_steps,
            language=setup.lang or ("" if spoken == "English" or "script" in spoken else spoken),
            examples=examples if setup.reads else "",
        )

    def messages(self, task: Task, closing: str = "", reserved: int = 0) -> list[BaseMessage]:
        render = partial(as_calls, replies=task.replies) if self.native else transcript.as_text
        budget = self.setup.budget - reserved
        return transcript.build(
            task, self.system(task), render, self.setup.prompts, budget, closing
        )


class ToolsProtocol(JsonProtocol):
    native = True

    def next(self, task: Task) -> list[Proposal]:
        tools = [
            {
                "type": "function",
                "function": {"name": t.name, "description": t.description, "parameters": t.schema},
            }
            for t in self.setup.toolbox.tools
        ]
        reserved = estimate_tokens(json.dumps(tools))
        messages = signed_thinking.without_stale(self.messages(task, "", reserved))
        reply = self.setup.call(task, Request(messages, tools=tools))
        signed_thinking.bind(reply.message, messages)
        if not reply.calls or reply.cut:
            return [_unless_cut(_prose_answers(reply.text, self.setup.toolbox), reply)]
        ids = {call.id for call in reply.calls}
        is_whole = all(ids) and len(ids) == len(reply.message.tool_calls) == len(reply.calls)
        if is_whole and not ids & task.replies.keys():
            task.replies |= dict.fromkeys(ids, reply.message)
        thought = without_thinking(reply.text).strip().removeprefix("Thought:").strip()
        return [
            Proposal("" if index else thought, call.name, call.arguments, call_id=call.id)
            if isinstance(call.arguments, dict)
            else Proposal(action_input=f"{call.name}({call.arguments})", problem="broken")
            for index, call in enumerate(reply.calls)
        ]


def as_calls(
    steps: list[Step], prompts: Prompts, replies: dict[str, AIMessage]
) -> list[BaseMessage]:
    """Steps as function calls and their results, in the provider's own messages if kept."""
    messages: list[BaseMessage] = []
    answered: set[str] = set()
    for number, step in enumerate(steps):
        if step.action in (None, FINAL):
            messages += transcript.as_text([step], prompts)
            continue
        own = replies.get(step.call_id)
        if own and step.call_id in answered and _is_call(own, step):
            continue
        if step.hint:
            messages.append(HumanMessage(prompts("turn.hint", hint=step.hint)))
        if not (own and _is_call(own, step)):
            given: Any = step.action_input
            arguments = given if isinstance(given, dict) else {"input": given}
            call = {"name": step.action, "args": arguments, "id": f"call{number:05}"}
            messages += [AIMessage(step.thought, tool_calls=[call])]
            messages += [ToolMessage(step.observation, tool_call_id=call["id"])]
            messages += pictures.showing([step.picture])
            continue
        results = {s.call_id: s.observation for s in steps[number:] if _is_call(own, s)}
        messages.append(own)
        for call_id in (str(made["id"]) for made in own.tool_calls):  # each call needs its result
            result = results.get(call_id, prompts("feedback.not_run"))
            messages.append(ToolMessage(result, tool_call_id=call_id))
            answered.add(call_id)
        messages += pictures.showing([s.picture for s in steps[number:] if _is_call(own, s)])
    return messages


def _is_call(message: AIMessage, step: Step) -> bool:
    return any(
        (c["id"], c["args"]) == (step.call_id, step.action_input) for c in message.tool_calls
    )


def _prose_answers(text: str, toolbox: Toolbox) -> Proposal:
    """Where no action is expected in the text, a reply that names no tool is the answer."""
    proposal = parse(text)
    no_tool = proposal.action not in (None, FINAL) and not toolbox.find(proposal.action)
    prose = without_thinking(text).strip()
    if prose and (proposal.problem == "unlabelled" or (no_tool and "{" not in prose)):
        return Proposal(action=FINAL, action_input=prose)
    return proposal


def _unless_cut(proposal: Proposal, reply: Reply) -> Proposal:
    """A whole action stands even if the reply was cut after it. Half an answer does not."""
    if reply.cut and proposal.action in (None, FINAL):
        return Proposal(action_input=reply.text, problem="cut")
    return proposal
