"""Telling text from what a font with a wrong or missing map to Unicode gives in its place."""

import re
from collections import Counter
from string import ascii_lowercase

from reactcli.document.quantities import sole_quantity
from reactcli.language.words import FUNCTION_WORDS
from reactcli.readers.layout.marks import Word

_NOISE = re.compile("[\ufffd\ue000-\uf8ff]|■■|[¡-±´-¶¸º-ÿ]{3}")
_FOUR_LETTERS = re.compile("[^A-Za-z]*[A-Za-z]" * 4)
_COMMON = frozenset(word for words in FUNCTION_WORDS.values() for word in words if len(word) > 1)
_SHAPELY = re.compile(r"\W?([A-Z]?[a-z]*[aeiouy][a-z]*)\W{0,2}")


def legible(words: list[Word], unmapped: list[Word]) -> list[Word]:
    """The words, less those of fonts that map glyphs to the wrong characters or to none."""
    if (
        unmapped
        and length(unmapped) > max(12, 0.1 * length(words))
        and not _reads_as_text(unmapped)
    ):
        lost = set(map(id, unmapped))
        words = [word for word in words if id(word) not in lost]
    sound = [word for word in words if word.text.isascii() or not _NOISE.search(word.text)]
    if len(sound) == len(words) or length(sound) >= 0.8 * length(words) - 12:
        return [] if _scrambled(words) else words
    # A bad font's other words look clean. They are known by their size.
    votes: Counter[float] = Counter()
    for word in words:
        votes[_size(word)] += len(word.text) * (2 if _NOISE.search(word.text) else -1)
    sound = [word for word in sound if votes[_size(word)] <= 0]
    return [] if _scrambled(sound) else sound


def _reads_as_text(words: list[Word]) -> bool:
    """An unmapped font's codes are often plain ASCII all the same, as in older TeX files."""
    texts = [word.text for word in words]
    common = sum(text.lower() in _COMMON for text in texts)
    shapely = sum(bool(_SHAPELY.fullmatch(text) or sole_quantity(text)) for text in texts)
    return common > 0.1 * len(texts) or shapely > 0.6 * len(texts)


def _size(word: Word) -> float:
    return round(word.bottom - word.top, 1)


def length(words: list[Word]) -> int:
    return len("".join([word.text for word in words]))


def _scrambled(words: list[Word]) -> bool:
    words = words[:: 1 + len(words) // 300]
    latin = [word.text for word in words if _FOUR_LETTERS.match(word.text)]
    if len(latin) < 8 or sum(map(len, latin)) < length(words) / 2:
        return False
    count = "".join(latin).lower().count
    letters, vowels, rare = (sum(map(count, s)) for s in (ascii_lowercase, "aeiouy", "qxzjkwv"))
    return vowels < letters * 0.26 and rare > letters * 0.15
