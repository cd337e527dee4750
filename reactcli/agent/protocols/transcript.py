"""A task as messages, within the model's context."""

import json
from collections.abc import Callable
from dataclasses import replace

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage

from reactcli.agent import pictures
from reactcli.agent.evidence import defuse
from reactcli.agent.steps import FINAL, THINK, Response, Step, Task
from reactcli.language.words import stems
from reactcli.models.chat import estimate_tokens
from reactcli.templates import Prompts

MIN_OBSERVATION = 60
"""Tokens that a shortened observation keeps."""
MAX_TURN = 600
LEFT_AT_ONCE = 8
"""Old steps leave in blocks, so that most prompts start as the last did, and are cached."""

Render = Callable[[list[Step], Prompts], list[BaseMessage]]


def as_text(steps: list[Step], prompts: Prompts, form: str = "turn.action") -> list[BaseMessage]:
    """Steps with each action in the prompt `form`. Only what was really run is shown back."""
    messages: list[BaseMessage] = []
    for step in steps:
        if step.hint:
            messages.append(HumanMessage(prompts("turn.hint", hint=step.hint)))
        messages.append(
            AIMessage(reply_text(step.thought, step.action, step.action_input, prompts, form))
        )
        messages.append(HumanMessage(prompts("turn.observation", observation=step.observation)))
        messages += pictures.showing([step.picture])
    return messages


def reply_text(
    thought: str, action: str | None, given: object, prompts: Prompts, form: str = "turn.action"
) -> str:
    if action is None:
        return str(given)[:1000] or "…"
    if action == THINK:
        return prompts("turn.thought", thought=thought)
    if action == FINAL:
        return prompts("turn.answer", thought=thought, answer=given)
    blob = json.dumps({"action": action, "action_input": given}, ensure_ascii=False, default=str)
    return prompts(form, thought=thought, blob=blob)


def build(
    task: Task, system: str, render: Render, prompts: Prompts, budget: int, closing: str = ""
) -> list[BaseMessage]:
    """Old pictures go first, then old observations are cut. Earlier turns get what is left."""
    asked = prompts("turn.question", question=task.question, claim=task.claim)
    ending = [prompts("turn.hint", hint=task.hint) if task.hint else "", closing]
    tail: list[BaseMessage] = [HumanMessage(text) for text in ending if text]
    budget -= estimate_tokens(system + asked) + size_of(tail)
    share = 0.7 if task.turns else 1
    now = _fitted(task.steps, render, prompts, int(budget * share))
    earlier = _turns(task, prompts, budget - size_of(now))
    return merged([SystemMessage(system), *earlier, HumanMessage(asked), *now, *tail])


def shorten(text: str, tokens: int, prompts: Prompts) -> str:
    if (size := estimate_tokens(text)) <= tokens:
        return text
    return f"{text[: len(text) * max(tokens, 0) // size]}…\n{prompts('feedback.shortened')}"


def size_of(messages: list[BaseMessage]) -> int:
    texts = (f"{m.text}{getattr(m, 'tool_calls', '') or ''}" for m in messages)
    return sum(map(estimate_tokens, texts)) + pictures.TOKENS * sum(map(pictures.count, messages))


def _with_pictures(steps: list[Step], count: int) -> list[Step]:
    """Only the newest."""
    kept = [at for at, step in enumerate(steps) if step.picture][-count:]
    return [step if at in kept else replace(step, picture="") for at, step in enumerate(steps)]


def _fitted(steps: list[Step], render: Render, prompts: Prompts, budget: int) -> list[BaseMessage]:
    """As many of the newest steps as can fit, with observations as long as then fit."""
    steps = _with_pictures(steps, pictures.KEPT)
    if size_of(render(steps, prompts)) > budget:
        steps = _with_pictures(steps, 1)

    def within(steps: list[Step], tokens: int) -> list[BaseMessage]:
        shares = [1] * (len(steps) - 1) + [3]
        return render(
            [_shortened(s, tokens, n, prompts) for s, n in zip(steps, shares, strict=False)],
            prompts,
        )

    for cut in range(0, max(1, len(steps)), LEFT_AT_ONCE if steps[LEFT_AT_ONCE:] else 1):
        gone = _left_out(steps[:cut], prompts, budget // 8)
        if size_of(gone + within(steps[cut:], MIN_OBSERVATION)) <= budget:
            break
    steps, allowance = steps[cut:], budget
    messages = gone + render(steps, prompts)
    while size_of(messages) > budget and allowance > MIN_OBSERVATION:
        allowance = max(MIN_OBSERVATION, allowance * 2 // 3)
        messages = gone + within(steps, allowance)
    return messages


def _shortened(step: Step, tokens: int, share: int, prompts: Prompts) -> Step:
    thought = shorten(step.thought, max(tokens, 100), prompts)
    return replace(
        step, thought=thought, observation=shorten(step.observation, share * tokens, prompts)
    )


def _left_out(steps: list[Step], prompts: Prompts, tokens: int) -> list[BaseMessage]:
    def brief(step: Step) -> str:
        given = step.action_input
        return " ".join(
            map(str, (step.action, *(given.values() if isinstance(given, dict) else [given])))
        )

    actions = "; ".join(brief(step) for step in steps if step.action and not step.failed)
    said = prompts("feedback.left_out", count=len(steps), actions=shorten(actions, tokens, prompts))
    return [HumanMessage(said)] if steps else []


def _turns(task: Task, prompts: Prompts, budget: int) -> list[BaseMessage]:
    """Earlier turns with what they cited: the latest, then those nearest to the question."""
    asked, count = stems(task.question), len(task.turns)

    def priority(index: int) -> tuple[bool, int, int]:
        turn = task.turns[index]
        return index >= count - 2, len(asked & stems(f"{turn.question} {turn.answer}")), index

    kept = {}
    for index in sorted(range(count), key=priority, reverse=True):
        turn = _turn(task.turns[index], prompts, min(MAX_TURN, budget // 3))
        if budget < 100 or size_of(turn) > budget:
            break
        budget -= size_of(turn)
        kept[index] = turn
    return [message for index in sorted(kept) for message in kept[index]]


def _turn(turn: Response, prompts: Prompts, tokens: int) -> list[BaseMessage]:
    sources = [(c.id, defuse(c.where), " ".join(defuse(c.quote).split())) for c in turn.citations]
    question = prompts("turn.question", question=turn.question, claim=turn.verdict is not None)
    messages = [
        HumanMessage(shorten(question, tokens, prompts)),
        AIMessage(shorten(prompts("turn.answer", thought="", answer=turn.answer), tokens, prompts)),
    ]
    cited = shorten(prompts("turn.sources", sources=sources), tokens, prompts)
    return [*messages, HumanMessage(cited)] if sources else messages


def turns(text: str) -> list[BaseMessage]:
    """Of an example in a prompt file, where --- parts the user's from the model's."""
    said = [turn.strip() for turn in text.split("\n---") if turn.strip()]
    return [(AIMessage if n % 2 else HumanMessage)(turn) for n, turn in enumerate(said)]


def merged(messages: list[BaseMessage]) -> list[BaseMessage]:
    """Some chat templates refuse two user messages in a row."""
    kept: list[BaseMessage] = []
    for message in messages:
        if kept and kept[-1].type == message.type == "human":
            last = kept.pop()
            if pictures.count(last) or pictures.count(message):
                message = HumanMessage([*pictures.parts(last), *pictures.parts(message)])
            else:
                message = HumanMessage(f"{last.content}\n\n{message.content}")
        kept.append(message)
    return kept
