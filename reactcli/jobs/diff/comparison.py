"""What changed between two documents.

Every heading, sentence and row is either paired with an equal one in the same section, or listed.
Equal means but for layout, its own number, and a table's periods rolling on.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from reactcli.document.citing import written
from reactcli.errors import ReactError
from reactcli.jobs.diff import matching, period_columns, sections
from reactcli.jobs.diff.changes import Change, Comparison, Kind, Side
from reactcli.jobs.diff.matching import Pairs
from reactcli.jobs.diff.merging import merge
from reactcli.jobs.diff.splitting import Role, Splitter, Unit
from reactcli.library.catalog import Catalog
from reactcli.library.documents import Document

Entry = tuple[Unit | None, Unit | None]
"""A unit as it was and as it is. One that was added or removed has only one side."""


def compare(catalog: Catalog, old: Document, new: Document, section: str | None) -> Comparison:
    typeset = old.is_drawable or new.is_drawable
    was, now = (Splitter(catalog.pages(document.id), typeset) for document in (old, new))
    before, after = was.body(), now.body()
    alignment = _Alignment()
    alignment.add_document(before, after)
    if section is None:
        margins = was.margins(), now.margins()
        alignment.add_text(*margins)
        before, after = before + margins[0], after + margins[1]
        entries = alignment.entries(before, after)
    else:
        inside = _inside(section, before, after, alignment.same | alignment.reworded)
        if not inside:
            raise ReactError(
                f"No heading of either has the words {section!r}. `reactcli show {new.name} "
                "--outline` lists the headings."
            )
        entries = [e for e in alignment.entries(before, after) if not inside.isdisjoint(e)]
        before, after = ([unit for unit in side if unit in inside] for side in (before, after))
    merged = merge(before, after, alignment.same | alignment.reworded)
    return Comparison(old.name, new.name, list(_changes(entries, old.calendar.year)), merged)


@dataclass
class _Alignment:
    same: Pairs = field(default_factory=dict)
    reworded: Pairs = field(default_factory=dict)

    def add_document(self, old: list[Unit], new: list[Unit]) -> None:
        for ours, theirs in sections.matched(old, new, {Role.HEADING}):
            self._add_titles(ours.title, theirs.title)
            self._add_section(ours.units, theirs.units)
        self._part_moved_headings(old, new)

    def add_text(self, old: list[Unit], new: list[Unit]) -> None:
        same = matching.unchanged(old, new)
        self.same |= same
        self.reworded |= matching.reworded(*matching.rest(old, new, same))

    def _add_section(self, old: list[Unit], new: list[Unit]) -> None:
        period_columns.roll_on(old, new)
        for ours, theirs in sections.matched(old, new, {Role.HEADING, Role.LABEL}):
            self._add_titles(ours.title, theirs.title)
            self.add_text(ours.units, theirs.units)
        old, new = matching.rest(*matching.rest(old, new, self.same), self.reworded)
        self.reworded |= matching.reworded(old, new)

    def _add_titles(self, old: Unit | None, new: Unit | None) -> None:
        if old and new:
            (self.same if old.key == new.key else self.reworded)[old] = new

    def _part_moved_headings(self, old: list[Unit], new: list[Unit]) -> None:
        """A subsection that now stands under another section is removed there, and added here."""
        was, now = sections.parents(old), sections.parents(new)
        partners = self.same | self.reworded
        for heading, above in was.items():
            partner = self.same.get(heading)
            if not (above and partner and now.get(partner)):
                continue
            parent, earlier = partners.get(above[-1]), {partners.get(unit) for unit in above}
            if parent in now and parent not in now[partner] and now[partner][-1] not in earlier:
                del self.same[heading]

    def entries(self, old: list[Unit], new: list[Unit]) -> list[Entry]:
        """In the new document's order. What was removed follows what stood before it."""
        places = {unit: at for at, unit in enumerate(new)}
        kept, sources = set(self.same.values()), {b: a for a, b in self.reworded.items()}
        listed: list[tuple[int, int, Entry]] = [
            (at, 0, (sources.get(unit), unit)) for at, unit in enumerate(new) if unit not in kept
        ]
        at = -1
        for order, unit in enumerate(old, 1):
            if partner := self.same.get(unit) or self.reworded.get(unit):
                at = places[partner]
            else:
                listed.append((at, order, (unit, None)))
        return [entry for *_, entry in sorted(listed, key=lambda item: item[:2])]


def _inside(wanted: str, old: list[Unit], new: list[Unit], partners: Pairs) -> set[Unit]:
    """The units of the section in both. Under another title, it is found by its counterpart."""
    ours, theirs = sections.named(old, wanted), sections.named(new, wanted)
    if ours and not theirs and (title := partners.get(ours[0])):
        theirs = sections.extent(new, new.index(title))
    elif theirs and not ours:
        title = next((unit for unit in old if partners.get(unit) is theirs[0]), None)
        ours = sections.extent(old, old.index(title)) if title else []
    return {*ours, *theirs}


def _changes(entries: list[Entry], year: int) -> Iterator[Change]:
    """What was added to, or removed from, one paragraph or table in a row is one change."""
    for (kind, _), run in groupby(entries, _run):
        if kind is Kind.CHANGED:
            for old, new in run:
                assert old and new
                yield from _differences(old, new, year)
            continue
        units = [unit for entry in run for unit in entry if unit]
        side = _side(units[0], ("\n" if units[0].cells else " ").join(u.text for u in units))
        sides = (None, side) if kind is Kind.ADDED else (side, None)
        yield Change(kind, units[0].section, *sides)


def _run(entry: Entry) -> tuple[Kind, int]:
    old, new = entry
    if old and not new:
        return Kind.REMOVED, old.paragraph
    assert new
    return Kind.CHANGED if old else Kind.ADDED, new.paragraph


def _differences(old: Unit, new: Unit, year: int) -> Iterator[Change]:
    figures, is_all = period_columns.restated(old, new, year)
    for was, now in figures:
        yield Change(Kind.RESTATED, new.section, _side(old, was), _side(new, now))
    if not is_all:
        yield Change(Kind.CHANGED, new.section, _side(old, old.text), _side(new, new.text))


def _side(unit: Unit, text: str) -> Side:
    return Side(unit.page.number, text, unit.page.label, written(unit.block.clause) or None)
