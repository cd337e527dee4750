"""The worker: given a task's steps so far, what comes next? It has no state.

A ReAct step is a Thought and an Action, which the model proposes here, and an Observation, which
the runner gets by carrying the action out. The strategies of the ReAct paper differ only in when
the model may act and how it is asked for the answer:

    react         think, act and observe until it answers; at the cap, one last call
    act           the same without thoughts
    cot           one search, then reasoning with no further action
    cot-sc        cot several times, and a vote
    react-cot-sc  react, and at the cap a vote in place of the last call
    cot-sc-react  cot-sc, and react if no answer has half of the votes
"""

from dataclasses import dataclass

from reactcli.agent.protocols.asking import Asking
from reactcli.agent.steps import FINAL, By, Proposal, Task
from reactcli.agent.voting import vote


@dataclass(frozen=True)
class Worker:
    asking: Asking
    strategy: str
    samples: int
    can_search: bool

    def propose(self, task: Task) -> list[Proposal]:
        if task.at_cap and self.strategy in ("cot-sc", "react-cot-sc"):
            return [vote(self.asking, task, self.samples)]
        if task.at_cap or task.hurried:
            return [self.asking.conclude(task, "last_call")]
        if self._may_act(task):
            return self.asking.next(task)
        if self.can_search and not task.steps:
            earlier = [turn.question for turn in task.turns[-1:]]
            return [Proposal("", "doc_search", " ".join([*earlier, task.question]), by=By.CODE)]
        if self.strategy == "cot":
            return [self.asking.conclude(task, "reason")]
        return [vote(self.asking, task, self.samples)]

    def _may_act(self, task: Task) -> bool:
        if self.strategy == "cot-sc-react":
            return any(step.action == FINAL for step in task.steps)  # the vote was sent back
        return self.strategy not in ("cot", "cot-sc")
