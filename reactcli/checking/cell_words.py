"""Whether a statement says no more than the cells that its figures were traced to.

"Revenue was 5" and "Revenue in Asia was a record 5" have the same figure and the same row.
"""

import re
from collections.abc import Sequence

from reactcli.checking.judges import Judges
from reactcli.checking.objections import names_in
from reactcli.checking.owners import owner_in
from reactcli.checking.rulings import Ruling
from reactcli.checking.statements import Statement, parts
from reactcli.document import citing, scopes
from reactcli.document.periods import periods, without_periods
from reactcli.document.quantities import quantities
from reactcli.facts.expr import COMPARISONS
from reactcli.facts.matcher import LabelMatcher
from reactcli.facts.numbers import numbers_in
from reactcli.facts.sources import Source
from reactcli.language.directions import CHANGE
from reactcli.language.logic import TURNING, comparisons
from reactcli.language.sentences import Span
from reactcli.language.wording import wording
from reactcli.models.entailment import Relation


def unshown(statement: Statement, rulings: Sequence[Ruling], judges: Judges) -> str:
    """What it says beyond them, as a reason. Nothing if they show all of it.

    A figure is taken to be right here, so this also tells whether a wrong one is about its row.
    A short reply says all that its question does: "in Asia", "at 3 months".
    """
    sources = [source for ruling in rulings for source in ruling.sources]
    owner = owner_in(statement.whole, (source.passage for source in sources))
    # Where the page does not even have the claimed digits, only the words say what is meant.
    is_strict = any(ruling.verdict.is_fault and not ruling.is_matched for ruling in rulings)
    shown = " ".join([owner, *map(_around, sources)])
    printed = {quantity.face for s in sources for quantity in quantities(_beside(s))}
    if absent := [one.text for one in numbers_in(statement.asked) if one.face not in printed]:
        return f"The source does not give {absent[0]} there."
    text = _without_figures(f"{statement.asked} {statement.text}".strip())
    if (scope := scopes.asked(text)) and all(source.fact.scope == scope for source in sources):
        text = scopes.without_asked(text)
    compared = _compared(statement)
    for _, word in comparisons(text):
        if word[0].lower() not in f"{shown} {compared}".lower() and word[0] not in (
            "over",
            "under",
        ):
            return f"The figures do not show “{word[0]}”."
    plain = CHANGE.sub(" ", text) if any(ruling.claim.is_change for ruling in rulings) else text
    rest = LabelMatcher(plain, judges.embed).beyond([source.fact for source in sources])
    rest -= wording(f"{shown} {statement.given}").words
    known = wording(f"{shown} {' '.join(s.passage.text for s in sources)}").words
    for name in names_in(text):
        if wording(name).words & rest and not wording(name).words & known:
            return f"The source does not name {name} there."
    turning = [word[0] for kind in TURNING for word in kind.finditer(text)]
    in_prose = [s.fact for r in rulings if r.verdict.is_fault for s in r.sources if not s.fact.row]
    if not (rest or turning or (is_strict and in_prose)):
        return ""
    pieces = [statement.given.rstrip(" ,;") + ".", *(told(ruling, owner) for ruling in rulings)]
    premise = " ".join(dict.fromkeys([*pieces, compared])).strip(". ") + "."
    needed = Relation.ENTAILS if turning or is_strict else Relation.LEANS
    if judges.entail(premise, statement.whole) >= needed:
        return ""
    words = [word for word in re.findall(r"[\w&-]+", text) if wording(word).words & rest]
    return f"The figures do not show all of it: {', '.join(dict.fromkeys(words + turning))}."


def _compared(statement: Statement) -> str:
    """ "5 is higher than 4", if the statement says so of two of its figures, and it is so."""
    text, numbers = statement.whole, numbers_in(statement.whole)
    for sign, word in comparisons(text):
        before = [number for number in numbers if number.end <= word.start()][-1:]
        after = [number for number in numbers if number.start > word.end()][:1]
        if sign in COMPARISONS and before and after and "than" in text[word.end() : after[0].start]:
            [one], [other] = before, after
            if one.unit == other.unit and COMPARISONS[sign](one.value, other.value):
                return f"{one.text} is {word[0]} than {other.text}."
    return ""


def _around(source: Source) -> str:
    return f"{source.fact.setting} {_beside(source)}"


def _beside(source: Source) -> str:
    fact = source.fact
    return f"{fact.context} {fact.row or fact.sentence} {fact.column or ''}"


def _without_figures(text: str) -> str:
    """And without the hedge that each was judged with."""
    for number in reversed(numbers_in(text)):
        before = text[: number.start].rstrip()
        hedges = (m for _, m in comparisons(before) if before[m.end() :].strip() in ("", "than"))
        start = next((hedge.start() for hedge in hedges), number.start)
        text = f"{text[:start]} {text[number.end :]}"
    return without_periods(citing.without_mentions(text))


def told(ruling: Ruling, owner: str) -> str:
    """The figure's source as a sentence, with the figure and the period in the claim's words."""
    claim, sources = ruling.claim, ruling.sources
    fact, figure = sources[0].fact, claim.with_measure
    when = f" in {claim.period.text}" if claim.period and not claim.period.earlier else ""
    whose = f"{owner}'s " if owner else ""
    if fact.row is None and len(sources) == 1:
        start, end = (at - fact.line[0] for at in fact.span)
        if ruling.verdict.is_fault:  # the rest of the sentence is about its other figures
            first, last = _own_part(fact.sentence, start)
            return f"{owner}{when}: {fact.sentence[first:start]}{figure}{fact.sentence[end:last]}"
        return f"{owner}{when}: {fact.sentence[:start]}{claim.quantity.text}{fact.sentence[end:]}"
    figure = f"a loss of {figure}" if claim.polarity < 0 < claim.quantity.value else figure
    names = list(dict.fromkeys(map(_name, sources)))
    moved = {1: "rose", -1: "fell", 0: "changed"}[claim.direction]
    if claim.is_change:
        dates = [claim.sentence[start:end] for start, end, _ in periods(claim.sentence)]
        when = f" between {' and '.join(dates)}" if len(dates) == 2 else when
        said = f"{moved} by {figure}"
    elif len(names) > 1:
        said = f"together give {figure}"
    elif claim.is_base:
        said = f"had been {figure}"
    else:
        said = f"{moved} to {figure}" if claim.direction else f"was {figure}"
    return f"{fact.setting[-150:]}: {whose}{' and '.join(names)} {said}{when}.".lstrip(": ")


def _own_part(sentence: str, at: int) -> Span:
    return next(((start, end) for start, end in parts(sentence) if at < end), (0, len(sentence)))


def _name(source: Source) -> str:
    fact = source.fact
    context = f" ({fact.context})" if fact.row is not None and wording(fact.context).words else ""
    return fact.label + context
