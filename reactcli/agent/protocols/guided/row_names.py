"""The cells that a small model means, when it uses the question's words or copies digits."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from reactcli.facts import expr
from reactcli.facts.amounts import RATES
from reactcli.facts.cell_names import CELL, Grid, pointed
from reactcli.facts.expr import Expr, Name, Number
from reactcli.facts.matcher import Embed, LabelMatcher, Sureness

CONSTANTS = ("1", "2", "3", "4", "12", "100", "365")
"""Counts of terms, months, hundredths and days, which are taken for no cell's figure."""
MAX_ROWS = 90
Choose = Callable[[str, list[str]], str | None]
"""Asks the model which of some rows a name means."""


def with_rows(formula: str, grids: list[Grid], embed: Embed | None, choose: Choose) -> str:
    """Code takes a row that the matcher is sure of, and the model decides the rest."""
    rows = {name: row for grid in reversed(grids) for name, row in grid.rows.items()}
    names = list(dict.fromkeys(name for grid in grids for name in grid.rows))
    named = {next(iter(rows[name].values())).fact: name for name in names}

    @cache
    def meant(said: str) -> str | None:
        matcher = LabelMatcher(said, embed)
        sure = [c.fact for c in matcher.candidates(list(named)) if c.sureness > Sureness.OPEN]
        if sure:
            return named[min(sure, key=lambda fact: fact.is_movement)]
        kept = set(matcher.nearest(list(named))[:MAX_ROWS])
        return choose(said, [name for fact, name in named.items() if fact in kept])

    def renamed(match: re.Match[str]) -> str:
        said, column = match[1].strip(), match[2]
        cell = pointed(match[0], grids)
        return (
            match[0]
            if cell and not cell.fact.is_movement
            else f"[{meant(said) or said} | {column}]"
        )

    return CELL.sub(renamed, formula)


def unmatched(formula: str, grids: list[Grid]) -> list[str]:
    """The names that no row has the words of, and then their columns."""
    kept = with_rows(formula, grids, None, lambda *_: None)
    cells = [match for match in CELL.finditer(kept) if not pointed(match[0], grids)]
    return list(dict.fromkeys(cell[part] for part in (1, 2) for cell in cells))


def with_units_of_cells(formula: Expr, grids: list[Grid]) -> Expr:
    """A number keeps its value. If one cell prints these digits, that gives it its unit."""
    cells = [cell.fact for grid in grids for row in grid.rows.values() for cell in row.values()]

    def with_unit(leaf: Number | Name) -> Expr:
        if not isinstance(leaf, Number) or not leaf.is_constant:
            return leaf
        typed = leaf.quantity
        same = [fact.quantity for fact in cells if f"{fact.quantity.face:f}" == typed.text]
        if (
            len(same) != 1
            or typed.text in CONSTANTS
            or len(typed.text) < 2
            or same[0].unit in RATES
        ):
            return leaf
        return Number(replace(typed, unit=same[0].unit, scale=same[0].scale))

    found = expr.mapped(formula, with_unit)
    amounts = [
        leaf for leaf in expr.leaves(found) if isinstance(leaf, Number) and not leaf.is_constant
    ]
    scales = {leaf.quantity.scale for leaf in amounts if leaf.quantity.unit not in RATES}
    return found if len(scales) < 2 else formula
