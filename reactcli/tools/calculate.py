"""calculate: a formula over numbers and facts, whose result is only as good as its inputs."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from reactcli.agent.evidence import defuse
from reactcli.agent.steps import Task
from reactcli.agent.toolbox import Result, Tool
from reactcli.checking.sums import Calculated
from reactcli.facts import expr
from reactcli.facts.amounts import RATES
from reactcli.facts.cell_names import Grid, grids, pointed
from reactcli.facts.expr import TRUTH, Expr, Name, Number
from reactcli.facts.formula_parser import parse
from reactcli.facts.formula_writer import written
from reactcli.facts.passages import Passage
from reactcli.templates import Prompts
from reactcli.tools.base import Input, built_in

MAX_FORMULAS = 20
CONSTANTS = ("12", "100", "365")
"""Months, hundredths and days, which are taken for no cell's figure. Nor is a single digit."""


class Sum(Input):
    expression: str


def calculated(
    formula: str, passages: Sequence[Passage], tables: list[Grid], guided: bool
) -> Calculated:
    """A name is a fact's id, or a cell as [row | column]. Raises ValueError, with the cause."""

    def meant(name: str) -> Number:
        by_id = (fact for passage in passages for fact in passage.facts if fact.id == name)
        cell = pointed(name, tables)
        if not (fact := cell.fact if cell else next(by_id, None)):
            raise ValueError(
                f"there is no cell [{name}]" if "|" in name else f"{name!r} is not arithmetic"
            )
        return Number(fact.quantity, fact.id)

    typed = parse(formula, in_order=partial(_forwards, tables) if guided else None)
    bound = expr.bound(typed, meant)
    bound = _with_units(bound, tables) if guided else bound
    value = expr.evaluate(bound)
    if not (guided or expr.names(typed) or value.unit == TRUTH):
        return Calculated(formula, value.number, f"{value.number:f}")
    facts = (leaf.fact for leaf in expr.leaves(bound) if isinstance(leaf, Number) and leaf.fact)
    return Calculated(written(bound), value.number, str(value), tuple(facts))


def _forwards(tables: list[Grid], first: Expr, second: Expr) -> tuple[Expr, Expr]:
    """A change between two cells is from the earlier year to the later.

    A small model lists them as the table does, newest first, and would turn a rise into a fall.
    """
    if not (isinstance(first, Name) and isinstance(second, Name)):
        return first, second
    old, new = pointed(first.text, tables), pointed(second.text, tables)
    is_backwards = old and new and old.year > new.year > 0
    return (second, first) if is_backwards else (first, second)


def _with_units(formula: Expr, grids: list[Grid]) -> Expr:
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


def calculate(prompts: Prompts, guided: bool) -> Tool:
    def run(given: Sum, task: Task) -> Result:
        sums, tables = [], grids(task.passages)
        for formula in map(str.strip, given.expression.strip("; ").split(";")[:MAX_FORMULAS]):
            try:
                sums.append(calculated(formula, task.passages, tables, guided))
            except ValueError as error:
                values = {"expression": defuse(formula[:200]), "cause": defuse(str(error)[:200])}
                return Result(prompts("observations.bad_sum", **values), failed=True)
        lines = (f"{worked.expression} = {worked.shown}" for worked in sums)
        return Result("\n".join(lines), givens=tuple(sums))

    return built_in("calculate", prompts, Sum, run, takes_formula=True)
