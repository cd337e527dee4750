"""The protocol for small models: one constrained decision a step.

Code starts with a search for the question. Prose the model reads out in a sentence, and then says
whether that settles it. In tables it points at cells, and code copies them and does the sums.
"""

from dataclasses import dataclass
from functools import partial

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage

from reactcli.agent.outcome import misreads_cell
from reactcli.agent.parser import without_thinking
from reactcli.agent.protocols.asking import Setup
from reactcli.agent.protocols.guided import decisions
from reactcli.agent.protocols.guided.acting import tool_input
from reactcli.agent.protocols.guided.briefing import TOOLS, Briefing
from reactcli.agent.protocols.guided.decisions import ANSWER, CALCULATE, CELL, DECLINE, DONE, SEARCH
from reactcli.agent.protocols.guided.row_names import unmatched, with_rows
from reactcli.agent.steps import FINAL, NOT_FOUND, By, Judgement, Proposal, Task
from reactcli.checking.definitions import spelled_out
from reactcli.checking.givens import Calculated
from reactcli.document.quantities import quantities
from reactcli.facts.cell_names import Grid, is_large, pointed
from reactcli.facts.expr import names, with_unit
from reactcli.facts.formula_parser import parse
from reactcli.facts.sources import Source
from reactcli.language.sentences import finished
from reactcli.language.words import language, stems
from reactcli.models.chat import Request

JUDGEMENTS = dict(zip(("True", "False", "Unknown"), Judgement, strict=True))
MAX_SEARCHES, MAX_SUMS = 2, 4
READING, DECIDING = 110, 320
"""Tokens for a reply."""


@dataclass(frozen=True)
class GuidedProtocol:
    setup: Setup

    def next(self, task: Task) -> list[Proposal]:
        return [self._next(task, Briefing(self.setup, task))]

    def _next(self, task: Task, briefing: Briefing) -> Proposal:
        searches = briefing.taken(SEARCH)
        if task.hint or not task.steps:
            return self._first_search(task)
        if notice := self._beyond_its_language(task):
            return notice
        if len(searches) == 1 and (spoken := _other_language(task)):
            return self._search(task, "translate", language=spoken)
        if not (briefing.own_tools or _has_evidence(task)):
            return (
                self._decline(task) if searches[1:] or task.claim else self._search(task, "reword")
            )
        more = len(searches) < MAX_SEARCHES
        if given := self._as_defined(briefing, more):
            return given
        if task.claim or not _is_for_deciding(briefing):
            return self._read(briefing, more)
        return self._decide(briefing, self._endings(briefing) + self._actions(briefing, more))

    def conclude(self, task: Task, reason: str, temperature: float | None = None) -> Proposal:
        briefing = Briefing(self.setup, task)
        if notice := self._beyond_its_language(task):
            return notice
        if not _has_evidence(task):
            return self._decline(task)
        if task.claim or not _is_for_deciding(briefing):
            return self._read(briefing, False, temperature, short=reason != "last_call")
        return self._decide(briefing, self._endings(briefing), temperature)

    def _as_defined(self, briefing: Briefing, more: bool) -> Proposal | None:
        """A small model strays from a formula that it is given, so it only names the rows."""
        task, grids, last = briefing.task, briefing.grids, briefing.task.steps[-1]
        formula = spelled_out(briefing.question, grids)
        if not formula or task.claim or task.hints or last.by != By.CODE:
            return None
        if last.action != TOOLS[SEARCH]:
            return Proposal("", FINAL, _result(task), by=By.CODE) if _result(task) else None
        if more and (lacking := unmatched(formula, grids)):
            return Proposal("", TOOLS[SEARCH], " ".join(lacking), by=By.CODE)
        formula = with_rows(formula, grids, task.evidence.embed, partial(self._row, task, False))
        return (
            Proposal("", TOOLS[CALCULATE], formula, by=By.CODE) if _fits(formula, grids) else None
        )

    def _read(
        self, briefing: Briefing, more: bool, temperature: float | None = None, short: bool = False
    ) -> Proposal:
        """With `more` it may search again. With `short` it answers in a few words."""
        task, prompts, messages = briefing.task, self.setup.prompts, briefing.for_reading()
        request = Request(messages, (), temperature or 0, READING, grammar=decisions.PARAGRAPH)
        reply = self.setup.call(task, request)
        if not (reading := without_thinking(reply.text).strip()):
            return Proposal(action_input="", problem="empty")
        if reply.cut:
            reading = finished(reading)
        thought = reading if self.setup.think else ""

        def ask(block: str, grammar: str, tokens: int) -> str:
            asked = HumanMessage(
                prompts(
                    f"guided.{block}",
                    question=briefing.question,
                    claim=task.question,
                    language=language(task.question),
                )
            )
            return self._say(task, [*messages, AIMessage(reading), asked], grammar, tokens)

        if task.claim:
            said = decisions.read(ask("verdict", decisions.one_of(JUDGEMENTS), 8), list(JUDGEMENTS))
            return Proposal(
                thought,
                FINAL,
                f"{JUDGEMENTS.get(said.choice, Judgement.NOT_ENOUGH_INFO)}. {reading}",
            )
        if not ask("settled", decisions.one_of(("Yes", "No")), 4).startswith("No"):
            return Proposal(
                thought, FINAL, (short and ask("shorten", decisions.LINE, 24)) or reading
            )
        if more and (query := ask("query", decisions.QUERY, 32)):
            return Proposal(thought, TOOLS[SEARCH], query)
        return Proposal(thought, FINAL, f"{NOT_FOUND}. {reading}")

    def _endings(self, briefing: Briefing) -> list[str]:
        if _result(briefing.task):
            return [DONE]
        if not _has_evidence(briefing.task):
            return []
        return [ANSWER, DECLINE, CELL] if briefing.grids else [ANSWER, DECLINE]

    def _actions(self, briefing: Briefing, more: bool) -> list[str]:
        sums, last = briefing.taken(CALCULATE), briefing.task.steps[-1]
        if last.action == FINAL and misreads_cell(briefing.task, str(last.action_input)):
            return []  # the cell is there to point at, and a sum would lead away from it
        if sums and sums[-1].failed and _result(briefing.task):
            return []
        figures = [
            q for passage in briefing.passages for q in quantities(passage.text, passage.decimal)
        ]
        can_sum = (
            len(figures) > 1 and len(sums) < MAX_SUMS and not any(step.failed for step in sums)
        )
        return [
            *[CALCULATE] * bool(can_sum),
            *[SEARCH] * more,
            *(t.name for t in briefing.own_tools),
        ]

    def _decide(
        self, briefing: Briefing, choices: list[str], temperature: float | None = None
    ) -> Proposal:
        setup, task, messages = self.setup, briefing.task, briefing.for_deciding()
        prose = [task.question, *(p.text for p in briefing.passages if not p.has_table)]
        prose += (step.observation for step in task.steps if not step.passages)
        think, choices = setup.think and DONE not in choices, choices or [ANSWER]
        rules = decisions.grammar(choices, think, briefing.grids, "\n".join(prose))
        said = self._say(task, messages, rules, DECIDING, temperature)
        thought, choice, given = decision = decisions.read(said, choices)
        by = By.MODEL
        if choice in (CALCULATE, CELL) and is_large(briefing.grids):
            # Where code finds a row for the model's words by itself, the sum is marked as code's.
            if with_rows(given, briefing.grids, None, lambda *_: None) != given:
                by = By.CODE
            given = with_rows(
                given, briefing.grids, task.evidence.embed, partial(self._row, task, choice == CELL)
            )
            decision = decision._replace(given=given)
        if choice in TOOLS:
            return Proposal(thought, TOOLS[choice], given.strip('" '), by=by)
        if tool := next((tool for tool in briefing.own_tools if tool.name == choice), None):
            return Proposal(thought, choice, tool_input(setup, task, messages, decision, tool))
        if choice == CELL:
            thought, given = said, f"{NOT_FOUND}."
            if cell := pointed(decision.given, briefing.grids):
                given = f"{_copied(cell)} [{task.evidence.add(cell.passage)}]"
        given = {DONE: _result(task), DECLINE: f"{NOT_FOUND}."}.get(choice, given)
        return (
            Proposal(thought, FINAL, given)
            if given
            else Proposal(action_input=said, problem="empty")
        )

    def _row(self, task: Task, may_lack: bool, name: str, rows: list[str]) -> str | None:
        asked = HumanMessage(
            self.setup.prompts("guided.row", name=name, rows=rows, may_lack=may_lack)
        )
        said = self._say(task, [asked], decisions.one_of(rows + ["None"] * may_lack), 64)
        return said if said in rows else None

    def _say(
        self,
        task: Task,
        messages: list[BaseMessage],
        grammar: str,
        tokens: int,
        temperature: float | None = None,
    ) -> str:
        reply = self.setup.call(
            task, Request(messages, (), temperature or 0, tokens, grammar=grammar)
        )
        return without_thinking(reply.text).strip('" \n')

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
        asked = self.setup.prompts(
            f"guided.{block}", question=Briefing(self.setup, task).question, **values
        )
        rules = decisions.QUERY if block == "reword" else decisions.LINE
        query = self._say(task, [HumanMessage(asked)], rules, 96)
        return Proposal("", TOOLS[SEARCH], query or task.question)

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
        spoken = ("English" if asked == "En" else asked, language(evidence))
        if not (foreign := [name for name in spoken if not self.setup.model.profile.knows(name)]):
            return None
        notice = self.setup.prompts("notices.language", language=foreign[0], passages=found)
        return Proposal("", FINAL, notice, by=By.CODE)


