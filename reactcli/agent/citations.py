"""Checks an answer against its evidence, and turns passage ids into pages and quotes.

This shows that a figure or quotation is in the source, not that the reasoning is right.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from reactcli.agent.evidence import Evidence, defuse
from reactcli.agent.figures import Figure, figures, held, matches
from reactcli.agent.steps import Citation
from reactcli.document.passages import Passage
from reactcli.document.sentences import Span, sentences
from reactcli.document.words import contains, stems

MARK = re.compile(
    r" ?[\[【]\^?(?:(?i:passages?|sources?|id):? ?)?(\d{1,6}(?: ?[,;–-] ?\d{1,6})*)"
    r"(?:,? (?:pp?\.|pages?) ?[\d–-]+)?[\]】]"
)
_QUOTATION = re.compile(r'"([^"\n]+)"|“([^”\n]+)”|「([^」\n]+)」|‘([^’\n]+ [^’\n]+)’(?!\w)')
_LIST_NUMBER = re.compile(r"^\s*\d{1,2}[.)] (?=\S)|\(\d\)(?= \w)", re.MULTILINE)
_PAGE = re.compile(
    r"\b(?:pages?|pp?\.) ?\d+(?:(?:,? and |, |[-–])\d+\b(?![,.]\d))*|(?<![\d,.])\d+ ?(?:쪽|페이지)",
    re.I,
)
_PART_OF_NAME = re.compile(r"(?<![A-Za-z])(?!FY|Rs|x|[A-Z]{3}$)[A-Za-z]{1,20}$")
MAX_RANGE = 50


@dataclass(frozen=True)
class Checked:
    citations: list[Citation]
    unsupported: list[str]


def cited_ids(text: str) -> list[int]:
    ids: list[int] = []
    for mark in MARK.findall(text):
        for first, last in re.findall(r"(\d+)(?: ?[–-] ?(\d+))?", mark):
            span = range(int(first), int(last or first) + 1)
            ids += span if 0 < len(span) <= MAX_RANGE else (int(first), int(last))
    return list(dict.fromkeys(ids))


def check(
    answer: str, question: str, evidence: Evidence, attribute: bool = True, said: str = ""
) -> Checked:
    """With `attribute`, passages that hold what the answer says are cited even if it did not.

    `said` is all that the user has asked, where that is more than the question.
    """
    ids = cited_ids(answer)
    unsupported = [f"[{number}]" for number in ids if not evidence.get(number)]
    cited = {number: "model" for number in ids if evidence.get(number)}
    text = MARK.sub("", answer)
    asked = stems(f"{text} {question}")
    by_fit = sorted(
        range(len(evidence.passages), 0, -1),
        key=lambda number: -_fit(evidence.passages[number - 1], text, asked),
    )
    said = "\n".join([said or question, *evidence.remarks])
    given = [
        *held(said),
        *(f for r in evidence.results for f in held(r, computed=True)),
    ]

    def trace(what: str, known: bool, holds: Callable[[Passage], bool]) -> None:
        relied_on = [evidence.passages[number - 1] for number in cited]
        if known or any(map(holds, relied_on)):
            return
        # A sentence that restates a cited passage cannot borrow its figure from an unrelated one.
        claim = next((text[a:b] for a, b in sentences(text) if what in text[a:b]), "")
        strict = bool(ids) and any(_restates(claim, passage) for passage in relied_on)
        others = ((number, evidence.passages[number - 1]) for number in by_fit)
        sources = (n for n, p in others if holds(p) and (not strict or _restates(claim, p)))
        if not (source := next(sources, None)):
            unsupported.append(what)
        elif attribute:
            cited[source] = "code"

    if attribute and not cited and by_fit:
        _attribute(text, by_fit, evidence, cited)
    for figure in _claimed(text, evidence):
        known = any(matches(figure, source) for source in given)
        trace(figure.text, known, partial(_holds, figure=figure))
    for quotation in ("".join(groups) for groups in _QUOTATION.findall(text)):
        for part in filter(stems, re.split(r"\.\.\.|…|\[.*?\]", quotation)):
            known = any(contains(part, source) for source in (said, *evidence.results))
            trace(quotation, known, partial(_says, words=part))

    citations = [_cite(n, by, answer, question, evidence) for n, by in cited.items()]
    return Checked(citations, list(dict.fromkeys(unsupported)))


def _attribute(text: str, by_fit: list[int], evidence: Evidence, cited: dict[int, str]) -> None:
    """The fewest passages that between them hold the answer's words."""
    left = stems(text)
    for number in by_fit[:3]:
        passage = evidence.passages[number - 1]
        shared = left & stems(passage.text)
        if len(shared) >= (3 if cited else 1) or (not cited and not stems(text) - {"yes", "no"}):
            cited[number] = "code"
            left -= shared


