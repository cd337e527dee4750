"""The rows that a small model has named in the question's words, as the tables name them."""

import re
from collections.abc import Callable
from functools import cache

from reactcli.checking.formulas import CELL, pointed
from reactcli.checking.likeness import Embed
from reactcli.checking.rows import fits, is_movement
from reactcli.facts.cell_names import Grid

MAX_ROWS = 90
Choose = Callable[[str, list[str]], str | None]
"""Asks the model which of some rows a name means."""


def with_rows(formula: str, grids: list[Grid], embed: Embed | None, choose: Choose) -> str:
    """Code takes the row with the same words, and the model decides the rest."""
    rows = {name: row for grid in reversed(grids) for name, row in grid.rows.items()}
    names = list(dict.fromkeys(name for grid in grids for name in grid.rows))

    @cache
    def meant(said: str) -> str | None:
        cells = [next(iter(rows[name].values())) for name in names]
        ranked = fits(said, [cell.fact for cell in cells], embed)
        if exact := [fit.at for fit in ranked if fit.exact]:
            return names[min(exact, key=lambda at: is_movement(cells[at].fact))]
        kept = {fit.at for fit in ranked[:MAX_ROWS]}
        return choose(said, [name for at, name in enumerate(names) if at in kept])

    def renamed(match: re.Match[str]) -> str:
        said, column = match[1].strip(), match[2]
        cell = pointed(match[0], grids)
        return (
            match[0]
            if cell and not is_movement(cell.fact)
            else f"[{meant(said) or said} | {column}]"
        )

    return CELL.sub(renamed, formula)


def unmatched(formula: str, grids: list[Grid]) -> list[str]:
    """The names that no row has the words of, and then their columns."""
    kept = with_rows(formula, grids, None, lambda *_: None)
    cells = [match for match in CELL.finditer(kept) if not pointed(match[0], grids)]
    return list(dict.fromkeys(cell[part] for part in (1, 2) for cell in cells))
