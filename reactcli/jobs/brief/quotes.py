"""The sentences of the documents that bear most on a brief's questions."""

from collections.abc import Iterator
from itertools import zip_longest

from reactcli.agent.evidence import Evidence
from reactcli.agent.steps import Citation
from reactcli.document.bibliography import is_bibliography
from reactcli.document.blocks import ITEM, Kind, block_at
from reactcli.jobs.brief.research import Answer, Desk
from reactcli.language.words import stems

MIN_WORDS, MAX_WORDS = 5, 60


def best(topic: str, answers: list[Answer], evidence: Evidence) -> list[Citation]:
    """Each answer's best sentence, then each one's second best, and so on."""
    ranked = [_of_answer(topic, answer, evidence) for answer in answers if answer.text]
    in_turn = (cited for each in zip_longest(*ranked) for cited in each if cited)
    found: dict[str, Citation] = {}
    for cited in in_turn:
        found.setdefault(cited.quote, cited)
    return list(found.values())


def further(desk: Desk, answers: list[Answer]) -> Iterator[Citation]:
    """From a wider search, made only if these are read. Figures often come with no prose."""
    evidence = desk.task.evidence
    wider = [
        one._replace(passages=tuple(map(evidence.add, desk.search(one.question, one.document))))
        for one in answers
        if one.text
    ]
    yield from best(desk.task.question, wider, evidence)


def _of_answer(topic: str, answer: Answer, evidence: Evidence) -> list[Citation]:
    wanted, scored = stems(f"{topic} {answer.question} {answer.text}"), []
    for number in answer.passages:
        passage = evidence.passages[number - 1]
        for start, end in () if is_bibliography(passage.section) else passage.pieces:
            text, block = passage.text[start:end].strip(), block_at(passage.blocks, start)
            is_whole = text.endswith((".", "。")) and not text[0].islower()
            is_whole |= bool(ITEM.match(text))  # a Korean report is mostly such items
            is_prose = not block or block.kind is Kind.PARAGRAPH
            shared = len(stems(text) & wanted)
            if is_whole and is_prose and shared and MIN_WORDS <= len(text.split()) <= MAX_WORDS:
                scored.append((shared, Citation.of(number, passage, start, end)))
    return [cited for _, cited in sorted(scored, key=lambda pair: -pair[0])]
