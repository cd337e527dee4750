"""ask_user: a question back to the person. With nobody to ask, it ends the run."""

from collections.abc import Callable

from reactcli.agent.steps import Task
from reactcli.agent.toolbox import Result, Tool
from reactcli.checking.givens import Told
from reactcli.templates import Prompts
from reactcli.tools.base import Input, built_in

AskUser = Callable[[str], str | None]


class Question(Input):
    question: str


def ask_user(prompts: Prompts, ask: AskUser | None) -> Tool:
    def run(given: Question, task: Task) -> Result:
        reply = ask(given.question) if ask else None
        if not reply:
            return Result(given.question, needs_input=True)
        return Result(prompts("observations.reply", reply=reply), givens=(Told(reply, "user"),))

    return built_in("ask_user", prompts, Question, run, read_only=False)
