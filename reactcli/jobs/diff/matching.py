"""Within one section: which sentences and rows are unchanged, and which are rewordings."""

from bisect import bisect_left
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable

from reactcli.facts.matcher import label_key
from reactcli.jobs.diff.sections import share
from reactcli.jobs.diff.splitting import Role, Unit

REWORDED = 0.3
"""The share of their words at which one sentence is a rewording of another."""
RARE, CANDIDATES = 40, 8
"""A word in more of the changed sentences than this suggests no pair. So many are compared."""
OPENING = 12
"""Characters by which a run of sentences is looked up."""

Pairs = dict[Unit, Unit]
"""From the old document to the new."""


def unchanged(old: list[Unit], new: list[Unit]) -> Pairs:
    """Equal units. One may move, but not past a heading or a label that only one side has."""
    above = _titles_above(old) | _titles_above(new)
    pairs = equal(old, new, lambda unit: (above[unit], unit.key))
    pairs |= _cut_otherwise(*rest(old, new, pairs))
    others = equal(*rest(old, new, pairs), lambda unit: unit.key)
    steady = in_order(old, new, pairs | others)
    return pairs | {ours: theirs for ours, theirs in others.items() if ours in steady}


def rest(old: list[Unit], new: list[Unit], pairs: Pairs) -> tuple[list[Unit], list[Unit]]:
    """Those that are in no pair."""
    taken = {pairs[unit] for unit in old if unit in pairs}
    left = [unit for unit in new if unit not in taken and unit not in pairs]
    return [unit for unit in old if unit not in pairs], left


def _titles_above(units: list[Unit]) -> dict[Unit, str]:
    found, title = {}, ""
    for unit in units:
        found[unit] = title
        title = title if unit.role is Role.TEXT else unit.key
    return found


def equal(old: list[Unit], new: list[Unit], key: Callable[[Unit], Hashable]) -> Pairs:
    waiting: dict[Hashable, deque[Unit]] = defaultdict(deque)
    for unit in new:
        waiting[key(unit)].append(unit)
    return {unit: waiting[key(unit)].popleft() for unit in old if waiting[key(unit)]}


def _cut_otherwise(old: list[Unit], new: list[Unit]) -> Pairs:
    """Runs with the same text, which two settings of it have cut into sentences differently.

    A new unit that is left without a partner of its own is paired with itself.
    """

    def opening(units: list[Unit], at: int) -> str:
        return "".join(unit.key for unit in units[at : at + OPENING]).replace(" ", "")[:OPENING]

    starts: dict[str, list[int]] = defaultdict(list)
    for j in range(len(new)):
        starts[opening(new, j)].append(j)
    pairs: Pairs = {}
    taken: set[Unit] = set()
    for i, unit in enumerate(old):
        for j in starts[opening(old, i)][:CANDIDATES]:
            ours, theirs = _same_run(old[i : i + OPENING], new[j : j + OPENING])
            if len(ours) + len(theirs) > 2 and unit not in pairs and taken.isdisjoint(theirs):
                pairs |= dict.fromkeys(ours, theirs[0]) | {other: other for other in theirs[1:]}
                taken.update(theirs)
    return pairs


def _same_run(old: list[Unit], new: list[Unit]) -> tuple[list[Unit], list[Unit]]:
    """The shortest starts of both lists that have the same prose."""
    ours, theirs, i, j = "", "", 0, 0
    while ours.startswith(theirs) or theirs.startswith(ours):
        if ours and ours == theirs:
            return old[:i], new[:j]
        is_ours = len(ours) <= len(theirs)
        following = old[i : i + 1] if is_ours else new[j : j + 1]
        if not following or following[0].cells:
            break
        if is_ours:
            ours, i = ours + following[0].key.replace(" ", ""), i + 1
        else:
            theirs, j = theirs + following[0].key.replace(" ", ""), j + 1
    return [], []


def in_order(old: list[Unit], new: list[Unit], pairs: Pairs) -> set[Unit]:
    """The old units of the longest run of pairs that have the same order on both sides."""
    places = {unit: at for at, unit in enumerate(new)}
    ends: list[Unit] = []
    """For each length, the unit that ends a run of that length earliest."""
    previous: dict[Unit, Unit | None] = {}
    for unit in (unit for unit in old if unit in pairs):
        length = bisect_left(ends, places[pairs[unit]], key=lambda end: places[pairs[end]])
        previous[unit] = ends[length - 1] if length else None
        ends[length : length + 1] = [unit]
    run, last = set(), ends[-1] if ends else None
    while last:
        run.add(last)
        last = previous[last]
    return run


def reworded(old: list[Unit], new: list[Unit]) -> Pairs:
    """The most alike first. An equal unit that is still unpaired has moved, and is no rewording."""
    holders: dict[str, list[Unit]] = defaultdict(list)
    for unit in old:
        for word in (*unit.words, _label(unit)):
            holders[word].append(unit)
    scored = []
    for at, unit in enumerate(new):
        lists = (holders[word] for word in (_label(unit), *sorted(unit.words)) if word)
        votes = Counter(other for found in lists if len(found) <= RARE for other in found)
        for other in dict.fromkeys([*old[at : at + 1], *dict(votes.most_common(CANDIDATES))]):
            is_same_row = bool(_label(unit)) and _label(unit) == _label(other)
            score = (
                share(unit.words, other.words) + is_same_row + (unit.is_header and other.is_header)
            )
            if score >= REWORDED and unit.key != other.key:
                scored.append((score, other, unit))
    pairs: Pairs = {}
    taken: set[Unit] = set()
    for _, other, unit in sorted(scored, key=lambda entry: -entry[0]):
        if other not in pairs and unit not in taken:
            pairs[other] = unit
            taken.add(unit)
    return pairs


def _label(unit: Unit) -> str:
    """A row's first cell."""
    return f"|{label_key(unit.cells[0].text)}" if unit.cells and not unit.is_header else ""
