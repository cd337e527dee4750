"""What a run was given beside its passages, and what that does for a figure which they lack."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from decimal import Decimal
from typing import Any

from reactcli.checking.findings import Verdict
from reactcli.checking.growth import rounded
from reactcli.checking.rulings import Ruling
from reactcli.document.quantities import Quantity, quantities
from reactcli.facts import amounts
from reactcli.facts.expr import Number, evaluate, leaves
from reactcli.facts.fact import Fact
from reactcli.facts.formula_parser import parse
from reactcli.facts.matcher import LabelMatcher
from reactcli.facts.sources import Source

_CONSTANTS = {*range(13), 52, 60, 360, 365, *(10**power for power in range(13))}
"""What a sum needs no source for: counts of terms, of days and of zeros."""
_ANY_SCALE = (0, 2, *amounts.OTHER_SCALES)
_TERM = r"\(*-?[$€£]?\(?\d[\d,.]*\)?%?\)*"
WRITTEN_SUM = re.compile(rf"{_TERM}(?: ?[-−+*×x/÷] ?{_TERM}){{1,20}}(?= ?[=≈])")


@dataclass(frozen=True)
class Calculated:
    expression: str
    value: Decimal
    shown: str = ""
    """Rounded, with its unit where that is known."""
    facts: tuple[str, ...] = ()
    """The ids of the facts that the formula named."""


@dataclass(frozen=True)
class Counted:
    numbers: tuple[int, ...]
    pages: tuple[int, ...] = ()
    """Those that were named without being shown."""


@dataclass(frozen=True)
class Told:
    """The words of the user, of a user's own tool, or of a title."""

    text: str
    by: str


Given = Calculated | Counted | Told


def encode(given: Given) -> dict[str, Any]:
    return {"kind": type(given).__name__, **asdict(given)}


def decode(stored: dict[str, Any]) -> Given:
    match stored["kind"]:
        case "Calculated":
            value, facts = Decimal(stored["value"]), tuple(stored.get("facts", ()))
            return Calculated(stored["expression"], value, stored["shown"], facts)
        case "Counted":
            return Counted(tuple(stored["numbers"]), tuple(stored["pages"]))
    return Told(stored["text"], stored["by"])


def written_sums(text: str) -> Iterator[Calculated]:
    """Those that a text shows its working for, as in "(19 - 11) / 11 = 73%"."""
    for match in WRITTEN_SUM.finditer(text):
        try:
            yield Calculated(match[0], evaluate(parse(match[0])).number)
        except ValueError:
            continue


def with_givens(
    ruling: Ruling, givens: Sequence[Given], sources: Sequence[Source], matcher: LabelMatcher
) -> Ruling:
    claim = ruling.claim
    if ruling.verdict is Verdict.CONFIRMED:
        return ruling
    told = [
        (q, given.by) for given in givens if isinstance(given, Told) for q in quantities(given.text)
    ]
    known: dict[Decimal, list[Source]] = {q.face: [] for q, _ in told}
    counts = [Decimal(n) for given in givens if isinstance(given, Counted) for n in given.numbers]
    known |= {count: [] for count in counts}
    for worked in (given for given in givens if isinstance(given, Calculated)):
        if (inputs := inputs_of(worked, known, sources, matcher)) is None:
            continue
        known[abs(worked.value)] = inputs
        if is_result(claim, worked) and (found := _of_sum(ruling, worked, inputs, matcher)):
            return found
    if not ruling.verdict.is_fault:
        return ruling
    for quantity, by in told:
        if _is(claim, quantity.size, (0, 2) if by == "tool" else (0,)):
            return Ruling(claim, Verdict.UNPLACED, f"It comes from the {by}, not from a page.")
    if not (claim.quantity.unit or claim.quantity.scale) and claim.quantity.face in counts:
        return Ruling(claim, Verdict.UNPLACED, "It is a tool's count.")
    return ruling


def is_result(claim: Fact, worked: Calculated) -> bool:
    return _is(claim, abs(worked.value), _ANY_SCALE)


def _is(claim: Fact, size: Decimal, scales: Iterable[int]) -> bool:
    """A result has no unit, so a figure with one may be it in any scale."""
    quantity = claim.quantity
    rate = quantity.unit in amounts.RATES
    usable = (n for n in scales if not n or (n == 2 if rate else quantity.scale or n > 2))
    return size == quantity.face or any(amounts.rounds_to(claim, size.scaleb(n)) for n in usable)


def inputs_of(
    worked: Calculated,
    known: dict[Decimal, list[Source]],
    sources: Sequence[Source],
    matcher: LabelMatcher,
) -> list[Source] | None:
    """A result is only as good as its inputs. None if one has no source, or all are constants."""
    found: list[Source] = []
    grounded = False
    for operand in _operands(worked):
        earlier = next((known[value] for value in known if _same(operand, value)), None)
        holders = [source for source in sources if _holds(source.fact.quantity, operand)]
        holders = [source for source in holders if source.fact.id in worked.facts] or holders
        best = max(holders, key=lambda source: matcher.overlap(source.fact).total, default=None)
        constant = operand.face in _CONSTANTS
        if best and not (constant and matcher.overlap(best.fact).total <= 0):
            found.append(best)
        elif earlier is not None:
            found += earlier
        elif constant:
            continue
        else:
            return None
        grounded = True
    return found if grounded else None


def _operands(worked: Calculated) -> list[Quantity]:
    try:
        return [
            leaf.quantity for leaf in leaves(parse(worked.expression)) if isinstance(leaf, Number)
        ]
    except ValueError:  # written out, a long formula may pass the parser's limits
        return []


def _same(operand: Quantity, value: Decimal) -> bool:
    return abs(operand.face - value) <= (amounts.slack(operand) if "." in operand.text else 0)


def _holds(stated: Quantity, operand: Quantity) -> bool:
    if operand.face == stated.face:
        return True
    shifted = (stated.size.scaleb(-n) for n in (0, 2, 3, 4, 6, 8, 9, 12))
    return any(_same(replace(operand, scale=0), size) for size in shifted)


def _of_sum(
    ruling: Ruling, worked: Calculated, inputs: list[Source], matcher: LabelMatcher
) -> Ruling | None:
    claim = ruling.claim
    if ruling.verdict is Verdict.CONTRADICTED and ruling.source:
        recomputed = ruling.source.inputs or ruling.others
        if recomputed or (ruling.is_matched and ruling.source in inputs):
            return None  # the sum is right, and is not the one that the sentence speaks of
    reason = f"{worked.expression.strip()} is {rounded(worked.value, '')}."
    years = {source.year for source in inputs} - {0}
    claimed = inputs[0].passage.calendar.year_of(claim.period) if years and claim.period else 0
    dated = not claimed or claimed in years
    if inputs and dated and all(matcher.overlap(source.fact).total > 0 for source in inputs):
        return Ruling(claim, Verdict.CONFIRMED, reason, inputs[0], tuple(inputs[1:]))
    reason += " Its inputs are in the evidence, but may not be what is claimed."
    return Ruling(claim, Verdict.UNPLACED, reason, next(iter(inputs), None), tuple(inputs[1:]))
