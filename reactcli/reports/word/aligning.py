"""Two nearly equal lists of words, side by side. difflib alone takes cubic time on a long text
that repeats itself, so it gets only the stretches between the places where the two agree."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher

AGREE = 3
"""Words in a row that show the two to be in step again."""


def aligned(ours: list[str], theirs: list[str]) -> Iterator[tuple[int, int]]:
    """The places of each word that both have, in order."""
    places: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for at in range(len(theirs) - AGREE + 1):
        places[tuple(theirs[at : at + AGREE])].append(at)

    def next_in_step(i: int, j: int) -> tuple[int, int]:
        """The nearest place, by the words that are passed over in both."""
        best = len(ours), len(theirs)
        for ahead in range(i, len(ours)):
            if ahead + j >= sum(best):
                break
            later = places.get(tuple(ours[ahead : ahead + AGREE]), [])
            if (at := bisect_left(later, j)) < len(later) and ahead + later[at] < sum(best):
                best = ahead, later[at]
        return best

    i = j = 0
    while i < len(ours) and j < len(theirs):
        if ours[i] == theirs[j]:
            yield i, j
            i, j = i + 1, j + 1
            continue
        next_i, next_j = next_in_step(i, j)
        between = SequenceMatcher(None, ours[i:next_i], theirs[j:next_j])
        for a, b, size in between.get_matching_blocks():
            yield from ((i + a + n, j + b + n) for n in range(size))
        i, j = next_i, next_j
