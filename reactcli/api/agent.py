"""The public AgentRunner: a runner wired to a model, a library's tools and the log."""

import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reactcli.agent import outcome
from reactcli.agent.citation_marks import rewritten
from reactcli.agent.evidence import GONE, Evidence, defuse
from reactcli.agent.runner import Runner, protocol_for
from reactcli.agent.steps import (
    FINAL,
    Doing,
    Listener,
    Response,
    Status,
    Step,
    Task,
)
from reactcli.agent.toolbox import Tool
from reactcli.api.holdings import Holdings, listed
from reactcli.checking.judges import Judges
from reactcli.document.tables import Box
from reactcli.errors import UsageError
from reactcli.history.log import Log
from reactcli.library.documents import Document, select
from reactcli.library.embedding import Progress
from reactcli.models.entailment import relation_if_at_hand
from reactcli.models.specs import load_model
from reactcli.settings import Settings, checked_question, parse, setting_name
from reactcli.templates import Prompts
from reactcli.tools.ask_user import AskUser, ask_user
from reactcli.tools.base import Shelf
from reactcli.tools.calculate import calculate
from reactcli.tools.diff import diff
from reactcli.tools.doc_search import doc_search
from reactcli.tools.list_documents import list_documents
from reactcli.tools.lookup import lookup
from reactcli.tools.read_page import read_page
from reactcli.tools.summarize import Summarizer, summarize, within
from reactcli.tools.view_page import view_page

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel
    from langchain_core.tools import BaseTool

    from reactcli.api.tuning import Tuned
    from reactcli.models.chat import ChatModel

MAX_WORDS = 2000


def reading_tools(library: Holdings, shelf: Shelf, k: int | None, model: "ChatModel") -> list[Tool]:
    """The tools that need no chat model."""
    search = doc_search(shelf, library.retriever, k, lambda: model.context)
    sees = model.profile.sees and not shelf.brief
    tools = [search, read_page(shelf, sees), lookup(shelf), list_documents(shelf)]

    def draw(path: str, page: int, window: Box | None) -> bytes:
        return library.draw(path, page, password=os.getenv("REACTCLI_PASSWORD"), window=window)[0]

    return tools + [view_page(shelf, draw)] * sees


