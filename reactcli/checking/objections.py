"""What code can see is different between a statement and a quote.

The entailment model overlooks small words, and who is meant. So it gives no tick where one of these
is found.
"""

import re
from collections.abc import Iterable, Iterator, Sequence, Set
from enum import Enum, auto
from itertools import permutations
from typing import NamedTuple

from reactcli.document import citing
from reactcli.document.periods import periods, without_periods
from reactcli.facts import amounts
from reactcli.facts.amounts import Agreement
from reactcli.facts.fact import Fact
from reactcli.facts.of_page import read_facts
from reactcli.language import listed
from reactcli.language.directions import MOVE, direction
from reactcli.language.logic import (
    ALWAYS,
    GUESSES,
    NEGATES,
    OBLIGES,
    PERMITS,
    SUPPOSES,
    UNLESS,
    topic,
)
from reactcli.language.wording import wording
from reactcli.language.words import STOP_WORDS, language, stem, terms

SCOPE = 3
"""So many words after "not" or "shall" say what it is about."""
_WITHOUT = listed(lambda lexicon: lexicon.without)
_PERSONS = listed(lambda lexicon: lexicon.persons)
_NAME = re.compile(r"(?<![\w'’])[A-Z][\w&]*(?:[ -][A-Z][\w&]*)*")
_PASSIVE = re.compile(r"\b(?:be|been|being|is|are|was|were|by)\b")
_RELATIVE = re.compile(r"(?<![sd]) (?:that|which|who) (?!the |an? )")
_CLAUSE_END = re.compile(r"[,;:.()]\d*| (?:but|unless|if|where) ")
MAX_PARTY = 4
"""Words. What is longer before an "and" is a clause, and no other party to the same duty."""


class Difference(Enum):
    LACKING = auto()
    """The quote lacks a name, a figure or a date, and has nothing in its place."""
    OTHER = auto()
    """It has another one."""
    NEGATED = auto()
    TURNED = auto()
    """By "shall", "unless" or "fell"."""
    PARTY = auto()


class Objection(NamedTuple):
    reason: str
    difference: Difference = Difference.LACKING
    words: str = ""
    """Those of the statement that it is about."""
    instead: str = ""
    """The figure that the quote has in their place."""


def lacking(
    text: str, quote: str, around: str, figures: list[Fact], decimal: str
) -> list[Objection]:
    """The names, dates and `figures` of a statement that a quote does not have.

    `around` is what names the quote's subjects: its heading, its file and the text before it.
    """
    found = [*_figures(figures, quote, decimal), *_dates(text, f"{quote} {around}", quote)]
    if language(text) == language(quote) or not text.isascii():  # or they are in another script
        found += _names(text, quote, around)
    return found


def main_sentence(sentences: Iterable[str], words: Set[str]) -> str:
    """The one of a quote that does most to prove a statement with these `words`."""
    return max(sentences, key=lambda one: len(wording(one).words & words))


def opposed(text: str, sentences: Sequence[str], known: Set[str]) -> list[Objection]:
    """Where a quote turns the statement round, or says it of another of the `known` parties.

    Its main sentence counts. A "may" beside that one must not excuse its "shall".
    """
    main = main_sentence(sentences, topic(text))
    found = [*_negation(text, main, " ".join(sentences)), *_duty(text, main)]
    found += [*_direction(text, main), *_exception(text, main), *_certainty(text, main)]
    if language(text) == language(main):
        found += [*_party(text, main, known), *_reversed(text, main)]
    return found


def misread(text: str, quote: str, before: Sequence[str]) -> list[Objection]:
    """The quote says "he" or "she", and the statement takes that for a name from further back
    than the last of the sentences `before` it that names anyone."""
    pronoun = next((term for term in terms(quote) if term in _PERSONS), None)
    if not pronoun:
        return []
    named = _stems(" ".join(name for one in before for name in names_in(one)))
    meant = (_stems(text) - _stems(quote)) & named
    last = next(filter(None, (_stems(one) & named for one in reversed(before))), meant)
    if meant and not meant & last:
        return [Objection(f"The source says “{pronoun}”, which may be someone else.")]
    return []


def parties(texts: Iterable[str]) -> set[str]:
    """The words for those who have a duty or a right in these texts."""
    return {word for text in texts for who, _ in _actors(text) for word in wording(who).words}


def roles(text: str, source: str) -> str:
    """The names that the source does not use, and whose words are plain ones there. "Receiving
    Party" may be the writer's term for the "Recipient", which is for the model to say."""
    plain = wording(" ".join(word for word in source.split() if word.islower())).words
    return " ".join(n for n in names_in(text) if n not in source and wording(n).words <= plain)


