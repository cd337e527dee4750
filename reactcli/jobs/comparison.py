"""What changed between two documents. Text that only moved or was set anew is no change."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from enum import StrEnum
from typing import Any, NamedTuple

from reactcli.errors import ReactError
from reactcli.jobs import restated
from reactcli.jobs.units import Unit, bare, units
from reactcli.library.catalog import Catalog
from reactcli.library.documents import Document

ALIKE, ALIKE_NEAR = 0.55, 0.3
"""The share of words that makes a sentence a rewording: anywhere, and in the same section."""
RARE = 40
"""A word in more of the changed sentences than this does not suggest a pair."""
DISTINCT = 24
"""A sentence of so many letters that stands anywhere in the other document is unchanged."""


class Kind(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    CHANGED = "changed"
    RESTATED = "restated"


class Side(NamedTuple):
    page: int
    text: str
    page_label: str | None = None


@dataclass(frozen=True)
class Change:
    kind: Kind
    section: str
    old: Side | None
    new: Side | None

    def marked(self) -> list[tuple[str, str]]:
        """Its words in order, each run as same, old or new."""
        old, new = (
            side.text.replace("\n", " \n ").split(" ") if side else []
            for side in (self.old, self.new)
        )
        runs = []
        for tag, a, b, c, d in SequenceMatcher(
            None, [*map(bare, old)], [*map(bare, new)], autojunk=False
        ).get_opcodes():
            runs += (
                [("same", new[c:d])] if tag == "equal" else [("old", old[a:b]), ("new", new[c:d])]
            )
        return [(which, " ".join(words)) for which, words in runs if words]


@dataclass(frozen=True)
class Comparison:
    old: str
    new: str
    changes: list[Change]

    @property
    def summary(self) -> str:
        counts = Counter(change.kind for change in self.changes)
        return (
            ", ".join(f"{counts[kind]} {kind}" for kind in Kind) + "." if counts else "No changes."
        )

    def to_dict(self) -> dict[str, Any]:
        changes = [
            vars(change)
            | {
                "old": change.old and change.old._asdict(),
                "new": change.new and change.new._asdict(),
            }
            for change in self.changes
        ]
        return {"old": self.old, "new": self.new, "changes": changes}


def compare(catalog: Catalog, old: Document, new: Document, section: str | None) -> Comparison:
    before, after = (units(catalog.pages(document.id), section) for document in (old, new))
    if section is not None and not (before or after):
        raise ReactError(
            f"No heading of either has the words {section!r}. `reactcli show {new.name} --outline` "
            "lists the headings."
        )
    gone, come = _unmatched(before, after), _unmatched(after, before)
    pairs = _paired(
        [u for u in gone if not u.is_dated_table], [u for u in come if not u.is_dated_table]
    )
    tables = restated.paired(
        [u for u in before if u.is_dated_table], [u for u in after if u.is_dated_table]
    )
    partners, left = (
        {b: a for a, b in (*pairs, *tables)},
        set(gone) - {a for a, _ in (*pairs, *tables)},
    )

    # What was removed is listed where it stood: after the last unit before it that still stands.
    places = {unit.key: at for at, unit in enumerate(after)}
    places |= {partners[unit].key: at for at, unit in enumerate(after) if unit in partners}
    listed: list[tuple[tuple[int, int], Unit | None, Unit | None]] = []
    at, fresh = -1, set(come)
    for number, unit in enumerate(before, 1):
        at = places.get(unit.key, at) if len(unit.key) >= DISTINCT else at
        listed += [((at, number), unit, None)] if unit in left else []
    listed += (((n, 0), partners.get(unit), unit) for n, unit in enumerate(after) if unit in fresh)
    listed.sort(key=lambda entry: entry[0])
    return Comparison(old.name, new.name, list(_changes([entry[1:] for entry in listed], old, new)))


def _unmatched(ours: list[Unit], theirs: list[Unit]) -> list[Unit]:
    """Sentences are cut a little differently in each setting of the same text."""
    keys, whole = {unit.key for unit in theirs}, "".join(unit.key for unit in theirs)
    found = (unit for unit in ours if unit.key not in keys and any(map(str.isalnum, unit.key)))
    return [unit for unit in found if len(unit.key) < DISTINCT or unit.key not in whole]


def _paired(gone: list[Unit], come: list[Unit]) -> list[tuple[Unit, Unit]]:
    holders: dict[str, list[Unit]] = defaultdict(list)
    for unit in gone:
        for word in (*unit.words, f"in {bare(unit.section)}"):
            holders[word].append(unit)
    scored = []
    for unit in come:
        lists = sorted(
            (holders[w] for w in (*unit.words, f"in {bare(unit.section)}") if w in holders), key=len
        )
        votes = Counter(
            other for n, found in enumerate(lists) if n < 2 or len(found) <= RARE for other in found
        )
        for other, _ in votes.most_common(8):
            share = len(unit.words & other.words) / max(1, len(unit.words | other.words))
            near = bare(unit.section) == bare(other.section)
            if share >= (ALIKE_NEAR if near else ALIKE):
                scored.append((share + 0.1 * near, other, unit))
    taken: set[Unit] = set()
    pairs = []
    for _, other, unit in sorted(scored, key=lambda entry: -entry[0]):
        if not {other, unit} & taken:
            taken |= {other, unit}
            pairs.append((other, unit))
    return pairs


def _changes(
    listed: list[tuple[Unit | None, Unit | None]], old: Document, new: Document
) -> Iterator[Change]:
    """Neighbours of one kind in one paragraph are one change."""
    held: tuple[Change, object] | None = None
    for before, after in listed:
        unit = after or before
        assert unit
        kind = Kind.CHANGED if before and after else Kind.ADDED if after else Kind.REMOVED
        sides = [Side(u.page.number, u.text, u.page.label) if u else None for u in (before, after)]
        place = kind, unit.paragraph
        if held and held[1] == place and not unit.is_dated_table:
            gap = "\n" if unit.block.table else " "
            first, second = (
                side and more and side._replace(text=side.text + gap + more.text)
                for side, more in zip((held[0].old, held[0].new), sides, strict=True)
            )
            held = replace(held[0], old=first, new=second), place
            continue
        if held:
            yield held[0]
        held = Change(kind, unit.section, *sides), place
        if before and after and unit.is_dated_table:
            held = None
            for was, now, is_figure in restated.differences(before, after, old, new):
                kind = Kind.RESTATED if is_figure else Kind.ADDED if now else Kind.REMOVED
                shown = (
                    Side(u.page.number, t, u.page.label) if t else None
                    for u, t in ((before, was), (after, now))
                )
                yield Change(kind, unit.section, *shown)
    if held:
        yield held[0]
