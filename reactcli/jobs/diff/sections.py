"""Which section of the old document is which of the new one."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from reactcli.jobs.diff.splitting import Role, Unit
from reactcli.language.words import contains

SAME_SECTION = 0.35
"""The share of their words at which two sections under different titles are one."""
BAND = 30
"""So many sections can be inserted in a row, beyond the difference in count, and the rest match."""
SAME_SIZE = 0.04
"""Headings whose sizes differ by less are of one level."""
MAX_TITLE = 120


@dataclass(eq=False)
class Section:
    title: Unit | None
    """None for what comes before the first."""
    units: list[Unit]

    @property
    def key(self) -> str:
        return self.title.key if self.title else ""

    @cached_property
    def words(self) -> frozenset[str]:
        titles = [self.title] if self.title else []
        return frozenset().union(*(unit.words for unit in (*titles, *self.units)))


def matched(old: list[Unit], new: list[Unit], roles: set[Role]) -> list[tuple[Section, Section]]:
    """Cut both before each unit with one of the roles, and pair the parts.

    A part with no counterpart joins the one before it, title and all, so that a heading that is
    added or dropped does not make the text under it count as moved.
    """
    before, after = _cut(old, roles), _cut(new, roles)
    ours, theirs = (_by_unique_title(sections) for sections in (before, after))
    partners = {before[0]: after[0]} | {ours[key]: theirs[key] for key in ours if key in theirs}
    old_gaps, new_gaps = _gaps(before, partners), _gaps(after, partners.values())
    for anchor, partner in list(partners.items()):
        partners |= _in_order(old_gaps[anchor], new_gaps[partner])
    for sections, kept in ((before, partners.keys()), (after, partners.values())):
        for anchor, rest in _gaps(sections, kept).items():
            for section in rest:
                assert section.title
                anchor.units += section.title, *section.units
    return list(partners.items())


def _cut(units: list[Unit], roles: set[Role]) -> list[Section]:
    sections = [Section(None, [])]
    for unit in units:
        if unit.role in roles:
            sections.append(Section(unit, []))
        else:
            sections[-1].units.append(unit)
    return sections


def _by_unique_title(sections: list[Section]) -> dict[str, Section]:
    uses = Counter(section.key for section in sections)
    return {section.key: section for section in sections if section.key and uses[section.key] == 1}


def _gaps(sections: list[Section], anchors: Iterable[Section]) -> dict[Section, list[Section]]:
    """For each anchor, the other sections that follow it."""
    gaps: dict[Section, list[Section]] = {anchor: [] for anchor in anchors}
    last = sections[0]
    for section in sections:
        if section in gaps:
            last = section
        else:
            gaps[last].append(section)
    return gaps


def _in_order(old: list[Section], new: list[Section]) -> dict[Section, Section]:
    """The most alike pairs that keep their order. For titles that repeat or were reworded."""
    reach = abs(len(old) - len(new)) + BAND
    nothing: tuple[float, tuple[int, int] | None] = (0.0, None)
    best: dict[tuple[int, int], tuple[float, tuple[int, int] | None]] = {}
    """By two positions: the best total up to them, and its last pair."""
    for i, ours in enumerate(old):
        for j in range(max(0, i - reach), min(len(new), i + reach + 1)):
            options = [best.get((i - 1, j), nothing), best.get((i, j - 1), nothing)]
            score = share(ours.words, new[j].words) + SAME_SECTION * (ours.key == new[j].key)
            if score >= SAME_SECTION:
                options.append((best.get((i - 1, j - 1), nothing)[0] + score, (i, j)))
            best[i, j] = max(options, key=lambda option: option[0])
    pairs, i, j = {}, len(old), len(new)
    while last := best.get((i - 1, j - 1), nothing)[1]:
        i, j = last
        pairs[old[i]] = new[j]
    return pairs


def share(ours: frozenset[str], theirs: frozenset[str]) -> float:
    common = len(ours & theirs)
    return common / (len(ours) + len(theirs) - common) if common else 0


def parents(units: list[Unit]) -> dict[Unit, list[Unit]]:
    """For each heading, those that it stands under, from the top."""
    found: dict[Unit, list[Unit]] = {}
    open_: list[Unit] = []
    for unit in units:
        if unit.role is Role.HEADING:
            open_ = [above for above in open_ if above.block.size > unit.block.size + SAME_SIZE]
            found[unit] = open_
            open_ = [*open_, unit]
    return found


def named(units: list[Unit], wanted: str) -> list[Unit]:
    """The longest section whose title has these words. A table of contents has them too."""
    titles = (
        at for at, unit in enumerate(units) if _is_title(unit) and contains(wanted, unit.text)
    )
    return max((extent(units, at) for at in titles), key=len, default=[])


def _is_title(unit: Unit) -> bool:
    return unit.role is Role.HEADING or bool(unit.number and len(unit.text) < MAX_TITLE)


def extent(units: list[Unit], start: int) -> list[Unit]:
    """From a title up to the next of its kind: with the same sort of number, or else set alike."""
    title = units[start]
    for at in range(start + 1, len(units)):
        unit = units[at]
        if title.number:
            # Under the heading "8. Fees", a list's item "1." is no next section.
            in_list = title.role is Role.HEADING and unit.role is not Role.HEADING
            ends = bool(unit.number and unit.number.style == title.number.style)
            ends &= title.number.style.isalpha() or not in_list
        else:
            gap = unit.block.size - title.block.size
            is_alike = abs(gap) < SAME_SIZE and unit.text.isupper() >= title.text.isupper()
            ends = unit.role is Role.HEADING and (gap > SAME_SIZE or is_alike)
        if ends and not unit.text.startswith(title.text[:30]):  # as "Notes (continued)" does
            return units[start:at]
    return units[start:]
