"""Which row a name means: "cash from operations" among those of some tables."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from reactcli.checking.likeness import Embed, core
from reactcli.facts.fact import Fact
from reactcli.language.wording import wording

_OPTIONAL = wording("net, provided by, used in, activities, flows, common").words
"""Words of accounting's grammar, whose presence does not make a row another thing."""
_TOTAL = re.compile(r"\btotal\b|[합총] ?계", re.IGNORECASE)


class Fit(NamedTuple):
    """Better ones sort higher."""

    exact: bool
    """The same words, or an abbreviation of them."""
    score: float
    holds: bool
    """The label has all of the name's words."""
    meaning: float
    """The cosine, or 0 for an abbreviation, which a small embedder has not learnt."""
    at: int


def fits(name: str, rows: Sequence[Fact], embed: Embed | None) -> list[Fit]:
    """One for each row, best first."""
    labels = [row.label for row in rows]
    asked, bare = wording(name), [core(label).strip() or label for label in labels]
    cosines = [0.0] * len(labels)
    if embed and labels and not (asked.acronyms and asked.words <= asked.acronyms):
        vectors = embed([name.lower(), *(label.lower() for label in bare)])
        cosines = list(map(float, vectors[1:] @ vectors[0]))
    found = []
    for at, (label, cosine) in enumerate(zip(bare, cosines, strict=True)):
        own = wording(label)
        ours, theirs = set(asked.words), set(own.words)
        for short in asked.acronyms & own.short.keys():
            ours = ours - {short} | own.short[short]
        for short in own.acronyms & asked.short.keys():
            theirs = theirs - {short} | asked.short[short]
        # "Diluted" is completed by the label that it stands under.
        lacking = ours - theirs - wording(rows[at].group).words - {"flow"}
        exact = bool(ours & theirs - _OPTIONAL) and theirs - ours <= _OPTIONAL and not lacking
        overlap = len(ours & theirs) / max(1, len(ours | theirs))
        total = bool(_TOTAL.search(label))
        score = cosine + 0.2 * overlap + 0.03 * total + 0.05 * (total == bool(_TOTAL.search(name)))
        holds = bool(ours) and ours - _OPTIONAL <= theirs
        found.append(Fit(exact, score + 0.1 * (ours <= theirs), holds, cosine, at))
    return sorted(found, key=lambda fit: (-fit.exact, -fit.score, fit.at))


def is_movement(fact: Fact) -> bool:
    """A stock, such as inventories, is also listed as a change, which its name does not mean."""
    is_total = re.match(r"(?i)total\b|net cash\b", fact.label)
    return not is_total and bool(re.search(r"(?i)\bchanges?\b|증감|변동", fact.group))
