"""The figures of a text, each with its ruling."""

import re
from collections.abc import Callable, Sequence, Set
from dataclasses import replace
from itertools import groupby

from reactcli.checking import derived
from reactcli.checking.figure_judge import Judge
from reactcli.checking.findings import Verdict
from reactcli.checking.owners import name_words
from reactcli.checking.rulings import DOUBTS, Ruling
from reactcli.document.blocks import Page
from reactcli.document.decimal_marks import decimal_mark, with_notation
from reactcli.document.notation import COMMA, POINT
from reactcli.document.quantities import quantities
from reactcli.facts.fact import Fact
from reactcli.facts.matcher import Embed, LabelMatcher
from reactcli.facts.numbers import YEAR
from reactcli.facts.of_page import read_facts
from reactcli.facts.passages import Passage
from reactcli.facts.sources import Source, sources_in
from reactcli.language.words import language, stems

_CITATION = re.compile(r"(?<=et al\.),? \(?\d{4}[a-z]?\)?")
"""The year of a cited paper is no period of what is claimed."""
Lookup = Callable[[Fact, list[Fact]], Sequence[Passage]]
"""Where to look for a figure, given with all those of its sentence or row."""


def claims_in(page: Page, heading: str = "", marks: Set[str] = frozenset()) -> list[list[Fact]]:
    """By sentence or row. Beside other figures, a year only says when.

    A text too short to show its notation has that of its sources, whose `marks` these are.
    """
    decimal = decimal_mark([page], language(page.text)) or (COMMA if marks == {COMMA} else POINT)
    text = _CITATION.sub(lambda match: " " * len(match[0]), page.text)
    found = read_facts(text, list(with_notation(page, decimal)), heading, decimal)
    found = sorted(filter(_is_amount, found), key=lambda fact: (fact.line, fact.span))
    lines = [list(group) for _, group in groupby(found, lambda fact: fact.line)]
    dated = [[f for f in line if f.quantity.unit != YEAR] or line for line in lines]
    return [kept for line in dated if (kept := [f for f in line if not _is_header(f)])]


def _is_amount(fact: Fact) -> bool:
    """ "2-hop" is a name, and "30-day" is not."""
    is_joined = fact.after[:1] == "-" and fact.after[1:2].isalpha()
    return not is_joined or bool(fact.measure or fact.quantity.unit or fact.quantity.scale)


def _is_header(fact: Fact) -> bool:
    return fact.quantity.unit == YEAR and fact.box is None and "|" in fact.sentence


def check(claims: list[list[Fact]], lookup: Lookup, embed: Embed | None) -> list[list[Ruling]]:
    lines = [_Line(line, lookup, embed) for line in claims]
    for at, line in enumerate(lines):
        around = [*lines[max(0, at - 3) : at], *lines[at + 1 : at + 3]]
        line.derive([ruling for other in around for ruling in other.rulings])
    return [line.claimed() for line in lines]


class _Line:
    def __init__(self, claims: list[Fact], lookup: Lookup, embed: Embed | None) -> None:
        pages = [lookup(claim, claims) for claim in claims]
        self._sources = [[s for passage in found for s in sources_in(passage)] for found in pages]
        said = " ".join(f"{claim.context} {claim.setting}" for claim in claims)
        documents = (passage.document for found in pages for passage in found)
        names = name_words(f"{claims[0].sentence} {said}", documents)
        self._matcher = [LabelMatcher.of_claim(claim, names, embed) for claim in claims]
        self.rulings = [self._rule(n, claim, []) for n, claim in enumerate(claims)]
        if claims[1:]:  # a figure that is placed tells which row the others are from
            for n in sorted(range(len(claims)), key=lambda n: claims[n].is_change):
                if beside := self._beside(n):
                    self.rulings[n] = self._rule(n, claims[n], beside)

    def _beside(self, n: int) -> list[Source]:
        """One in prose counts even if it is not placed: two values in a sentence are no chance."""

        def is_sure(ruling: Ruling, matcher: LabelMatcher) -> bool:
            source = ruling.source
            told = source and not source.in_table and matcher.overlap(source.fact).gain > 0.5
            return ruling.verdict is Verdict.CONFIRMED or bool(told and not ruling.verdict.is_fault)

        others = (
            pair for m, pair in enumerate(zip(self.rulings, self._matcher, strict=True)) if m != n
        )
        return [source for pair in others if is_sure(*pair) for source in pair[0].sources]

    def _rule(self, n: int, claim: Fact, beside: list[Source]) -> Ruling:
        return Judge(claim, self._sources[n], self._matcher[n], beside).rule()

    def claimed(self) -> list[Ruling]:
        return [
            _in_the_text(_in_order(ruling, self.rulings))
            for ruling, sources in zip(self.rulings, self._sources, strict=True)
            if not (_is_label(ruling, self.rulings) or _is_own_count(ruling, sources))
        ]

    def derive(self, around: list[Ruling]) -> None:
        for n, ruling in enumerate(self.rulings):
            claim = ruling.claim
            if ruling.is_firm or claim.quantity.unit == YEAR:
                continue
            own, near = (
                derived.operands([r for r in rulings if r is not ruling and _is_level(r)])
                for rulings in (self.rulings, [*around, *self.rulings])
            )
            if ruling.verdict is Verdict.CONFIRMED:
                if _may_be_chance(ruling, own):
                    worked = derived.from_figures(claim, own, True)
                    self.rulings[n] = worked if worked and worked.verdict.is_fault else ruling
                continue
            worked = derived.from_figures(claim, own, True)
            if not worked and not (ruling.verdict is Verdict.CONTRADICTED and ruling.others):
                worked = derived.from_rows(claim, self._sources[n], self._matcher[n])
            if not worked and ruling.verdict is Verdict.NOT_FOUND and near != own:
                worked = derived.from_figures(claim, near, False)
            if worked and not (worked.verdict is ruling.verdict is Verdict.UNPLACED):
                self.rulings[n] = worked


