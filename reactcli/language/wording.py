"""The words that say what a figure is of, in a form that can be compared."""

import re
from functools import lru_cache
from typing import NamedTuple

from reactcli.language import meanings
from reactcli.language.directions import MOVE
from reactcli.language.words import STOP_WORDS, stem, terms

RESULT = "income"
"""Profit, earnings and loss are one thing. Its sign is compared apart."""
_RESULTS = re.compile(r"\b(?:profits?|earnings|earned|loss(?:es)?|lost)\b", re.IGNORECASE)
_KOREAN_RESULTS = re.compile("손실|손익")
_PARTICLE = re.compile(
    r"(?<=[가-힣]{2})(?:에서는?|으로|에는|[은는이가을를의에와과로])(?![가-힣])"
    r"|(?<![가-힣])(?:[은는이가을를의에와과로약및등중말]|에서|으로|보다|대비|기준|현재|동안|[이였했][었]?다)(?![가-힣])"
    r"|(?:이었|였|했|됐|되었|하였|입니|습니|이)다(?![가-힣])"
)
_SPACED = re.compile(r"(?<![가-힣])([가-힣]) +(?=[가-힣](?![가-힣]))")
_AMPERSAND = re.compile(r"\b([A-Z]{1,2}) ?& ?([A-Z])\b")
_FILLER = (
    STOP_WORDS
    | set(meanings(lambda lexicon: lexicon.scales))
    | set(
        """total totaled totalled totaling totalling amount amounted amounts approximately approx
    around roughly nearly almost just compared versus vs against respectively per percent
    percentage point points fiscal year years ended quarter period date dollars usd company reported
    recorded posted booked came stood reached according said says not no yes millions thousands
    billions except unaudited consolidated note notes see respect same earlier ago prior""".split()
    )
)
_FILLER -= {"other", "before"}  # "Other income" and "Income before tax" are rows of their own
STEM = 6
"""So many letters make "operations" and "operating" one word."""


class Wording(NamedTuple):
    words: frozenset[str]
    acronyms: frozenset[str]
    """Those of the words that may be short for several."""
    short: dict[str, frozenset[str]]
    """How runs of its words might be shortened: "r&d", "eps", "capex"."""


def key(term: str) -> str:
    return stem(term)[:STEM] if term.isascii() and term.isalpha() else term


@lru_cache(maxsize=50_000)
def wording(text: str) -> Wording:
    text = _AMPERSAND.sub(lambda match: f"{match[1]}N{match[2]}", MOVE.sub(" ", text))
    if not text.isascii():
        text = _PARTICLE.sub(" ", _KOREAN_RESULTS.sub("이익", _SPACED.sub(r"\1", text)))
        text = re.sub(r"(?<![가-힣])[합소총]?계(?![가-힣])|[합총]계|전체", " ", text)
    found = terms(_RESULTS.sub(RESULT, text).replace("-", " "))
    kept = [term for term in found if term not in _FILLER and (len(term) > 1 or not term.isascii())]
    capitals = {word.lower() for word in re.findall(r"\b[A-Z]{3,6}(?=s?\b)", text)}
    acronyms = {term for term in kept if term in capitals or term.endswith("ex")}
    return Wording(frozenset(map(key, kept)), frozenset(map(key, acronyms)), _shortened(found[:40]))


def _shortened(found: list[str]) -> dict[str, frozenset[str]]:
    short: dict[str, frozenset[str]] = {}
    if RESULT in found and "per" in found[:-1]:  # whatever stands between
        initials = f"ep{found[-1][0]}"
        short[key(initials)] = frozenset(key(term) for term in found if term not in _FILLER)
    for at in range(len(found) - 1):
        if found[at] in _FILLER or not found[at].isascii():
            continue
        for run in (found[at : at + size] for size in range(2, 7)):
            full = [term for term in run if term not in _FILLER]
            if run[-1] in _FILLER:
                continue
            forms = [
                "".join(term[0] for term in run),
                "".join(term[0] for term in full),
                "".join("n" if term == "and" else term[0] for term in run),
            ]
            forms += [f"e{forms[0][1:]}"] * (run[0] == RESULT)
            if len(run) == 2:
                forms = [run[0][:size] + run[1][:2] for size in (2, 3)]
            short |= {key(form): frozenset(map(key, full)) for form in forms if len(form) > 2}
    return short
