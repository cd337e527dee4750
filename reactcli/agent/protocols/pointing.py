"""A model points at a table's cell, and code copies the value with its unit."""

import re
from dataclasses import replace

from reactcli.agent.steps import Task
from reactcli.document.quantities import PERCENT, sole_quantity
from reactcli.facts.cell_names import CELL, Grid, copied, grids, pointed
from reactcli.facts.sources import Source, sources_in


def shown_tables(task: Task) -> list[Grid]:
    """With only the rows that an observation has shown."""
    shown = "\n".join(step.observation for step in task.steps)
    return [
        replace(grid, rows={name: row for name, row in grid.rows.items() if f"{name} | " in shown})
        for grid in grids(task.passages)
    ]


def with_values(answer: str, tables: list[Grid], task: Task) -> str:
    """Each cell that the answer points at becomes its value, with its passage's id."""

    def value(cell: Source) -> str:
        return f"{copied(cell)} [{task.evidence.add(cell.passage)}]"

    def named(name: re.Match[str]) -> str:
        cell = pointed(name[0], tables)
        return value(cell) if cell else name[0]

    cell = _pointed_by_digits(answer, tables, task)
    return value(cell) if cell else CELL.sub(named, answer)


def _pointed_by_digits(answer: str, tables: list[Grid], task: Task) -> Source | None:
    """The cell of an answer that is only its digits, and so would lose "thousand".

    None if the digits may as well be from a sum, or from a place with another unit.
    """
    figure = sole_quantity(answer.rstrip("."))
    if not figure or figure.scale or figure.is_year or figure.unit == PERCENT:
        return None
    done = [step for step in task.steps if not step.failed]
    if not (done and done[-1].passages):
        return None
    cells = [cell for grid in tables for row in grid.rows.values() for cell in row.values()]
    prose = [s for passage in task.passages for s in sources_in(passage) if not s.in_table]
    same = [source for source in (*cells, *prose) if source.fact.quantity.face == figure.face]
    scales = {source.fact.quantity.scale for source in same}
    if len(scales) != 1 or scales == {0} or not same[0].in_table:
        return None
    # A cost is printed as negative and given as positive. The sign stays the model's.
    fact = same[0].fact
    signed = replace(fact.quantity, negative=figure.negative)
    return replace(same[0], fact=replace(fact, quantity=signed))
