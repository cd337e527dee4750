"""The small words that turn a statement round: not, shall, may, unless, more than."""

import re

from reactcli.language import LEXICONS, pattern
from reactcli.language.wording import wording

NEGATES = pattern(lambda lexicon: lexicon.negates)
OBLIGES = pattern(lambda lexicon: lexicon.obliges)
PERMITS = pattern(lambda lexicon: lexicon.permits)
FORESEES = pattern(lambda lexicon: lexicon.foresees)
GUESSES = pattern(lambda lexicon: lexicon.doubts)
UNLESS = pattern(lambda lexicon: lexicon.unless)
SUPPOSES = pattern(lambda lexicon: lexicon.supposes)
ALWAYS = pattern(lambda lexicon: lexicon.always)
EVERY = pattern(lambda lexicon: lexicon.every)
RANKS = pattern(lambda lexicon: lexicon.ranks)
TURNING = (NEGATES, OBLIGES, PERMITS, FORESEES, RANKS)
"""By these, a sentence says something else than that a figure is so."""
_COMPARISONS = {
    sign: re.compile(rf"\b(?:{'|'.join(patterns)})\b", re.IGNORECASE)
    for sign in (">=", "<=", ">", "<", "max", "min")  # "no less than" goes before "less"
    if (patterns := [o.comparisons[sign] for o in LEXICONS.values() if sign in o.comparisons])
}


def comparisons(text: str) -> list[tuple[str, re.Match[str]]]:
    """Each word that compares, with its operator in an `Expr`, in order."""
    found: list[tuple[str, re.Match[str]]] = []
    for sign, words in _COMPARISONS.items():
        for match in words.finditer(text):
            if not any(other.start() <= match.start() < other.end() for _, other in found):
                found.append((sign, match))
    return sorted(found, key=lambda pair: pair[1].start())


def answered(question: str, reply: str) -> str:
    """The two as one statement where grammar makes that simple. An entailment model is surer of
    that than of a question with its reply after it."""
    for lexicon in LEXICONS.values():
        if lexicon.asks_last and (blank := re.search(lexicon.asks_last, question)):
            named = reply.rstrip(" .")
            is_sentence = named.endswith(lexicon.states_last.rstrip(".")[-1])
            return (
                f"{question[: blank.start()]} {named}{'.' if is_sentence else lexicon.states_last}"
            )
    return f"{question} {reply}"


def topic(text: str) -> frozenset[str]:
    """Its words without those that only say how: "must", "not"."""
    for kind in (NEGATES, OBLIGES, PERMITS):
        text = kind.sub(" ", text)
    return wording(text).words
