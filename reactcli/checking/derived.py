"""Figures that no page prints: growth rates, margins, differences and sums of others."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from itertools import combinations, permutations
from typing import NamedTuple

from reactcli.checking.findings import Verdict
from reactcli.checking.growth import movement, rounded
from reactcli.checking.rulings import Ruling
from reactcli.document.calendar import Fit
from reactcli.document.currencies import CURRENCIES
from reactcli.document.groups import TOTAL
from reactcli.document.periods import named_years
from reactcli.document.quantities import PERCENT, POINTS
from reactcli.facts import amounts, expr
from reactcli.facts.expr import Expr, Number, Operation, evaluate
from reactcli.facts.fact import Fact
from reactcli.facts.formula_writer import written
from reactcli.facts.matcher import LabelMatcher
from reactcli.facts.sources import Source

MAX_TERMS, MAX_OPERANDS, MAX_ROWS = 5, 8, 4
MAX_FACTOR = 10_000
"""An amount of money is multiplied by a count or a rate, and never by another large amount."""


class Operand(NamedTuple):
    size: Decimal
    source: Source
    text: str
    sure: bool
    """It is confirmed itself."""

    @property
    def is_rate(self) -> bool:
        return self.source.fact.quantity.unit in amounts.RATES

    def number(self, negative: bool = False) -> Number:
        fact = self.source.fact
        quantity = replace(
            fact.quantity, text=self.text, face=self.size, scale=0, negative=negative
        )
        return Number(quantity, fact.id)


Formula = tuple[Expr, tuple[Operand, ...], int]
"""With what it is made of, and its `way`."""


class Worked(NamedTuple):
    size: Decimal
    expr: Expr
    operands: tuple[Operand, ...]
    way: int = 0
    """1 if it is a rise from one period to the next, and -1 if a fall."""

    @property
    def formula(self) -> str:
        if self.way:
            return f"From {self.operands[1].text} to {self.operands[0].text}"
        return written(self.expr)


def operands(rulings: Sequence[Ruling]) -> list[Operand]:
    """The figures that others may follow from."""
    found = []
    for ruling in rulings:
        if ruling.source and not ruling.verdict.is_fault:
            claimed, sure = ruling.claim.quantity, ruling.verdict is Verdict.CONFIRMED
            found.append(Operand(claimed.size, ruling.source, claimed.text, sure))
    return found[-MAX_OPERANDS:]


def from_figures(claim: Fact, given: list[Operand], same_sentence: bool) -> Ruling | None:
    """From other figures of the same text. A change that they disprove is contradicted."""
    exact = [  # people work from the rounded figures or from the page's
        o._replace(size=o.source.fact.quantity.size, text=o.source.shown)
        if abs(o.source.fact.quantity.size - o.size) < o.size / 10
        else o
        for o in given
    ]
    results = [worked for known in (given, exact) for worked in _results(claim, known)]
    # Other sentences' figures make hundreds of results. A rise must be of one thing over time, and
    # any other result needs the digits to stand out among them.
    is_telling = same_sentence or (not claim.direction and amounts.digits(claim.quantity) > 1)
    for worked in results:
        if (is_telling or worked.way) and _agrees(claim, worked):
            return _ruling(claim, worked)
    moves = [worked for worked in results if worked.way and all(o.sure for o in worked.operands)]
    if same_sentence and claim.is_change and len(given) == 2 and moves:
        reason = f"{moves[0].formula} is {_shown(claim, moves[0])}."
        return Ruling(claim, Verdict.CONTRADICTED, reason, *_rests_on(moves[0]))
    return None


def from_rows(claim: Fact, sources: Sequence[Source], matcher: LabelMatcher) -> Ruling | None:
    """From the rows that the claim names: a share of their total, or their sum or difference."""
    rate, words = claim.quantity.unit == PERCENT, claim.sentence
    if amounts.digits(claim.quantity) < (2 if claim.quantity.unit in amounts.RATES else 3):
        return None
    cells = [s for s in sources if s.in_table and not s.fact.is_change]
    named = [
        s for s in cells if matcher.overlap(s.fact).own >= 0.5 and matcher.overlap(s.fact).total > 0
    ]
    named.sort(key=lambda source: -matcher.overlap(source.fact).total)
    dated = [source for source in named if source.fit(claim.period) is Fit.SAME]

    def is_named(source: Source) -> bool:
        overlap = matcher.overlap(source.fact)
        return overlap.covered >= 0.5 or overlap.own >= 2

    for first in dated[: 3 * MAX_ROWS]:
        column = [s for s in cells if s.shares_table(first) and _place(s)[1] == _place(first)[1]]
        rows = [s for s in dated if s in column and is_named(s)][:MAX_ROWS]
        groups = (
            [rows, [s for s in dated if s.is_beside(first)][:MAX_ROWS]] if first in rows else []
        )
        near_best = matcher.overlap(first.fact).total >= matcher.overlap(dated[0].fact).total - 1
        # A claim about a share may name its whole too, so the part is one of the best two.
        if rate and near_best and first in [s for s in dated if s in column][:2]:
            totals = [s for s in column if TOTAL.search(s.fact.row or "")]
            wholes = {column[0], max(column, key=lambda s: s.fact.quantity.size), *totals[:3]}
            groups += [[first, whole] for whole in column if whole in wholes - {first}]
        years = named_years(words)
        if years[1:] and matcher.overlap(first.fact).covered >= 0.5:
            span = range(min(years), max(years) + 1)
            groups += [[s for s in cells if s.is_beside(first) and s.year in span]]
        for group in groups:
            given = [Operand(s.fact.quantity.size, s, s.shown, True) for s in group]
            if rate and any(s.fact.quantity.unit == PERCENT for s in group):
                continue
            for worked in _results(claim, given):
                uses = any(operand.source is first for operand in worked.operands)
                if uses and not (rate and claim.is_change) and _agrees(claim, worked):
                    return _ruling(claim, worked)
    return None


def _place(source: Source) -> tuple[int, int]:
    return source.fact.place


def _results(claim: Fact, given: list[Operand]) -> Iterator[Worked]:
    for formula, used, way in (*_of_pairs(claim, given), *_of_many(claim, given)):
        with suppress(ValueError):  # it divides by zero, or mixes units
            yield Worked(abs(evaluate(formula).whole), formula, used, way)


def _of_pairs(claim: Fact, given: list[Operand]) -> Iterator[Formula]:
    """Growth, shares, differences, ratios and products, as far as the claim's unit allows."""
    unit = claim.quantity.unit
    for one, other in permutations(given, 2):
        if one.source is other.source:
            continue
        pair, first, second = (one, other), one.number(), other.number()
        if one.is_rate != other.is_rate:
            if one.is_rate and unit not in amounts.RATES:
                yield Operation("*", (first, second)), pair, 0
            continue
        way = movement(one.source, other.source, claim.polarity <= 0) * _is_later(one, other)
        old = other.number(negative=bool(way) and one.source.signed * other.source.signed < 0)
        may_follow = not _is_later(other, one)
        if unit == PERCENT and (way or (claim.is_change and may_follow)):
            yield expr.growth(old, first), pair, way
        if unit == PERCENT and not claim.is_change:
            yield expr.share(first, second), pair, 0
        is_ordered = way or (one.size > other.size and may_follow)
        if is_ordered and (unit != PERCENT or (one.is_rate and not way)):
            yield expr.change(old, first), pair, way
        if unit not in amounts.RATES:
            is_priced = other.source.fact.quantity.unit in CURRENCIES
            if not (is_priced and unit in CURRENCIES):
                yield Operation("/", (first, second)), pair, 0
            if not is_priced or one.size < MAX_FACTOR:
                yield Operation("*", (first, second)), pair, 0