def names_in(text: str) -> list[str]:
    """A capital at the start of a sentence shows no name, unless another follows."""
    text = without_periods(citing.without_mentions(text))
    found = []
    for run in _NAME.finditer(text):
        words = [word for word in re.split("[ -]", run[0]) if word.lower() not in STOP_WORDS]
        opens = (
            not any(map(str.isalpha, text[: run.start()]))
            and run[0].istitle()
            and " " not in run[0]
        )
        if words and (not opens or text.startswith(("'s", "’s"), run.end())):
            found.append(" ".join(words))
    return found


def _other(has_another: bool) -> Difference:
    return Difference.OTHER if has_another else Difference.LACKING


def _names(text: str, quote: str, around: str) -> Iterator[Objection]:
    known = {*_stems(f"{quote} {around}"), *wording(quote).short, *wording(around).short}
    others = [name for name in names_in(quote) if not _stems(name) & _stems(text)]
    for name in names_in(text):
        if not (_stems(name) | wording(name).short.keys()) & known:
            yield Objection(f"The source does not name {name} here.", _other(bool(others)), name)


def _stems(text: str) -> set[str]:
    return set(map(stem, terms(text)))


def _figures(claimed: list[Fact], quote: str, decimal: str) -> Iterator[Objection]:
    stated = read_facts(quote, (), decimal=decimal) if claimed else []
    for claim in claimed:
        alike = [fact for fact in stated if amounts.comparable(claim.quantity, fact)]
        limits = amounts.bounds(claim)
        if not any(amounts.agreement(claim, fact, limits) is Agreement.SAME for fact in alike):
            said = claim.with_measure
            rivals = [one.with_measure for one in alike if bool(one.measure) == bool(claim.measure)]
            if len(rivals) == 1:
                reason = f"It says {said}, and the source has {rivals[0]}."
                yield Objection(reason, Difference.OTHER, said, rivals[0])
            else:
                yield Objection(f"The source does not give {said} here.", _other(bool(alike)), said)


def _dates(text: str, around: str, quote: str) -> Iterator[Objection]:
    """A date that the quote gives itself goes before one in its title or further up."""
    own = [mention.period for mention in periods(quote)]
    for start, end, period in periods(text):
        for part in ("year", "month", "day"):
            has_own = any(getattr(one, part) for one in own)
            place, wanted = quote if has_own else around, getattr(period, part)
            is_printed = part != "month" and str(wanted) in terms(place)
            is_named = any(getattr(one.period, part) == wanted for one in periods(place))
            if wanted and not (is_printed or is_named):
                said = text[start:end]
                yield Objection(f"The source does not give {said} here.", _other(has_own), said)
                break


def _about(word: re.Match[str]) -> Set[str]:
    """The words that a "not" or a "shall" is said of. In Korean they come before it."""
    if not word[0].isascii():
        return wording(" ".join(word.string[: word.start()].split()[-2:])).words
    following = [term for term in terms(word.string[word.end() :]) if wording(term).words]
    if word[0].lower() in _WITHOUT:
        return wording(" ".join(following[:1])).words
    return wording(" ".join(following[:SCOPE])).words


def _on(pattern: re.Pattern[str], text: str, words: Set[str]) -> re.Match[str] | None:
    return next((word for word in pattern.finditer(text) if _about(word) & words), None)


def _negation(text: str, quote: str, whole: str) -> Iterator[Objection]:
    ours, is_foreign = NEGATES.search(text), language(text) != language(quote)
    theirs = NEGATES.search(quote) if is_foreign else _on(NEGATES, quote, wording(text).words)
    if ours and not (NEGATES.search(whole) or _is_excepted(text, quote)):
        yield Objection(f"It says “{_whole(ours)}”, and the source does not.", Difference.NEGATED)
    elif theirs and not ours and not _is_allowed(text, quote):
        yield Objection(f"The source says “{_whole(theirs)}”.", Difference.NEGATED)


def _whole(negation: re.Match[str]) -> str:
    """The word that it ends: "didn't", for "n't"."""
    before = negation.string[: negation.start()]
    return (before.rpartition(" ")[2] + negation[0]).strip()


def _is_excepted(text: str, quote: str) -> bool:
    """It speaks of the quote's exception, where the rule is turned round."""
    unless = UNLESS.search(quote)
    if not unless or UNLESS.search(text):
        return bool(unless)
    own = wording(quote[unless.end() :]).words - wording(quote[: unless.start()]).words
    return bool(own & wording(text).words)


def _is_allowed(text: str, quote: str) -> bool:
    """ "Shall not disclose, except to its staff" allows something, and so does "need not"."""
    is_ban = NEGATES.search(quote) and UNLESS.search(quote) and not NEGATES.search(text)
    return bool(PERMITS.search(text) and (is_ban or _is_excepted(text, quote)))