def _may_be_chance(ruling: Ruling, levels: list[derived.Operand]) -> bool:
    """A change rests on a figure that is no change, and stands apart from the sentence's others."""
    source = ruling.source
    if not (source and ruling.claim.is_change) or source.fact.is_change:
        return False
    return not any(source.is_beside(level.source) for level in levels)


def _in_the_text(ruling: Ruling) -> Ruling:
    """What OCR read in a picture, or a note says, neither confirms nor contradicts."""
    doubt = next((DOUBTS[s.kind] for s in ruling.sources if s.kind in DOUBTS), "")
    if not doubt or ruling.verdict is Verdict.NOT_FOUND:
        return ruling
    if ruling.verdict.is_fault and not ruling.is_matched:
        return Ruling(ruling.claim, Verdict.NOT_FOUND, "It is not in the evidence.")
    return replace(ruling, verdict=Verdict.UNPLACED, reason=doubt)


def _is_level(ruling: Ruling) -> bool:
    return ruling.claim.quantity.unit != YEAR


def _is_label(ruling: Ruling, line: list[Ruling]) -> bool:
    """It is part of the name of another figure's row, as in "aged 80 and over"."""
    placed = [
        r.source.fact for r in line if r is not ruling and r.source and not r.verdict.is_fault
    ]
    said = " ".join(f"{fact.label} {fact.context} {fact.setting}" for fact in placed if fact.row)
    claimed = ruling.claim.quantity
    return any((q.size, q.unit) == (claimed.size, claimed.unit) for q in quantities(said))


def _is_own_count(ruling: Ruling, sources: Sequence[Source]) -> bool:
    """The writer is counting, as in "two reasons", unless a page counts reasons too."""
    quantity, open_ = ruling.claim.quantity, (Verdict.UNPLACED, Verdict.NOT_FOUND)
    if ruling.verdict not in open_ or not quantity.text.isalpha() or quantity.size > 10:
        return False

    def counted(fact: Fact) -> set[str]:
        return stems(" ".join(fact.after.split()[:2]))

    return not any(counted(ruling.claim) & counted(s.fact) for s in sources if not s.in_table)


def _in_order(ruling: Ruling, line: list[Ruling]) -> Ruling:
    """ "Fell to 5 from 4" is wrong whatever the page says."""
    claim, at = ruling.claim, line.index(ruling)
    beside = (r.claim for r in (*line[at + 1 : at + 2], *line[max(0, at - 1) : at]))
    base = next((c for c in beside if c.is_base and c.quantity.unit == claim.quantity.unit), None)
    if ruling.verdict.is_fault or claim.is_change or not (base and claim.direction):
        return ruling
    now, then = claim.quantity, base.quantity
    signed = now.negative or then.negative or claim.polarity != base.polarity
    if (
        signed
        or bool(now.scale) != bool(then.scale)
        or (now.size - then.size) * claim.direction >= 0
    ):
        return ruling
    reason = f"From {then.text} to {now.text} is a {'fall' if claim.direction > 0 else 'rise'}."
    return replace(ruling, verdict=Verdict.CONTRADICTED, reason=reason)