class AgentRunner(Runner):
    """Make one with `from_library` or `from_tools`."""

    def __init__(
        self,
        library: Holdings | None,
        model: "ChatModel",
        settings: Settings,
        tools: Iterable["BaseTool"] = (),
        documents: Iterable[str] = (),
        ask: AskUser | None = None,
        may_ask: bool = True,
    ) -> None:
        self.library, self._given_tools = library, list(tools)
        self.session: str | None = None
        self.log = Log() if settings.save else None
        self._summarizer: Summarizer | None = None
        prompts, own = Prompts(settings.prompts), _own_tools(self._given_tools, settings)
        guided = protocol_for(model, settings) == "guided"
        ours = [calculate(prompts, guided)] if library else []
        if library and may_ask and not guided:  # a small model asks the user whenever it is stuck
            ours.append(ask_user(prompts, ask))
        shelf = Shelf(library.store, tuple(documents), prompts, brief=guided) if library else None
        if library and shelf:
            self._summarizer = Summarizer(
                shelf, model, self.call, lambda text: self.listener(Doing(text)), settings.lang
            )
            reading = reading_tools(library, shelf, settings.k, model)
            reading += [diff(shelf)] if library.documents(shelf.names)[1:] else []
            if not guided:  # a small model calls it for one fact, and then reads for many minutes
                reading.append(summarize(self._summarizer))
            ours = [*reading, *ours]

        def names() -> list[str]:
            found = shelf.documents() if shelf else []
            return [defuse(f"{d.name} ({d.language}, {d.pages} pages)") for d in found]

        judges = Judges(library.meanings, relation_if_at_hand) if library else None
        super().__init__(model, [*ours, *own], settings, prompts, names, judges)

    @classmethod
    def from_library(
        cls,
        library: Holdings,
        model: "str | BaseChatModel | None" = None,
        tools: Iterable["BaseTool"] = (),
        *,
        documents: str | Iterable[str] | None = None,
        ask_user: AskUser | None = None,
        listener: Listener | None = None,
        **settings: Any,
    ) -> "AgentRunner":
        """An agent that reads a library, or only `documents`. Other keywords are settings."""
        chosen = _with(library.settings, settings)
        agent = cls(library, load_model(model, chosen), chosen, tools, listed(documents), ask_user)
        agent.listener = listener or agent.listener
        return agent

    @classmethod
    def from_tools(
        cls,
        tools: Iterable["BaseTool"],
        model: "str | BaseChatModel | None" = None,
        *,
        listener: Listener | None = None,
        **settings: Any,
    ) -> "AgentRunner":
        """An agent with these tools and no documents."""
        chosen = Settings.load(**settings)
        agent = cls(None, load_model(model, chosen), chosen, tools)
        agent.listener = listener or agent.listener
        return agent

    @staticmethod
    def tune(
        out: str | Path,
        *,
        data: str | Path | None = None,
        base: str | None = None,
        library: str | None = None,
        epochs: int = 1,
        force: bool = False,
        progress: Progress = lambda *_: None,
    ) -> "Tuned":
        """Teach `base` from the good saved runs, or from an exported file, and write a GGUF.

        `force` replaces a file at `out` that reactcli did not write.
        """
        from reactcli.api.tuning import tune

        given = Path(data).expanduser() if data else None
        return tune(Path(out).expanduser(), given, base, library, epochs, force, progress)

    def resume(self, session: str) -> None:
        """Save `chat` turns under this name, after those that it already has."""
        self.session = session
        self.turns, self.evidence = (self.log or Log()).conversation(session)

    def _remember(self, task: Task) -> None:
        """What rests on a page that has since changed or gone can no longer be cited."""
        passages = self.evidence.passages
        if self.library:
            pages = {(p.path, p.page, p.version): p for p in passages if p.text}
            stale = {key for key, passage in pages.items() if not self.library.source_of(passage)}
            passages[:] = [GONE if (p.path, p.page, p.version) in stale else p for p in passages]
            self.evidence.givens = [] if stale else self.evidence.givens
        super()._remember(task)
        task.turns = [
            replace(turn, citations=[c for c in turn.citations if self.evidence.get(c.id)])
            for turn in task.turns
        ]

    def reset(self) -> None:
        super().reset()
        if self.log and self.session:
            self.log.close_session(self.session)

    def brief(
        self,
        topic: str,
        *,
        documents: str | Iterable[str] | None = None,
        words: int = 300,
        fresh: bool = False,
        finish: Callable[[Runner, Task], object] = lambda agent, task: agent.finish(task.task_id),
    ) -> Response:
        """A short note in which every sentence has a source and has been checked.

        One that was stopped carries on, unless it is to be `fresh`. `finish` runs each question.
        """
        from reactcli.api.briefing import Briefing
        from reactcli.jobs.brief import choosing, writing

        if not (self.library and self._summarizer):
            raise UsageError("This agent has no documents. Make it with from_library.")
        library, topic = self.library, checked_question(topic)
        _check_length(words, 50)
        self.model.announce()
        allowed = select(self._summarizer.shelf.documents(), listed(documents))
        is_named = bool(documents or self._summarizer.shelf.names)
        chosen = choosing.documents(topic, allowed, is_named, library.retriever)

        def agent_for(document: Document) -> Runner:
            tools, paths = self._given_tools, [document.path]
            return AgentRunner(library, self.model, self.settings, tools, paths, may_ask=False)

        keeping = self.log, self._changed
        briefing = Briefing(self, chosen, library.retriever, *keeping, agent_for, finish)
        work = briefing.task(topic, words, fresh)
        work.evidence.judges = self._judges
        works = {document.path: library.imprint(document).short for document in chosen}
        try:
            with self._working(work):
                work.response = writing.brief(briefing.desk(work), words, works, self.model.name)
        finally:
            if self.log:
                self.log.make_last(work.task_id)
        self._changed(work)
        return work.response

    def summarize(
        self,
        document: str | Iterable[str],
        about: str | None = None,
        pages: str | None = None,
        words: int | None = None,
    ) -> Response:
        """A cited summary of one or more whole documents, or of `pages` such as "3-9"."""
        if not self._summarizer:
            raise UsageError("This agent has no documents. Make it with from_library.")
        shelf = self._summarizer.shelf
        found = list(dict.fromkeys(d for name in listed(document) for d in shelf.documents(name)))
        if words is not None:
            _check_length(words, 20)
            words = max(1, words // len(found))
        asked = f"Summarise {', '.join(d.name for d in found)}{f', about {about}' if about else ''}"
        task = Task(asked, len(found) + 1, evidence=Evidence(judges=self._judges))
        with self._working(task):
            texts = [self._summary(task, one, about, pages, words) for one in found]
        headed = (f"## {one.name}\n{text}" for one, text in zip(found, texts, strict=True))
        last = Step("", FINAL, "\n\n".join(headed) if found[1:] else texts[0], "")
        response = outcome.respond(replace(task, question=""), last, self.model.name)
        task.response = replace(response, question=asked)
        self._changed(task)
        return task.response

    def _summary(
        self,
        task: Task,
        document: Document,
        about: str | None,
        pages: str | None,
        words: int | None,
    ) -> str:
        """With ids of the task's evidence. It goes back to the model once if it has faults."""
        assert self._summarizer
        text, own = self._summarizer.summarize(task, document, about, pages, words)
        own.judges = self._judges
        if faults := "; ".join(outcome.reasons(Task("", 1, evidence=own), text)):
            task.steps.append(Step("", FINAL, text, faults, failed=True))
            text = self._summarizer.mend(task, document, text, faults, own)
        return rewritten(
            within(text, words) if words else text,
            lambda n: (
                task.evidence.add(p) if (p := own.get(n)) else n + len(task.evidence.passages)
            ),
        )

    def _changed(self, task: Task, ended: Status | None = None) -> None:
        if not self.log:
            return
        status, name = ended or Status.RUNNING, self.model.name
        response = task.response or Response(
            task.task_id, task.question, "", status, name, [], [], task.steps, task.usage
        )
        library = self.library.store.name if self.library else ""
        self.log.save(task, response, library, self.session if task.remember else None)


def _check_length(words: int, least: int) -> None:
    if not least <= words <= MAX_WORDS:
        raise UsageError(f"--words must be from {least} to {MAX_WORDS:,}.")


def _with(settings: Settings, changes: dict[str, Any]) -> Settings:
    given = {setting_name(name): value for name, value in changes.items() if value is not None}
    return replace(settings, **{name: parse(name, value, name) for name, value in given.items()})


def _own_tools(tools: Iterable["BaseTool"], settings: Settings) -> list[Tool]:
    given = list(tools)
    if not given and not settings.tools:
        return []
    from reactcli.tools.own import adapt, load_tools

    return [adapt(tool) for tool in given + (load_tools(settings.tools) if settings.tools else [])]
