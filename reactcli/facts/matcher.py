"""LabelMatcher, the one answer to "do these words mean this row?".

The same words are enough. Other words take two judges that agree: the embedder, and either the
glossary or a chat model. A qualifier that only one side has means no match.

The words may be a name, as a field is: ask for `candidates`. Or they may be a sentence that holds a
name among other words, as a claim or a question does: ask for a row's `overlap`.
"""

import re
from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import cache, cached_property
from typing import Any, NamedTuple

from reactcli.document.periods import without_periods
from reactcli.facts.fact import Fact
from reactcli.language import glossary
from reactcli.language.directions import MOVE
from reactcli.language.glossary import Line, Named
from reactcli.language.wording import BASES, QUALIFIERS, Wording, core, wording
from reactcli.language.words import stem, terms

Embed = Callable[[Sequence[str]], Any]
"""Texts to unit vectors, as the rows of an array."""

SHORTLIST = 8
"""The embedder's first choice is right little more than half the time, but the right row is nearly
always among its first eight. So many are offered to a chat model."""
NEAREST_LINES = 5
"""Lines such as profit and the owners' profit are too alike for the embedder to order them."""
NEAR, FAR = 0.5, 0.3
"""The weight of a sentence's words outside the figure's own clause, and of the words around it."""
IN_TABLE, IN_PROSE = (1, 0.9, 0.5), (1, 0.6, 0.4)
"""What a word earns in a fact's label, in its context and in its setting."""
UNNAMED, MAX_UNNAMED = 0.3, 4
"""What it costs that a row's label has a word which the sentence has not, and for how many."""
MAX_TITLE = 5
"""Words. A longer caption may only mention a basis, as one that reconciles two does."""
HANGUL_PAIR = 0.6
"""Hangul is compared by pairs of characters, of which a word has two or three."""
_MARK = re.compile(r"(?<![\d.])\d(?![\d.])|(?<=\w )[A-Z]\b(?![&.])")
"""What tells "Class A" from "Class B" and "2-hop" from "4-hop", and is too short to be a word."""


class Sureness(IntEnum):
    RULED_OUT = 0
    OPEN = 1
    """Nothing speaks against it, and no two judges for it."""
    AGREED = 2
    SAME = 3


class Candidate(NamedTuple):
    fact: Fact
    sureness: Sureness
    unasked: int
    """Words of its column's header that the name does not have."""


class Overlap(NamedTuple):
    total: float
    gain: float
    """What the shared words earn, before the cost of those that the sentence lacks."""
    own: float
    """The sentence's words that stand in the label itself."""
    covered: float
    """The share of the label's words that the sentence has."""
    reach: float
    """The share of the clause's words that stand anywhere around the fact."""


def label_key(label: str) -> str:
    """Equal for two labels with the same words, but for their order, endings and fillers."""
    words = wording(label).words or set(terms(label))
    return " ".join(sorted({*words, *_marks(label), *_moves(label)}))


def _moves(label: str) -> set[str]:
    return {"rise" if move["rise"] else "fall" for move in MOVE.finditer(label)}


def _marks(text: str) -> frozenset[str]:
    return frozenset(_MARK.findall(text))


def _bases(text: str) -> frozenset[str]:
    return BASES.intersection(terms(text))


def _weight(word: str) -> float:
    return 1 if word.isascii() else HANGUL_PAIR


