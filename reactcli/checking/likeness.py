"""How well a figure's label says what a claim is about: by its words, and else by its meaning."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from reactcli.facts.fact import Fact
from reactcli.language.wording import Wording, key, wording

Embed = Callable[[Sequence[str]], Any]
"""Texts to unit vectors, as the rows of an array."""
NEAR, FAR = 0.5, 0.3
"""The weight of a claim's words outside its own clause, and outside its sentence."""
IN_TABLE, IN_PROSE = (1, 0.9, 0.5), (1, 0.6, 0.4)
"""What a word earns in a figure's label, in its context and in its setting."""
UNNAMED, MAX_UNNAMED = 0.3, 4
"""What it costs that a row's label has a word which the claim has not."""
_ASIDE = re.compile(r"\([^)]*\)|,? (?:net of|less|including|excluding|except)\b.*|, net\b|, \$.*")
_CAPITALISED = re.compile(r"\b[A-Z][\w&]*(?:[ -][A-Z][\w&]*)*")


class Score(NamedTuple):
    total: float
    gain: float
    """What the shared words earn, before the cost of those that the claim lacks."""
    own: float
    """The claim's words that stand in the label itself."""
    covered: float
    """The share of the label's words that the claim has."""
    reach: float
    """The share of the claim's own words that stand anywhere around the figure."""


def core(label: str) -> str:
    """A row's label without what it says in passing."""
    return _ASIDE.sub(" ", label)


def _weight(word: str) -> float:
    """Hangul is compared by pairs of characters, of which a word has two or three."""
    return 1 if word.isascii() else 0.6


def name_words(text: str, documents: Iterable[str]) -> frozenset[str]:
    """The words of a text that only say whose report is meant, as "Coca-Cola" does."""
    files = [re.sub(r"[\W_]+", " ", name.rpartition(".")[0].casefold()) for name in set(documents)]
    parts = {part for file in files for part in file.split() if not part.isdigit()}
    found: set[str] = set()
    for run in _CAPITALISED.findall(text):
        words = re.split("[ -]", run.casefold())
        for at in range(len(words)):
            for end in range(at + 1, len(words) + 1):
                joined = "".join(words[at:end])
                if len(joined) > 2 and any(part.startswith(joined) for part in parts):
                    found.update(map(key, words[at:end]))
    named = (part for part in parts if not part.isascii() and part in text)
    return frozenset(found.union(*(wording(part).words for part in named)))


class Likeness:
    def __init__(self, claim: Fact, names: frozenset[str], embed: Embed | None) -> None:
        self._names, self._embed = names, embed
        self._said = [wording(text) for text in (claim.setting, claim.context, claim.label)]
        self._weights = {
            word: weight * _weight(word)
            for said, weight in zip(self._said, (FAR, NEAR, 1), strict=True)
            for word in said.words - names
        }
        self.words = self._said[-1].words - names
        if not self.words:  # "It was 5": the subject stands in the sentence before
            self.words = frozenset(self._weights)
            self._weights = {word: _weight(word) for word in self.words}
        self._clipped = [
            word
            for word in self.words
            if len(word) == 4 and word.isascii() and word in claim.label.split()
        ]
        self._is_jargon = bool(self._said[-1].acronyms - names)
        self._phrase = self._unnamed(claim.label) or self._unnamed(claim.context or claim.setting)
        self._scores = lru_cache(maxsize=None)(self._score)

    def __call__(self, fact: Fact) -> Score:
        return self._scores(fact.label, fact.context, fact.setting, fact.row is not None)

    def _score(self, label: str, context: str, setting: str, tabular: bool) -> Score:
        earned: dict[str, float] = {}
        main = wording(core(label) if tabular else label)
        first, second, third = IN_TABLE if tabular else IN_PROSE
        places = wording(setting), wording(label), wording(context), main
        for said, worth in zip(places, (third, third, second, first), strict=True):
            earned |= dict.fromkeys(self._shared(said)[0], worth)
        gain = sum(self._weights[word] * worth for word, worth in earned.items())
        words = main.words - self._names
        missing = words - self._shared(main)[1]
        cost = min(MAX_UNNAMED, sum(map(_weight, missing))) * (UNNAMED if tabular else UNNAMED / 3)
        if tabular:
            around = wording(context)
            cost += UNNAMED / 3 * min(2, len(around.words - self._shared(around)[1]))
        own = sum(self._weights[word] for word, worth in earned.items() if worth == 1)
        reach = len(earned.keys() & self.words) / len(self.words) if self.words else 0
        return Score(gain - cost, gain, own, 1 - len(missing) / len(words) if words else 0, reach)

    def _shared(self, theirs: Wording) -> tuple[set[str], set[str]]:
        """The claim's words that they have, and their words that the claim has."""
        ours = self._weights.keys() & theirs.words
        named = set(ours)
        for clipped in self._clipped:  # "comp" for "compensation"
            if full := {word for word in theirs.words if word.startswith(clipped)}:
                ours.add(clipped)
                named |= full
        for said in self._said:
            for short in (said.acronyms - self._names) & theirs.short.keys():
                ours.add(short)
                named |= theirs.short[short]
            for short in theirs.acronyms & said.short.keys():
                ours |= said.short[short] - self._names
                named.add(short)
        return ours & self._weights.keys(), named

    def _unnamed(self, text: str) -> str:
        kept = (word for word in text.split() if wording(word).words - self._names)
        return " ".join(kept)

    def meanings(self, facts: Sequence[Fact]) -> list[float]:
        """How far each label's meaning stands out among these, in standard deviations."""
        labels = [self._unnamed(core(fact.label)) or "total" for fact in facts]
        # A small embedder has not learnt abbreviations, and its guesses at them mislead.
        if self._is_jargon or not (self._embed and self._phrase) or len(set(labels)) < 3:
            return [0.0] * len(facts)
        distinct = list(dict.fromkeys(labels))
        vectors = self._embed([self._phrase, *distinct])
        cosines = vectors[1:] @ vectors[0]
        scores = (cosines - cosines.mean()) / (cosines.std() + 1e-9)
        return [float(scores[distinct.index(label)]) for label in labels]
