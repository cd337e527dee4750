"""How a run ends: its status, its verdict and its checked answer."""

from reactcli.agent.citations import Checked, check
from reactcli.agent.steps import FINAL, NOT_FOUND, VERDICTS, Response, Step, Task, opening
from reactcli.agent.voting import has_majority
from reactcli.templates import Prompts


def _checked(task: Task, answer: str, attribute: bool = True) -> Checked:
    asked = "\n".join([*(turn.question for turn in task.turns), task.question])
    declined = opening(answer, (NOT_FOUND, VERDICTS[2]))
    return check(answer, task.question, task.evidence, attribute and not declined, asked)


def faults(task: Task, answer: str, prompts: Prompts) -> str:
    """What to tell the model about an answer that it could mend, if anything."""
    if task.claim and not opening(answer, (*VERDICTS, NOT_FOUND)):
        return prompts("feedback.no_verdict")
    unsupported = _checked(task, answer).unsupported
    return prompts("feedback.unsupported", unsupported=unsupported) if unsupported else ""


def respond(task: Task, last: Step, model: str) -> Response:
    asking_user = last.action != FINAL
    answer = last.observation if asking_user else str(last.action_input)
    checked = Checked([], []) if asking_user else _checked(task, answer, last.by != "code")
    verdict = (opening(answer, VERDICTS) or VERDICTS[2]) if task.claim else None
    unsettled = not has_majority(last.votes) if last.votes else task.at_cap
    unsettled |= task.hurried and last.by == "code" and not opening(answer, (NOT_FOUND, *VERDICTS))
    if asking_user:
        status = "needs_input"
    elif unsettled:
        status = "step_limit"
    elif opening(answer, (NOT_FOUND,)) and not task.claim:
        status = "not_found"
    else:
        status = "answered"
    return Response(
        task.task_id,
        task.question,
        answer,
        status,
        model,
        checked.citations,
        [] if last.by == "code" else checked.unsupported,  # a notice claims nothing
        [*task.steps, last] if asking_user else list(task.steps),
        task.usage,
        last.thought,
        verdict,
        last.votes,
    )


def unreadable(model: str, step: Step) -> str:
    said = " ".join(str(step.action_input).split())[:160]
    return (
        f"{model} gave three unreadable replies in a row (the last: {said or 'empty'!r}). "
        "Try --protocol tools or --protocol guided, a higher token limit, or a stronger model."
    )
