"""Figures that no page prints: growth rates, margins, differences and sums of others."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import combinations, permutations
from typing import NamedTuple

from reactcli.checking.findings import Verdict
from reactcli.checking.growth import movement, written
from reactcli.checking.likeness import Likeness
from reactcli.checking.rulings import Ruling
from reactcli.document.calendar import Fit
from reactcli.document.currencies import CURRENCIES
from reactcli.document.periods import named_years
from reactcli.document.quantities import PERCENT, POINTS
from reactcli.facts import amounts
from reactcli.facts.fact import Fact
from reactcli.facts.sources import Source

MAX_TERMS, MAX_OPERANDS, MAX_ROWS = 5, 8, 4


class Operand(NamedTuple):
    size: Decimal
    source: Source
    text: str
    sure: bool
    """It is confirmed itself."""


class Worked(NamedTuple):
    size: Decimal
    formula: str
    operands: tuple[Operand, ...]
    way: int = 0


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
    for worked in results:
        if _agrees(claim, worked):
            return _ruling(claim, worked)
    moves = [worked for worked in results if worked.way and all(o.sure for o in worked.operands)]
    if same_sentence and claim.is_change and len(given) == 2 and moves:
        reason = f"{moves[0].formula} is {_shown(claim, moves[0])}."
        return Ruling(claim, Verdict.CONTRADICTED, reason, *_rests_on(moves[0]))
    return None


def from_rows(claim: Fact, sources: Sequence[Source], likeness: Likeness) -> Ruling | None:
    """From the rows that the claim names: a share of their total, or their sum or difference."""
    rate, words = claim.quantity.unit == PERCENT, claim.sentence
    if amounts.digits(claim.quantity) < (2 if claim.quantity.unit in amounts.RATES else 3):
        return None
    cells = [s for s in sources if s.in_table and not s.fact.is_change]
    named = [s for s in cells if likeness(s.fact).own >= 0.5 and likeness(s.fact).total > 0]
    named.sort(key=lambda source: -likeness(source.fact).total)
    dated = [source for source in named if source.fit(claim.period) is Fit.SAME]

    def is_named(source: Source) -> bool:
        return likeness(source.fact).covered >= 0.5 or likeness(source.fact).own >= 2

    for first in dated[: 3 * MAX_ROWS]:
        column = [s for s in cells if s.shares_table(first) and _place(s)[1] == _place(first)[1]]
        rows = [s for s in dated if s in column and is_named(s)][:MAX_ROWS]
        groups = (
            [rows, [s for s in dated if s.is_beside(first)][:MAX_ROWS]] if first in rows else []
        )
        near_best = likeness(first.fact).total >= likeness(dated[0].fact).total - 1
        if rate and near_best and first is next(s for s in dated if s in column):
            totals = [s for s in column if s.fact.row and "total" in s.fact.row.lower()]
            wholes = {column[0], max(column, key=lambda s: s.fact.quantity.size), *totals[:3]}
            groups += [[first, whole] for whole in column if whole in wholes - {first}]
        years = named_years(words)
        if years[1:] and likeness(first.fact).covered >= 0.5:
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
    unit = claim.quantity.unit
    for one, other in permutations(given, 2):
        if one.source is other.source:
            continue
        rates = [o.source.fact.quantity.unit in amounts.RATES for o in (one, other)]
        pair = one, other
        opposite = one.source.signed * other.source.signed < 0
        way = movement(one.source, other.source, claim.polarity <= 0) * _is_later(one, other)
        gap = one.size + other.size if opposite and way else abs(one.size - other.size)
        if rates[0] != rates[1]:
            if rates[0] and unit not in amounts.RATES:
                yield Worked(one.size * other.size / 100, f"{one.text} of {other.text}", pair)
            continue
        if (
            unit == PERCENT
            and other.size
            and (way or (claim.is_change and not _is_later(other, one)))
        ):
            yield Worked(gap / other.size * 100, f"From {other.text} to {one.text}", pair, way)
        if unit == PERCENT and other.size and not claim.is_change:
            yield Worked(one.size / other.size * 100, f"{one.text} / {other.text}", pair)
        ordered = way or (one.size > other.size and not _is_later(other, one))
        if ordered and (unit != PERCENT or (rates[0] and not way)):
            yield Worked(gap, f"{one.text} - {other.text}", pair, way)
        if unit not in amounts.RATES and other.size:
            priced = other.source.fact.quantity.unit in CURRENCIES
            if not (priced and unit in CURRENCIES):
                yield Worked(one.size / other.size, f"{one.text} / {other.text}", pair)
            if not priced or one.size < 10_000:
                yield Worked(one.size * other.size, f"{one.text} x {other.text}", pair)
    alike = [
        o
        for o in given
        if (o.source.fact.quantity.unit in amounts.RATES) == (unit in amounts.RATES)
    ]
    for count in range(2, MAX_TERMS + 1) if unit != POINTS else ():
        for terms in combinations(alike, count):
            total, formula = (
                sum((o.size for o in terms), Decimal(0)),
                " + ".join(o.text for o in terms),
            )
            yield Worked(total, formula, terms)
            if count == len(alike):
                yield Worked(total / count, f"({formula}) / {count}", terms)
                rest = " - ".join(o.text for o in terms)
                yield Worked(abs(2 * terms[0].size - total), rest, terms)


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
    return written(face, quantity.unit) + _scale(claim)


def _scale(claim: Fact) -> str:
    """The words after the claim's digits, unless `written` gives them."""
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
    elif not all(operand.sure for operand in worked.operands):
        reason, verdict = f"{reason} Not all of those are confirmed.", Verdict.UNPLACED
    return Ruling(claim, verdict, reason, *_rests_on(worked))
