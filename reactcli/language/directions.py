"""The direction and the sign that words give a figure."""

import re

from reactcli.language import alternatives, pattern

MOVE = re.compile(
    f"(?P<rise>{alternatives(lambda lexicon: lexicon.rises)})"
    f"|(?P<fall>{alternatives(lambda lexicon: lexicon.falls)})"
    f"|{alternatives(lambda lexicon: lexicon.improves)}",
    re.IGNORECASE,
)
CHANGE = pattern(lambda lexicon: lexicon.changes)
GAIN = pattern(lambda lexicon: lexicon.gains)
LOSS = pattern(lambda lexicon: lexicon.losses)
SPENDING = pattern(lambda lexicon: lexicon.spending)
CREDIT = pattern(lambda lexicon: lexicon.credits)
_TWO_SIDED = pattern(lambda lexicon: lexicon.two_sided)
_COST = re.compile(r"\b(?:cost|expense|charge) of\b")


def direction(move: re.Match[str]) -> int:
    """1 for a rise and -1 for a fall. A cost or a loss improves by falling, a ratio either way."""
    if move["rise"] or move["fall"]:
        return 1 if move["rise"] else -1
    before = move.string[: move.start()]
    if "ratio" in before:
        return 0
    return -1 if SPENDING.search(before) or LOSS.search(before) else 1


def polarity(text: str, last: bool = True) -> int:
    """1 for a profit and -1 for a loss, by the last such word or the first."""
    found = [
        (m.start(), sign) for sign, words in ((1, GAIN), (-1, LOSS)) for m in words.finditer(text)
    ]
    if last and found and _COST.search(text, max(found)[0]):  # "other income was a net cost of"
        return min(0, max(found)[1])
    return (max if last else min)(found, default=(0, 0))[1]


def is_two_sided(label: str) -> bool:
    """As "Net income (loss)" and "영업손익" are: the figure's sign says which."""
    return bool(_TWO_SIDED.search(label) or (GAIN.search(label) and LOSS.search(label)))


def is_movement(text: str) -> bool:
    return bool(MOVE.search(text) or CHANGE.search(text))
