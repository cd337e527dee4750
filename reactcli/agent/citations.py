"""Checks an answer against its evidence, and turns passage ids into pages and quotes."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from reactcli.agent.citation_marks import blanked, cited_ids, rewritten
from reactcli.agent.evidence import Evidence, defuse
from reactcli.agent.openings import declines, judgement, without_judgement
from reactcli.agent.steps import By, Citation, Judgement
from reactcli.checking import answers
from reactcli.checking.findings import FIGURE, WORDS, Claim, Finding, Verdict
from reactcli.checking.givens import Counted, Told
from reactcli.checking.rulings import Ruling
from reactcli.document.blocks import Kind
from reactcli.document.contents import is_contents
from reactcli.document.places import at_cells
from reactcli.facts.passages import Passage
from reactcli.facts.sources import Source
from reactcli.language import listed
from reactcli.language.sentences import Span, sentences
from reactcli.language.wording import wording
from reactcli.language.words import contains, language, occurrences, stems

_QUOTATION = re.compile(r'"([^"\n]+)"|“([^”\n]+)”|「([^」\n]+)」|‘([^’\n]+ [^’\n]+)’(?!\w)')
_PAGE = re.compile(
    r"\b(?:pages?|pp?\.) ?\d+(?:(?:,? and |, |[-–])\d+\b(?![,.]\d))*|(?<![\d,.])\d+ ?(?:쪽|페이지)",
    re.I,
)
_ABOUT_CONTENTS = stems(" ".join(listed(lambda lexicon: lexicon.contents)))
SUPPORTS = 0.6
"""The share of a sentence's own words that a passage has, for code to cite it."""


@dataclass(frozen=True)
class Checked:
    answer: str
    """Without the citations that were dropped."""
    citations: list[Citation]
    findings: list[Finding]
    faults: dict[str, str]
    """What goes back to the model, and why."""
    claims: list[Claim] = field(default_factory=list)

    @property
    def unsupported(self) -> list[str]:
        """Also the words that nothing was found for. Asking again would only reword those."""
        findings = (found for claim in self.claims for found in claim.findings)
        lost = (f.figure for f in findings if f.kind == WORDS and f.verdict is Verdict.NOT_FOUND)
        return list(dict.fromkeys([*self.faults, *lost]))


def check(answer: str, question: str, evidence: Evidence, attribute: bool = True) -> Checked:
    """With `attribute`, passages that hold what the answer says are cited even if it did not."""
    reading = _Reading(answer, question, evidence)
    if not (dropped := reading.idle()):
        return reading.checked(attribute)
    kept = rewritten(answer, lambda number: None if number in dropped else number)
    checked = _Reading(kept, question, evidence).checked(attribute)
    lost = {f"[{number}]": reason for number, reason in dropped.items() if reason}
    return replace(checked, faults=lost | checked.faults)


def quotations(answer: str) -> list[str]:
    return ["".join(groups) for groups in _QUOTATION.findall(answer)]


def of_picture(number: int, passage: Passage, by: By) -> Citation:
    where, quote = (passage.document, passage.page, passage.page_label), passage.text[:300]
    boxes = (passage.figure,) if passage.figure else ()
    cited = Citation(number, *where, quote.partition("\n")[0], by, passage.path, passage.version)
    return replace(cited, boxes=boxes, pictured=True)


