"""Whether a statement says no more than the cells that its figures were traced to.

"Revenue was 5" and "Revenue in Asia was a record 5" have the same figure and the same row.
"""

import re
from collections.abc import Sequence

from reactcli.checking.judges import Judges
from reactcli.checking.objections import names_in
from reactcli.checking.owners import owner_in
from reactcli.checking.rulings import Ruling
from reactcli.checking.statements import Statement
from reactcli.document.periods import without_periods
from reactcli.facts.matcher import LabelMatcher
from reactcli.facts.numbers import numbers_in
from reactcli.facts.sources import Source
from reactcli.language.logic import FORESEES, NEGATES, OBLIGES, PERMITS, RANKS, comparisons
from reactcli.language.wording import wording
from reactcli.models.entailment import Relation

DEBUG = []


def unshown(statement: Statement, rulings: Sequence[Ruling], judges: Judges) -> str:
    """What it says beyond them, as a reason. Nothing if they show all of it.

    A figure is taken to be right here, so this also tells whether a wrong one is about its row.
    """
    sources = [source for ruling in rulings for source in ruling.sources]
    owner = owner_in(statement.whole, (source.passage.document for source in sources))
    shown = " ".join([owner, *map(_around, sources)])
    text = _without_figures(statement.text)
    if word := _turning_word(text, shown):
        return f"The figures do not show “{word}”."
    matcher = LabelMatcher(text, judges.embed)
    rest = matcher.beyond([source.fact for source in sources]) - wording(shown).words
    known = wording(f"{shown} {' '.join(s.passage.text for s in sources)}").words
    for name in names_in(text):
        if wording(name).words & rest and not wording(name).words & known:
            return f"The source does not name {name} there."
    premise = " ".join(dict.fromkeys(_told(ruling, owner) for ruling in rulings))
    premise = f"{statement.given.rstrip(' ,;')}. {premise}".lstrip(". ")
    relation = judges.entail(premise, statement.whole) if rest else Relation.ENTAILS
    DEBUG.append((sorted(rest), relation.name, premise))
    if relation >= Relation.LEANS:
        return ""
    words = [word for word in re.findall(r"[\w&-]+", text) if wording(word).words & rest]
    return f"The figures do not show all of it: {', '.join(dict.fromkeys(words))}."


def _around(source: Source) -> str:
    fact = source.fact
    return f"{fact.setting} {fact.context} {fact.row or fact.sentence} {fact.column or ''}"


def _without_figures(text: str) -> str:
    """And without the hedge that each was judged with."""
    for number in reversed(numbers_in(text)):
        before = text[: number.start].rstrip()
        hedges = (m for _, m in comparisons(before) if before[m.end() :].strip() in ("", "than"))
        start = next((hedge.start() for hedge in hedges), number.start)
        text = f"{text[:start]} {text[number.end :]}"
    return without_periods(text)


def _turning_word(text: str, shown: str) -> str:
    """A word by which the statement says something else than that a figure is so."""
    kinds = (NEGATES, OBLIGES, PERMITS, FORESEES, RANKS)
    words = [word for kind in kinds for word in kind.finditer(text)]
    words += [word for sign, word in comparisons(text) if sign in ("max", "min")]
    return next((word[0] for word in words if word[0].lower() not in shown.lower()), "")


def _told(ruling: Ruling, owner: str) -> str:
    """The figure's source as a sentence, with the figure and the period in the claim's words."""
    claim, sources = ruling.claim, ruling.sources
    fact, figure = sources[0].fact, f"{claim.quantity.text} {claim.measure}".strip()
    when = f" in {claim.period.text}" if claim.period and not claim.period.earlier else ""
    whose = f"{owner}'s " if owner else ""
    if fact.row is None and len(sources) == 1:
        start, end = (at - fact.line[0] for at in fact.span)
        return f"{owner}{when}: {fact.sentence[:start]}{claim.quantity.text}{fact.sentence[end:]}"
    names = list(dict.fromkeys(map(_name, sources)))
    moved = {1: "rose", -1: "fell", 0: "changed"}[claim.direction]
    if claim.is_change:
        said = f"{moved} by {figure}"
    elif len(names) > 1:
        said = f"together give {figure}"
    elif claim.is_base:
        said = f"had been {figure}"
    else:
        said = f"{moved} to {figure}" if claim.direction else f"was {figure}"
    return f"{fact.setting[-150:]}: {whose}{' and '.join(names)} {said}{when}.".lstrip(": ")


def _name(source: Source) -> str:
    fact = source.fact
    context = f" ({fact.context})" if fact.row is not None and wording(fact.context).words else ""
    return fact.label + context
