"""The protocol for small models, which read well when a call has one job.

Code starts with a search for the question. The model's reading of the passages is its Thought.
Whether to finish, which tool comes next and its input are separate short calls under a grammar.
Each continues the same messages, so that the passages are read once and then come from the cache.
"""

import json
import re
from dataclasses import dataclass

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage

from reactcli.agent import cues, transcript
from reactcli.agent.citations import check
from reactcli.agent.evidence import defuse
from reactcli.agent.parser import parse, read_object, without_thinking
from reactcli.agent.protocols import Setup
from reactcli.agent.steps import FINAL, NOT_FOUND, By, Proposal, Task
from reactcli.agent.toolbox import Tool
from reactcli.document.quantities import quantities
from reactcli.document.sentences import sentences
from reactcli.document.words import keywords, language, stems
from reactcli.models.chat import Request

SEARCH, CALCULATE = "doc_search", "calculate"
MAX_SEARCHES = 2
MAX_ANSWER_TOKENS = 56
LINE = "root ::= [^\\n]+"
PARAGRAPH = 'root ::= ([^\\n:] | ":" " "? [^\\n ])+ "\\n"?'
"""One line, which cannot end at a colon: a list has to follow on the same line."""
STATEMENT = PARAGRAPH.replace("::= ", '::= "The " ')
VERDICTS = {"true": "SUPPORTS", "false": "REFUTES"}


