"""The runner: it owns tasks, memory and the cap, and carries out what the worker proposes."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any

from reactcli.agent import outcome, pictures
from reactcli.agent.evidence import Evidence
from reactcli.agent.invented import insisted_on, invented_figures
from reactcli.agent.protocols.asking import Asking, Setup
from reactcli.agent.protocols.guided import GuidedProtocol
from reactcli.agent.protocols.json_blob import JsonProtocol
from reactcli.agent.protocols.tool_calls import ToolsProtocol
from reactcli.agent.steps import (
    FINAL,
    THINK,
    By,
    Doing,
    Draft,
    Exchange,
    Listener,
    Proposal,
    Response,
    Status,
    Step,
    Task,
)
from reactcli.agent.toolbox import Result, Tool, Toolbox
from reactcli.agent.worker import Worker
from reactcli.checking.givens import Told
from reactcli.checking.judges import Judges
from reactcli.errors import ModelError, TooLargeError, UnreadableError, UsageError
from reactcli.models.chat import ChatModel, Request
from reactcli.models.replies import Reply
from reactcli.settings import Settings, checked_question
from reactcli.templates import Prompts

MAX_UNREADABLE = 3
MAX_SHRINKS = 4
VERIFY_STEPS = 5
PROTOCOLS: dict[str, Callable[[Setup], Asking]] = {
    "json": JsonProtocol,
    "tools": ToolsProtocol,
    "guided": GuidedProtocol,
}


@dataclass(frozen=True)
class UpcomingStep:
    task_id: str
    number: int
    proposal: Proposal | None
    """Known once `propose` has asked the model."""


class Runner:
    def __init__(
        self,
        model: ChatModel,
        tools: Iterable[Tool],
        settings: Settings,
        prompts: Prompts,
        documents: Callable[[], list[str]] = list,
        judges: Judges | None = None,
    ) -> None:
        self._judges = judges
        self.model, self.settings, self.prompts = model, settings, prompts
        self.listener: Listener = lambda event: None
        self.turns: list[Response] = []
        self.evidence = Evidence()
        self.protocol = protocol_for(model, settings)
        self._is_small = self.protocol == "guided"
        self.toolbox = Toolbox(tools, prompts, suggests=not self._is_small)
        think = settings.strategy != "act"
        self._setup = Setup(
            model, self.call, self.toolbox, prompts, settings.lang, think, documents
        )
        asking = PROTOCOLS[self.protocol](self._setup)
        self._worker = Worker(asking, settings.strategy, settings.samples, self._setup.reads)
        self._tasks: dict[str, Task] = {}

    def query(self, question: str) -> Response:
        """Answer one question, with no memory."""
        return self.finish(self.create_task(question).task_id)

    def chat(self, message: str) -> Response:
        """Answer in the light of earlier turns, and remember this one."""
        return self.finish(self.create_task(message, remember=True).task_id)

    def verify(self, claim: str) -> Response:
        """Judge a claim. The response has a `verdict`."""
        return self.finish(self.create_task(claim, claim=True).task_id)

    def reset(self) -> None:
        """Forget the conversation."""
        self.turns, self.evidence = [], Evidence()

    def create_task(
        self,
        question: str,
        *,
        remember: bool = False,
        claim: bool = False,
        max_steps: int | None = None,
    ) -> Task:
        cap = min(VERIFY_STEPS, self.settings.max_steps) if claim else self.settings.max_steps
        task = Task(checked_question(question), max_steps or cap, claim, remember)
        if remember:
            self._remember(task)
        task.evidence.judges = self._judges
        self._changed(task)
        self._tasks[task.task_id] = task
        return task

    def get_completed_steps(self, task_id: str) -> list[Step]:
        return list(self._task(task_id).steps)

    def get_upcoming_steps(self, task_id: str) -> list[UpcomingStep]:
        """The one pending step, until the task ends."""
        task = self._task(task_id)
        step = UpcomingStep(task_id, len(task.steps) + 1, next(iter(task.upcoming), None))
        return [] if task.response else [step]

    def propose(self, task_id: str, input: str | None = None, answer_now: bool = False) -> Proposal:
        """What the next step would do. `input` is a person's hint, which the model then sees."""
        task = self._open_task(task_id)
        if input and input.strip():
            task.hint = f"{task.hint}\n{checked_question(input)}".strip()
            task.evidence.givens.append(Told(input, "user"))
        task.hurried |= answer_now
        if input or answer_now:
            task.upcoming = []
        if not task.upcoming:
            self.listener(Doing("Thinking"))
            with self._working(task):
                task.upcoming = self._proposals(task)
            self.listener(task.upcoming[0])
        return task.upcoming[0]

    def run_step(
        self, task_id: str, input: str | None = None, action: tuple[str, Any] | None = None
    ) -> Step:
        """Take exactly one step: the model's, or `action` in its place."""
        task = self._open_task(task_id)
        if action:
            task.hint = "\n".join(filter(None, (task.hint, input)))
            task.upcoming = [Proposal("", action[0], action[1], by=By.USER)]
            self.listener(task.upcoming[0])
        else:
            self.propose(task_id, input)
        with self._working(task):
            step = self._take(task, task.upcoming[0])
            task.steps.append(step)
            task.hint, task.upcoming = "", task.upcoming[1:]
            if task.at_cap or step.is_last:
                task.upcoming = []
            self.listener(step)
            if task.upcoming:
                self.listener(task.upcoming[0])
            recent = task.steps[-MAX_UNREADABLE:]
            if len(recent) == MAX_UNREADABLE and not any(step.action for step in recent):
                raise UnreadableError(outcome.unreadable(self.model.name, step))
        if task.response and task.remember:
            self.turns.append(task.response)
        self._changed(task)
        return step

    def finalize_response(self, task_id: str) -> Response:
        response = self._task(task_id).response
        if response is None:
            raise UsageError("The task has not ended. Call run_step until a step is_last.")
        return response

    def finish(self, task_id: str) -> Response:
        """Run a task to its end, and let go of it."""
        while not self._task(task_id).response:
            self.run_step(task_id)
        response = self.finalize_response(task_id)
        del self._tasks[task_id]
        return response

    def abandon(self, task_id: str) -> None:
        """Stop a task that has not ended."""
        self._changed(self._open_task(task_id), Status.INTERRUPTED)
        del self._tasks[task_id]

    def call(self, task: Task, request: Request) -> Reply:
        """Call the model on a task's account."""
        whole = [pictures.resolved(message, task.pictures) for message in request.messages]
        reply = self.model.complete(
            replace(request, messages=whole), lambda text: self.listener(Draft(text))
        )
        step = None if task.upcoming else len(task.steps)
        task.exchanges.append(
            Exchange(request.as_sent(), reply.as_message(), [*request.tools], step)
        )
        task.usage.model_calls += 1
        task.usage.input_tokens += reply.input_tokens
        task.usage.output_tokens += reply.output_tokens
        if price := self.model.price:
            task.usage.cost = (task.usage.cost or 0) + reply.cost(price)
        return reply

    def _remember(self, task: Task) -> None:
        task.turns, task.evidence = list(self.turns), self.evidence
        task.earlier_givens = len(self.evidence.givens)

    def _changed(self, task: Task, ended: Status | None = None) -> None:
        """A task has begun, taken a step, or been `interrupted` or `failed`."""

    def _task(self, task_id: str) -> Task:
        if task_id not in self._tasks:
            raise UsageError(f"There is no task {task_id!r}. Use the task_id of create_task().")
        return self._tasks[task_id]

    def _open_task(self, task_id: str) -> Task:
        if self._task(task_id).response:
            raise UsageError("The task has ended. Call finalize_response for its answer.")
        return self._tasks[task_id]

    @contextmanager
    def _working(self, task: Task) -> Iterator[None]:
        started = time.monotonic()
        try:
            yield
        except BaseException as error:
            self._changed(
                task, Status.FAILED if isinstance(error, Exception) else Status.INTERRUPTED
            )
            raise
        finally:
            task.usage.seconds = round(task.usage.seconds + time.monotonic() - started, 3)

    def _proposals(self, task: Task) -> list[Proposal]:
        """If the chance to mend an answer comes to nothing, the answer stands, with its flags."""
        last = task.steps[-1] if task.steps else None
        draft = last and last.action == FINAL and not last.votes
        try:
            proposals = self._fitting(task)
        except ModelError:
            if not draft:
                raise
            proposals = [Proposal(problem="failed")]
        if last and draft and proposals[0].problem:
            return [Proposal(last.thought, FINAL, last.action_input)]
        return proposals

    def _fitting(self, task: Task) -> list[Proposal]:
        """An overflow shrinks the model's context, so the worker's next prompt is smaller."""
        for _ in range(MAX_SHRINKS):
            with suppress(TooLargeError):
                return self._worker.propose(task)
        return self._worker.propose(task)

    def _is_watched(self, call: Proposal | Step) -> bool:
        """A small model fills a tool's fields with guesses, and the result then looks sound."""
        tool = self.toolbox.find(call.action)
        is_own_tool = tool is not None and not tool.is_built_in
        return is_own_tool and self._is_small and self._setup.reads and call.by == By.MODEL

    def _take(self, task: Task, proposal: Proposal) -> Step:
        closing = (task.at_cap or task.hurried) and proposal.by != By.USER
        if closing and proposal.action != FINAL:
            proposal = Proposal("", FINAL, self.prompts("notices.no_answer"), by=By.CODE)
        tool = self.toolbox.find(proposal.action)
        if proposal.action == FINAL:
            strategy = self.settings.strategy
            result = outcome.review(task, proposal, strategy, self.prompts, self._is_small)
        elif proposal.action == THINK and not tool:
            result = Result(self.prompts("feedback.thought"))
        elif proposal.problem:
            native = self.protocol == "tools"
            text = self.prompts("feedback.unreadable", problem=proposal.problem, native=native)
            result = Result(text, failed=True)
        elif self._is_watched(proposal) and (figures := invented_figures(task, proposal)):
            result = Result(self.prompts("feedback.invented", figures=figures), failed=True)
        else:
            self.listener(Doing(f"Running {proposal.action}"))
            result = self.toolbox.carry_out(proposal, task)
        step = Step(
            proposal.thought,
            tool.name if tool else proposal.action,
            proposal.action_input,
            result.text,
            proposal.by,
            task.hint,
            result.passages,
            result.failed,
            bool(result.needs_input or result.ending)
            or (proposal.action == FINAL and not result.failed),
            proposal.call_id,
            proposal.votes,
            result.picture.reference if result.picture else "",
        )
        if result.picture:
            task.pictures[step.picture] = result.picture.url
        if result.ending:
            task.response = outcome.ended(task, step, self.model.name, result.ending)
        elif step.is_last:
            guessed = insisted_on(task, list(filter(self._is_watched, task.steps)))
            task.response = outcome.respond(task, step, self.model.name, guessed)
            if not self.toolbox.find("view_page"):
                task.response = outcome.pointing_at_figure(task, task.response, self.prompts)
        return step


def protocol_for(model: ChatModel, settings: Settings) -> str:
    return settings.protocol or model.profile.protocol
