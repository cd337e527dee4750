"""The words that say what a figure is of, in a form that can be compared."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

from reactcli import language
from reactcli.language.directions import MOVE
from reactcli.language.words import RAISED_MARKS, STOP_WORDS, fold, stem, terms

MAX_SHORTENED = 40
"""Words of a text in which abbreviations are looked for."""
_RESULTS = [
    (re.compile(lexicon.results, re.IGNORECASE), lexicon.result)
    for lexicon in language.LEXICONS.values()
    if lexicon.results
]
_INCOME = language.LEXICONS["English"].result
_PARTICLE = language.pattern(lambda lexicon: lexicon.particles)
_SPACED = re.compile(r"(?<![가-힣])([가-힣]) +(?=[가-힣](?![가-힣]))")
"""Korean labels are often spread out to one width: 매 출 액."""
_AMPERSAND = re.compile(r"\b([A-Z]{1,2}) ?& ?([A-Z])\b", re.IGNORECASE)
_NUMBERING = r"^ *(?:\d{1,2}|[IVXⅠ-Ⅻ]{1,4}|[A-Ha-h가나다라마바사])[.)] *"
_IN_PASSING = re.compile(
    rf"\([^)]*\)|, \$.*|[{RAISED_MARKS}]|{_NUMBERING}"
    f"|{language.alternatives(lambda lexicon: lexicon.in_passing)}"
)
_QUALIFYING = {fold(word) for word in language.listed(lambda lexicon: lexicon.qualifiers)}
QUALIFIERS = frozenset(map(stem, _QUALIFYING))
BASES = frozenset(fold(word) for word in language.listed(lambda lexicon: lexicon.bases))
"""Whole words, since an adjustment is not adjusted."""
FILLERS = {
    *STOP_WORDS,
    *language.listed(lambda lexicon: lexicon.scales),
    *language.listed(lambda lexicon: lexicon.fillers),
} - _QUALIFYING


@dataclass(frozen=True)
class Wording:
    words: frozenset[str]
    acronyms: frozenset[str]
    """Those of the words that may be short for several."""
    terms: tuple[str, ...]
    """In order, with their endings and the fillers."""

    @cached_property
    def modifiers(self) -> dict[str, str]:
        """For each of its words that follows another directly, that other one."""
        stems = (stem(term) if stem(term) in self.words else "" for term in self.terms)
        return {word: before for before, word in pairwise(stems) if before and word}

    @cached_property
    def short(self) -> dict[str, frozenset[str]]:
        """How runs of its words might be shortened: "r&d", "eps", "capex"."""
        return _shortened(self.terms[:MAX_SHORTENED])


def core(label: str) -> str:
    """A row's label without its number, its footnote marks and what it says in passing."""
    return _IN_PASSING.sub(" ", label)


def without_particles(text: str) -> str:
    """Of the same length."""
    return text if text.isascii() else _PARTICLE.sub(lambda match: " " * len(match[0]), text)


def joined(text: str) -> str:
    """With "R&D" and "매 출 액" as one word each."""
    text = _AMPERSAND.sub(lambda match: f"{match[1]}N{match[2]}".upper(), text)
    return text if text.isascii() else _SPACED.sub(r"\1", text)


@lru_cache(maxsize=50_000)
def wording(text: str) -> Wording:
    """Profit, earnings and loss come out as one word. Their sign is compared apart."""
    text = joined(MOVE.sub(" ", text))
    for results, result in _RESULTS:
        text = results.sub(result, text)
    if not text.isascii():
        text = _PARTICLE.sub(" ", text)
    found = terms(text.replace("-", " "))
    kept = [term for term in found if term not in FILLERS and (len(term) > 1 or not term.isascii())]
    capitals = {word.lower() for word in re.findall(r"\b[A-Z]{3,6}(?=s?\b)", text)}
    acronyms = {term for term in kept if term in capitals or term.endswith("ex")}
    return Wording(frozenset(map(stem, kept)), frozenset(map(stem, acronyms)), tuple(found))


def _shortened(found: tuple[str, ...]) -> dict[str, frozenset[str]]:
    short: dict[str, frozenset[str]] = {}
    if _INCOME in found and "per" in found[:-1]:  # whatever stands between
        initials = f"ep{found[-1][0]}"
        short[stem(initials)] = frozenset(stem(term) for term in found if term not in FILLERS)
    for at in range(len(found) - 1):
        if found[at] in FILLERS or not found[at].isascii():
            continue
        for run in (found[at : at + size] for size in range(2, 7)):
            full = [term for term in run if term not in FILLERS]
            if run[-1] in FILLERS:
                continue
            forms = [
                "".join(term[0] for term in run),
                "".join(term[0] for term in full),
                "".join("n" if term == "and" else term[0] for term in run),
            ]
            if run[0] == _INCOME:  # it may have been "earnings"
                forms.append(f"e{forms[0][1:]}")
            if len(run) == 2:
                forms = [run[0][:size] + run[1][:2] for size in (2, 3)]
            short |= {stem(form): frozenset(map(stem, full)) for form in forms if len(form) > 2}
    return short
