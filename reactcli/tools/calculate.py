"""calculate: arithmetic, whose result is only as good as its inputs."""

from decimal import Decimal

from reactcli.agent.evidence import defuse
from reactcli.agent.steps import Task
from reactcli.agent.toolbox import Result, Tool
from reactcli.checking import formulas
from reactcli.checking.arithmetic import evaluate
from reactcli.checking.givens import Calculated
from reactcli.facts.cell_names import grids
from reactcli.templates import Prompts
from reactcli.tools.base import Input, built_in


class Sum(Input):
    expression: str


def calculate(prompts: Prompts, guided: bool) -> Tool:
    def run(given: Sum, task: Task) -> Result:
        sums, lines = [], []
        tables = grids(task.passages)
        for written in map(str.strip, given.expression.strip("; ").split(";")[:20]):
            try:
                term = (
                    formulas.resolve(written, tables)
                    if guided or formulas.is_formula(written)
                    else None
                )
                expression = term.text if term else written
                value = Decimal(evaluate(expression))
            except ValueError as error:
                values = {"expression": defuse(written[:200]), "cause": defuse(str(error)[:200])}
                return Result(prompts("observations.bad_sum", **values), failed=True)
            shown = formulas.shown(value, term) if term else f"{value:f}"
            sums.append(Calculated(expression, value, shown))
            lines.append(f"{expression} = {shown}")
        return Result("\n".join(lines), givens=tuple(sums))

    return built_in("calculate", prompts, Sum, run, guided=True)
