"""calculate: arithmetic, whose result is only as good as its inputs."""

from decimal import Decimal

from reactcli.agent.evidence import defuse
from reactcli.agent.steps import Task
from reactcli.agent.toolbox import Result, Tool
from reactcli.checking.arithmetic import evaluate
from reactcli.checking.facts import Calculated
from reactcli.templates import Prompts
from reactcli.tools.base import Input, built_in


class Sum(Input):
    expression: str


def calculate(prompts: Prompts) -> Tool:
    def run(given: Sum, task: Task) -> Result:
        sums = []
        for expression in given.expression.strip("; ").split(";")[:20]:
            try:
                sums.append(Calculated(expression.strip(), Decimal(evaluate(expression))))
            except ValueError as error:
                values = {"expression": defuse(expression[:200]), "cause": defuse(str(error)[:200])}
                return Result(prompts("observations.bad_sum", **values), failed=True)
        return Result("\n".join(f"{s.expression} = {s.value:f}" for s in sums), facts=tuple(sums))

    return built_in("calculate", prompts, Sum, run, guided=True)
