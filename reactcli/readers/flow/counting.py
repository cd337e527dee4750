"""The number of a list's item, which a file does not hold, but only says how to write."""

from string import ascii_lowercase

from reactcli.document.numbering import GANADA, roman

_ALPHABETS = {"a": ascii_lowercase, "가": GANADA, "ㄱ": "ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ"}


def spelled(number: int, first: str) -> str:
    """`first` is how the style writes its first: 1, 01, a, A, i, I, 가, ㄱ or ①."""
    if first == "①" and 0 < number <= 20:
        return chr(ord(first) + number - 1)
    if first in ("i", "I") and 0 < number < 4000:
        text = roman(number)
    elif (letters := _ALPHABETS.get(first.lower())) and 0 < number < 1000:
        rounds, at = divmod(number - 1, len(letters))
        text = letters[at] * (rounds + 1)
    else:
        text = f"{number:02}" if first == "01" else str(number)
    return text.upper() if first.isupper() else text


def count_on(counts: dict[int, int], level: int, start: int = 1) -> int:
    """The next number of a level. Deeper ones start anew."""
    for deeper in [other for other in counts if other > level]:
        del counts[deeper]
    counts[level] = counts.get(level, start - 1) + 1
    return counts[level]
