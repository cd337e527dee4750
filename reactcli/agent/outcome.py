"""How a run ends: its status, its verdict and its checked answer."""

from collections.abc import Sequence
from dataclasses import replace

from reactcli.agent.citation_marks import cited_ids
from reactcli.agent.citations import Checked, check, of_picture
from reactcli.agent.openings import declines, judgement
from reactcli.agent.second_opinion import finds_no_answer
from reactcli.agent.steps import (
    FINAL,
    By,
    Citation,
    Ending,
    Judgement,
    Proposal,
    Response,
    Status,
    Step,
    Task,
    values_of,
)
from reactcli.agent.toolbox import Result
from reactcli.checking.findings import Claim
from reactcli.checking.givens import Told
from reactcli.document.periods import periods, without_periods
from reactcli.facts.numbers import numbers_in
from reactcli.language.wording import wording
from reactcli.language.words import language
from reactcli.templates import Prompts


def _in_full(task: Task) -> str:
    """A follow-up such as "and in 2023?" asks about the same thing as the question before."""
    if wording(without_periods(task.question)).words:
        return task.question
    earlier = (without_periods(turn.question) for turn in reversed(task.turns))
    return f"{next((text for text in earlier if wording(text).words), '')} {task.question}".strip()


def _checked(task: Task, answer: str, attribute: bool = True) -> Checked:
    earlier = [Told(turn.question, "question") for turn in task.turns if not turn.verdict]
    evidence = replace(task.evidence, givens=[*task.evidence.givens, *earlier])
    judged = judgement(answer) if task.claim else None
    attribute &= not declines(answer) and judged is not Judgement.NOT_ENOUGH_INFO
    if not task.claim:
        return check(answer, _in_full(task), evidence, attribute)
    # A claim is no evidence for itself: it is checked with an answer that supports it.
    checked = check(answer, "", evidence, attribute)
    if judged is Judgement.SUPPORTS:
        marks = "".join(f"[{number}]" for number in cited_ids(checked.answer))
        claimed = check(f"{task.question} {marks}", "", evidence, attribute)
        stated = {finding.figure for finding in checked.findings}
        extra = [replace(f, start=-1) for f in claimed.findings if f.figure not in stated]
        own = {citation.id: citation for citation in checked.citations}
        cited = own | {c.id: c for c in claimed.citations if c.row or c.id not in own}
        faults = claimed.faults | checked.faults
        claims = [*checked.claims, *map(_apart, claimed.claims)]
        findings = checked.findings + extra
        return Checked(checked.answer, list(cited.values()), findings, faults, claims)
    restated = {number.text for number in numbers_in(task.question)}
    restated |= {str(mention.period.year) for mention in periods(task.question)}
    findings = [f for f in checked.findings if not (f.verdict.is_fault and f.figure in restated)]
    faults = {
        what: why
        for what, why in checked.faults.items()
        if what not in restated and (what[0].isdigit() or what not in task.question)
    }
    claims = [
        claim
        for claim in checked.claims
        if not any(f.verdict.is_fault and f.figure in restated for f in claim.findings)
    ]
    return replace(checked, findings=findings, faults=faults, claims=claims)


def _apart(claim: Claim) -> Claim:
    """The claim that was verified, which does not stand in the answer."""
    return Claim(claim.text, [replace(finding, start=-1) for finding in claim.findings], -1)


def has_majority(votes: dict[str, int]) -> bool:
    """The ReAct paper's threshold: the top answer has at least half of the votes."""
    return 2 * next(iter(votes.values())) >= sum(votes.values())


def review(
    task: Task, proposal: Proposal, strategy: str, prompts: Prompts, second_opinion: bool
) -> Result:
    """An answer ends the task, unless it is sent back: once, and only if that can help."""
    sent_back = any(step.action == FINAL and not step.votes for step in task.steps)
    answer, votes, advice = str(proposal.action_input), proposal.votes, ""
    if sent_back or task.at_cap or task.hurried or proposal.by != By.MODEL:
        return Result("")
    if votes:
        if strategy == "cot-sc-react" and not has_majority(votes):
            advice = prompts("feedback.no_majority", votes=votes)
    elif task.claim and not (judgement(answer) or declines(answer)):
        advice = prompts("feedback.no_verdict")
    elif not task.proves and (found := reasons(task, answer)):  # a proof is judged afterwards
        advice = prompts("feedback.unsupported", unsupported=found)
    elif second_opinion and not task.claim:
        advice = _doubt(task, answer, prompts)
    return Result(advice, failed=bool(advice))


