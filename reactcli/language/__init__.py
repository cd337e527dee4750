"""The words of each language, and of all of them together: one page may mix several."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from reactcli.language import chinese, english, french, german, japanese, korean, spanish
from reactcli.language.lexicon import Lexicon

Meaning = TypeVar("Meaning")

LEXICONS = {
    module.LEXICON.name: module.LEXICON
    for module in (english, korean, german, french, spanish, japanese, chinese)
}


def meanings(entry: Callable[[Lexicon], Mapping[str, Meaning]]) -> dict[str, Meaning]:
    return {word: meant for one in LEXICONS.values() for word, meant in entry(one).items()}


def listed(entry: Callable[[Lexicon], Iterable[str]]) -> list[str]:
    return list(dict.fromkeys(word for one in LEXICONS.values() for word in entry(one)))


def alternatives(entry: Callable[[Lexicon], str]) -> str:
    """The patterns of all languages as one, to be part of a longer pattern."""
    return "|".join(filter(None, map(entry, LEXICONS.values())))


def pattern(entry: Callable[[Lexicon], str]) -> re.Pattern[str]:
    return re.compile(alternatives(entry), re.IGNORECASE)


def any_of(choices: Iterable[str]) -> str:
    """A pattern that tries the longest first."""
    return "|".join(map(re.escape, sorted(choices, key=len, reverse=True)))