@dataclass(frozen=True)
class GuidedProtocol:
    setup: Setup

    def next(self, task: Task) -> list[Proposal]:
        return [self._next(task)]

    def _next(self, task: Task) -> Proposal:
        searches = [step for step in task.steps if step.action == SEARCH]
        can_search = self.setup.toolbox.find(SEARCH)
        if can_search and (task.hint or not task.steps):
            return self._first_search(task)
        if notice := self._beyond_its_language(task):
            return notice
        offered = self._offered(task)
        own_tools = any(not tool.read_only for tool in offered)
        if own_tools and not self._has_evidence(task):
            return self._act(task, "", [self._reading_prompt(task)], offered)
        if can_search and not self._has_evidence(task):
            if len(searches) > 1 or task.claim:
                return self._decline(task)
            asked = HumanMessage(self.setup.prompts("guided.reword", question=self._question(task)))
            return Proposal("", SEARCH, self._say(task, [asked], LINE, 24).strip('" '))
        if task.claim:
            return self._verdict(task, None)

        messages: list[BaseMessage] = [self._reading_prompt(task)]
        reading = self._read(task, messages) if self.setup.think else ""
        messages += [AIMessage(reading)] if reading else []
        calculator = [tool for tool in offered if tool.name == CALCULATE]
        if calculator and cues.PLANS_A_SUM.search(reading) and not _has_calculated(task):
            return self._act(task, reading, messages, calculator)
        if cues.ONLY_PLANS.match(reading):
            reading = self._read(task, messages[:1], grammar=STATEMENT)
            messages[1] = AIMessage(reading)
            if cues.METHOD.search(reading) and not quantities(reading):
                return Proposal(reading, FINAL, f"{NOT_FOUND}. {reading}")
        if offered and not self._is_done(task, messages, reading, own_tools):
            action = self._act(task, reading, messages, offered)
            if not self._was_tried(task, action):
                return action
        return self._answer(task, reading or self._read(task, messages))

    def conclude(self, task: Task, reason: str, temperature: float | None = None) -> Proposal:
        if notice := self._beyond_its_language(task):
            return notice
        if not self._has_evidence(task):
            return self._decline(task)
        if task.claim:
            return self._verdict(task, temperature)
        messages: list[BaseMessage] = [self._reading_prompt(task)]
        reading = self._read(task, messages, temperature)
        if reason == "last_call" or cues.ADMITS.search(reading):
            return self._answer(task, reading)
        messages += [AIMessage(reading), HumanMessage(self.setup.prompts("guided.shorten"))]
        short = self._say(task, messages, LINE, 16, 0).strip('" ')
        return Proposal(reading, FINAL, short or reading)

    def _first_search(self, task: Task) -> Proposal:
        question = task.question
        if task.hint or not task.turns or not cues.is_follow_up(question):
            return Proposal("", SEARCH, task.hint or question, by=By.CODE)
        last = task.turns[-1]
        earlier = str(last.steps[0].action_input) if last.steps else last.question
        if language(question) == "English":
            prompt = self.setup.prompts(
                "guided.follow_up", earlier=earlier, answer=last.answer[:300], question=question
            )
            whole = self._say(task, [HumanMessage(prompt)], LINE, 48, 0).strip('" ')
            if stems(question) < stems(whole):
                return Proposal("", SEARCH, whole)
        return Proposal("", SEARCH, f"{last.question} {question}", by=By.CODE)

    def _question(self, task: Task) -> str:
        """The question, or the whole form of a follow-up."""
        first = task.steps[0] if task.steps else None
        rewritten = first and task.turns and first.action == SEARCH and not first.hint
        return str(first.action_input) if first and rewritten else task.question

    def _has_evidence(self, task: Task) -> bool:
        return any(not step.failed for step in task.steps)

    def _offered(self, task: Task) -> list[Tool]:
        tools = [tool for tool in self.setup.toolbox.tools if tool.guided]
        own = {tool.name for tool in tools if not tool.read_only}
        used = [step.action for step in task.steps]
        stuck = {step.action for step in task.steps[1:] if step.failed} - own
        stuck |= {SEARCH} if used.count(SEARCH) >= MAX_SEARCHES else set()
        # Offered the calculator for a question with no sum in it, the model invents one.
        pointless = SEARCH in used and not cues.ARITHMETIC.search(
            " ".join([task.question, *task.hints])
        )
        stuck |= {CALCULATE} if used.count(CALCULATE) >= 2 or pointless else set()
        return [tool for tool in tools if tool.name not in stuck]

    def _reading_prompt(self, task: Task) -> HumanMessage:
        """The evidence in the order in which it came, so that the cached prefix stays valid."""
        texts: list[str] = []
        prompts = self.setup.prompts
        for step in task.steps:
            if step.action == SEARCH and step.failed:
                continue
            for passage in filter(None, map(task.evidence.get, step.passages)):
                texts.append(defuse(prompts("guided.passage", passage=passage)))
            if not step.passages and step.action not in (None, FINAL):
                given = json.dumps(step.action_input, ensure_ascii=False)
                texts.append(prompts("guided.result", step=step, given=given))
        texts = list(dict.fromkeys(texts))
        room = (self.setup.budget - 400 - len(task.question) // 3) // max(1, len(texts))
        question = self._question(task)
        closed = bool(cues.CLOSED.match(question)) and " or " not in question
        values: dict[str, object] = {"question": question, "hints": task.hints, "closed": closed}
        seen = [
            task.evidence.passages[n - 1] for s in task.steps if not s.failed for n in s.passages
        ]
        sections = {(passage.document, passage.section) for passage in seen}
        values["scattered"] = len(sections) > 1 and not _has_calculated(task)
        texts = [transcript.shorten(text, room, prompts) for text in texts]
        values["hints"] = [*task.hints, *(s.observation for s in task.steps if s.action == FINAL)]
        return HumanMessage(
            prompts("guided.check" if task.claim else "guided.read", texts=texts, **values)
        )

    def _read(
        self,
        task: Task,
        messages: list[BaseMessage],
        temperature: float | None = None,
        grammar: str = PARAGRAPH,
    ) -> str:
        request = Request(messages, (), temperature, MAX_ANSWER_TOKENS, grammar=grammar)
        reply = self.setup.call(task, request)
        text = without_thinking(reply.text).strip()
        whole = [end for _, end in sentences(text) if text[end - 1] in '.!?"']
        if reply.cut:
            return text[: whole[-1]] if whole else f"{text} …"
        return text

    def _is_done(self, task: Task, messages: list[BaseMessage], reading: str, own: bool) -> bool:
        if cues.ADMITS.search(reading) or check(reading, task.question, task.evidence).unsupported:
            return False
        if own and not any(step.action != SEARCH for step in task.steps):
            return False  # the choice of action then includes finishing
        asked = self.setup.prompts("guided.done", reading=reading, own=own)
        return self._choose(task, [*messages, HumanMessage(asked)], ["Yes", "No"]) == "Yes"

    def _act(
        self, task: Task, reading: str, messages: list[BaseMessage], offered: list[Tool]
    ) -> Proposal:
        prompts = self.setup.prompts
        names = [tool.name for tool in offered]
        asked = prompts(
            "guided.choose", tools=offered, question=self._question(task), finish=bool(reading)
        )
        name = names[0]
        if names not in ([SEARCH], [CALCULATE]):
            messages = [*messages, HumanMessage(asked)]
            name = self._choose(task, messages, names + ["finish"] * bool(reading))
            messages += [AIMessage(name)]
        if name == "finish":
            return self._answer(task, reading)
        tool = offered[names.index(name)]
        block = {SEARCH: "query", CALCULATE: "expression"}.get(name, "input")
        asked = prompts(f"guided.{block}", tool=tool, question=self._question(task))
        messages = [*messages, HumanMessage(asked)]
        if block == "input":
            reply = self.setup.call(task, Request(messages, (), 0, 200, schema=tool.schema))
            return Proposal(reading, name, read_object(reply.text[reply.text.find("{") :]) or {})
        grammar = _arithmetic(str(messages[0].content)) if name == CALCULATE else LINE
        return Proposal(reading, name, self._say(task, messages, grammar, 32, 0).strip('" '))

    def _was_tried(self, task: Task, action: Proposal) -> bool:
        tried = [
            (s.action, keywords(str(s.action_input))) for s in task.steps if s.action == SEARCH
        ]
        return (action.action, keywords(str(action.action_input))) in tried

    def _verdict(self, task: Task, temperature: float | None) -> Proposal:
        messages: list[BaseMessage] = [self._reading_prompt(task)]
        reading = self._read(task, messages, temperature)
        asked = self.setup.prompts("guided.verdict", claim=task.question)
        messages += [AIMessage(reading), HumanMessage(asked)]
        verdict = VERDICTS.get(self._choose(task, messages, [*VERDICTS, "unknown"]))
        return Proposal(reading, FINAL, f"{verdict or 'NOT ENOUGH INFO'}. {reading}")

    def _answer(self, task: Task, reading: str) -> Proposal:
        if not reading:
            return Proposal(action_input="", problem="empty")
        if (labelled := parse(reading)).action == FINAL:
            reading = labelled.action_input
        direct = cues.PREAMBLE.sub(lambda match: match[1].upper(), reading)
        answer = f"{NOT_FOUND}. {direct}" if cues.ADMITS.search(reading) else direct
        return Proposal(reading if self.setup.think else "", FINAL, answer)

    def _decline(self, task: Task) -> Proposal:
        opening = "NOT ENOUGH INFO" if task.claim else NOT_FOUND
        return Proposal(
            "", FINAL, self.setup.prompts("notices.no_match", opening=opening), by=By.CODE
        )

    def _beyond_its_language(self, task: Task) -> Proposal | None:
        if not self.setup.model.english_only:
            return None
        found = [number for step in task.steps for number in step.passages][:3]
        evidence = " ".join(task.evidence.passages[number - 1].text for number in found)
        asked = (self.setup.lang or language(task.question)).title()
        foreign = [name for name in (asked, language(evidence)) if name not in ("English", "En")]
        if not foreign:
            return None
        notice = self.setup.prompts("notices.language", language=foreign[0], passages=found)
        return Proposal("", FINAL, notice, by=By.CODE)

    def _choose(self, task: Task, messages: list[BaseMessage], options: list[str]) -> str:
        if len(options) == 1:
            return options[0]
        grammar = "root ::= " + " | ".join(json.dumps(option) for option in options)
        said = self._say(task, messages, grammar, 16, 0).lower()
        named = [
            option for option in options if re.search(rf"\b{re.escape(option.lower())}\b", said)
        ]
        return min(named, key=lambda option: said.index(option.lower()), default=options[-1])

    def _say(
        self,
        task: Task,
        messages: list[BaseMessage],
        grammar: str,
        tokens: int,
        temperature: float | None = None,
    ) -> str:
        request = Request(messages, (), temperature, tokens, grammar=grammar)
        return without_thinking(self.setup.call(task, request).text).strip()


def _has_calculated(task: Task) -> bool:
    return any(step.action == CALCULATE for step in task.steps)


def _arithmetic(text: str) -> str:
    """A grammar for sums over the figures in the text, so that none can be invented."""
    question = text.rpartition("\n")[2]
    constants = [value for value, cue in cues.CONSTANTS.items() if re.search(cue, question, re.I)]
    numbers = dict.fromkeys([*(str(figure.face) for figure in quantities(text)), *constants] or "0")
    return (
        'root ::= term (op term){1,5}\nterm ::= number | "(" number (op number){1,3} ")"\n'
        f'op ::= " " [-+*/] " "\nnumber ::= {" | ".join(map(json.dumps, numbers))}'
    )
