"""One word in another's place: "beech" where the source has "birch".

Among many words that agree, the entailment model overlooks one that does not. So it is asked again,
of two sentences that differ in that word alone. In Korean it misses the word even then, and no
capital tells a name from another noun, so there each noun must stand in the source.
"""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from reactcli.checking.judges import Entail
from reactcli.checking.statements import Statement
from reactcli.facts.numbers import numbers_in
from reactcli.language import pattern
from reactcli.language.logic import topic
from reactcli.language.words import fold, language, stem
from reactcli.models.entailment import Relation

MAX_SWAPPED, MIN_AROUND = 2, 3
"""Words that differ, and words next to those that agree. Other runs line up only by chance."""
_WORD = re.compile(r"\w+")
_NOUN = pattern(lambda lexicon: lexicon.nouns)


def swapped(statement: Statement, sentence: str, around: str, entail: Entail) -> str:
    """Why the source's sentence may say something else, or nothing. `around` names its subjects."""
    text, given = statement.text, statement.given
    if language(text) != language(sentence):
        return ""
    if nouns := [noun for run in _NOUN.finditer(text) for noun in run[0].split()]:
        source = "".join(f"{sentence} {around} {given}".split())
        absent = next((noun for noun in nouns if not _stands_in(noun, source)), "")
        return absent and f"The source does not say “{absent}” here."
    for start, end, instead in _swaps(text, sentence):
        if entail(given + text[:start] + instead + text[end:], given + text) < Relation.LEANS:
            return f"It says “{text[start:end]}”, and the source says “{instead}”."
    return ""


def _swaps(text: str, sentence: str) -> Iterator[tuple[int, int, str]]:
    """Each span of the text in whose place the sentence has other words, and those words."""
    ours, theirs = (list(_WORD.finditer(one)) for one in (text, sentence))
    own, other = ([stem(fold(word[0])) for word in words] for words in (ours, theirs))
    edits = SequenceMatcher(None, own, other, autojunk=False).get_opcodes()
    for at, (edit, start, end, first, last) in enumerate(edits):
        beside = edits[max(at - 1, 0) : at + 2]
        agreeing = sum(b - a for kind, a, b, *_ in beside if kind == "equal")
        is_short = max(end - start, last - first) <= MAX_SWAPPED
        if edit == "replace" and is_short and agreeing >= MIN_AROUND:
            start, end = ours[start].start(), ours[end - 1].end()
            instead = sentence[theirs[first].start() : theirs[last - 1].end()]
            if _adds(text[start:end], sentence) and _adds(instead, text):
                yield start, end, instead


def _adds(words: str, text: str) -> bool:
    """Figures, "not" and "shall" are compared by code."""
    return bool(topic(words) - topic(text)) and not numbers_in(words)


def _stands_in(noun: str, source: str) -> bool:
    """A writer may join two of the source's words into one."""
    halves = ((noun[:at], noun[at:]) for at in range(2, len(noun) - 1))
    return noun in source or any(head in source and tail in source for head, tail in halves)
