"""The `guided` protocol: a JSON blob under a grammar, after worked examples, for small models.

Each prompt carries on the one before, so the model reads only what is new.
"""

from dataclasses import dataclass, replace
from functools import partial

from langchain_core.messages import BaseMessage, HumanMessage

from reactcli.agent.evidence import defuse
from reactcli.agent.protocols import grammar, pointing, transcript
from reactcli.agent.protocols.asking import Setup
from reactcli.agent.protocols.json_blob import prose_answers
from reactcli.agent.protocols.unknown_language import in_place_of_the_model
from reactcli.agent.steps import FINAL, Proposal, Step, Task, all_seen
from reactcli.agent.toolbox import Tool
from reactcli.language.sentences import finished
from reactcli.language.words import language
from reactcli.models.chat import Request
from reactcli.templates import Prompts

REPLY_TOKENS = 400
EXAMPLES_SHARE = 0.5
"""Of the prompt's budget. In a small context, fewer examples are shown."""


@dataclass(frozen=True)
class GuidedProtocol:
    setup: Setup

    def next(self, task: Task) -> list[Proposal]:
        setup, tools = self.setup, self.setup.toolbox.tools
        if setup.reads and _is_stuck(task.steps):
            latest = {step.action for step in task.steps[-2:]}
            own = [tool for tool in tools if not tool.is_built_in and latest != {tool.name}]
            return [self._ask(task, own, True, setup.prompts("guided.stop", tools=own, reads=True))]
        if task.proves:  # left free, it gives a verdict on what it has read, and no formula
            return [
                self._ask(task, [t for t in tools if t.takes_formula], bool(task.evidence.sums))
            ]
        if setup.reads and not task.steps:  # there is nothing yet to work with
            tools = [tool for tool in tools if tool.is_built_in and not tool.takes_formula]
        if setup.reads and task.passages:  # it would list or compare them when it means to search
            tools = [tool for tool in tools if not tool.is_overview]
        # Left free, a small model answers from memory, or says too soon that a game is won.
        has_acted = bool(task.steps or (task.turns and not setup.reads))
        may_answer = not tools or (has_acted and not any(tool.ends for tool in tools))
        return [self._ask(task, tools, may_answer)]

    def conclude(self, task: Task, reason: str, temperature: float | None = None) -> Proposal:
        closing = self.setup.prompts("guided.stop", tools=[], reads=self.setup.reads)
        return self._ask(task, [], True, closing, temperature)

    def _ask(
        self,
        task: Task,
        tools: list[Tool],
        may_answer: bool,
        closing: str = "",
        temperature: float | None = None,
    ) -> Proposal:
        if notice := in_place_of_the_model(self.setup, task):
            return notice
        tables = pointing.shown_tables(task)
        rules = grammar.of_reply(
            tools,
            tables,
            thought=self._thought(task),
            first_words=self._first_words(task),
            may_answer=may_answer,
            claim=task.claim,
            proves=task.proves,
        )
        fixed, additions = self._opening(task)
        opening = [*fixed, *additions]
        budget = self.setup.budget - transcript.size_of(opening)
        render = partial(_as_text, task=task)
        _, *run = transcript.build(task, "", render, self.setup.prompts, budget, closing)
        request = Request(
            transcript.merged([*opening, *run]),
            temperature=temperature or 0,
            max_tokens=REPLY_TOKENS,
            grammar=rules,
            fixed=len(fixed) if fixed and fixed[-1].type == "ai" else 0,
        )
        reply = self.setup.call(task, request)
        proposal = prose_answers(grammar.as_json(reply.text), self.setup.toolbox)
        if proposal.action != FINAL:
            return proposal
        answer = finished(proposal.action_input) if reply.cut else proposal.action_input
        return replace(proposal, action_input=pointing.with_values(answer, tables, task))

    def _thought(self, task: Task) -> str:
        """With no documents, it must think only at the start and after a failure."""
        if not self.setup.think:
            return "none"
        is_due = self.setup.reads or not task.steps or task.steps[-1].failed
        return "required" if is_due else "optional"

    def _first_words(self, task: Task) -> str:
        found = task.steps[-1].passages if task.steps else ()
        has_read = bool(found) and not all_seen(found, task.steps[:-1])
        if not self.setup.reads or (task.steps and not has_read):
            return ""
        # The examples of a proof are in English. With none to follow, a thought runs on.
        korean = language(task.question) == "Korean" and not task.proves
        return self.setup.prompts("guided.thought", has_read=has_read, korean=korean)

    def _opening(self, task: Task) -> tuple[list[BaseMessage], list[BaseMessage]]:
        """The instructions and examples, and what a user's tools and language add to them.

        There is no system role, which some small models lack.
        """
        setup, spoken = self.setup, language(task.question)
        is_named = spoken != "English" and "script" not in spoken
        values = {
            "tools": setup.toolbox.tools,
            "reads": setup.reads,
            "think": setup.think,
            "claim": task.claim,
            "proves": task.proves,
            "korean": spoken == "Korean",
            "language": setup.lang or (spoken if is_named else ""),
        }
        guide = HumanMessage(setup.prompts("guided.instructions", **values))
        if not setup.reads:
            return [], [guide]
        fixed: list[BaseMessage] = [guide]
        for example in setup.prompts("guided.examples", **values).split("\n==="):
            turns = self._turns(example)
            if transcript.size_of([*fixed, *turns]) <= EXAMPLES_SHARE * setup.budget:
                fixed += turns
        additions = self._turns(setup.prompts("guided.additions", **values))
        return (transcript.merged(fixed), additions) if fixed[1:] else ([], [guide, *additions])

    def _turns(self, text: str) -> list[BaseMessage]:
        if not self.setup.think:
            text = "\n".join(line for line in text.split("\n") if not line.startswith("Thought:"))
        return transcript.turns(text)


def _is_stuck(steps: list[Step]) -> bool:
    """Two of the last three steps brought nothing. At temperature 0 it would go on to the cap."""
    fruitless = [
        step.failed or all_seen(step.passages, steps[:at]) for at, step in enumerate(steps)
    ]
    return fruitless[-1:] == [True] and sum(fruitless[-3:]) > 1


def _as_text(steps: list[Step], prompts: Prompts, task: Task) -> list[BaseMessage]:
    """Steps to the letter as the grammar has them written, which keeps the prompt cache.

    The question is said again after passages, or a small model answers its own query.
    Alone, a follow-up such as "and the year before?" would lead it a year further back each time.
    """
    question = f"{task.question} ({task.restated})" if task.restated else task.question

    def seen(step: Step) -> str:
        if not step.passages:
            return defuse(step.observation)
        asked = prompts("turn.question", question=question, claim=task.claim)
        return f"{step.observation}\n{asked}"

    shown = [replace(step, observation=seen(step)) for step in steps]
    return transcript.as_text(shown, prompts, "guided.action")
