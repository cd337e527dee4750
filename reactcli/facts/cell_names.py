"""Cells by name, such as [Revenue | 2022], so that a model can point and code can copy."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby

from reactcli.document.periods import named_years, periods
from reactcli.document.quantities import PERCENT
from reactcli.facts.matcher import LabelMatcher
from reactcli.facts.passages import Passage
from reactcli.facts.sources import Source, sources_in
from reactcli.language.wording import wording

CELL = re.compile(r"\[([^\[\]|]+) \| ([^\[\]|]+)\]")
MAX_NAME = 70
MOSTLY = 0.6
"""A question names a row if it has this share of the label's words."""
WHOLE, BEST = 26, 3
"""Up to so many rows in all are shown. Past that, so many of each table."""


@dataclass
class Grid:
    """One table's figures, by the names of their row and column."""

    passage: Passage
    title: str
    rows: dict[str, dict[str, Source]] = field(default_factory=dict)

    @property
    def columns(self) -> list[str]:
        cells = (pair for row in self.rows.values() for pair in row.items())
        return list(dict(sorted(cells, key=lambda pair: pair[1].fact.place[1])))

    def view(self, question: str, whole: bool) -> str:
        """Each digit costs the model a token, so without `whole` only the rows that the question
        names are shown."""
        matcher, columns = LabelMatcher(question), self._wanted(question)
        overlaps = {name: matcher.label_overlap(name) for name in self.rows}
        named = [name for name, overlap in overlaps.items() if overlap.covered >= MOSTLY]
        best = sorted(named, key=lambda name: -overlaps[name].total)[:BEST]
        lines = [self.title, " | ".join(["Row", *columns])]
        for name in self.rows if whole else best:
            cells = map(self.rows[name].get, columns)
            lines.append(" | ".join([name, *(printed(cell) if cell else "-" for cell in cells)]))
        return "\n".join(filter(None, [*lines, "(more rows)" * (not whole)]))

    def _wanted(self, question: str) -> list[str]:
        """Of many years, those from the one before the first that is asked about."""
        years = named_years(question)
        if not years or len(self.columns) <= 3:
            return self.columns
        near = range(min(years) - 1, max(years) + 1)
        cells = (pair for row in self.rows.values() for pair in row.items())
        wanted = {column for column, cell in cells if not cell.year or cell.year in near}
        return [column for column in self.columns if column in wanted] or self.columns


def pointed(name: str, tables: Iterable[Grid]) -> Source | None:
    """The cell with a name such as "Revenue | 2022"."""
    row, _, column = name.strip("[]").partition(" | ")
    return next(filter(None, (grid.rows.get(row, {}).get(column) for grid in tables)), None)


def is_large(tables: Iterable[Grid]) -> bool:
    return sum(len(grid.rows) for grid in tables) > WHOLE


def printed(cell: Source) -> str:
    """With a minus for its brackets, which a small model overlooks."""
    quantity = cell.fact.quantity
    return f"{'-' * quantity.negative}{quantity.face:,f}{'%' * ('%' in quantity.text)}"


def grids(passages: Iterable[Passage]) -> list[Grid]:
    """A name means one cell throughout, and later passages do not change what it means."""
    found, taken = [], set[tuple[str, str]]()
    for passage in dict.fromkeys(passages):
        tables = {block.start: block.table for block in passage.blocks if block.table}
        cells = [s for s in sources_in(passage) if s.in_table and not s.fact.quantity.is_year]
        for start, group in groupby(cells, lambda cell: cell.fact.table):
            own, table = list(group), tables[start or 0]
            title = " ".join(dict.fromkeys([*table.caption.split(" / ")[-2:], table.note]))[-160:]
            grid, columns = Grid(passage, _clean(title, 160)), _columns(own)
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


def _row_name(row: dict[str, Source], taken: set[tuple[str, str]]) -> str:
    fact = next(iter(row.values())).fact
    label = _clean(fact.row or "") or "Total"
    grouped = f"{_clean(fact.group, 40)}: {label}".strip(": ") if fact.group != fact.row else label
    names = [grouped] if _needs_group(label) else [label, grouped]
    names += (f"{names[-1]} ({n})" for n in range(2, 500))
    return next(name for name in names if not any((name, column) in taken for column in row))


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
