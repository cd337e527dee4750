"""One statement against the sentences of some passages.

A tick takes a quote that the entailment model finds to entail the statement, and to which code
has no objection. A cross takes a quote with nearly all its words, which the model finds to
contradict it.
"""

from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from difflib import SequenceMatcher
from functools import cached_property
from itertools import islice

from reactcli.checking.findings import WORDS, Finding, Verdict
from reactcli.checking.judges import Judges
from reactcli.checking.objections import (
    Difference,
    Objection,
    lacking,
    main_sentence,
    misread,
    names_in,
    opposed,
    parties,
    roles,
)
from reactcli.checking.owners import owner_in
from reactcli.checking.quotes import MAX_CHARACTERS, Quote, ranked
from reactcli.checking.rulings import DOUBTS
from reactcli.checking.statements import Statement
from reactcli.checking.swaps import swapped
from reactcli.document import citing, scopes
from reactcli.document.periods import periods
from reactcli.facts.fact import Fact
from reactcli.facts.passages import Passage
from reactcli.language.logic import UNLESS, topic
from reactcli.language.wording import wording
from reactcli.language.words import language, stem
from reactcli.models.entailment import Relation

QUOTES, READINGS = 4, 4
"""Sentences that are considered for a statement, and calls of the model that it may cost."""
SHARED, VERY_THING = 0.4, 0.7
"""The share of a statement's words that a quote has, for a tick and for a cross."""
LONGER = 4
"""A sentence so many times as long may have a statement's words and be about something else."""
UNRELATED = 0.6
"""Below this cosine, a sentence that has few of a statement's words is about something else."""

Reading = tuple[Quote, ...]
"""What the model reads at once: one quote, or for a reply, two that each hold part of it."""


