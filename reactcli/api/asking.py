"""Many questions over many documents. A cell that is already answered is taken from the log."""

import logging
import queue
import threading
from collections.abc import Iterator
from dataclasses import dataclass

from reactcli.agent.steps import Response, Status, Usage
from reactcli.api.agent import AgentRunner
from reactcli.api.fingerprints import fingerprint
from reactcli.errors import ReactError
from reactcli.library.documents import Document
from reactcli.machine import wait_for

log = logging.getLogger("reactcli")


@dataclass(frozen=True)
class Cell:
    documents: tuple[Document, ...]
    question: str


def fill(agent: AgentRunner, cells: list[Cell], fresh: bool) -> Iterator[tuple[Cell, Response]]:
    """Each cell's response as it comes. A failure is a response with the status `failed`."""
    waiting = []
    for cell in dict.fromkeys(cells):
        known = agent.log and not fresh and agent.log.runs(fingerprint=_fingerprint(agent, cell))
        if known:
            yield cell, known[-1].response
        else:
            waiting.append(cell)
    if reused := len(set(cells)) - len(waiting):
        log.info("%d answers are taken from the log. --fresh asks them again.", reused)
    if waiting:
        agent.model.announce()
    remaining = iter(waiting)
    done: queue.SimpleQueue[tuple[Cell, Response | BaseException]] = queue.SimpleQueue()

    def work() -> None:
        for cell in remaining:
            try:
                done.put((cell, _answer(agent, cell)))
            except BaseException as error:
                done.put((cell, error))

    # Daemons, so that Ctrl-C need not wait for a server. A user's tools may not be thread-safe.
    alone = agent.model.in_process or agent.settings.tools
    for _ in range(1 if alone else agent.settings.jobs):
        threading.Thread(target=work, daemon=True).start()
    for _ in waiting:
        cell, result = wait_for(done)
        if isinstance(result, BaseException):
            cause = str(result) if isinstance(result, ReactError) else repr(result)
            name = agent.model.name
            result = Response("", cell.question, cause, Status.FAILED, name, [], [], [], Usage())
        yield cell, result


def _answer(agent: AgentRunner, cell: Cell) -> Response:
    paths = [document.path for document in cell.documents]
    response = AgentRunner(agent.library, agent.model, agent.settings, (), paths).query(
        cell.question
    )
    if agent.log:
        agent.log.mark(response.run, "fingerprint", _fingerprint(agent, cell))
    return response


def _fingerprint(agent: AgentRunner, cell: Cell) -> str:
    return fingerprint(cell.question, cell.documents, agent.model.name, agent.settings)
