"""What `AgentRunner.brief` works with: its task in the log, and an agent for each question."""

import logging
from collections.abc import Callable
from dataclasses import dataclass

from reactcli.agent.runner import Runner
from reactcli.agent.steps import By, Doing, Event, Proposal, Step, Task
from reactcli.api.fingerprints import fingerprint
from reactcli.facts.passages import Passage
from reactcli.history.log import Log
from reactcli.jobs.brief.choosing import HITS
from reactcli.jobs.brief.research import Desk
from reactcli.language.words import language
from reactcli.library.documents import Document
from reactcli.retrieval.retriever import Retriever

log = logging.getLogger("reactcli")


@dataclass(frozen=True)
class Briefing:
    agent: Runner
    documents: list[Document]
    retriever: Retriever
    history: Log | None
    save: Callable[[Task], None]
    agent_for: Callable[[Document], Runner]
    finish: Callable[[Runner, Task], object]
    """Runs a question's task to its end."""

    def task(self, topic: str, words: int, fresh: bool) -> Task:
        """The same brief as far as it got, if it was stopped, or else a new one."""
        if not self.history:
            return Task(topic, 0)
        asked = ["brief", topic, words, [document.path for document in self.documents]]
        name = fingerprint(asked, self.documents, self.agent.model.name, self.agent.settings)
        if stopped := None if fresh else self.history.stopped(name):
            log.info("Carrying on after %d steps. --fresh starts again.", len(stopped.steps))
        self.save(task := stopped or Task(topic, 0))
        self.history.mark(task.task_id, "fingerprint", name)
        return task

    def desk(self, task: Task) -> Desk:
        agent = self.agent
        return Desk(
            task=task,
            documents=self.documents,
            prompts=agent.prompts,
            language=agent.settings.lang or language(task.question),
            is_small=agent.protocol == "guided",
            context=lambda: agent.model.context,
            call=agent.call,
            ask=self._ask,
            search=self._search,
            doing=lambda text: agent.listener(Doing(text)),
            record=lambda step: self._record(task, step),
        )

    def _ask(self, question: str, document: Document) -> Task:
        def listen(event: Event) -> None:
            if isinstance(event, Doing):  # the status line goes on showing the question
                event = Doing(f"{question[:50]} {event.text}")
            self.agent.listener(event)

        agent = self.agent_for(document)
        agent.listener = listen
        self.finish(agent, asked := agent.create_task(question))
        return asked

    def _search(self, question: str, document: Document) -> list[Passage]:
        hits = self.retriever.search(question, [document], HITS, "hybrid", None)
        return [hit.surroundings for hit in hits]

    def _record(self, task: Task, step: Step) -> None:
        task.steps.append(step)
        self.save(task)
        self.agent.listener(Proposal("", step.action, step.action_input, By.CODE))
        self.agent.listener(step)
