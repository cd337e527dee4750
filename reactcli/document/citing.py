"""How a clause is written in a citation, and how a user's words name one."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from reactcli import language
from reactcli.document.blocks import Block
from reactcli.document.numbering import ANNEX_WORDS, CLAUSE_WORDS, GANADA
from reactcli.language import any_of

Path = tuple[str, ...]
"""A clause's levels. One that starts with a bracket or a space is read with the one before."""

_PART_WORDS = language.listed(lambda lexicon: lexicon.part_words)
_WORD = rf"(?:{any_of(CLAUSE_WORDS)}|art|sec|{any_of(_PART_WORDS)})"
_NUMBER = r"(?:\d{1,4}[a-z]?(?:\.\d{1,3})*|(?-i:[IVXL]{1,6}))(?: ?\(\w{1,5}\))*(?![\w])"
_KOREAN = rf"(?:부칙 )?제 ?\d{{1,4}} ?조(?:의 ?\d+)?(?: ?제? ?\d+ ?[항호]| ?[①-⑳]| ?[{GANADA}]목)*"
_MENTION = re.compile(
    rf"(?<![a-z])(?!point|nr)(?:(?:{any_of(ANNEX_WORDS)}) \w{{1,4}},? )?"
    rf"{_WORD}s? ?{_NUMBER}|{_KOREAN}",
    re.I,
)
_OWN_WORD = re.compile(rf"(?<![a-z])({_WORD})s?(?![a-z])", re.IGNORECASE)
_TOKEN = re.compile(rf"부칙|(?<=의)\d+|\d+[a-z]?|[a-z]+|[①-⑳]|[{GANADA}](?=목|\))")


class Reference(NamedTuple):
    word: str
    """As a citation writes it, such as "Article", if it has one."""
    key: str
    """Its numbers alone: "33.1.a"."""


def written(path: Path) -> str:
    """("8", "8.2", "(a)") as "8.2(a)"."""
    first = max((at for at, part in enumerate(path) if part[0] not in "( "), default=0)
    return "".join(path[first:])


def shared(blocks: Iterable[Block]) -> str | None:
    """The narrowest clause that holds them. Where they run over several, the one with most text."""
    blocks = [block for block in blocks if block.clause]
    paths, depth = [block.clause for block in blocks], 0
    while blocks and all(len(path) > depth for path in paths):
        sizes: Counter[str] = Counter()
        for block in blocks:
            sizes[block.clause[depth]] += block.end - block.start
        if len(sizes) > 1 and (min(sizes)[0] in "( " or (depth and paths[0][0][0].isdigit())):
            break
        blocks = [
            block for block in blocks if block.clause[depth] == max(sizes, key=sizes.__getitem__)
        ]
        paths, depth = [block.clause for block in blocks], depth + 1
    return written(paths[0][:depth]) if paths else None


def reference(typed: str) -> Reference:
    """Of "Art. 33(1)", "33(1)", "clause 8.2" or "제5조 ①"."""
    word = _OWN_WORD.search(typed)
    numbers = _OWN_WORD.sub(" ", typed).lower()
    tokens = [
        f"-{match[0]}" if numbers[: match.start()].endswith("의") else match[0]
        for match in _TOKEN.finditer(numbers)
    ]
    key = ".".join(str(ord(t) - ord("①") + 1) if "①" <= t <= "⑳" else t for t in tokens)
    said = word[1].lower() if word else ""
    return Reference(CLAUSE_WORDS.get(said) or CLAUSE_WORDS.get(f"{said}.", ""), key)


def mentions(text: str) -> Iterator[Reference]:
    """The clauses that a question or a sentence points to."""
    return (reference(match[0]) for match in _MENTION.finditer(text))


def without_mentions(text: str) -> str:
    return _MENTION.sub(lambda match: " " * len(match[0]), text)
