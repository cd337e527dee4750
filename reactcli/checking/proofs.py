"""What a chat model offers for a claim, and whether it holds.

The model only points: at quotes, at rows, and at cells in a formula. Code has cut the quotes and
run the formulas, and the entailment model must agree that they say what the claim says.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from reactcli.checking import growth
from reactcli.checking.cell_words import told
from reactcli.checking.figure_judge import RARE
from reactcli.checking.findings import FIGURE, Claim, Finding, Verdict
from reactcli.checking.judges import Judges
from reactcli.checking.objections import lacking, opposed, parties, roles
from reactcli.checking.owners import owner_in
from reactcli.checking.quotes import MAX_CHARACTERS, Quote
from reactcli.checking.rulings import DOUBTS, Ruling
from reactcli.checking.statements import Sentence, Statement
from reactcli.checking.sums import Calculated, Traced, is_result, scale_of, traced
from reactcli.document import scopes
from reactcli.facts import amounts
from reactcli.facts.expr import Operation
from reactcli.facts.formula_parser import parse
from reactcli.facts.matcher import LabelMatcher
from reactcli.facts.numbers import YEAR
from reactcli.facts.passages import Passage
from reactcli.facts.sources import Source, sources_in
from reactcli.language.logic import comparisons
from reactcli.language.wording import wording
from reactcli.models.entailment import Relation

_SAYS = "The source says this."
_IN_WORDS = {">": "higher than", "<": "lower than", ">=": "at least", "<=": "at most"}
_IN_WORDS |= {"==": "the same as", "max": "the highest", "min": "the lowest"}


@dataclass(frozen=True)
class Proof:
    quotes: Sequence[Quote]
    sums: Sequence[Calculated]
    passages: Sequence[Passage]
    """All that the model read, in which a formula's numbers must stand."""
    needed: Relation
    """Of the entailment model. The less a chat model's own word is worth, the more."""


@dataclass(frozen=True)
class _Sum:
    worked: Calculated
    origin: Traced

    @property
    def inputs(self) -> list[Source]:
        return self.origin.inputs

    @cached_property
    def _operation(self) -> Operation | None:
        """None for a formula of one number."""
        formula = parse(self.worked.expression)
        return formula if isinstance(formula, Operation) else None

    @property
    def operator(self) -> str:
        """That of a comparison which holds. Else nothing."""
        formula = self._operation
        if not (formula and self.worked.shown == "true"):
            return ""
        inner = [one.operator for one in formula.operands if isinstance(one, Operation)]
        return next((name for name in inner if name in ("max", "min")), formula.operator)

    @property
    def is_adjusted(self) -> bool:
        """It changes one fact by constants alone, as it could into any figure."""
        return len(set(self.inputs)) == 1 and self._operation is not None

    @property
    def is_printed(self) -> bool:
        """It was copied from its row or sentence, as the score "22 - 12" may be."""
        typed, line = self.worked.expression, self.inputs[0].quote
        return typed.replace(" ", "") in line.replace(" ", "")

    @property
    def reason(self) -> str:
        """A formula of one number only points at its fact."""
        first, worked = self.inputs[0], self.worked
        if self._operation:
            return f"{worked.expression} is {worked.shown}."
        return f"{first.name} is {first.shown}." if first.in_table else _SAYS

    @property
    def told(self) -> str:
        names = [source.name for source in self.inputs]
        said = (
            f"{source.name} is {source.shown}." if source.in_table else source.fact.sentence
            for source in self.inputs[:4]
        )
        values = " ".join(dict.fromkeys(said))
        if self.operator in ("max", "min"):
            return f"{values} {names[0]} is {_IN_WORDS[self.operator]}."
        if self.operator in _IN_WORDS and len(names) == 2:
            return f"{values} {names[0]} is {_IN_WORDS[self.operator]} {names[1]}."
        return f"{values} {self.worked.expression} = {self.worked.shown}."


def may_be_proved(claim: Claim, rulings: Sequence[Ruling]) -> bool:
    """It is open, and not for a figure that it names and gets wrong, which no proof overrules."""
    is_open = (Verdict.UNPLACED, Verdict.NOT_FOUND)
    starts = {found.start for found in claim.findings if found.verdict in is_open}
    return claim.verdict in is_open and not any(
        ruling.is_firm and ruling.claim.span[0] in starts for ruling in rulings
    )


class _Part(NamedTuple):
    """A statement, with what code has found of it."""

    statement: Statement
    findings: list[Finding]
    figures: list[Ruling]
    """As far as they are open."""

    @property
    def is_open(self) -> bool:
        return any(found.verdict is not Verdict.CONFIRMED for found in self.findings)


def _parts(claim: Claim, sentence: Sentence, rulings: Sequence[Ruling]) -> Iterator[_Part]:
    left = claim.findings
    for statement in sentence.statements:
        is_last = statement is sentence.statements[-1]
        own = [found for found in left if is_last or found.start < statement.span[1]]
        left = [found for found in left if found not in own]
        starts = {f.start for f in own if f.kind == FIGURE and f.verdict is not Verdict.CONFIRMED}
        yield _Part(statement, own, [one for one in rulings if one.claim.span[0] in starts])


def needs_sum(claim: Claim, sentence: Sentence, rulings: Sequence[Ruling]) -> bool:
    """Each open statement compares, or has a figure that the page does not print."""

    def is_printed(ruling: Ruling) -> bool:
        is_rare = amounts.digits(ruling.claim.quantity) >= RARE
        return ruling.claim.quantity.unit == YEAR or (is_rare and ruling.is_matched)

    return all(
        comparisons(part.statement.text) or not all(map(is_printed, part.figures))
        for part in _parts(claim, sentence, rulings)
        if part.is_open
    )


