"""The `tools` protocol: the model makes its provider's own function calls."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, ToolMessage

from reactcli.agent import pictures
from reactcli.agent.parser import without_thinking
from reactcli.agent.protocols import signed_thinking, transcript
from reactcli.agent.protocols.json_blob import JsonProtocol, prose_answers, unless_cut
from reactcli.agent.steps import FINAL, Proposal, Step, Task
from reactcli.models.chat import Request, estimate_tokens
from reactcli.templates import Prompts


class ToolsProtocol(JsonProtocol):
    native = True

    def renderer(self, task: Task) -> Callable[[list[Step], Prompts], list[BaseMessage]]:
        return partial(as_calls, replies=task.replies)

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
            return [unless_cut(prose_answers(reply.text, self.setup.toolbox), reply)]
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
