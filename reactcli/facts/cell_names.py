"""Cells by name, such as [Revenue | 2022], so that a model can point and code can copy."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain, count, groupby

from reactcli.document.periods import periods
from reactcli.document.quantities import PERCENT
from reactcli.document.tables import Table
from reactcli.facts.expr import with_unit
from reactcli.facts.passages import Passage
from reactcli.facts.sources import Source, sources_in
from reactcli.language.sentences import Span, sentences
from reactcli.language.wording import wording

CELL = re.compile(r"\[([^\[\]|]+) \| ([^\[\]|]+)\]")
MAX_NAME, MAX_TITLE = 70, 120


@dataclass
class Grid:
    """One table's figures, by the names of their row and column."""

    passage: Passage
    title: str
    span: Span
    """In the passage's text."""
    is_of_figures: bool
    rows: dict[str, dict[str, Source]] = field(default_factory=dict)

    @property
    def columns(self) -> list[str]:
        cells = (pair for row in self.rows.values() for pair in row.items())
        return list(dict(sorted(cells, key=lambda pair: pair[1].fact.place[1])))


def pointed(name: str, tables: Iterable[Grid]) -> Source | None:
    """The cell with a name such as "Revenue | 2022"."""
    row, _, column = name.strip("[]").partition(" | ")
    return next(filter(None, (grid.rows.get(row, {}).get(column) for grid in tables)), None)


def copied(cell: Source) -> str:
    """A cell's figure as an answer gives it, with its unit."""
    quantity = cell.fact.quantity
    return with_unit(f"{'-' * quantity.negative}{quantity.face:,f}", quantity.unit, quantity.scale)


def printed(cell: Source) -> str:
    """With a minus for its brackets, which a small model overlooks."""
    quantity = cell.fact.quantity
    return f"{'-' * quantity.negative}{quantity.face:,f}{'%' * ('%' in quantity.text)}"


def grids(passages: Iterable[Passage]) -> list[Grid]:
    """A name means one cell throughout, and later passages do not change what it means."""
    found, taken = [], set[tuple[str, str]]()
    for passage in dict.fromkeys(passages):
        blocks = {block.start: block for block in passage.blocks}
        cells = [s for s in sources_in(passage) if s.in_table and not s.fact.quantity.is_year]
        for start, group in groupby(cells, lambda cell: cell.fact.table):
            own, block = list(group), blocks[start or 0]
            table = block.table
            assert table
            grid = Grid(passage, _title(table), (block.start, block.end), table.is_of_figures)
            columns = _columns(own)
            for _, line in groupby(own, lambda cell: cell.fact.place[0]):
                row = {columns[cell.fact.place[1]]: cell for cell in line}
                name = _row_name(row, taken | {(r, c) for r in grid.rows for c in row})
                grid.rows[name] = row
                taken |= {(name, column) for column in row}
            found.append(grid)
    return found


def _clean(text: str, most: int = MAX_NAME) -> str:
    text = " ".join(re.sub(r"[\[\]|;<>\\\"⁰¹²³⁴-⁹⁽⁾]", " ", text).split()).strip(" :")
    return text if len(text) <= most else text[:most].rpartition(" ")[0] or text[:most]


def _title(table: Table) -> str:
    """The end of its caption, which may be a whole paragraph, and its unit."""
    parts = [
        part[slice(*sentences(part)[-1])] for part in table.caption.split(" / ") if part.strip()
    ]
    return " ".join(
        _clean(part, MAX_TITLE) for part in dict.fromkeys([*parts[-2:], table.note])
    ).strip()


def _row_name(row: dict[str, Source], taken: set[tuple[str, str]]) -> str:
    fact = next(iter(row.values())).fact
    label = _clean(fact.row or "") or "Total"
    grouped = f"{_clean(fact.group, 40)}: {label}".strip(": ") if fact.group != fact.row else label
    names = [grouped] if _needs_group(label) else [label, grouped]
    numbered = (f"{names[-1]} ({n})" for n in count(2))
    return next(
        name
        for name in chain(names, numbered)
        if not any((name, column) in taken for column in row)
    )


def _needs_group(label: str) -> bool:
    return len(wording(label).words) < 2 and len(label) < 9


def _columns(cells: list[Source]) -> dict[int, str]:
    """By their year where that tells them apart, or else by the words that they do not share."""
    first: dict[int, list[Source]] = defaultdict(list)
    for cell in cells:
        first[cell.fact.place[1]].append(cell)
    years = {at: {cell.year for cell in own} for at, own in first.items()}
    headers = {at: _clean(own[0].fact.column or "", 200).split() for at, own in first.items()}
    dated = all(len(own) == 1 and own != {0} for own in years.values())
    if dated and len({min(own) for own in years.values()}) == len(years) > 1:
        return {at: str(min(own)) for at, own in years.items()}
    common = set.intersection(*map(set, headers.values())) if len(headers) > 1 else set()
    names: dict[int, str] = {}
    year = ""
    for at in sorted(headers):
        name = _clean(" ".join(w for w in headers[at] if w not in common)[-MAX_NAME:]) or "Value"
        year = next((str(mention.period.year or "") for mention in periods(name)), year)
        if sum(headers[at] == other for other in headers.values()) > 1:
            shares = all(cell.fact.quantity.unit == PERCENT for cell in first[at])
            name = f"{name} %" if shares and name == year else name
            name = name if year in name else f"{year} {name}"  # that of the column on its left
        names[at] = f"{name} ({len(names) + 1})" if name in names.values() else name
    return names