def _has_evidence(task: Task) -> bool:
    return any(not step.failed for step in task.steps)


def _is_for_deciding(briefing: Briefing) -> bool:
    """Tables, tools and sums call for it, as does a reading that the check has sent back."""
    steps, passages = briefing.task.steps, briefing.passages
    leads = bool(briefing.grids) and passages[0].has_table
    return (
        leads
        or bool(briefing.own_tools)
        or any(s.action in (FINAL, TOOLS[CALCULATE]) for s in steps)
    )


def _fits(formula: str, grids: list[Grid]) -> bool:
    try:
        cells = names(parse(formula))
    except ValueError:
        return False
    return bool(cells) and all(pointed(name, grids) for name in cells)


def _copied(cell: Source) -> str:
    """A cell's figure as an answer."""
    quantity = cell.fact.quantity
    return with_unit(f"{'-' * quantity.negative}{quantity.face:,f}", quantity.unit, quantity.scale)


def _result(task: Task) -> str:
    """That of the last step, if it was a sum."""
    sums = [step for step in task.steps if step.action == TOOLS[CALCULATE] and not step.failed]
    fresh = sums and all(
        step.action == TOOLS[CALCULATE] for step in task.steps[task.steps.index(sums[-1]) :]
    )
    givens = [fact for fact in task.evidence.givens if isinstance(fact, Calculated)]
    return givens[-1].shown if fresh else ""


def _other_language(task: Task) -> str:
    """The passages' language, if it differs from the question's."""
    found = " ".join(passage.text for passage in task.passages)
    spoken = language(found) if found else ""
    return "" if spoken == language(task.question) or task.hints else spoken.removesuffix(" script")