def with_proof(
    claim: Claim,
    text: str,
    sentence: Sentence,
    rulings: Sequence[Ruling],
    proof: Proof,
    judges: Judges,
) -> Claim:
    """Each statement that was left open is confirmed if the proof holds for it."""
    findings: list[Finding] = []
    for part in _parts(claim, sentence, rulings):
        if part.is_open and (proved := _Verifying(text, part, proof, judges).findings()):
            settled = (found for found in part.findings if found.verdict is Verdict.CONFIRMED)
            findings += [found for found in settled if found.kind == FIGURE]
            findings += [replace(found, by="model") for found in proved]
        else:
            findings += part.findings
    return replace(claim, findings=findings)


class _Verifying:
    def __init__(self, text: str, part: _Part, proof: Proof, judges: Judges) -> None:
        self._text, self._statement, self._figures = text, part.statement, part.figures
        self._proof, self._judges = proof, judges
        self._matcher = LabelMatcher(part.statement.whole, judges.embed)
        self._sums = list(self._grounded())
        self._quotes = self._chosen()

    def _grounded(self) -> Iterator[_Sum]:
        """Those whose every number is in the evidence."""
        sources = [source for passage in self._proof.passages for source in sources_in(passage)]
        claimed = (ruling.claim.quantity for ruling in self._figures)
        known = {quantity.face: Traced([], scale_of(quantity)) for quantity in claimed}
        for worked in self._proof.sums:
            # A claimed figure may be compared with, but nothing is worked out from it.
            usable = {n: one for n, one in known.items() if one.inputs or worked.shown == "true"}
            origin = traced(worked, usable, sources, self._matcher)
            if origin and origin.inputs and worked.shown != "false":
                known[abs(worked.value)] = origin
                yield _Sum(worked, origin)

    def _chosen(self) -> list[Quote]:
        """The quotes with most of its words, as many as the model can read."""
        words, asked = wording(self._statement.whole).words, scopes.asked(self._statement.whole)
        fit = [
            quote
            for quote in {quote.text: quote for quote in self._proof.quotes}.values()
            if quote.kind not in DOUBTS and (quote.scope != scopes.COMPANY or quote.scope == asked)
        ]
        chosen: list[Quote] = []
        for quote in sorted(fit, key=lambda quote: -len(wording(quote.told).words & words)):
            if sum(len(one.told) for one in (*chosen, quote)) <= MAX_CHARACTERS or not chosen:
                chosen.append(quote)
        return sorted(chosen, key=fit.index)

    def _worked_out(self, ruling: Ruling) -> Ruling | None:
        """The figure as the result of a sum, which goes the way that the claim says."""
        claim = ruling.claim
        for one in reversed(self._sums):
            if not (one.operator or one.is_adjusted) and is_result(claim, one.worked, one.origin):
                first, *others = inputs = list(dict.fromkeys(one.inputs))
                if claim.direction and len(inputs) == 2 and first.year != others[0].year:
                    before, now = sorted(inputs, key=lambda source: source.year)
                    if growth.movement(now, before, claim.polarity <= 0) != claim.direction:
                        return None
                return Ruling(claim, Verdict.CONFIRMED, one.reason, first, tuple(others))
        return None

    def findings(self) -> list[Finding]:
        """None unless the proof holds."""
        statement = self._statement
        if not (self._quotes or self._sums):
            return []
        worked = {ruling: self._worked_out(ruling) for ruling in self._figures}
        owner = owner_in(statement.whole, self._proof.passages)
        pieces = [quote.told for quote in self._quotes] + [one.told for one in self._sums[-3:]]
        pieces += [told(ruling, owner) for ruling in worked.values() if ruling]
        premise = " ".join(dict.fromkeys(pieces))
        read = self._proof.passages
        around = [owner, statement.given, *(quote.around for quote in self._quotes)]
        around += {f"{passage.document} {passage.title}" for passage in read}
        around.append(roles(statement.text, " ".join(passage.text for passage in read)))
        printed = [ruling.claim for ruling, result in worked.items() if not result]
        against = lacking(statement.text, premise, " ".join(around), printed, read[0].decimal)
        if prose := [quote.text for quote in self._quotes if not quote.is_row]:
            against += opposed(statement.text, prose, parties(passage.text for passage in read))
        if against or not self._compares_soundly():
            return []
        premise = ". ".join(filter(None, (owner, statement.given.rstrip(" ,;"), premise)))
        if self._judges.entail(premise, statement.whole) < self._proof.needed:
            return []
        shown = self._shown()
        figures = [
            result.finding(self._text)
            if result
            else replace(
                shown[0],
                figure=self._text[slice(*ruling.claim.span)],
                start=ruling.claim.span[0],
                kind=FIGURE,
            )
            for ruling, result in worked.items()
        ]
        return figures + shown

    def _compares_soundly(self) -> bool:
        """Which of two cells is larger is for a formula to say, and not for a model."""
        in_table = any(quote.is_row for quote in self._quotes)
        return bool(self._sums) or not (in_table and comparisons(self._statement.text))

    def _shown(self) -> list[Finding]:
        start, end = self._statement.span
        found = [quote.finding(Verdict.CONFIRMED, _SAYS) for quote in self._quotes]
        for one in self._sums[-3:]:
            first = one.inputs[0]
            boxes = (s.fact.box for s in one.inputs if s.passage == first.passage and s.fact.box)
            reason = _SAYS if one.is_printed else one.reason
            finding = Quote(first.passage, (first.fact.line,)).finding(Verdict.CONFIRMED, reason)
            facts = tuple(source.fact.id for source in one.inputs)
            found.append(replace(finding, boxes=tuple(boxes), facts=facts, worked_out=True))
        return [replace(one, figure=self._text[start:end], start=start) for one in found]