def _doubt(task: Task, answer: str, prompts: Prompts) -> str:
    """A small model is too quick both to give up and to answer."""
    if declines(answer):
        looks = [step.action for step in task.steps]
        return prompts("feedback.one_look") if looks == ["doc_search"] else ""
    return prompts("feedback.no_answer_there") if finds_no_answer(task) else ""


def reasons(task: Task, answer: str) -> list[str]:
    return [f"{what} ({why})" for what, why in _checked(task, answer).faults.items()]


def _of_inputs(task: Task) -> list[Citation]:
    """An answer that a user's tool gave is on no page, but what went into the tool is."""
    told = {given.text for given in task.evidence.givens if isinstance(given, Told)}
    calls = (step for step in task.steps if step.observation in told)
    values = [value for step in calls for value in values_of(step.action_input)]
    cited = (check(str(value), _in_full(task), task.evidence).citations for value in values)
    return list({one.id: one for citations in cited for one in citations}.values())


def respond(task: Task, last: Step, model: str, guessed: Sequence[str] = ()) -> Response:
    """`guessed` are figures that went into a user's tool and were read nowhere."""
    asking_user, by_code = last.action != FINAL, last.by == By.CODE
    answer = last.observation if asking_user else str(last.action_input)
    checked = Checked(answer, [], [], {}) if asking_user else _checked(task, answer, not by_code)
    if by_code:  # a notice, which claims nothing
        checked = replace(checked, findings=[], faults={}, claims=[])
    elif not (asking_user or checked.citations or declines(answer)):
        checked = replace(checked, citations=_of_inputs(task))
    if not (by_code or asking_user or declines(answer)):
        faults = dict.fromkeys(guessed, "No passage gives it.")
        checked = replace(checked, faults=checked.faults | faults)
    unsettled = not has_majority(last.votes) if last.votes else task.at_cap
    unsettled |= task.hurried and by_code and not (declines(answer) or judgement(answer))
    if asking_user:
        status = Status.NEEDS_INPUT
    elif unsettled:
        status = Status.STEP_LIMIT
    elif declines(answer) and not task.claim:
        status = Status.NOT_FOUND
    else:
        status = Status.ANSWERED
    return Response(
        task.task_id,
        task.question,
        checked.answer,
        status,
        model,
        checked.citations,
        checked.unsupported,
        [*task.steps, last] if asking_user else list(task.steps),
        task.usage,
        last.thought,
        (judgement(answer) or Judgement.NOT_ENOUGH_INFO) if task.claim else None,
        last.votes,
        checked.findings,
        claims=checked.claims,
    )


def ended(task: Task, last: Step, model: str, ending: Ending) -> Response:
    """The answer is a tool's own, so there is nothing to check."""
    about = task.task_id, task.question, ending.text, Status.ANSWERED, model
    return Response(*about, [], [], [*task.steps, last], task.usage, reward=ending.reward)


def pointing_at_figure(task: Task, response: Response, prompts: Prompts) -> Response:
    """A model that cannot see has found nothing, and a search's best page has a figure."""
    best = [n for step in task.steps if not step.failed for n in step.passages[:2]]
    found = ((n, p) for n in best if (p := task.evidence.get(n)) and p.figure)
    if response.status != Status.NOT_FOUND or not (first := next(found, None)):
        return response
    number, passage = first
    notice = prompts("notices.in_figure", page=passage.page, language=language(task.question))
    others = [cited for cited in response.citations if cited.id != number]
    return replace(
        response,
        answer=f"{response.answer} {notice} [{number}]",
        citations=[*others, of_picture(number, passage, By.CODE)],
    )


def unreadable(model: str, step: Step) -> str:
    said = " ".join(str(step.action_input).split())[:160]
    return (
        f"{model} gave three unreadable replies in a row (the last: {said or 'empty'!r}). "
        "Try --protocol tools or --protocol guided, a higher token limit, or a stronger model."
    )