def _duty(text: str, quote: str) -> Iterator[Objection]:
    if (NEGATES.search(text) and NEGATES.search(quote)) or _is_allowed(text, quote):
        return
    for same, other in ((PERMITS, OBLIGES), (OBLIGES, PERMITS)):
        for ours in same.finditer(text):
            is_sole = not (same.search(quote) or other.search(text))
            theirs = other.search(quote) if is_sole else _on(other, quote, _about(ours))
            if theirs and NEGATES.match(quote, theirs.end() + 1):
                continue  # "shall not" is no duty to do it
            if theirs and not _on(same, quote, _about(ours)) and not _on(other, text, _about(ours)):
                reason = f"It says “{ours[0]}”, and the source says “{theirs[0]}”."
                yield Objection(reason, Difference.TURNED)


def _exception(text: str, quote: str) -> Iterator[Objection]:
    always, unless = ALWAYS.search(text), UNLESS.search(quote)
    if always and unless and not (UNLESS.search(text) or ALWAYS.search(quote)):
        reason = f"It says “{always[0]}”, and the source has an exception: “{unless[0]}”."
        yield Objection(reason, Difference.TURNED, always[0])


def _certainty(text: str, quote: str) -> Iterator[Objection]:
    """A "perhaps" that opens a sentence is said of all of it."""
    theirs = GUESSES.match(quote) or _on(GUESSES, quote, wording(text).words)
    if theirs and not (GUESSES.search(text) or PERMITS.search(text)):
        yield Objection(f"The source says “{theirs[0]}”.")


def _direction(text: str, quote: str) -> Iterator[Objection]:
    ours, theirs = ({direction(move) for move in MOVE.finditer(one)} - {0} for one in (text, quote))
    if ours and theirs and not ours & theirs:
        reason = f"The source has it {'rise' if 1 in theirs else 'fall'}."
        yield Objection(reason, Difference.TURNED)


def _actors(text: str) -> Iterator[tuple[str, Set[str]]]:
    """Who shall or may, and the words of what. A passive has none."""
    for modal in (*OBLIGES.finditer(text), *PERMITS.finditer(text)):
        clause = _CLAUSE_END.split(text[: modal.start()])[-1]
        before, _, last = clause.rpartition(" and ")
        clause = clause if len(before.split()) <= MAX_PARTY and last.strip() else last
        subject = _RELATIVE.split(clause)[0].strip()
        is_passive = _PASSIVE.search(text[modal.end() :][:12])
        is_pronoun = clause.strip().rpartition(" ")[2].lower() in STOP_WORDS
        if modal[0].isascii() and wording(subject).words and not (is_passive or is_pronoun):
            yield subject, wording(text[modal.end() :]).words


def _party(text: str, quote: str, known: Set[str]) -> Iterator[Objection]:
    """The duty or the right is another's. A word that names no party may be the writer's own for
    this one: "the individual" for "the data subject"."""
    for ours, deed in _actors(text):
        actors = [(who, what) for who, what in _actors(quote) if what & deed]
        is_party = wording(ours).words & {*known, *wording(quote).words}
        if is_party and actors and not any(_may_be_same(ours, who, quote) for who, _ in actors):
            theirs = max(actors, key=lambda actor: len(actor[1] & deed))[0]
            # "Banks must" may be "the seller shall, where it is a bank".
            cases = (quote[one.start() :].partition(",")[0] for one in SUPPOSES.finditer(quote))
            may_be_a_case = wording(ours).words <= wording(" ".join(cases)).words
            difference = Difference.LACKING if may_be_a_case else Difference.PARTY
            yield Objection(f"The source says this of “{theirs}”.", difference, ours)


def _may_be_same(ours: str, theirs: str, quote: str) -> bool:
    """ "Recipient" may be the "Receiving Party". The "Disclosing Party" is not, although they share
    a word, if the quote names both."""
    own, other, every = ({word[:3] for word in wording(t).words} for t in (ours, theirs, quote))
    return bool(own & other) and not (other - own and (own - other) & every)


def _reversed(text: str, quote: str) -> Iterator[Objection]:
    """Two names stand on either side of the same word, and the other way round."""
    ours, theirs = ([stem(term) for term in terms(one)] for one in (text, quote))
    once = [w for w in ours if ours.count(w) == theirs.count(w) == 1 and w not in STOP_WORDS]
    named = {stem(terms(name)[-1]) for name in names_in(f"and {text}") if terms(name)}
    for left, right in permutations([word for word in once if word in named], 2):
        between = ours[ours.index(left) + 1 : ours.index(right)]
        reverse = theirs[theirs.index(right) + 1 : theirs.index(left)]
        verbs = set(between) & set(reverse) & set(once) - named
        is_turned = any(_PASSIVE.search(" ".join(words)) for words in (between, reverse))
        if verbs and not is_turned and max(len(between), len(reverse)) <= 2 * SCOPE:
            yield Objection("The source has the two the other way round.", Difference.PARTY)
            return
