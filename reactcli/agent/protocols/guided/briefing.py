"""A task as a small model reads it. Each prompt carries on the one before, for the cache's sake."""

import json
from dataclasses import dataclass
from functools import cached_property

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage

from reactcli.agent.evidence import defuse
from reactcli.agent.protocols import transcript
from reactcli.agent.protocols.asking import Setup
from reactcli.agent.protocols.guided.decisions import ANSWER, CALCULATE, SEARCH, Decision
from reactcli.agent.steps import FINAL, By, Step, Task
from reactcli.agent.toolbox import Tool
from reactcli.facts.cell_names import Grid, grids, is_large
from reactcli.facts.passages import Passage
from reactcli.language.words import language

TOOLS = {SEARCH: "doc_search", CALCULATE: "calculate"}
GUIDE = 800
"""Tokens kept free for the examples, the question and the reply."""


@dataclass(frozen=True)
class Briefing:
    setup: Setup
    task: Task

    @cached_property
    def question(self) -> str:
        """The question, or the whole form of a follow-up."""
        first = self.task.steps[0] if self.task.steps and self.task.turns else None
        rewritten = first and first.action == TOOLS[SEARCH] and first.by == By.MODEL
        return str(first.action_input) if first and rewritten else self.task.question

    @cached_property
    def passages(self) -> list[Passage]:
        return self.task.passages

    @cached_property
    def grids(self) -> list[Grid]:
        return grids(self.passages)

    @cached_property
    def own_tools(self) -> list[Tool]:
        return [t for t in self.setup.toolbox.tools if t.guided and t.name not in TOOLS.values()]

    def taken(self, choice: str) -> list[Step]:
        return [step for step in self.task.steps if step.action == TOOLS[choice]]

    def for_reading(self) -> list[BaseMessage]:
        texts = [text for found in self._texts for text in found]
        return [HumanMessage(self._say("read", texts, self.setup.budget - GUIDE, self.task.hints))]

    def for_deciding(self) -> list[BaseMessage]:
        """Examples, what the opening searches found, then each decision with what came of it."""
        steps, prompts = self.task.steps, self.setup.prompts
        opened = next(
            (n for n, s in enumerate(steps) if s.action != TOOLS[SEARCH] or s.thought), len(steps)
        )
        room = (self.setup.budget - GUIDE) // (
            1 + len(self.taken(SEARCH)[1:]) + len(steps[opened:]) // 4
        )
        guide = prompts(
            "guided.guide", tools=self.own_tools, think=self.setup.think, reads=bool(self.passages)
        )
        messages: list[BaseMessage] = [
            (AIMessage if n % 2 else HumanMessage)(part.strip())
            for n, part in enumerate(guide.split("\n---\n"))
        ]
        first = [text for found in self._texts[:opened] for text in found]
        hints = [step.hint for step in steps[:opened] if step.hint]
        messages.append(HumanMessage(self._say("evidence", first, room, hints)))
        for step, found in zip(steps[opened:], self._texts[opened:], strict=True):
            after = self._say("after", found, room, [step.hint] * bool(step.hint), step)
            messages += [AIMessage(str(_as_decision(step))), HumanMessage(after)]
        if self.task.hint:
            messages.append(HumanMessage(prompts("turn.hint", hint=self.task.hint)))
        return transcript.merged(messages)

    def _say(
        self, block: str, texts: list[str], room: int, hints: list[str], step: Step | None = None
    ) -> str:
        prompts, task = self.setup.prompts, self.task
        # A small model copies more truly than it rewords. Several sections may need joining.
        is_one = len({(p.path, p.section) for p in self.passages}) == 1 and not self.setup.lang
        return prompts(
            f"guided.{block}",
            texts=[transcript.shorten(text, room // len(texts), prompts) for text in texts],
            hints=hints,
            question=self.question,
            claim=task.claim,
            language=self.setup.lang or language(task.question),
            copies=is_one and language(task.question) == language(" ".join(texts)),
            step=step,
        )

    @cached_property
    def _texts(self) -> list[list[str]]:
        """For each step, what it brought that is new."""
        seen, texts = list[str](), []
        for step in self.task.steps:
            found = [] if step.passages or step.action == TOOLS[SEARCH] else [step.observation]
            for passage in (
                () if step.failed else filter(None, map(self.task.evidence.get, step.passages))
            ):
                if not any(passage.text in text for text in seen):
                    views = (
                        grid.view(self.question, not is_large(self.grids))
                        for grid in self.grids
                        if grid.passage == passage
                    )
                    shown = "\n\n".join(views) or self.setup.prompts(
                        "guided.passage", passage=passage
                    )
                    found.append(defuse(shown))
                    seen.append(passage.text)
            texts.append(found)
        return texts


def _as_decision(step: Step) -> Decision:
    given = step.action_input
    text = given if isinstance(given, str) else json.dumps(given, ensure_ascii=False)
    if step.action in (FINAL, None):
        return Decision("", ANSWER, text)
    named = {tool: choice for choice, tool in TOOLS.items()}
    return Decision(step.thought, named.get(str(step.action), str(step.action)), text)
