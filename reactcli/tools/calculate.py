"""calculate: arithmetic, whose result is only as good as its inputs."""

from decimal import Decimal

from reactcli.agent.evidence import defuse
from reactcli.agent.steps import Task
from reactcli.agent.toolbox import Result, Tool
from reactcli.checking import formulas
from reactcli.checking.arithmetic import evaluate
from reactcli.checking.facts import Calculated
from reactcli.checking.pointing import grids
from reactcli.templates import Prompts
from reactcli.tools.base import Input, built_in


class Sum(Input):
    expression: str


def calculate(prompts: Prompts) -> Tool:
    def run(given: Sum, task: Task) -> Result:
        sums, lines = [], []
        seen = (
            task.evidence.get(n) for step in task.steps if not step.failed for n in step.passages
        )
        tables = grids(filter(None, seen)) if formulas.is_formula(given.expression) else []
        for written in map(str.strip, given.expression.strip("; ").split(";")[:20]):
            try:
                term = formulas.resolve(written, tables) if formulas.is_formula(written) else None
                worked = Calculated(
                    term.text if term else written,
                    Decimal(evaluate(term.text if term else written)),
                )
            except ValueError as error:
                values = {"expression": defuse(written[:200]), "cause": defuse(str(error)[:200])}
                return Result(prompts("observations.bad_sum", **values), failed=True)
            value = formulas.shown(worked.value, term) if term else f"{worked.value:f}"
            sums.append(worked)
            lines.append(f"{worked.expression} = {value}")
        return Result("\n".join(lines), facts=tuple(sums))

    return built_in("calculate", prompts, Sum, run, guided=True)
