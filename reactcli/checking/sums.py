"""A calculator's result, traced to the facts that went into it. They give it its scale."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import NamedTuple

from reactcli.document.quantities import Quantity
from reactcli.facts import amounts
from reactcli.facts.amounts import RATES
from reactcli.facts.expr import Name, Number, evaluate, leaves, mapped
from reactcli.facts.fact import Fact
from reactcli.facts.formula_parser import parse
from reactcli.facts.matcher import LabelMatcher
from reactcli.facts.sources import Source

_CONVERSIONS = {Decimal(10**power): power for power in range(2, 13)}
_CONSTANTS = {*range(13), 52, 60, 360, 365, *_CONVERSIONS}
"""What a sum needs no source for: counts of terms, of days and of zeros."""
_SHIFTS = (0, 2, 3, 4, 6, 8, 9, 12)
"""The scales that an amount may be typed in."""


@dataclass(frozen=True)
class Calculated:
    expression: str
    value: Decimal
    shown: str = ""
    """Rounded, with its unit where that is known."""
    facts: tuple[str, ...] = ()
    """The ids of the facts that the formula named."""


class Traced(NamedTuple):
    """Where a number comes from."""

    inputs: list[Source]
    scale: int | None
    """The power of ten that makes it whole units, or a rate a ratio. None if a sum mixes scales."""


Known = dict[Decimal, Traced]
"""Numbers that need no page: what the run was told, and earlier results."""


def scale_of(quantity: Quantity) -> int:
    return quantity.scale - 2 * (quantity.unit in RATES)


def traced(
    worked: Calculated, known: Known, sources: Sequence[Source], matcher: LabelMatcher
) -> Traced | None:
    """A result is only as good as its inputs. None if one has no source, or all are constants."""
    try:
        formula = parse(worked.expression)
    except ValueError:  # written out, a long formula may pass the parser's limits
        return None
    operands = [leaf.quantity for leaf in leaves(formula) if isinstance(leaf, Number)]
    origins = {one: _origin(one, worked, known, sources, matcher) for one in operands}
    found = [origin for one in operands if (origin := origins[one])]
    if not found or any(not (origins[one] or one.face in _CONSTANTS) for one in operands):
        return None
    inputs = [source for origin in found for source in origin.inputs]

    def in_its_scale(leaf: Number | Name) -> Number | Name:
        if isinstance(leaf, Name) or leaf.quantity.unit in RATES:
            return leaf
        if not (origin := origins[leaf.quantity]):  # times 1,000 is the same amount in other units
            scale = -_CONVERSIONS.get(leaf.quantity.face, 0)
            return replace(leaf, quantity=replace(leaf.quantity, scale=scale))
        if origin.scale is None:
            raise ValueError("an earlier sum mixes scales")
        return Number(replace(leaf.quantity, scale=origin.scale))

    try:
        return Traced(inputs, evaluate(mapped(formula, in_its_scale)).scale)
    except ValueError:
        return Traced(inputs, None)


def _origin(
    operand: Quantity,
    worked: Calculated,
    known: Known,
    sources: Sequence[Source],
    matcher: LabelMatcher,
) -> Traced | None:
    scales = {source: _typed_in(source.fact.quantity, operand) for source in sources}
    holders = [source for source in sources if scales[source] is not None]
    holders = [source for source in holders if source.fact.id in worked.facts] or holders
    best = max(holders, key=lambda source: matcher.overlap(source.fact).total, default=None)
    if best and (operand.face not in _CONSTANTS or matcher.overlap(best.fact).total > 0):
        return Traced([best], scales[best])
    return next((known[value] for value in known if _same(operand, value)), None)


def _same(operand: Quantity, value: Decimal) -> bool:
    return abs(operand.face - value) <= (amounts.slack(operand) if "." in operand.text else 0)


def _typed_in(stated: Quantity, operand: Quantity) -> int | None:
    """The scale in which the operand is the stated amount, if there is one."""
    if operand.face == stated.face:
        return scale_of(stated)
    digits = replace(operand, scale=0)
    shift = next((n for n in _SHIFTS if _same(digits, stated.size.scaleb(-n))), None)
    return None if shift is None else scale_of(replace(stated, scale=shift))


def has_digits(claim: Fact, size: Decimal, scales: Sequence[int]) -> bool:
    """The claim is this number, in one of these scales."""
    quantity = claim.quantity
    rate = quantity.unit in RATES
    usable = (n for n in scales if not n or (n == 2 if rate else quantity.scale or n > 2))
    return size == quantity.face or any(amounts.rounds_to(claim, size.scaleb(n)) for n in usable)


def is_result(claim: Fact, worked: Calculated, origin: Traced) -> bool:
    """In the scale of its inputs. As with a cell, bare digits need not repeat that."""
    if origin.scale is None:
        return False
    ours, value = claim.quantity, abs(worked.value)
    size = value.scaleb(origin.scale)
    if ours.unit not in RATES:
        is_bare = not (ours.unit or ours.scale)
        return amounts.rounds_to(claim, size) or (is_bare and amounts.rounds_to(claim, value))
    # A table may leave the percent sign to its title, and its figures are then hundredths already.
    stated = (source.fact.quantity for source in origin.inputs)
    may_be_rates = not any(one.unit or one.scale for one in stated)
    return amounts.rounds_to(claim, size * 100) or (may_be_rates and amounts.rounds_to(claim, size))