class _Reading:
    def __init__(self, answer: str, question: str, evidence: Evidence) -> None:
        self.answer, self.question, self.evidence = answer, question, evidence
        self.passages = {n: p for n, p in enumerate(evidence.passages, 1) if p.text}
        self.ids = [number for number in cited_ids(answer) if number in self.passages]
        text = blanked(answer)
        for name in {passage.document for passage in self.passages.values()}:
            text = text.replace(name, " " * len(name))
        self.text = _PAGE.sub(_blank, text)
        self._pages = [page for said in _PAGE.findall(text) for page in re.findall(r"\d+", said)]
        self.sentences = sentences(self.text)

    def _cited(self, span: Span) -> list[int]:
        """A mark may follow its sentence's full stop. A sentence with none shares the others'."""
        end = len(self.text) - len(self.text[span[1] :].lstrip(" "))
        start = len(self.text) - len(self.text[span[0] :].lstrip(" ")) if span[0] else 0
        return [
            n for n in cited_ids(self.answer[max(0, start - 1) : end]) if n in self.ids
        ] or self.ids

    @cached_property
    def rulings(self) -> list[Ruling]:
        def cited(span: Span) -> list[Passage]:
            return [self.passages[number] for number in self._cited(span)]

        evidence, passages = self.evidence, list(self.passages.values())
        givens, embed = evidence.givens, evidence.embed
        return answers.rulings(self.text, self.question, cited, passages, givens, embed)

    @cached_property
    def claims(self) -> list[Claim]:
        """An answer that declines claims only its figures."""
        evidence, passages = self.evidence, list(self.passages.values())
        is_open = declines(self.answer) or judgement(self.answer) is Judgement.NOT_ENOUGH_INFO
        found = answers.claims(
            self.answer,
            without_judgement(self.text) if judgement(self.answer) else self.text,
            self.question,
            lambda span: [self.passages[number] for number in self._cited(span)],
            passages,
            self.rulings,
            None if is_open else evidence.judges,
        )
        return [replace(one, findings=list(map(self._finding, one.findings))) for one in found]

    def _proofs(self, number: int) -> list[Span]:
        """Where a passage has the quotes that confirm the answer's words."""
        passage = self.passages[number]
        findings = (found for claim in self.claims for found in claim.findings)
        quotes = [
            found.quote
            for found in findings
            if found.verdict is Verdict.CONFIRMED
            and (found.path, found.page) == (passage.path, passage.page)
        ]
        starts = {quote: passage.text.find(quote) for quote in quotes if quote}
        return [(start, start + len(quote)) for quote, start in starts.items() if start >= 0]

    def _sources(self, number: int) -> list[Source]:
        placed = sorted(self.rulings, key=lambda ruling: ruling.verdict.rank)
        return [s for r in placed for s in r.sources if s.passage == self.passages[number]]

    def _supporter(self, span: Span) -> int | None:
        """The passage that holds a sentence: its figures, or else its words."""
        own = [ruling for ruling in self.rulings if span[0] <= ruling.claim.span[0] < span[1]]
        if own:
            placed = [r.sources[0] for r in own if r.verdict is Verdict.CONFIRMED and r.sources]
            return self.evidence.passages.index(placed[0].passage) + 1 if placed else None
        said, asked = stems(self.text[slice(*span)]) - {"yes", "no"}, stems(self.question)
        new = said - asked or said or asked

        def support(number: int) -> tuple[bool, int]:
            passage = self.passages[number]
            words = stems(f"{passage.section} {passage.read}")
            enough = len(words & new) >= SUPPORTS * len(new) > 0 and not is_contents(passage.text)
            return enough, len(words & said) + len(words & asked)

        best = max(self.passages, key=support, default=None)
        return best if best and support(best)[0] else None

    def idle(self) -> dict[int, str]:
        """Citations that support nothing, with a reason unless another passage stands in."""
        found = {}
        for number in self.ids:
            passage = self.passages[number]
            spans = [span for span in self.sentences if number in self._cited(span)]
            said = " ".join(self.text[slice(*span)] for span in spans)
            if self._sources(number) or passage.seen or self._proofs(number):
                continue
            others = [self._supporter(span) for span in spans]
            replaced = bool(others) and all(other not in (None, number) for other in others)
            shared = stems(said) & stems(f"{passage.section} {passage.read}")
            if is_contents(passage.text) and not stems(f"{said} {self.question}") & _ABOUT_CONTENTS:
                found[number] = "" if replaced else "It is the table of contents."
            elif replaced and not shared and language(said) == language(passage.text):
                found[number] = ""
        return found

    def checked(self, attribute: bool) -> Checked:
        unknown = [number for number in cited_ids(self.answer) if number not in self.passages]
        faults = {f"[{number}]": "No passage has this id." for number in unknown}
        pages = {str(page) for p in self.passages.values() for page in (p.page, p.page_label)}
        counted = (given for given in self.evidence.givens if isinstance(given, Counted))
        pages |= {str(page) for given in counted for page in given.pages}
        faults |= {
            page: "No passage is from this page." for page in self._pages if page not in pages
        }
        every = [found for claim in self.claims for found in claim.findings]
        findings = [found for found in every if found.kind == FIGURE]
        faults |= {found.figure: found.reason for found in findings if found.verdict.is_fault}
        for found in every:
            if found.kind == WORDS and found.verdict is Verdict.CONTRADICTED:
                faults[found.figure] = f"{found.reason} “{defuse(found.quote or '')}”"

        attached = [] if self.ids else self._seen((0, len(self.answer)))[-1:]
        for ruling in self.rulings:
            if ruling.verdict is Verdict.CONFIRMED or _is_related(ruling):
                attached += [self.evidence.passages.index(s.passage) + 1 for s in ruling.sources]
        attached += self._provers([*self.ids, *attached])
        if not self.ids:
            proved = [range(c.start, c.end) for c in self.claims if c.verdict is Verdict.CONFIRMED]
            rest = (s for s in self.sentences if not any(s[1] - 2 in claim for claim in proved))
            attached += filter(None, map(self._supporter, rest))
        for quotation in quotations(self.text):
            for part in filter(stems, re.split(r"\.\.\.|…|\[.*?\]", quotation)):
                holders = [n for n in (*self.ids, *self.passages) if _says(self.passages[n], part)]
                told = [given.text for given in self.evidence.givens if isinstance(given, Told)]
                attached += holders[:1]
                is_told = any(contains(part, text) for text in (self.question, *told))
                if not (holders or is_told or self._seen((0, len(self.answer)))):
                    faults[quotation] = "No passage has these words."
        numbers = dict.fromkeys([*self.ids, *(attached if attribute else ())])
        return Checked(
            self.answer, list(map(self._citation, numbers)), findings, faults, self.claims
        )

    def _provers(self, cited: list[int]) -> list[int]:
        """The passages with the quotes that those which are cited lack."""
        holders: dict[str, int] = {}
        for number in (*cited, *self.passages):
            for start, end in self._proofs(number):
                holders.setdefault(self.passages[number].text[start:end], number)
        return list(holders.values())

    def _seen(self, span: Span) -> list[int]:
        """The pictures that a sentence cites. An answer that cites nothing may rest on any."""
        return [n for n in self._cited(span) or self.passages if self.passages[n].seen]

    def _finding(self, found: Finding) -> Finding:
        """Code faults nothing that may rest on a picture, or on what a tool has said."""
        line = next((s for s in self.sentences if found.start < s[1]), (0, len(self.text)))
        in_table = found.kind == FIGURE and found.row is not None
        if found.verdict is Verdict.CONFIRMED or (in_table and found.verdict.is_fault):
            return found
        if seen := self._seen(line):
            cited = of_picture(seen[-1], self.passages[seen[-1]], By.MODEL)
            reason = f"The model read it from a picture of page {cited.page}. Look at that."
            placed = Finding(found.figure, Verdict.UNPLACED, reason, cited.document, cited.page)
            where: dict[str, Any] = {"page_label": cited.page_label, "path": cited.path}
            where |= {"start": found.start, "kind": found.kind}
            return replace(placed, boxes=cited.boxes, pictured=True, **where)
        is_told = any(not isinstance(g, Told) or g.by != "question" for g in self.evidence.givens)
        if found.kind == WORDS and found.verdict is Verdict.NOT_FOUND and is_told:
            reason = "No passage says this. It may come from a tool."
            return replace(found, verdict=Verdict.UNPLACED, reason=reason)
        return found

    def _citation(self, number: int) -> Citation:
        passage, sources = self.passages[number], self._sources(number)
        by = By.MODEL if number in self.ids else By.CODE
        if passage.seen and not any(source.in_table for source in sources):
            return of_picture(number, passage, by)
        spans = [source.fact.line for source in sources] + self._proofs(number)
        spans = spans or [self._quote(number)]
        cited = Citation.of(number, passage, min(spans)[0], max(end for _, end in spans), by)
        if sources:
            cited = replace(cited, scope=sources[0].fact.scope or None)
        if cells := [source for source in sources if source.fact.row is not None]:
            first = cells[0].fact
            boxes = tuple(dict.fromkeys(cell.fact.box for cell in cells if cell.fact.box))
            labels = first.row or None, first.column or None
            cited = replace(cited, page_label=at_cells(passage.page_label, boxes))
            return replace(cited, row=labels[0], column=labels[1], unit=cells[0].unit, boxes=boxes)
        return replace(cited, pictured=any(source.kind is Kind.PICTURE for source in sources))

    def _quote(self, number: int) -> Span:
        """The sentence or row that best supports what cites it."""
        passage = self.passages[number]
        citing = [span for span in self.sentences if number in self._cited(span)] or self.sentences
        claim = " ".join(self.text[slice(*span)] for span in citing)
        said, wanted = stems(claim), stems(self.question)
        quoted = quotations(claim)
        held = [start for words in quoted for start, _ in occurrences(words, passage.text)]

        def support(span: Span) -> float:
            words = stems(passage.text[slice(*span)])
            overlap = len(words & said) + len(words & (said - wanted)) + 0.5 * len(words & wanted)
            return overlap + 100 * any(span[0] <= at < span[1] for at in held)

        return max(passage.pieces, key=support, default=(0, len(passage.text)))


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _says(passage: Passage, words: str) -> bool:
    return contains(words, defuse(f"{passage.document} {passage.section}\n{passage.read}"))


def _is_related(ruling: Ruling) -> bool:
    """Its source shares more with it than the digits, or is in a language that cannot."""
    if not (source := ruling.source):
        return False
    ours = f"{ruling.claim.label} {ruling.claim.context}"
    theirs = f"{source.fact.label} {source.fact.context} {source.fact.setting}"
    return bool(wording(ours).words & wording(theirs).words) or language(ours) != language(theirs)
