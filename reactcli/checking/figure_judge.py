"""One claimed figure against the figures of some passages.

To confirm takes a match of thing, period, unit and direction. To contradict takes a better match
that has another value. All else is unplaced.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from reactcli.checking import growth
from reactcli.checking.findings import Verdict
from reactcli.checking.rulings import Ruling
from reactcli.document import scopes
from reactcli.document.calendar import Fit
from reactcli.document.notation import POINT
from reactcli.document.quantities import PERCENT, POINTS
from reactcli.facts import amounts
from reactcli.facts.amounts import Agreement
from reactcli.facts.fact import Fact
from reactcli.facts.matcher import LabelMatcher, Overlap, label_key
from reactcli.facts.numbers import YEAR
from reactcli.facts.sources import Source
from reactcli.language.directions import SPENDING

TIE, LEAD = 0.35, 0.6
"""A rival within TIE of a match is no better. One ahead by LEAD is clearly so."""
AROUND = 90
"""Characters of a sentence that are shown on each side of its figure."""
NEAR = Decimal("0.005")
"""The share by which a result may be off, if it was worked out from rounded figures."""
RARE = 3
"""A figure with so many digits is not on a page by chance."""


class Candidate(NamedTuple):
    source: Source
    score: Overlap
    agreement: Agreement
    fit: Fit


class Outcome(NamedTuple):
    """What follows if the claim was taken from one figure."""

    match: Candidate
    ruling: Ruling
    strength: float
    """The score of the figure that the ruling rests on."""


class Judge:
    def __init__(
        self, claim: Fact, sources: Sequence[Source], matcher: LabelMatcher, beside: list[Source]
    ) -> None:
        """`beside` are the sources of the other figures in the claim's sentence."""
        self.claim, self.matcher, self._beside = claim, matcher, beside
        self._rare = amounts.digits(claim.quantity) >= RARE
        self._bounds = amounts.bounds(claim)
        pool = list(sources)
        if claim.is_change:
            levels = (s for s in sources if matcher.overlap(s.fact).own or s in beside)
            dated = (s for s in levels if s.fit(claim.period) is not Fit.OTHER)
            pool += [change for level in dated for change in growth.changes(claim, level)]
        found = [self._candidate(s) for s in pool if amounts.comparable(claim.quantity, s.fact)]
        found.sort(key=lambda c: (-c.score.total, -c.fit, bool(c.source.inputs)))
        self._scope = scopes.asked(f"{claim.label} {claim.context}") or scopes.asked(claim.setting)
        self._all = [c for c in found if c.source.fact.is_in_scope(self._scope)]
        self._elsewhere = [c for c in found if not c.source.fact.is_in_scope(self._scope)]

    def _candidate(self, source: Source) -> Candidate:
        claim, score = self.claim, self.matcher.overlap(source.fact)
        beside = any(one.is_beside(other) for other in self._beside for one in source.printed)
        if beside and (claim.is_change or claim.is_base or not source.in_table or not score.own):
            score = Overlap(
                max(score.total, 0) + 1, score.gain + 1, max(score.own, 1), 1, score.reach
            )
        if claim.is_change != source.fact.is_change:
            score = score._replace(total=score.total - TIE)
        agreement = amounts.agreement(claim, source.fact, self._bounds)
        if source.inputs and agreement < Agreement.FACE:
            agreement = Agreement.NONE
        return Candidate(
            source, score, agreement, self._fit(source) if agreement else source.fit(claim.period)
        )

    def _fit(self, source: Source) -> Fit:
        """A period from an earlier sentence counts against a row that gives that period too."""
        period = self.claim.period
        fit = source.fit(period)
        if fit is Fit.UNKNOWN and period and source.in_table and not source.inputs:
            firm = period._replace(implied=False)
            if any(other.fit(firm) is Fit.SAME for other in growth.neighbours(source)):
                return source.fit(firm)
        return fit

    def rule(self) -> Ruling:
        """A figure of other accounts than those meant confirms nothing, and may explain a fault."""
        ruling = self._rule()
        same = (c for c in self._elsewhere if c.agreement >= Agreement.FACE and self._is_named(c))
        other = next((c.source for c in same if c.fit is not Fit.OTHER), None)
        if not other or ruling.verdict is Verdict.CONFIRMED:
            return ruling
        reason = f"{self.claim.quantity.text} is the figure of {scopes.NAMES[other.fact.scope]}."
        if ruling.verdict is Verdict.CONTRADICTED and self._scope:
            return replace(ruling, reason=f"{reason} {ruling.reason}", is_firm=True)
        return Ruling(self.claim, Verdict.UNPLACED, reason, other, is_firm=True)

    def _rule(self) -> Ruling:
        found = [c for c in self._all if c.agreement]
        weighed = [outcome for match in found[:40] if (outcome := self._weigh(match))]
        right, open_, wrong = (
            sorted((o for o in weighed if o.ruling.verdict is verdict), key=lambda o: -o.strength)
            for verdict in (Verdict.CONFIRMED, Verdict.UNPLACED, Verdict.CONTRADICTED)
        )
        if any(o.match.fit is Fit.OTHER and o.ruling.is_firm for o in wrong):
            right = [o for o in right if o.match.source.is_dated]  # a guess yields to a date
        against = wrong[0].strength if wrong else -math.inf
        if right and against < right[0].strength + LEAD:
            close = [o for o in right if o.strength >= right[0].strength - LEAD]
            return max(close, key=lambda outcome: self._preference(outcome.match)).ruling
        if open_ and against < open_[0].strength + (
            -TIE if wrong and wrong[0].ruling.is_firm else TIE
        ):
            return open_[0].ruling
        if wrong:
            return wrong[0].ruling
        rivals = [c.source for c in self._rivals(self.claim) if self._is_named(c, strictly=True)]
        if rivals:
            return self._against(rivals)
        return Ruling(self.claim, Verdict.NOT_FOUND, "It is not in the evidence.")

    def _against(self, rivals: list[Source]) -> Ruling:
        """Notes repeat a statement's line for a part of the whole. Where rows of one name differ,
        only the primary statement says which is meant."""
        rivals = [s for s in rivals if self._scope and s.fact.scope == self._scope] or rivals
        best = rivals[0]
        worked = best.fact.quantity.size
        if best.inputs and abs(worked - self.claim.quantity.size) < worked * NEAR:
            reason = f"{self._gives(best)} It may have been rounded on the way."
            return self._ruling(Verdict.UNPLACED, reason, best)
        alike = [
            s
            for s in rivals
            if s.in_table and label_key(s.fact.label) == label_key(best.fact.label)
        ]
        best = next((source for source in alike if source.passage.is_statement), best)
        others = alike and [*alike, *(source for source in rivals if not source.in_table)]
        differ = any(
            s.fact.quantity.size != best.fact.quantity.size and not s.shares_table(best)
            for s in others
        )
        if differ and not best.passage.is_statement:
            reason = f"{self._gives(best)} Elsewhere it has another value."
            return self._ruling(Verdict.UNPLACED, reason, best)
        return self._ruling(Verdict.CONTRADICTED, self._gives(best), best)

    def _preference(self, match: Candidate) -> tuple[bool, bool, bool]:
        """The figure as printed, in a table, is the best to show."""
        source = match.source
        exact = source.fact.quantity.size == self.claim.quantity.size
        return not source.inputs, exact or not self._rare, source.in_table

    def _rivals(self, like: Fact) -> Iterable[Candidate]:
        """Other values for the claimed period, best first."""
        claim = self.claim
        return (
            c
            for c in self._all
            if not c.agreement
            and c.fit is Fit.SAME
            and c.source.fact.is_change == claim.is_change
            and _kind(c.source.fact) == _kind(like)
            and not amounts.is_rounding_of(c.source.fact.quantity, claim.quantity)
            and (claim.is_change or c.source not in self._beside)
        )

    def _is_named(self, candidate: Candidate, strictly: bool = False) -> bool:
        """Whether the claim's words are this figure's."""
        score, tabular = candidate.score, candidate.source.fact.row is not None
        if self.matcher.rules_out(candidate.source.fact):
            return False
        if self.claim.quantity.unit == YEAR:
            return score.reach >= (0.85 if strictly else 0.6) and score.total >= 2
        if strictly:
            if tabular:
                return score.covered >= 0.66 and score.own >= 1 and score.reach >= 0.4
            return score.own >= 2 and score.reach >= 0.6
        if tabular:
            return score.own >= 0.5 and (score.covered >= 0.5 or score.gain >= 1.8)
        return score.reach >= 0.75 or (score.gain >= 1 if self._rare else score.own >= 1.5)

    def _weigh(self, match: Candidate) -> Outcome | None:
        """None if the value is there by chance."""
        source, claim = match.source, self.claim
        named = self._is_named(match)
        fault = self._fault(match)
        if source.inputs and not named:
            return None
        if fault and not (named or (self._rare and match.agreement > Agreement.SCALE)):
            return None
        rival, doubt = self._better(match)
        if rival and not (fault and named):
            is_ = f"{claim.quantity.text} is {source.name}" if source.fact.row else ""
            reason = "; ".join(filter(None, (is_, self._gives(rival.source, is_ != ""))))
            ruling = Ruling(claim, Verdict.CONTRADICTED, reason, rival.source, (source,))
            return Outcome(match, ruling, rival.score.total)
        if fault:
            return Outcome(match, replace(fault, is_firm=named and not doubt), match.score.total)
        if match.agreement is Agreement.FACE:
            reason = f"The page gives {source.shown}, and one of the two does not say its scale."
        elif match.fit is not Fit.SAME:
            reason = "It is on the page, but its period could not be told."
        elif doubt or not named:
            said = f"as {source.name}" if source.fact.row else "in this sentence"
            reason = f"It is on the page {said}, which may not be what is claimed."
        else:
            ruling = self._ruling(Verdict.CONFIRMED, self._gives(source), source)
            return Outcome(match, ruling, match.score.total)
        return Outcome(match, self._ruling(Verdict.UNPLACED, reason, source), match.score.total)

    def _better(self, match: Candidate) -> tuple[Candidate | None, bool]:
        """A rival that is clearly what the claim is about, and whether one may be."""
        source, least, doubt = match.source, match.score.total, False
        for rival in self._rivals(source.fact):
            lead = rival.score.total - least
            if lead <= 0.05:
                break
            if rival.source.year != source.year and rival.source.is_dated and source.is_dated:
                continue
            if self.matcher.rules_out(rival.source.fact):
                continue
            near = rival.source.shares_table(source) or rival.source.is_beside(source)
            named = self._is_named(rival, strictly=not near) or (near and rival.score.own >= 1)
            closer = rival.source.is_beside(source) and rival.score.own >= match.score.own + 1
            if named and (closer or lead >= LEAD * (1 if near else 2)):
                whole = match.score.covered == 1 and match.score.own >= 1
                if whole and rival.score.covered < 1:
                    continue
                if near or not (whole or self._is_named(match)):
                    return rival, True
            doubt |= lead > (0.05 if near else 2 * LEAD) and rival.score.own > 0
        return None, doubt

    def _fault(self, match: Candidate) -> Ruling | None:
        """What is wrong with the claim, if it is about this figure."""
        source, claim = match.source, self.claim
        fact, said = source.fact, claim.quantity.text
        if match.fit is Fit.OTHER:
            others = growth.neighbours(source)
            right = next((s for s in others if s.fit(claim.period) is Fit.SAME), None)
            if match.agreement < Agreement.FACE or source.inputs:
                return self._ruling(
                    Verdict.CONTRADICTED, self._gives(right or source), right or source
                )
            reason = f"{said} is the {source.when} figure"
            reason += f"; {right.when} is {right.shown}." if right else "."
            return Ruling(claim, Verdict.CONTRADICTED, reason, right or source, (source,))
        if match.agreement is Agreement.SCALE:
            reason = f"The scale is wrong: the page gives {source.shown}"
            is_plain = source.passage.decimal == POINT
            reason += "." if is_plain else f", which is {fact.quantity.size:,f}."
        elif match.agreement is Agreement.UNIT:
            unit = {PERCENT: "percent", POINTS: "percentage points"}.get(fact.quantity.unit)
            unit = unit or fact.quantity.unit or fact.measure
            reason = f"The unit is wrong: {source.shown} is in {unit}."
        elif moved := self._other_way(source):
            reason = f"It {moved}."
        elif self._other_sign(fact):
            kind = "negative: a loss or an outflow" if fact.polarity < 0 else "positive"
            reason = f"The sign is wrong: the page gives {source.shown}, which is {kind}."
        else:
            return None
        return self._ruling(Verdict.CONTRADICTED, reason, source)

    def _other_sign(self, fact: Fact) -> bool:
        claim = self.claim
        if claim.is_change or fact.is_change:
            return claim.quantity.negative and fact.direction > 0
        if claim.quantity.negative and not (fact.polarity or fact.quantity.negative):
            return not SPENDING.search(fact.label.lower())
        return claim.polarity * fact.polarity < 0

    def _other_way(self, source: Source) -> str:
        """How it moved, if the claim says the opposite."""
        claim, way, since = self.claim, source.fact.direction, ""
        if not claim.direction:
            return ""
        if source.inputs:
            since = f" from {source.inputs[1].shown} to {source.inputs[0].shown}"
        elif not claim.is_change:
            bases = [s for s in self._beside if s in growth.neighbours(source)]
            if before := (bases[0] if len(bases) == 1 else growth.earlier(source)):
                way = growth.movement(source, before, claim.polarity <= 0)
                since = f" from {before.shown} to {source.shown}"
        elif not source.fact.is_change:
            way = -1 if source.fact.quantity.negative else 0
        return f"{'rose' if way > 0 else 'fell'}{since}" if way * claim.direction < 0 else ""

    def _gives(self, source: Source, within: bool = False) -> str:
        if source.inputs:
            now, before = source.inputs
            return f"From {before.shown} to {now.shown} is a change of {source.shown}."
        if source.fact.row:
            return f"{source.name} is {source.shown}."
        (start, end), (first, last) = source.fact.span, source.fact.line
        text = source.passage.text[max(first, start - AROUND) : min(last, end + AROUND)]
        words = text.split()[start - AROUND > first : -1 if end + AROUND < last else None]
        return f"{'the' if within else 'The'} page says: {' '.join(words)}"

    def _ruling(self, verdict: Verdict, reason: str, source: Source) -> Ruling:
        return Ruling(self.claim, verdict, reason, source)


def _kind(fact: Fact) -> str:
    unit = fact.quantity.unit
    if unit in amounts.RATES:
        return unit
    return "large" if fact.quantity.size >= 10_000 else "small"
