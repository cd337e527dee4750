"""The second half of a brief: the model writes, and code keeps what passes the check."""

import logging
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import chain, pairwise

from langchain_core.messages import HumanMessage

from reactcli.agent.citation_marks import MARK, blanked, cited_ids
from reactcli.agent.citations import check
from reactcli.agent.evidence import Evidence, defuse
from reactcli.agent.steps import By, Citation, Response, Status, Step
from reactcli.checking import statements
from reactcli.document.drafts import draft
from reactcli.errors import TooLargeError
from reactcli.jobs.brief import figures, quotes, research
from reactcli.jobs.brief.closing import closing
from reactcli.jobs.brief.lines import (
    Block,
    Line,
    assembled,
    copied,
    heading,
    one_line,
    with_authors,
    words_in,
)
from reactcli.jobs.brief.research import Answer, Desk
from reactcli.language.sentences import sentences
from reactcli.library.documents import Document
from reactcli.models.chat import MIN_CONTEXT, estimate_tokens

log = logging.getLogger("reactcli")

WRITE, CHECK = "write", "check"
SLACK = 0.1
"""The share by which code lets a brief miss its length. Its marks take a little more."""
TABLE_SHARE, ENDING_SHARE = 0.35, 0.35
SPARE = 1.25
"""A quick model is asked for more words than are needed, since some will be left out."""
TOKENS_A_WORD = 2
"""Only a model in the process is held to it. It would write on, and the rest would be cut."""


def brief(desk: Desk, words: int, works: Mapping[str, str], model: str) -> Response:
    """`works` has, by its path, how a paper is cited in the text."""
    task, answers = desk.task, research.answers(desk)
    blocks = _Note(desk, answers, words, works).blocks()
    note = assembled(blocks, task.evidence, works)
    status = Status.ANSWERED if note.citations else Status.NOT_FOUND
    about = task.task_id, task.question, note.answer, status, model, note.citations
    return Response(*about, [], task.steps, task.usage, findings=note.findings, claims=note.claims)


