"""The protocol for small models: one line of thought and one constrained decision a step.

Code starts with a search for the question, and never reads the model's prose. Each call carries on
the same messages, so that the passages are read once and then come from the cache.
"""

import json
from dataclasses import dataclass

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage

from reactcli.agent import decisions, transcript
from reactcli.agent.decisions import (
    ANSWER,
    CALCULATE,
    DECLINE,
    FALSE,
    SEARCH,
    TRUE,
    UNKNOWN,
    Decision,
)
from reactcli.agent.evidence import defuse
from reactcli.agent.parser import read_object, without_thinking
from reactcli.agent.protocols import Setup
from reactcli.agent.steps import FINAL, NOT_FOUND, By, Judgement, Proposal, Step, Task
from reactcli.agent.toolbox import Tool
from reactcli.checking.pointing import grids
from reactcli.document.passages import Passage
from reactcli.document.quantities import quantities
from reactcli.document.words import language, stems
from reactcli.models.chat import Request

TOOLS = {SEARCH: "doc_search", CALCULATE: "calculate"}
JUDGEMENTS = dict(zip((TRUE, FALSE, UNKNOWN), Judgement, strict=True))
MAX_SEARCHES, MAX_SUMS = 2, 4
MAX_TOKENS = 320


@dataclass(frozen=True)
class GuidedProtocol:
    setup: Setup

    def next(self, task: Task) -> list[Proposal]:
        can_search = self.setup.toolbox.find(TOOLS[SEARCH])
        if can_search and (task.hint or not task.steps):
            return [self._first_search(task)]
        if notice := self._beyond_its_language(task):
            return [notice]
        searches = _taken(task, SEARCH)
        if len(searches) == 1 and (spoken := self._other_language(task)):
            return [self._search(task, "translate", language=spoken)]
        if can_search and not (self._own_tools() or _has_evidence(task)):
            return [
                self._decline(task) if searches[1:] or task.claim else self._search(task, "reword")
            ]
        return [self._decide(task, self._choices(task))]

    def conclude(self, task: Task, reason: str, temperature: float | None = None) -> Proposal:
        if notice := self._beyond_its_language(task):
            return notice
        if not _has_evidence(task):
            return self._decline(task)
        return self._decide(task, _endings(task), reason != "last_call", temperature)

    def _own_tools(self) -> list[Tool]:
        return [t for t in self.setup.toolbox.tools if t.guided and t.name not in TOOLS.values()]

    def _choices(self, task: Task) -> list[str]:
        choices, toolbox = _endings(task), self.setup.toolbox
        sums, searches = _taken(task, CALCULATE), _taken(task, SEARCH)
        figures = [q for p in _passages(task) for q in quantities(p.text) if not q.is_year]
        if toolbox.find(TOOLS[CALCULATE]) and figures[1:] and len(sums) < MAX_SUMS:
            choices += [CALCULATE] * (not any(step.failed for step in sums))
        if toolbox.find(TOOLS[SEARCH]) and len(searches) < MAX_SEARCHES:
            choices.append(SEARCH)
        own = [tool.name for tool in self._own_tools()]
        return own if own and not _has_evidence(task) else choices + own

    def _decide(
        self, task: Task, choices: list[str], short: bool = False, temperature: float | None = None
    ) -> Proposal:
        setup, messages = self.setup, self._messages(task, short)
        passages = _passages(task)
        prose = [task.question, *(p.text for p in passages if not p.has_table)]
        prose += (step.observation for step in task.steps if not step.passages)
        rules = decisions.grammar(choices, setup.think, short, grids(passages), "\n".join(prose))
        reply = setup.call(task, Request(messages, (), temperature or 0, MAX_TOKENS, grammar=rules))
        thought, choice, given = decision = decisions.read(reply.text, choices)
        if choice in TOOLS:
            return Proposal(thought, TOOLS[choice], given.strip('" '))
        if tool := next((tool for tool in self._own_tools() if tool.name == choice), None):
            asked = HumanMessage(setup.prompts("guided.input", tool=tool))
            request = Request(
                [*messages, AIMessage(str(decision)), asked], (), 0, 200, schema=tool.schema
            )
            text = setup.call(task, request).text
            return Proposal(thought, tool.name, read_object(text[text.find("{") :]) or {})
        if not (given or thought) and choice == ANSWER:
            return Proposal(action_input=reply.text, problem="empty")
        opening = NOT_FOUND if choice == DECLINE else JUDGEMENTS.get(choice)
        return Proposal(
            thought, FINAL, f"{opening}. {thought}".strip() if opening else given or thought
        )

    def _messages(self, task: Task, short: bool) -> list[BaseMessage]:
        """What was found before the model first spoke, then each decision with what came of it."""
        setup, prompts = self.setup, self.setup.prompts
        opened = next(
            (n for n, step in enumerate(task.steps) if _is_decision(task, n)), len(task.steps)
        )
        room = (setup.budget - 700) // max(1, len(task.steps) - opened + 1)
        question, texts = self._question(task), self._texts(task)
        spoken = setup.lang or language(task.question)
        asked = {"question": question, "claim": task.claim, "language": spoken}
        first = [text for found in texts[:opened] for text in found]
        guide = prompts(
            "guided.guide",
            claim=task.claim,
            tables=any(p.has_table for p in _passages(task, opened)),
            tools=self._own_tools(),
            think=setup.think,
            short=short,
        )
        text = transcript.shorten("\n\n".join(first), room, prompts)
        hints = [step.hint for step in task.steps[:opened] if step.hint]
        opening = prompts("guided.evidence", text=text, hints=hints, **asked)
        messages: list[BaseMessage] = [HumanMessage(f"{guide}\n\n{opening}")]
        for step, found in zip(task.steps[opened:], texts[opened:], strict=True):
            text = transcript.shorten("\n\n".join(found), room, prompts)
            after = prompts(
                "guided.after", step=step, text=text, final=step.action == FINAL, **asked
            )
            messages += [AIMessage(str(_as_decision(step))), HumanMessage(after)]
        if task.hint:
            note = prompts("turn.hint", hint=task.hint)
            messages[-1] = HumanMessage(f"{messages[-1].content}\n{note}")
        return messages

    def _texts(self, task: Task) -> list[list[str]]:
        """For each step, what it brought that is new."""
        question, prompts = self._question(task), self.setup.prompts
        tables, seen, texts = grids(_passages(task)), list[str](), []
        for step in task.steps:
            found = [] if step.passages or step.action == TOOLS[SEARCH] else [step.observation]
            for passage in (
                () if step.failed else filter(None, map(task.evidence.get, step.passages))
            ):
                own = [grid.view(question) for grid in tables if grid.passage == passage]
                shown = "\n\n".join(own) or prompts("guided.passage", passage=passage)
                if not any(passage.text in text for text in seen):
                    found.append(defuse(shown))
                    seen.append(passage.text)
            texts.append(found)
        return texts

    def _first_search(self, task: Task) -> Proposal:
        if task.hint or not task.turns:
            return Proposal("", TOOLS[SEARCH], task.hint or task.question, by=By.CODE)
        last = task.turns[-1]
        earlier = str(last.steps[0].action_input) if last.steps else last.question
        whole = self._search(task, "follow_up", earlier=earlier, answer=last.answer[:300])
        if stems(task.question) <= stems(whole.action_input):
            return whole
        return Proposal("", TOOLS[SEARCH], f"{task.question} {last.question}", by=By.CODE)

    def _search(self, task: Task, block: str, **values: str) -> Proposal:
        asked = self.setup.prompts(f"guided.{block}", question=self._question(task), **values)
        request = Request([HumanMessage(asked)], (), 0, 96, grammar=decisions.LINE)
        query = without_thinking(self.setup.call(task, request).text).strip('" \n')
        return Proposal("", TOOLS[SEARCH], query or task.question)

    def _question(self, task: Task) -> str:
        """The question, or the whole form of a follow-up."""
        first = task.steps[0] if task.steps else None
        rewritten = first and task.turns and first.action == TOOLS[SEARCH] and first.by == By.MODEL
        return str(first.action_input) if first and rewritten else task.question

    def _other_language(self, task: Task) -> str:
        """That of what was found, if the question is in another."""
        found = " ".join(passage.text for passage in _passages(task))
        spoken = language(found) if found else ""
        return (
            ""
            if spoken == language(task.question) or task.hints
            else spoken.removesuffix(" script")
        )

    def _decline(self, task: Task) -> Proposal:
        opening = Judgement.NOT_ENOUGH_INFO if task.claim else NOT_FOUND
        notice = self.setup.prompts(
            "notices.no_match", opening=opening, language=language(task.question)
        )
        return Proposal("", FINAL, notice, by=By.CODE)

    def _beyond_its_language(self, task: Task) -> Proposal | None:
        found = [number for step in task.steps for number in step.passages][:3]
        evidence = " ".join(task.evidence.passages[number - 1].text for number in found)
        asked = (self.setup.lang or language(task.question)).title()
        names = ("English" if asked == "En" else asked, language(evidence))
        if not (foreign := [name for name in names if not self.setup.model.profile.knows(name)]):
            return None
        notice = self.setup.prompts("notices.language", language=foreign[0], passages=found)
        return Proposal("", FINAL, notice, by=By.CODE)


def _endings(task: Task) -> list[str]:
    return list(JUDGEMENTS) if task.claim else [ANSWER, DECLINE]


def _taken(task: Task, choice: str) -> list[Step]:
    return [step for step in task.steps if step.action == TOOLS[choice]]


def _has_evidence(task: Task) -> bool:
    return any(not step.failed for step in task.steps)


def _passages(task: Task, steps: int | None = None) -> list[Passage]:
    numbers = (n for step in task.steps[:steps] if not step.failed for n in step.passages)
    return list(filter(None, map(task.evidence.get, numbers)))


def _is_decision(task: Task, n: int) -> bool:
    """The searches that open a run are made before the model has read anything."""
    step = task.steps[n]
    return bool(step.thought) or step.action != TOOLS[SEARCH]


def _as_decision(step: Step) -> Decision:
    if step.action in (FINAL, None):
        return Decision(step.thought or str(step.action_input), ANSWER)
    named = {tool: choice for choice, tool in TOOLS.items()}
    given = step.action_input
    text = given if isinstance(given, str) else json.dumps(given, ensure_ascii=False)
    return Decision(step.thought, named.get(step.action or "") or str(step.action), text)
