"""Figures that a model passes to a user's tool and has read nowhere."""

import json
from decimal import Decimal
from typing import Any

from reactcli.agent.steps import Proposal, Step, Task, values_of
from reactcli.document.quantities import quantities


def invented_figures(task: Task, proposal: Proposal) -> list[str]:
    """None for a call that it has made before: it may have rightly converted what it read."""
    given = proposal.action_input
    if any((step.action, step.action_input) == (proposal.action, given) for step in task.steps):
        return []
    return _unseen(given, task, task.steps)


def insisted_on(task: Task, calls: list[Step]) -> list[str]:
    """Those in each tool's last call that ran, on which the answer may rest."""
    last = {step.action: step for step in calls if not step.failed}
    figures = []
    for step in last.values():
        unseen = _unseen(step.action_input, task, task.steps[: task.steps.index(step)])
        figures += [f"{figure} (passed to {step.action})" for figure in unseen]
    return figures


def _unseen(given: Any, task: Task, earlier: list[Step]) -> list[str]:
    texts = [task.question, *task.hints, *(f"{t.question}\n{t.answer}" for t in task.turns)]
    texts += [step.observation for step in earlier if not step.failed]
    seen = [quantity for text in texts for quantity in quantities(text)]
    known = {size for quantity in seen for size in (quantity.face, quantity.size)}
    figures = [json.dumps(value) for value in values_of(given) if type(value) in (int, float)]
    return [figure for figure in figures if abs(Decimal(figure)) not in known]
