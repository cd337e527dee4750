"""The passage ids in an answer, such as [3], and the numbers that a reader sees in their place."""

import re
from collections.abc import Callable, Iterable

MARK = re.compile(
    r" ?[\[【]\^?(?:(?i:passages?|sources?|id):? ?)?(\d{1,6}(?: ?[,;–-] ?\d{1,6})*)"
    r"(?:,? (?:pp?\.|pages?) ?[\d–-]+)?[\]】]"
)
MAX_RANGE = 50


def cited_ids(text: str) -> list[int]:
    ids: list[int] = []
    for mark in MARK.findall(text):
        for first, last in re.findall(r"(\d+)(?: ?[–-] ?(\d+))?", mark):
            span = range(int(first), int(last or first) + 1)
            ids += span if 0 < len(span) <= MAX_RANGE else (int(first), int(last))
    return list(dict.fromkeys(ids))


def rewritten(text: str, new: Callable[[int], object]) -> str:
    """With each id as `new` gives it. None takes it out."""

    def mark(match: re.Match[str]) -> str:
        ids = cited_ids(match[0])
        named = [name for name in map(new, ids) if name is not None]
        if named == ids:
            return match[0]
        return " " * bool(named and match[0][0] == " ") + "".join(f"[{name}]" for name in named)

    return MARK.sub(mark, text)


def renumbered(text: str, ids: Iterable[int]) -> str:
    """Sources count from 1, in the order of `ids`."""
    numbers = {cited: number for number, cited in enumerate(ids, 1)}
    return rewritten(text, lambda cited: numbers.get(cited, cited if cited > len(numbers) else "?"))