def _of_many(claim: Fact, given: list[Operand]) -> Iterator[Formula]:
    """Sums, and of all the figures together their average and what the rest leave of the first."""
    unit = claim.quantity.unit
    alike = [operand for operand in given if operand.is_rate == (unit in amounts.RATES)]
    for count in range(2, MAX_TERMS + 1) if unit != POINTS else ():
        for used in combinations(alike, count):
            first, *rest = numbers = [operand.number() for operand in used]
            yield expr.total(*numbers), used, 0
            if count == len(alike):
                yield expr.average(*numbers), used, 0
                yield Operation("-", (first, expr.total(*rest))), used, 0


def _is_later(one: Operand, other: Operand) -> bool:
    """They are one thing, at a later and an earlier time."""
    ours, theirs = one.source.fact, other.source.fact
    if not (one.source.is_beside(other.source) or ours.label == theirs.label):
        return False
    if ours.is_base != theirs.is_base:
        return theirs.is_base
    if not (ours.period and theirs.period):
        return False
    return (one.source.year, ours.period.month) > (other.source.year, theirs.period.month)


def _agrees(claim: Fact, worked: Worked) -> bool:
    if any(amounts.rounds_to(claim, operand.size) for operand in worked.operands):
        return False  # nothing was worked out
    scales = {0}
    if not claim.quantity.scale and claim.quantity.unit not in amounts.RATES:
        scales |= {o.source.fact.quantity.scale for o in worked.operands}
    return any(amounts.rounds_to(claim, worked.size.scaleb(-scale)) for scale in scales)


def _shown(claim: Fact, worked: Worked) -> str:
    quantity = claim.quantity
    face = worked.size.scaleb(-quantity.scale)
    return rounded(face, quantity.unit) + _scale(claim)


def _scale(claim: Fact) -> str:
    """The words after the claim's digits, unless `rounded` gives them."""
    quantity = claim.quantity
    tail = quantity.text[len(quantity.text.rstrip(" abcdefghijklmnopqrstuvwxyzKMB만억조원")) :]
    return tail if quantity.scale and tail != quantity.text and quantity.unit != POINTS else ""


def _rests_on(worked: Worked) -> tuple[Source, tuple[Source, ...]]:
    return worked.operands[0].source, tuple(o.source for o in worked.operands[1:])


def _ruling(claim: Fact, worked: Worked) -> Ruling:
    reason, verdict = f"{worked.formula} is {_shown(claim, worked)}.", Verdict.CONFIRMED
    if worked.way * claim.direction < 0:
        reason = f"It {'rose' if worked.way > 0 else 'fell'}. {reason}"
        verdict = Verdict.CONTRADICTED
    elif claim.quantity.unit and not amounts.rounds_to(claim, worked.size):
        reason, verdict = f"{reason} The claim does not say its scale.", Verdict.UNPLACED
    elif not all(operand.sure for operand in worked.operands):
        reason, verdict = f"{reason} Not all of those are confirmed.", Verdict.UNPLACED
    return Ruling(claim, verdict, reason, *_rests_on(worked))
