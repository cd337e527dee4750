"""The first half of a brief: questions are planned, and each is put to each document.

All that is learnt is kept in the task's steps, so a brief that was stopped carries on from its log.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from langchain_core.messages import BaseMessage, HumanMessage

from reactcli.agent.citation_marks import MARK, blanked, rewritten
from reactcli.agent.citations import check
from reactcli.agent.evidence import GONE, Evidence, defuse
from reactcli.agent.openings import declines
from reactcli.agent.parser import prose
from reactcli.agent.protocols.transcript import turns
from reactcli.agent.steps import By, Status, Step, Task
from reactcli.checking.findings import Finding
from reactcli.document.blocks import ITEM
from reactcli.document.periods import periods
from reactcli.errors import ModelError
from reactcli.facts.passages import Passage
from reactcli.language.sentences import sentences
from reactcli.library.documents import Document
from reactcli.models.chat import Request
from reactcli.models.replies import Reply
from reactcli.templates import Prompts

PLAN, ASK = "plan", "ask"
QUESTIONS = 5
SMALL_MODELS_QUESTIONS = {1: 4, 2: 3}
"""At most, by the number of documents, and two for more. Each run takes it most of a minute."""


class Answer(NamedTuple):
    planned: str
    question: str
    """As it was put to this document."""
    document: Document
    text: str
    """With ids of the brief's evidence. Empty if none was found."""
    passages: tuple[int, ...]


@dataclass(frozen=True)
class Desk:
    """What a brief is made with."""

    task: Task
    documents: list[Document]
    prompts: Prompts
    language: str
    is_small: bool
    context: Callable[[], int]
    """In tokens. It shrinks when a server refuses a prompt."""
    call: Callable[[Task, Request], Reply]
    ask: Callable[[str, Document], Task]
    """Runs the ordinary loop on one document, and gives its finished task."""
    search: Callable[[str, Document], list[Passage]]
    doing: Callable[[str], None]
    record: Callable[[Step], None]
    """Adds a step to the task, shows it and saves it."""
    _found: dict[tuple[str, str, str], list[Finding]] = field(default_factory=dict)

    @property
    def is_korean(self) -> bool:
        return self.language == "Korean"

    def step(self, action: str, about: object) -> Step | None:
        """If it has been taken."""
        return next(
            (s for s in self.task.steps if (s.action, s.action_input) == (action, about)), None
        )

    def say(
        self, action: str, about: str, prompt: list[BaseMessage], tokens: int, grammar: str = ""
    ) -> str:
        """The model's reply, which is asked for only once."""
        if step := self.step(action, about):
            return step.observation
        warmth = 0 if self.is_small else None
        request = Request(prompt, (), warmth, tokens, grammar=grammar)
        reply = self.call(self.task, request)
        if not (text := prose(reply.text)):
            raise ModelError("The model gave an empty reply. Run the command again to carry on.")
        if reply.cut and (unfinished := sentences(blanked(text))[1:]):
            text = text[: unfinished[-1][0]].rstrip()
        self.record(Step("", action, about, text, By.CODE))
        return text

    def evidence_of(self, documents: list[Document]) -> Evidence:
        """With the same ids, and no passage of another document."""
        paths, whole = {document.path for document in documents}, self.task.evidence
        return replace(whole, passages=[p if p.path in paths else GONE for p in whole.passages])

    def findings(self, answer: Answer, document: Document) -> list[Finding]:
        """Of an answer, checked against its own document or another."""
        if (key := (answer.question, answer.text, document.path)) not in self._found:
            evidence = self.evidence_of([document])
            claims = check(MARK.sub("", answer.text), answer.question, evidence).claims
            self._found[key] = [found for claim in claims for found in claim.findings]
        return self._found[key]


def unmarked(line: str) -> str:
    """A line of a model's, without bold type or the mark of a list or a quotation."""
    line = line.replace("**", "").strip()
    return line[item.end() :].lstrip() if (item := ITEM.match(line)) else line.lstrip("> ")


def answers(desk: Desk) -> list[Answer]:
    pairs = [(question, one) for question in _plan(desk) for one in desk.documents]
    found = []
    for number, (planned, document) in enumerate(pairs, 1):
        question = _dated(desk, planned, document)
        given = {"question": question, "document": document.name}
        if not (step := desk.step(ASK, given)):
            desk.doing(f"Answering part {number} of {len(pairs)}, from {document.name}: {question}")
            desk.record(step := _step(desk.task, given, desk.ask(question, document)))
        text = "" if step.failed else step.observation
        found.append(Answer(planned, question, document, text, step.passages))
    return found


def _plan(desk: Desk) -> list[str]:
    topic = desk.task.question
    say = partial(desk.prompts, topic=topic, language=desk.language)
    if desk.is_small:
        count = SMALL_MODELS_QUESTIONS.get(len(desk.documents), 2)
        prompt = [*turns(say("brief.plan_examples")), HumanMessage(say("brief.plan_turn"))]
    else:
        count = QUESTIONS
        titles = [defuse(f"{one.name}: {one.title[:100]}") for one in desk.documents]
        prompt = [HumanMessage(say("brief.plan", titles=titles, count=count))]
    desk.doing("Planning the questions")
    grammar = rf'root ::= one ("\n" one){{1,{count - 1}}}' + '\none ::= "- " [^\\n?]{8,160} "?"'
    planned = desk.say(PLAN, topic, prompt, 80 * count, grammar)
    lines = map(unmarked, planned.splitlines())
    questions = list(dict.fromkeys(line for line in lines if line.endswith(("?", "？"))))
    return questions[:count] or [topic]


def _dated(desk: Desk, question: str, document: Document) -> str:
    """Accounts give each figure for several years. A small model cannot choose among them."""
    year = document.calendar.year if document.profile.reports_a_year else 0
    if not (desk.is_small and year) or any(periods(f"{desk.task.question}\n{question}")):
        return question
    return desk.prompts("brief.dated", question=question, year=year, korean=desk.is_korean)


def _step(task: Task, given: dict[str, str], asked: Task) -> Step:
    """One run of the loop, with its passages, sums and cost taken over."""
    response, usage = asked.response, task.usage
    assert response
    usage.model_calls += asked.usage.model_calls
    usage.input_tokens += asked.usage.input_tokens
    usage.output_tokens += asked.usage.output_tokens
    if asked.usage.cost is not None:
        usage.cost = (usage.cost or 0) + asked.usage.cost
    has_answer = response.status in (Status.ANSWERED, Status.STEP_LIMIT) and response.citations
    if not has_answer or declines(response.answer):
        return Step("", ASK, given, response.answer, By.CODE, failed=True)

    def taken(number: int) -> int | None:
        passage = asked.evidence.get(number)
        return task.evidence.add(passage) if passage else None

    cited = (citation.id for citation in response.citations)
    seen = (number for step in asked.steps for number in step.passages)
    passages = tuple(dict.fromkeys(filter(None, map(taken, [*cited, *seen]))))
    task.evidence.givens += asked.evidence.givens
    return Step("", ASK, given, rewritten(response.answer, taken), By.CODE, passages=passages)