def _restates(claim: str, passage: Passage) -> bool:
    """Whether one sentence or row of the passage has nearly all of the claim's words."""
    words = {stem for stem in stems(claim) if not stem[0].isdigit()}
    shared = (len(words & stems(passage.text[a:b])) for a, b in passage.pieces)
    return len(words) >= 3 and max(shared, default=0) >= 0.85 * len(words)


def _fit(passage: Passage, text: str, asked: set[str]) -> float:
    words = stems(passage.text)
    return len(words & stems(text)) + 0.5 * len(words & asked)


def _claimed(text: str, evidence: Evidence) -> list[Figure]:
    """The answer's figures, without list numbers, true page references and names such as Q3."""
    pages = {str(value) for p in evidence.passages for value in (p.page, p.page_label)}
    pages |= evidence.pages
    for name in {passage.document for passage in evidence.passages}:
        text = text.replace(name, "")
    text = _PAGE.sub(
        lambda m: "" if set(re.findall(r"\d+", m[0])) <= pages else m[0], _LIST_NUMBER.sub("", text)
    )
    text = re.sub(r"\bFY ?'?(\d\d)\b", r"FY20\1", text)
    return [
        f for f in figures(text) if not _PART_OF_NAME.search(text[max(0, f.start - 25) : f.start])
    ]


def _holds(passage: Passage, figure: Figure) -> bool:
    context = f"{passage.section}\n{passage.header}"
    sources = (
        *held(passage.text, context, tabular=passage.has_table),
        *held(f"{context}\n{passage.document}"),
    )
    return any(matches(figure, source) for source in sources)


def _says(passage: Passage, words: str) -> bool:
    return contains(
        words, defuse(f"{passage.document} {passage.section}\n{passage.header}\n{passage.text}")
    )


def _cite(number: int, by: str, answer: str, question: str, evidence: Evidence) -> Citation:
    passage = evidence.passages[number - 1]
    # A mark may follow its sentence's full stop.
    joined = re.sub(rf"([.!?])((?:{MARK.pattern})+)", r"\2\1", answer)
    parts = [joined[start:end] for start, end in sentences(joined)]
    claim = MARK.sub("", " ".join(p for p in parts if number in cited_ids(p)) or answer)
    quote = passage.cut(*_quote(passage, claim, question, " ; ".join(evidence.sums[-5:])))
    where = passage.document, passage.page, passage.page_label
    return Citation(number, *where, quote.text, by, passage.path, passage.version, quote.header)


def _quote(passage: Passage, claim: str, question: str, operands: str) -> Span:
    """The sentence or row that best supports the claim, run on to others that hold its figures."""
    text, spans = passage.text, passage.pieces
    if not spans:
        return 0, len(text)
    context = f"{passage.section}\n{passage.header}\n{text}"
    asked = {figure.value for figure in figures(question)}
    stated = [figure for figure in figures(claim) if figure.value not in asked]
    said, wanted, used = stems(claim), stems(question), figures(operands)

    def holding(span: tuple[int, int], sought: list[Figure]) -> set[Figure]:
        sources = held(text[slice(*span)], context, tabular=passage.has_table)
        return {figure for figure in sought if any(matches(figure, s) for s in sources)}

    def support(span: tuple[int, int]) -> float:
        words = stems(text[slice(*span)])
        overlap = len(words & said) + len(words & (said - wanted)) + 0.5 * len(words & wanted)
        return 6 * len(holding(span, stated)) + 3 * len(holding(span, used)) + overlap

    chosen: list[tuple[int, int]] = []
    missing = set(stated)
    for span in sorted(spans, key=support, reverse=True):
        if (here := holding(span, stated)) & missing or not chosen:
            chosen.append(span)
            missing -= here
    return min(chosen)[0], max(chosen)[1]
