"""The same table in two reports, and the figures that it gives differently for the same period."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from reactcli.checking import amounts
from reactcli.checking.sources import Source, sources_in
from reactcli.document.periods import without_periods
from reactcli.document.words import stem, terms
from reactcli.jobs.units import Unit
from reactcli.library.documents import Document
from reactcli.retrieval.widen import passage

SAME_TABLE = 0.5
"""The share of its rows' labels that a table keeps."""
_ASIDE = re.compile(r"\([^)]*\)|[⁰¹²³⁴-⁹]+")

Key = tuple[frozenset[str], frozenset[str], int, int, int, bool]


@lru_cache(maxsize=4096)
def _traits(unit: Unit) -> tuple[frozenset[frozenset[str]], frozenset[str], frozenset[str]]:
    """Its rows' labels, the words that say what it is about, and its figures."""
    table = unit.block.table
    assert table
    body = [slot for slot in table.slots if slot.row >= table.header_rows]
    header = " ".join(slot.text for slot in table.slots if slot.row < table.header_rows)
    labels = frozenset(_words(slot.text) for slot in body if not slot.column)
    values = frozenset(
        slot.text.strip("$ ()") for slot in body if slot.column and len(slot.text) > 1
    )
    return labels, _words(f"{unit.section} {table.caption} {header}"), values


def _words(text: str) -> frozenset[str]:
    return frozenset(stem(term) for term in terms(_ASIDE.sub("", without_periods(text))))


def paired(before: list[Unit], after: list[Unit]) -> list[tuple[Unit, Unit]]:
    """Segments have tables with the same rows, so their titles and shared figures decide."""

    def share(ours: frozenset[object], theirs: frozenset[object]) -> float:
        return len(ours & theirs) / max(1, len(ours | theirs))

    scored = []
    for old in before:
        for new in after:
            rows, about, values = (
                share(a, b) for a, b in zip(_traits(old), _traits(new), strict=True)
            )
            if rows >= SAME_TABLE and (about >= 0.6 or values >= 0.1):
                scored.append((rows + about + 2 * values, old, new))
    taken: set[Unit] = set()
    pairs = []
    for _, old, new in sorted(scored, key=lambda entry: -entry[0]):
        if not {old, new} & taken:
            taken |= {old, new}
            pairs.append((old, new))
    return pairs


def _cells(unit: Unit, document: Document) -> dict[Key, Source]:
    """Those that their row, column and period tell apart."""
    found: dict[Key, list[Source]] = defaultdict(list)
    for cell in sources_in(passage(document, unit.page, unit.block.start, unit.block.end)):
        figure, period = cell.figure, cell.figure.period
        past = 0 < cell.year <= (document.calendar.year or cell.year)  # a forecast is not restated
        if cell.in_table and cell.is_dated and period and past and not figure.quantity.is_year:
            within = (
                period.month
                if (period.months or 12) < 12 or not document.calendar.last_month
                else 0
            )
            when = cell.year, period.months % 12, period.part or within
            found[
                _words(figure.label), _words(figure.context), *when, figure.quantity.unit == "%"
            ].append(cell)
    return {key: cells[0] for key, cells in found.items() if len(cells) == 1}


def differences(
    before: Unit, after: Unit, old: Document, new: Document
) -> Iterator[tuple[str, str, bool]]:
    """The old text, the new, and whether it is a figure, as against a row that one lacks."""
    was, now = _cells(before, old), _cells(after, new)
    for key, cell in now.items():
        if other := was.get(key):
            ours, theirs = cell.figure.quantity, other.figure.quantity
            alike = ours.face == theirs.face or abs(ours.size - theirs.size) < max(
                map(amounts.slack, (ours, theirs))
            )
            turned = ours.size and cell.figure.polarity * other.figure.polarity < 0
            if (turned or not alike) and not cell.figure.is_change:
                yield f"{other.name}: {other.shown}", f"{cell.name}: {cell.shown}", True
    for ours_, theirs_, is_new in ((before, after, False), (after, before, True)):
        table, known = ours_.block.table, _traits(theirs_)[0]
        assert table
        for slot in table.slots:
            if not slot.column and slot.row >= table.header_rows and _words(slot.text) not in known:
                row = table.render([slot.row])[0]
                yield ("", row, False) if is_new else (row, "", False)