class _Note:
    def __init__(
        self, desk: Desk, answers: list[Answer], words: int, works: Mapping[str, str]
    ) -> None:
        self._desk, self._answers, self._words, self._works = desk, answers, words, works
        self._evidence = desk.task.evidence
        self._say = partial(desk.prompts, korean=desk.is_korean)
        self._names = {d.path: works.get(d.path) or one_line(d.name) for d in desk.documents}
        self._quotes = quotes.best(desk.task.question, answers, self._evidence)

    def blocks(self) -> list[Block]:
        ending = closing(self._desk, self._answers, self._names, ENDING_SHARE * self._words)
        table = self._table(min(TABLE_SHARE * self._words, self._words - self._size(ending)))
        room = self._words - self._size([*table, *ending])
        sections = self._sections(max(room, self._words // 4))
        paragraphs = [paragraph for _, own in sections for paragraph in own]

        def prose() -> list[Block]:
            return [block for title, own in sections if any(own) for block in (title, *own)]

        slack = SLACK * self._words
        while self._size(prose()) > room + slack and sum(map(len, paragraphs)) > 1:
            longest = max(paragraphs, key=lambda paragraph: self._size([paragraph]))
            longest.remove(min(reversed(longest), key=lambda line: line.is_confirmed))
        quoted = self._quoted(room - self._size(prose()), slack, paragraphs)
        blocks = [*prose(), *table, *quoted, *ending]
        if self._size(blocks) < self._words - 2 * slack:
            log.warning("The documents gave only %d words on this topic.", self._size(blocks))
        return blocks

    def _size(self, blocks: list[Block]) -> int:
        cited = ([replace(one, text=with_authors(one, self._works)) for one in b] for b in blocks)
        return words_in(cited)

    def _table(self, room: float) -> list[Block]:
        rows, header = self._rows(self._answers), self._say("brief.columns").split("|")
        while table := figures.table(rows, header, self._evidence, self._names):
            if words_in([table]) <= room:
                return [heading(self._say("brief.figures")), table]
            rows.pop()
        return []

    def _rows(self, answers: list[Answer]) -> list[figures.Row]:
        found = (self._desk.findings(one, one.document) for one in answers if one.text)
        return figures.rows(chain.from_iterable(found), self._evidence)

    def _sections(self, words: int) -> list[tuple[Block, list[Block]]]:
        """Each with its heading. A small model would give one document's figure to another, so it
        writes about each by itself, and is checked against that one."""
        desk = self._desk
        sources = [answer.document for answer in self._answers if answer.text]
        answered = [document for document in desk.documents if document in sources]
        apart = desk.is_small and len(desk.documents) > 1
        groups = [[one] for one in answered] if apart else [answered] if answered else []
        return [
            (
                heading(self._names[group[0].path]) if apart else [],
                self._written(group, words // len(groups)),
            )
            for group in groups
        ]

    def _written(self, documents: list[Document], words: int) -> list[Block]:
        desk, about = self._desk, ", ".join(document.name for document in documents)
        desk.doing(f"Writing the part on {about}")
        text = self._draft(documents, about, words)
        desk.doing("Checking the sentences")
        evidence, written = desk.evidence_of(documents), list(_paragraphs(text))
        checked = {said: _checked(said, evidence) for paragraph in written for said in paragraph}
        left_out = [line for line in checked.values() if isinstance(line, str)]
        if left_out and not desk.step(CHECK, about):
            desk.record(Step("", CHECK, about, "\n".join(["Left out:", *left_out]), By.CODE))
        # A sentence that is written twice stands once.
        lines = ([checked.pop(said, "") for said in paragraph] for paragraph in written)
        return [[line for line in paragraph if isinstance(line, Line)] for paragraph in lines]

    def _draft(self, documents: list[Document], about: str, words: int) -> str:
        desk = self._desk
        answers = [one for one in self._answers if one.text and one.document in documents]
        told = [(a.question, defuse(a.document.name), MARK.sub("", a.text)) for a in answers]
        while True:
            context = desk.context()
            prompt = desk.prompts(
                "brief.write",
                answers=told,
                sources=list(self._sources(answers, words)),
                topic=desk.task.question,
                words=words if desk.is_small else round(SPARE * words),
                cite=not desk.is_small,
                language=desk.language,
            )
            try:
                return desk.say(WRITE, about, [HumanMessage(prompt)], TOKENS_A_WORD * (words + 20))
            except TooLargeError:
                if context == MIN_CONTEXT:
                    raise

    def _sources(self, answers: list[Answer], words: int) -> Iterator[str]:
        """Whole passages. A small model gets the answers' rows, and as many words as it writes."""
        if self._desk.is_small:
            yield from (f"> {figures.in_words(row)}" for row in self._rows(answers))
            paths = {answer.document.path for answer in answers}
            for cited in (cited for cited in self._quotes if cited.path in paths):
                if words > 0:
                    words -= len(cited.quote.split())
                    yield f"> {one_line(cited.quote)}"
            return
        by_rank = sorted((at, n) for answer in answers for at, n in enumerate(answer.passages))
        room = self._desk.context() // 2
        for shown in map(self._evidence.show, dict.fromkeys(number for _, number in by_rank)):
            if (room := room - estimate_tokens(shown)) > 0:
                yield shown

    def _quoted(self, room: int, slack: float, paragraphs: list[Block]) -> list[Block]:
        """If too little has passed the check, the documents' own sentences make up the length."""
        used = [cited.quote for block in paragraphs for line in block for cited in line.citations]
        title, lines = heading(self._say("brief.quotes")), list[Line]()
        spare = chain(self._quotes, quotes.further(self._desk, self._answers))
        while room - (self._size([title, lines]) if lines else 0) > slack:
            if not (cited := next(spare, None)):
                break
            line = _quotation(cited)
            fits = self._size([title, lines, [line]]) <= room + slack
            if fits and not any(cited.quote.strip() in quote for quote in used):
                lines.append(line)
                used.append(cited.quote)
        return [title, lines] if lines else []


def _quotation(cited: Citation) -> Line:
    text = f"“{one_line(cited.quote)}”"
    return Line(text, [cited], [copied(text, cited)], "- ", "\n")


def _paragraphs(text: str) -> Iterator[list[str]]:
    """Each sentence with the ids that follow it. A model's own headings and tables are dropped."""
    for line in map(research.unmarked, text.splitlines()):
        if line.startswith(("#", "|", "```")):
            continue
        starts = [start for start, _ in sentences(blanked(line))]
        yield [line[a:b].strip() for a, b in pairwise([*starts, len(line)])]


def _checked(sentence: str, evidence: Evidence) -> Line | str:
    """The sentence as it will stand, or why it is left out."""
    text = MARK.sub("", sentence).strip()
    if statements.read(draft(text))[1]:  # the check would look at its figures alone
        return f"{text} (It is advice, a question or a heading.)"
    marks = "".join(f"[{number}]" for number in cited_ids(sentence) if evidence.get(number))
    checked = check(f"{text} {marks}".strip(), "", evidence)
    findings = [found for claim in checked.claims for found in claim.findings]
    faults = [
        *(found.reason for found in findings if found.verdict.is_fault),
        *checked.faults.values(),
    ]
    if faults or not (findings and checked.citations):
        return f"{text} ({next(filter(None, faults), 'It has no source.')})"
    return Line(text, checked.citations, findings)
