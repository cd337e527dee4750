"""Passages in few tokens, for a small model. A table shows the names by which to point at cells."""

from dataclasses import dataclass
from functools import cached_property

from reactcli.agent.evidence import defuse
from reactcli.agent.steps import Task
from reactcli.document import scopes
from reactcli.document.notation import COMMA
from reactcli.document.periods import named_years
from reactcli.facts.amounts import SCALE_WORDS
from reactcli.facts.cell_names import Grid, grids, printed
from reactcli.facts.fact import Fact
from reactcli.facts.matcher import LabelMatcher
from reactcli.facts.passages import Passage
from reactcli.facts.sources import Source
from reactcli.language import glossary

WHOLE_ROWS, WHOLE_CELLS = 16, 60
"""A search's first table is shown whole up to this size. A cell costs about four tokens."""
FEW_CELLS = 36
"""The limit where the query names a line of a statement, whose row is then known for sure."""
NEAREST_ROWS, MOST_ROWS = 2, 6
"""Of a table that is not shown whole."""
MOSTLY = 0.6
"""A query names a row if it has this share of the label's words."""
EASY_COLUMNS, LABELLED_ROWS = 2, 3
"""Past so many columns a small model loses count, so some named rows say each figure's."""


@dataclass(frozen=True)
class BriefView:
    task: Task
    query: str
    """With none, every table is whole."""
    names_documents: bool

    def shown(self, passages: list[Passage]) -> list[str]:
        """A passage is left out if the run has already shown all its lines."""
        every = [grid for grid in grids([*self.task.passages, *passages]) if grid.is_of_figures]
        tables, scales = [grid for grid in every if grid.passage in passages], _scales(every)
        seen, views = "\n".join(step.observation for step in self.task.steps), []
        for passage in dict.fromkeys(passages):
            own = [grid for grid in tables if grid.passage == passage]
            text = self._with_tables(passage, own, tables[0], scales) if own else passage.read
            lines = [line for line in defuse(text).splitlines() if line.strip()]
            if any(line.rstrip(" .:") not in seen for line in lines):
                heading = f"[{self.task.evidence.add(passage)}] {self._heading(passage, text)}"
                views.append("\n> ".join([heading.strip(), *lines]))
                seen += f"\n{views[-1]}"
        return views

    def _heading(self, passage: Passage, text: str) -> str:
        parts = [passage.document] if self.names_documents else []
        section = passage.section.rpartition(" / ")[2]
        if passage.clause and passage.clause not in section and not passage.has_table:
            parts.append(passage.clause)
        if section and not text.startswith(section):
            parts.append(section)
        heading = ", ".join(parts)
        if passage.scope == scopes.COMPANY:
            heading += scopes.aside(passage.scope)
        if passage.decimal == COMMA and not passage.has_table:
            heading += " (a comma marks decimals)"
        return " ".join(defuse(heading).split())

    def _with_tables(self, passage: Passage, own: list[Grid], first: Grid, scales: set[int]) -> str:
        parts, at = [], 0
        for grid in own:
            parts += [passage.text[at : grid.span[0]], self._table(grid, grid is first, scales)]
            at = grid.span[1]
        return "\n".join([*parts, passage.text[at:]]).strip()

    def _table(self, grid: Grid, is_first: bool, scales: set[int]) -> str:
        columns, named = self._columns(grid), self._named_rows(grid)
        has_line = any(fact.statement_line in self._lines for fact in _row_names(grid))
        most = FEW_CELLS if has_line else WHOLE_CELLS
        is_small = len(grid.rows) <= WHOLE_ROWS and len(grid.rows) * len(columns) <= most
        kept = list(grid.rows)
        if self.query and not (is_first and is_small):
            nearest = self._nearest_rows(grid) if len(named) < (2 if is_first else 1) else []
            kept = list(dict.fromkeys([*named, *nearest]))[:MOST_ROWS]
        lines = [grid.title, " | ".join(["Row", *columns])]
        for name, row in grid.rows.items():
            is_labelled = name in named[:LABELLED_ROWS]
            texts = {c: _figure(cell, scales if is_labelled else set()) for c, cell in row.items()}
            if is_labelled and len(columns) > EASY_COLUMNS:
                cells = [f"{column}: {texts[column]}" for column in columns if column in row]
            else:
                cells = [texts.get(column, "-") for column in columns]
            if name in kept:
                lines.append(" | ".join([name, *cells]))
        if len(kept) < len(grid.rows):
            lines.append("…")
        return "\n".join(lines)

    @property
    def _asked(self) -> str:
        return f"{self.query} {self.task.question}"

    @cached_property
    def _lines(self) -> set[glossary.Line]:
        return {line for one in glossary.named_in(self._asked) for line in one.lines}

    def _named_rows(self, grid: Grid) -> list[str]:
        """Those that are asked about, or that go into a ratio which is. The surest first."""
        matcher, names = LabelMatcher(self._asked, self.task.evidence.embed), _row_names(grid)
        lines = self._lines
        named = [
            fact
            for fact in names
            if fact.statement_line in lines or matcher.overlap(fact).covered >= MOSTLY
        ]
        named.sort(key=lambda f: (f.statement_line not in lines, -matcher.overlap(f).total))
        return [names[fact] for fact in named]

    def _nearest_rows(self, grid: Grid) -> list[str]:
        matcher, names = LabelMatcher(self.query, self.task.evidence.embed), _row_names(grid)
        return [names[fact] for fact in matcher.nearest(list(names))[:NEAREST_ROWS]]

    def _columns(self, grid: Grid) -> list[str]:
        """Of many years, those from the one before the first that is asked about."""
        years = named_years(self._asked)
        if not (self.query and years) or len(grid.columns) <= 3:
            return grid.columns
        near = range(min(years) - 1, max(years) + 1)
        cells = (pair for row in grid.rows.values() for pair in row.items())
        wanted = {column for column, cell in cells if not cell.year or cell.year in near}
        return [column for column in grid.columns if column in wanted] or grid.columns


def _scales(tables: list[Grid]) -> set[int]:
    """None unless the tables are of several documents."""
    if len({grid.passage.path for grid in tables}) < 2:
        return set()
    return {fact.quantity.scale for grid in tables for fact in _row_names(grid)}


def _figure(cell: Source, scales: set[int]) -> str:
    """A small model takes 500,000 thousand for more than 3,000 million, so where `scales` differ a
    figure stands in the largest first."""
    quantity, known = cell.fact.quantity, scales & SCALE_WORDS.keys()
    if len(known) < 2 or quantity.scale not in known:
        return printed(cell)
    text, largest = f"{printed(cell)} {SCALE_WORDS[quantity.scale]}", max(known)
    if quantity.scale == largest:
        return text
    size = quantity.size.scaleb(-largest)
    return f"{-size if quantity.negative else size:,.2f} {SCALE_WORDS[largest]} ({text})"


def _row_names(grid: Grid) -> dict[Fact, str]:
    return {next(iter(row.values())).fact: name for name, row in grid.rows.items()}
