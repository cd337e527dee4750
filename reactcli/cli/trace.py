"""A run as it happens, on stderr: a status line, and with --verbose every step."""

import json
import sys
import time
from typing import Any

from rich.live import Live
from rich.spinner import Spinner

from reactcli.agent.steps import FINAL, THINK, By, Doing, Draft, Event, Proposal, Response, Step
from reactcli.cli import output

FOLD = 900
"""Characters of an observation."""
CHOSEN_BY = {By.MODEL: "", By.CODE: "  (chosen by code)", By.USER: "  (chosen by you)"}


def shown_input(given: Any) -> str:
    return json.dumps(given, ensure_ascii=False, default=str)


def _line(aside: bool, label: str, style: str, text: str, remark: str = "") -> None:
    # Indented, so that no text from a PDF, a tool or a model can pose as a line of the trace.
    first, _, rest = text.partition("\n")
    dim = "dim" * (label == "Observation")
    output.write(aside, (f"{label}: ", f"bold {style}"), (first, dim), (remark, "dim"))
    if rest:
        output.indented((rest, dim), stderr=aside, by=2)


def print_proposal(proposal: Proposal | Step, aside: bool = True) -> None:
    if proposal.thought:
        _line(aside, "Thought", "magenta", proposal.thought)
    chooser = CHOSEN_BY[proposal.by]
    if proposal.action is None:
        _line(aside, "Unreadable reply", "red", str(proposal.action_input)[:500])
    elif proposal.action in (FINAL, THINK):
        _line(aside, "Action", "cyan", proposal.action, chooser)
    else:
        _line(
            aside,
            "Action",
            "cyan",
            f"{proposal.action} {shown_input(proposal.action_input)}",
            chooser,
        )


def print_observation(step: Step, aside: bool = True) -> None:
    if step.action == FINAL and not step.is_last:
        _line(aside, "Draft", "yellow", str(step.action_input))
    if step.observation:
        _line(
            aside, "Observation", "green", _folded(step.observation) if aside else step.observation
        )
        output.write(aside, "")


def _folded(text: str) -> str:
    """On a terminal, where it would push the thoughts off the screen."""
    if len(text) <= FOLD or not sys.stderr.isatty():
        return text
    shown = "\n".join(text[:FOLD].split("\n")[:12])
    return (
        f"{shown} …\n({len(text) - len(shown):,} more characters: `reactcli log last` shows them)"
    )


def replay(response: Response) -> None:
    """On stdout, since here the trace is the result."""
    for step in response.steps:
        if step.hint:
            _line(False, "Hint", "blue", step.hint)
        print_proposal(step, False)
        print_observation(step, False)
    if response.thought:
        _line(False, "Thought", "magenta", response.thought)


class Trace:
    """Listens to a runner. Inside `with`, a terminal always shows what the agent is doing."""

    def __init__(self, verbose: bool) -> None:
        self.verbose = verbose
        self._live: Live | None = None
        self._doing, self._draft = "Starting", ""
        self._spinner = Spinner("dots")
        self._since = time.monotonic()

    def __enter__(self) -> "Trace":
        self._doing, self._draft, self._since = "Starting", "", time.monotonic()
        return self

    def __exit__(self, *_: object) -> None:
        self.pause()

    def pause(self) -> None:
        """Clear the status line, until the next event."""
        if self._live:
            self._live.stop()
        self._live = None

    def __call__(self, event: Event) -> None:
        if isinstance(event, Doing):
            self._doing, self._draft = event.text, ""
            if not sys.stderr.isatty() and " part " in event.text:
                output.note(event.text)
        elif isinstance(event, Draft):
            self._draft = event.text
        elif self.verbose:
            self.pause()
            print_proposal(event) if isinstance(event, Proposal) else print_observation(event)
        if not self._live and sys.stderr.isatty():
            self._live = Live(
                console=output.console(True),
                get_renderable=self._status,
                transient=True,
                redirect_stdout=False,
                refresh_per_second=8,
            )
            self._live.start()

    def _status(self) -> Spinner:
        room = output.console(True).width * (3 if self.verbose else 1) // 2
        draft = " ".join(self._draft[-2000:].split())[-room:]
        seconds = f" {time.monotonic() - self._since:.0f} s  "
        self._spinner.update(text=output.text(self._doing, (seconds + draft, "dim")))
        return self._spinner