class LabelMatcher:
    def __init__(
        self,
        words: str,
        embed: Embed | None = None,
        *,
        context: str = "",
        setting: str = "",
        names: frozenset[str] = frozenset(),
    ) -> None:
        """`context` is the rest of the sentence, and `setting` what stands before that. `names`
        are words that only say whose report is meant."""
        self._text, self._sentence = words, f"{words} {context}"
        self._embed, self._names = embed, names
        self._said = [wording(text) for text in (setting, context, words)]
        self._weights = {
            word: weight * _weight(word)
            for said, weight in zip(self._said, (FAR, NEAR, 1), strict=True)
            for word in said.words - names
        }
        self._own = self._said[-1].words - names
        if not self._own:  # "It was 5": the subject stands in the sentence before
            self._text = self._sentence = f"{context} {setting}"
            self._own = frozenset(self._weights)
            self._weights = {word: _weight(word) for word in self._own}
        self._overlap = cache(self._measure)
        self._agrees = cache(self._embedder_agrees)

    @classmethod
    def of_claim(cls, claim: Fact, names: frozenset[str], embed: Embed | None) -> "LabelMatcher":
        return cls(claim.label, embed, context=claim.context, setting=claim.setting, names=names)

    # The words as a name

    @cached_property
    def _named(self) -> Named | None:
        """ "Gross margin" may be an amount or a rate, so it names no line."""
        named = glossary.named_by(self._text)
        return named[0] if named and not any(one.is_measure for one in named) else None

    @property
    def line(self) -> Line | None:
        """The line of a financial statement that the words name."""
        return self._named.line if self._named else None

    def candidates(self, facts: Sequence[Fact], like: Line | None = None) -> list[Candidate]:
        """Those that are not ruled out, surest first. `like` counts as the line that is named."""
        found = [
            Candidate(
                fact, sureness, len(wording(without_periods(fact.column or "")).words - self._own)
            )
            for fact in facts
            if (sureness := self._sureness(fact, like))
        ]
        return sorted(found, key=lambda candidate: -candidate.sureness)

    def nearest(self, facts: Sequence[Fact]) -> list[Fact]:
        """In the embedder's order, or with none by the words that they share."""
        labels = list(dict.fromkeys(map(_phrase, facts)))
        cosines = dict.fromkeys(labels, 0.0)
        if self._embed and labels:
            vectors = self._embed([self._spelled_out, *labels])
            cosines = dict(zip(labels, map(float, vectors[1:] @ vectors[0]), strict=True))
        return sorted(facts, key=lambda f: (-cosines[_phrase(f)], -self.overlap(f).total))

    def seconds(self, choice: Fact, offered: Sequence[Fact]) -> bool:
        """Whether a second judge agrees with a chat model's choice among these."""
        if not (sureness := self._sureness(choice, None)):
            return False
        if sureness > Sureness.OPEN or (self.line and choice.statement_line == self.line):
            return True
        return self._can_judge and _phrase(self.nearest([*offered, choice])[0]) == _phrase(choice)

    def _sureness(self, fact: Fact, like: Line | None) -> Sureness:
        theirs, around = fact.statement_line, _around(fact)
        # A title such as "Underlying results" is about each row that does not say otherwise.
        is_titled = fact.table is not None and len(wording(fact.setting).words) <= MAX_TITLE
        titled = _bases(fact.setting) if is_titled and not _bases(around) else frozenset()
        if _bases(self._text) != _bases(around) | titled:
            return Sureness.RULED_OUT
        if self.line and theirs and theirs not in (self.line, like):
            return Sureness.RULED_OUT
        if self._has_same_words(fact):
            return Sureness.SAME
        if self._named and theirs:
            return Sureness.AGREED if self._agrees(fact) else Sureness.OPEN
        unsaid = self._own - wording(around).words
        unnamed = wording(core(fact.label)).words - self._own
        return Sureness.RULED_OUT if QUALIFIERS & (unsaid | unnamed) else Sureness.OPEN

    def _has_same_words(self, fact: Fact) -> bool:
        """The name has all of the label's words, and its others stand above or beside that."""
        bare = core(fact.label)
        label = wording(bare)
        ours, theirs = self._shared(label)
        if theirs < label.words or QUALIFIERS & wording(_bracketed(fact.label)).words - self._own:
            return False
        around = _around(fact)
        ours |= self._shared(wording(around))[0]
        ours |= {stem(basis) for basis in _bases(fact.setting)} & self._own
        if self._shared(wording(fact.column or ""))[0]:  # a paper's caption names the measure
            ours |= self._shared(wording(fact.setting))[0]
            around += f" {fact.setting}"
        elif not label.words:
            return False
        return ours >= self._own and _marks(bare) <= _marks(self._text) <= _marks(around)

    # The words as a sentence

    def overlap(self, fact: Fact) -> Overlap:
        """A row that two judges take for a line that the sentence names counts as its words."""
        label = self._said_of(fact) or fact.label
        return self._overlap(label, fact.context, fact.setting, fact.row is not None)

    def label_overlap(self, label: str, setting: str = "") -> Overlap:
        """The same for a label alone, as an index holds it."""
        return self._overlap(label, "", setting, True)

    def beyond(self, facts: Sequence[Fact]) -> frozenset[str]:
        """The sentence's words that stand nowhere around these facts, and name none of them."""
        rest = self._own
        for fact in facts:
            around = f"{self._said_of(fact)} {fact.label} {fact.context} {fact.setting}"
            rest -= self._shared(wording(fact.label))[0] | self._shared(wording(around))[0]
        return rest

    def rules_out(self, fact: Fact) -> bool:
        """Whether the sentence and the row differ by a qualifier, or name different lines."""
        if fact.table is None:
            return False
        theirs = _bases(f"{fact.label} {fact.context}")
        if theirs - _bases(self._sentence) or _bases(self._text) - theirs - _bases(fact.setting):
            return True
        label = wording(core(fact.label))
        unnamed = label.words - self._shared(label)[1]
        if not unnamed or fact.statement_line in self._lines:
            return False
        if unnamed & QUALIFIERS or (fact.statement_line and self._lines):
            return True
        # Each says in its own way which sales it means: "internal sales", "international sales".
        unsaid = self._own - self._shared(wording(f"{fact.label} {fact.context} {fact.setting}"))[0]
        ours = self._said[-1].modifiers
        pairs = ((ours.get(word, ""), before) for word, before in label.modifiers.items())
        return any(mine in unsaid and its in unnamed and its.isascii() for mine, its in pairs)

    @cached_property
    def _lines(self) -> dict[Line, tuple[Named, str]]:
        """Those that the sentence names, each with its words for it."""
        named = [pair for pair in glossary.named_in(self._text).items() if not pair[0].is_measure]
        found = {one.line: (one, said) for one, said in named}
        twins = ((glossary.WITHOUT_MINORITIES.get(line.name), pair) for line, pair in found.items())
        return {glossary.LINES[name]: pair for name, pair in twins if name} | found

    def _said_of(self, fact: Fact) -> str:
        if not self._lines or (line := fact.statement_line) not in self._lines:
            return ""
        named, said = self._lines[line]
        label = wording(core(fact.label))
        if line != named.line or self._shared(label)[1] >= label.words:
            return ""
        return said if self._agrees(fact) else ""

    def _measure(self, label: str, context: str, setting: str, tabular: bool) -> Overlap:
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
        return Overlap(
            total=gain - cost,
            gain=gain,
            own=sum(self._weights[word] for word, worth in earned.items() if worth == 1),
            covered=1 - len(missing) / len(words) if words else 0,
            reach=len(earned.keys() & self._own) / len(self._own) if self._own else 0,
        )

    # The judges

    def _shared(self, theirs: Wording) -> tuple[set[str], set[str]]:
        """Our words that they have, and their words that we have. Either side may abbreviate."""
        ours = self._weights.keys() & theirs.words
        named = set(ours)
        for said in self._said:
            for short in said.acronyms - self._names:
                if full := theirs.short.get(short):
                    ours.add(short)
                    named |= full
            for short in theirs.acronyms:
                if full := said.short.get(short):
                    ours |= full - self._names
                    named.add(short)
        return ours & self._weights.keys(), named & theirs.words

    @cached_property
    def _can_judge(self) -> bool:
        """With no embedder on this machine, every vector is zero."""
        return bool(self._embed and self._embed([self._text]).any())

    def _embedder_agrees(self, fact: Fact) -> bool:
        """The glossary goes by a row's words in any order, and the embedder by its meaning: is the
        same line among those whose names it is nearest to?

        Our own words are no better guide, since a small embedder does not know that "turnover"
        is "net sales".
        """
        named = glossary.of_row(fact.label, fact.group)
        if not (named and self._embed and self._can_judge):
            return False
        [row], embed = self._embed([_phrase(fact)]), self._embed
        names = glossary.plain_names(named.language)
        cosines = {line: max(embed(spellings) @ row) for line, spellings in names.items()}
        return named.line in sorted(cosines, key=lambda line: -cosines[line])[:NEAREST_LINES]

    @property
    def _spelled_out(self) -> str:
        """A small embedder has not learnt abbreviations, so the glossary writes them out."""
        if self._named and (self._said[-1].acronyms or "&" in self._text):
            return glossary.plain_names(self._named.language)[self._named.line][0]
        return self._text.lower()


def _around(fact: Fact) -> str:
    """A cell's label with its headers and group. The rest of a sentence is about other figures."""
    return f"{fact.label} {fact.context}" if fact.row is not None else fact.label


def _phrase(fact: Fact) -> str:
    """A row as the embedder reads it. Its group completes a single word, or changes its line."""
    label = " ".join(core(fact.label).split())
    alone, grouped = glossary.of_row(label), glossary.of_row(label, fact.group)
    is_whole = alone == grouped and (alone or len(wording(label).words) > 1)
    return (label if is_whole else f"{core(fact.group)} {label}").strip(" :").lower() or "total"


def _bracketed(label: str) -> str:
    """What a label has in brackets, if that is one word: "(diluted)", but not "(net of tax)"."""
    return " ".join(re.findall(r"\((\w+)\)", label))
