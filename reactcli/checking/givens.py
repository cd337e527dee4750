"""What a run was given beside its passages, and what that does for a figure which they lack."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from decimal import Decimal
from typing import Any

from reactcli.checking.findings import Verdict
from reactcli.checking.growth import rounded
from reactcli.checking.rulings import Ruling
from reactcli.checking.sums import Calculated, Traced, has_digits, is_result, scale_of, traced
from reactcli.document.quantities import quantities
from reactcli.facts import amounts
from reactcli.facts.expr import evaluate, with_unit
from reactcli.facts.formula_parser import parse
from reactcli.facts.matcher import LabelMatcher
from reactcli.facts.sources import Source

_ANY_SCALE = (0, *amounts.OTHER_SCALES, 8, 12)
_TERM = r"\(*-?[$€£]?\(?\d[\d,.]*\)?%?\)*"
WRITTEN_SUM = re.compile(rf"{_TERM}(?: ?[-−+*×x/÷] ?{_TERM}){{1,20}}(?= ?[=≈])")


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
    known = {q.face: Traced([], scale_of(q)) for q, _ in told}
    counts = [Decimal(n) for given in givens if isinstance(given, Counted) for n in given.numbers]
    known |= {count: Traced([], 0) for count in counts}
    for worked in (given for given in givens if isinstance(given, Calculated)):
        if not (origin := traced(worked, known, sources, matcher)):
            continue
        known[abs(worked.value)] = origin
        is_its = has_digits(claim, abs(worked.value), _ANY_SCALE)
        if is_its and (found := _of_sum(ruling, worked, origin, matcher)):
            return found
    if not ruling.verdict.is_fault:
        return ruling
    for quantity, by in told:
        if has_digits(claim, quantity.size, (0, 2) if by == "tool" else (0,)):
            return Ruling(claim, Verdict.UNPLACED, f"It comes from the {by}, not from a page.")
    if not (claim.quantity.unit or claim.quantity.scale) and claim.quantity.face in counts:
        return Ruling(claim, Verdict.UNPLACED, "It is a tool's count.")
    return ruling


def _of_sum(
    ruling: Ruling, worked: Calculated, origin: Traced, matcher: LabelMatcher
) -> Ruling | None:
    claim, inputs = ruling.claim, origin.inputs
    if ruling.verdict is Verdict.CONTRADICTED and ruling.source:
        recomputed = ruling.source.inputs or ruling.others
        if recomputed or (ruling.is_matched and ruling.source in inputs):
            return None  # the sum is right, and is not the one that the sentence speaks of
    first, others = next(iter(inputs), None), tuple(inputs[1:])
    scale = first.fact.quantity.scale if first and first.fact.quantity.scale == origin.scale else 0
    reason = f"{worked.expression.strip()} is {with_unit(rounded(worked.value, ''), '', scale)}."
    years = {source.year for source in inputs} - {0}
    claimed = inputs[0].passage.calendar.year_of(claim.period) if years and claim.period else 0
    dated = not claimed or claimed in years
    if not (inputs and dated and all(matcher.overlap(s.fact).total > 0 for s in inputs)):
        reason += " Its inputs are in the evidence, but may not be what is claimed."
    elif is_result(claim, worked, origin):
        return Ruling(claim, Verdict.CONFIRMED, reason, first, others)
    elif scale and claim.quantity.scale:
        return Ruling(claim, Verdict.CONTRADICTED, reason, first, others)
    else:
        reason += " Its inputs do not show that it is in this scale."
    return Ruling(claim, Verdict.UNPLACED, reason, first, others)