class WordJudge:
    def __init__(
        self,
        statement: Statement,
        passages: Sequence[Passage],
        judges: Judges,
        figures: list[Fact],
        seconded: Sequence[Quote] = (),
        dated: bool = False,
    ) -> None:
        """`figures` are the statement's, as far as they are not proved yet.

        `seconded` are quotes that another judge holds to support it. They are read first, and the
        model need only lean towards them. `dated` says that its period is proved.
        """
        self._statement, self._judges, self._figures = statement, judges, figures
        self._seconded, self._dated = seconded, dated
        self._owner = owner_in(statement.whole, passages)
        plain = citing.without_mentions(f"{statement.asked} {statement.text}")
        self._words = topic(plain) - wording(self._owner).words
        found = ranked(plain, statement.given, passages, judges.embed)
        if statement.asked:  # the question's many words would outweigh the reply's few
            reply = wording(statement.text).words
            found.sort(key=lambda quote: not reply <= quote.words)
        self._quotes = list(dict.fromkeys([*seconded, *found]))

    @cached_property
    def _roles(self) -> str:
        return roles(self._statement.text, " ".join(quote.text for quote in self._quotes))

    @cached_property
    def _parties(self) -> set[str]:
        return parties(quote.text for quote in self._quotes)

    def findings(self) -> list[Finding]:
        """One, or where the proof takes two quotes, one for each."""
        fit = (reading for reading in self._readings() if self._may_prove(reading))
        doubted = []
        for reading in islice(fit, READINGS):
            is_seconded = any(span in q.spans for q in self._seconded for span in reading[0].spans)
            is_seconded |= len(reading) == 1 and self._is_repeated_by(reading[0])
            if self._relation(reading) >= (Relation.LEANS if is_seconded else Relation.ENTAILS):
                if not (reason := self._swapped(reading)):
                    return [self._confirmed(quote) for quote in reading]
                doubted.append(self._nearest(reason, reading[0]))
        return doubted[:1] or [self._unproved()]

    def _readings(self) -> Iterator[Reading]:
        seen = set()
        for quote in self._quotes[:QUOTES]:
            # A longer reading is tried only for words that it adds. Each try may pass by chance.
            missing, wide = self._words - quote.words, quote.widened(self._words)
            # Two quotes make a false sentence of true halves. A question is known to join them.
            related = [q for q in self._quotes if self._statement.asked and _are_related(q, quote)]
            other = max(related, key=lambda one: len(one.words & missing), default=quote)
            gains = len(wide.words & missing), len(other.words & missing)
            options: list[Reading] = [(quote, other)] if gains[1] > max(1, gains[0]) else []
            options += [(wide,)] if gains[0] and not self._is_foreign(quote) else []
            options.insert(len(options) if max(gains) > 1 else 0, (quote,))
            for reading in options:
                if reading not in seen and len(_text(reading)) <= 2 * MAX_CHARACTERS:
                    seen.add(reading)
                    yield reading

    def _is_repeated_by(self, quote: Quote) -> bool:
        """One sentence has all its words, in the same order. Of a question's, nearly all."""
        ours, theirs = (
            [stem(term) for term in wording(text).terms if stem(term) in self._words]
            for text in (self._statement.whole, quote.text)
        )
        blocks = SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()
        repeated = sum(block.size for block in blocks)
        share = VERY_THING if self._statement.asked else 1
        return len(quote.spans) == 1 and repeated >= max(2, share * len(ours))

    def _swapped(self, reading: Reading) -> str:
        """Its main sentence counts, since a neighbour may have the wrong word by chance."""
        main = main_sentence((one for quote in reading for one in quote.sentences), self._words)
        around = " ".join(f"{quote.text} {quote.around}" for quote in reading)
        around += f" {self._preface(reading[0])} {self._statement.asked}"
        return swapped(self._statement, main, around, self._judges.entail)

    def _is_foreign(self, quote: Quote) -> bool:
        return language(quote.text) != language(self._statement.whole)

    def _shared(self, reading: Reading) -> float:
        words: Set[str] = wording(f"{reading[0].heading} {_text(reading)}").words
        return len(self._words & words) / len(self._words) if self._words else 1

    def _may_prove(self, reading: Reading) -> bool:
        first = reading[0]
        if self._statement.asked and not self._is_foreign(first):
            reply = wording(self._statement.text).words
            held = reply & wording(f"{first.heading} {_text(reading)}").words
            if not self._figures and len(held) < VERY_THING * len(reply):
                return False
        elif not (self._is_foreign(first) or first in self._seconded):
            given = wording(self._statement.given).words - wording(self._owner).words
            around = wording(f"{first.heading} {first.before} {_text(reading)}").words
            is_astray = len(given & around) < min(2, len(given))
            if is_astray or self._shared(reading) < SHARED:
                return False
        return not self._objections(reading)

    def _objections(self, reading: Reading) -> list[Objection]:
        text, first = self._statement.text, reading[0]
        around = " ".join(quote.around for quote in reading)
        around += f" {self._preface(first)} {self._statement.given} {self._roles}"
        found = lacking(text, _text(reading), around, self._figures, first.passage.decimal)
        sentences = [one for quote in reading for one in quote.sentences]
        found += opposed(text, sentences, self._parties)
        found += misread(text, f"{self._preface(first)} {_text(reading)}", first.earlier)
        if first.scope == scopes.COMPANY and scopes.asked(text) != scopes.COMPANY:
            found.append(Objection(f"This is said of {scopes.NAMES[first.scope]}."))
        cited = [citing.reference(q.clause or "").key for q in reading]
        cited += [one.key for one in citing.mentions(f"{first.heading} {_text(reading)}")]
        for mention in citing.mentions(text):
            if not any(f"{key}.".startswith(f"{mention.key}.") for key in cited):
                found.append(Objection(f"This is {first.clause or 'another clause'}."))
        return found

    def _preface(self, quote: Quote) -> str:
        """What the quote's place says: whose it is, of when, and which clause."""
        text = self._statement.whole
        parts = [self._owner] if wording(self._owner).words - quote.words else []
        if self._dated:
            parts += [text[start:end] for start, end, _ in periods(text)]
        if quote.clause and any(citing.mentions(text)):
            parts.append(quote.clause)
        if (self._words - quote.words) & wording(quote.heading).words:
            parts.append(quote.heading)
        return ", ".join(filter(None, parts))

    def _relation(self, reading: Reading) -> Relation:
        given = self._statement.given.rstrip(" ,;")
        preface = self._preface(reading[0])
        premise = f"{preface}: {_text(reading)}" if preface else _text(reading)
        if given and not wording(given).words <= wording(premise).words:
            premise = f"{given}. {premise}"
        return self._judges.entail(premise, self._statement.whole)

    def _confirmed(self, quote: Quote) -> Finding:
        if quote.kind in DOUBTS:
            return self._finding(Verdict.UNPLACED, DOUBTS[quote.kind], quote)
        reason = "The source says this."
        if (unless := UNLESS.search(quote.text)) and not UNLESS.search(self._statement.whole):
            reason = f"The source says this, with a reservation: “{unless[0]}…”."
        return self._finding(Verdict.CONFIRMED, reason, quote)

    def _unproved(self) -> Finding:
        if not self._quotes:
            return self._finding(Verdict.NOT_FOUND, "Nothing in the source bears on it.")
        nearest = self._quotes[0]
        shared, against = self._shared((nearest,)), self._objections((nearest,))
        if self._is_contradicted(nearest, against):
            reason = against[0].reason if against else ""
            return self._finding(
                Verdict.CONTRADICTED, reason or "The source says otherwise.", nearest
            )
        if shared < SHARED and not self._seconded and self._cosine(nearest) < UNRELATED:
            return self._finding(Verdict.NOT_FOUND, "Nothing in the source bears on it.")
        reason = against[0].reason if against else "It may not say all of this."
        return self._nearest(reason, nearest)

    def _nearest(self, reason: str, quote: Quote) -> Finding:
        return self._finding(Verdict.UNPLACED, f"This is the nearest text. {reason}", quote)

    def _is_contradicted(self, quote: Quote, against: list[Objection]) -> bool:
        """The quote is about the same thing, and differs from the statement in one respect."""
        differences = {one.difference for one in against}
        if Difference.PARTY in differences:  # the party's name is then lacking too
            differences -= {Difference.OTHER}
        others = sum(one.difference is Difference.OTHER for one in against)
        # A question's words also fit a sentence on the way to its answer.
        if self._statement.asked or quote.kind in DOUBTS or self._is_foreign(quote):
            return False
        if Difference.LACKING in differences or len(differences) > 1 or others > 1:
            return False
        words = self._words - wording(" ".join(one.words for one in against)).words
        held = words & wording(f"{quote.heading} {quote.text}").words
        is_twin = len(quote.words) <= LONGER * len(self._words) and len(words - held) <= (
            not against
        )
        if not held or len(held) + bool(against) < 2:
            return False
        if not (is_twin or (against and len(held) >= VERY_THING * len(words))):
            return False
        # The model is blind to "may" for "shall" and to who does what, where code is not.
        is_plain = is_twin and len(held) > 1 and bool(differences - {Difference.OTHER})
        if Difference.NEGATED in differences and self._relation((quote,)) >= Relation.LEANS:
            return False  # "declined" for "refused", or a "not" that is about something else
        is_denied = is_plain or self._relation((quote,)) is Relation.CONTRADICTS
        if not (is_denied or (is_twin and self._differs_by_a_figure(quote, against))):
            return False
        fit = islice(filter(self._may_prove, self._readings()), READINGS)
        return all(self._relation(reading) < Relation.LEANS for reading in fit)

    def _differs_by_a_figure(self, quote: Quote, against: list[Objection]) -> bool:
        """With the quote's figure in place of its own, the statement would follow."""
        whole = self._statement.whole
        swaps = [one for one in against if one.instead and whole.count(one.words) == 1]
        mended = (whole.replace(one.words, one.instead) for one in swaps)
        return any(self._judges.entail(quote.text, one) is Relation.ENTAILS for one in mended)

    def _cosine(self, quote: Quote) -> float:
        if not self._judges.embed:
            return 1
        ours, theirs = self._judges.embed([self._statement.whole, quote.text])
        return float(ours @ theirs) if ours.any() else 1

    def _finding(self, verdict: Verdict, reason: str, quote: Quote | None = None) -> Finding:
        """Its `figure` is filled in by whoever has the text."""
        found = (
            quote.finding(verdict, reason) if quote else Finding("", verdict, reason, kind=WORDS)
        )
        return replace(found, start=self._statement.span[0])


def _are_related(one: Quote, other: Quote) -> bool:
    """They stand together, or a name leads from one to the other."""
    if one.clause != other.clause:  # two rules are not one
        return False
    is_beside = one.passage == other.passage and one.heading == other.heading
    return is_beside or _leads_to(one, other) or _leads_to(other, one)


def _leads_to(one: Quote, other: Quote) -> bool:
    """By a whole name. Headings that are alike do not make "it" and "this" mean the same."""
    places = ((one.text, f"{other.heading} {other.text}"), (one.heading, other.text))
    named = ((wording(name).words, there) for here, there in places for name in names_in(here))
    return any(words and words <= wording(there).words for words, there in named)


def _text(reading: Reading) -> str:
    return " ".join(quote.text for quote in reading)
