"""What ask, chat and verify share: an agent, its trace, and --step."""

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout

from reactcli.agent.parser import parse, read_object
from reactcli.agent.runner import Runner
from reactcli.agent.steps import FINAL, Proposal, Response, Task
from reactcli.api.agent import AgentRunner
from reactcli.api.library import Library
from reactcli.api.needs import announce_downloads
from reactcli.cli import output
from reactcli.cli.ingest import add_pdfs
from reactcli.cli.progress import ask_line
from reactcli.cli.trace import Trace, print_proposal, shown_input
from reactcli.library.documents import select
from reactcli.models.specs import load_model
from reactcli.settings import Settings

MENU = "[Enter] run, [e]dit, [h]int, [a]nswer now, [s]top: "


class Session:
    def __init__(
        self,
        settings: Settings,
        docs: Sequence[str] | None,
        pdfs: list[str] | None = None,
        password: str | None = None,
        stepping: bool = False,
        may_be_empty: bool = False,
    ) -> None:
        self.settings, self.stepping, self.password = settings, stepping, password
        self.trace = Trace(settings.verbose or stepping)
        self.library = Library(settings)
        self.model = load_model(None, settings)
        self.model.announce()
        announce_downloads(self.library.store, self.model.profile)
        self.docs = [*(docs or ()), *add_pdfs(self.library, pdfs or [], password, self._warm_up)]
        if self.docs or not (settings.tools or may_be_empty):
            select(self.library.documents(), self.docs)
        self.agent = self.make_agent()

    def _warm_up(self) -> object:
        """A server's client takes seconds to import. The local model may need a download first."""
        return None if self.model.in_process else self.model.client

    def make_agent(self) -> AgentRunner:
        reads = self.library.documents() or not self.settings.tools
        ask = self._ask_user if sys.stdin.isatty() else None
        library = self.library if reads else None
        with redirect_stdout(sys.stderr):  # a user's tools may print
            agent = AgentRunner(library, self.model, self.settings, (), self.docs, ask)
        agent.listener = self.trace
        return agent

    def run(self, task: Task) -> Response:
        with self.trace:
            return self.finish(self.agent, task)

    def finish(self, agent: Runner, task: Task) -> Response:
        with redirect_stdout(sys.stderr):  # a user's tools may print
            while self.stepping and not task.response:
                self._steer(agent, task)
            return agent.finish(task.task_id)

    def _ask_user(self, question: str) -> str | None:
        self.trace.pause()
        output.note(question, "bold")
        return ask_line("Your reply: ")

    def _steer(self, agent: Runner, task: Task) -> None:
        task_id = task.task_id
        proposal = agent.propose(task_id)
        if proposal.action in (None, FINAL) or task.at_cap or task.hurried:
            agent.run_step(task_id)
            return
        self.trace.pause()
        typed = ask_line(MENU)
        choice, _, rest = ("s" if typed is None else typed or "r").partition(" ")
        match choice.lower():
            case "r" | "run" | "y":
                agent.run_step(task_id)
            case "e" | "edit":
                agent.run_step(task_id, action=_edited(proposal, rest))
            case "h" | "hint":
                agent.propose(task_id, input=rest or ask_line("Hint: "))
            case "a" | "answer":
                agent.propose(task_id, answer_now=True)
            case "s" | "stop" | "q":
                agent.abandon(task_id)
                raise KeyboardInterrupt
            case _:
                print_proposal(proposal)


def _edited(proposal: Proposal, typed: str) -> tuple[str, object] | None:
    """From `tool input`, as the trace shows an action, or from a JSON blob."""
    current = f"{proposal.action} {shown_input(proposal.action_input)}"
    if not typed and sys.stdin.isatty():
        from prompt_toolkit import PromptSession
        from prompt_toolkit.output import create_output

        typed = PromptSession[str](output=create_output(sys.stderr)).prompt(
            "Action: ", default=current
        )
    typed = (typed or ask_line("Action: ") or current).strip()
    if typed.startswith("{") and (blob := parse(typed)).action:
        return blob.action, blob.action_input
    name, _, given = typed.partition(" ")
    given = given.strip()
    return name, (read_object(given) if given.startswith("{") else None) or given.strip('"')
