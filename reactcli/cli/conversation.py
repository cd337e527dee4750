"""The loop of `reactcli chat`, and its slash commands."""

import shlex
import sys
import uuid
from collections.abc import Callable, Iterator
from dataclasses import asdict, replace
from pathlib import Path

from reactcli.cli import answer_view, ingest, output, piped, saving
from reactcli.cli.export import render
from reactcli.cli.session import Session
from reactcli.errors import ReactError, UsageError
from reactcli.history.log import Log, Run
from reactcli.library.documents import EMPTY
from reactcli.models.specs import load_model

HELP = {
    "/help": "these commands",
    "/verbose": "show or hide the trace",
    "/sources": "the last answer's sources",
    "/open": "N: the page of source N, with its quote marked",
    "/docs": "the library's documents",
    "/doc": "NAME...: ask only these; with no name, all",
    "/ingest": "PATH...: add documents",
    "/model": "SPEC: change the model",
    "/export": "FILE: save the conversation as .html, .md, .csv or .xlsx",
    "/clear": "forget the conversation",
    "/exit": "leave (or Ctrl-D)",
}


class Conversation:
    def __init__(
        self, session: Session, name: str | None, resume: bool, password: str | None, as_json: bool
    ) -> None:
        self._session, self._password, self._as_json = session, password, as_json
        if resume and not name and not (name := Log().latest_session(session.library.store.name)):
            raise ReactError(
                "There is no conversation to continue. Start one with `reactcli chat`."
            )
        if name:
            session.agent.resume(name)
            output.note(f"Session {name}: {len(session.agent.turns)} earlier turns.")
        session.agent.session = name or uuid.uuid4().hex[:8]
        self._tell: Callable[[str], None] = output.note if as_json else output.say

    def run(self) -> int:
        interactive, code = sys.stdin.isatty(), 0
        if interactive:
            output.note("Ask a question. /help lists the commands; Ctrl-D leaves.")
        for line in self._lines() if interactive else iter(piped.read_line, ""):
            line = line.strip()
            if line.lower() in ("/exit", "/quit"):
                break
            try:
                if line.startswith("/"):
                    self._command(line)
                elif line:
                    self._turn(line)
            except ReactError as error:
                code = output.fail(str(error), 0 if interactive else 1)
            except OSError as error:
                if not error.filename:
                    raise
                code = output.fail(
                    f"Cannot use {error.filename}: {error.strerror}.", 1 - interactive
                )
            except KeyboardInterrupt:
                if not interactive:
                    raise
                output.note("Cancelled. The conversation goes on.")
        return code

    def _lines(self) -> Iterator[str]:
        from reactcli.cli.editor import lines

        session = self._session
        earlier = (
            [run.response.question for run in Log().runs(limit=200)] if session.agent.log else []
        )
        return lines(earlier, HELP, lambda: [d.name for d in session.library.documents()])

    def _turn(self, line: str) -> None:
        session = self._session
        response = session.run(session.agent.create_task(line, remember=True))
        answer_view.print_response(response, self._as_json, session.settings.usage)
        if not self._as_json:
            output.say("")

    def _command(self, line: str) -> None:
        name, _, rest = line.partition(" ")
        if name.lower() not in HELP:
            raise UsageError(f"There is no command {name}. /help lists them.")
        getattr(self, f"_{name.lower()[1:]}")(rest.strip())

    def _help(self, _: str) -> None:
        self._tell("\n".join(f"{name:<10}{about}" for name, about in HELP.items()))

    def _verbose(self, wanted: str) -> None:
        trace = self._session.trace
        trace.verbose = {"on": True, "off": False}.get(wanted, not trace.verbose)
        output.note(f"The trace is {'on' if trace.verbose else 'off'}.")

    def _sources(self, _: str) -> None:
        turns = self._session.agent.turns
        if not turns or not turns[-1].citations:
            output.note("There are no sources to show.")
        elif self._as_json:
            output.emit({"citations": [asdict(citation) for citation in turns[-1].citations]})
        else:
            answer_view.print_sources(turns[-1].citations)

    def _open(self, number: str) -> None:
        turns = [turn for turn in self._session.agent.turns if turn.citations]
        citation = answer_view.source(turns[-1] if turns else None, number)
        path = answer_view.show_source(self._session.library, citation, self._password)
        self._tell(f"Page {citation.page} of {citation.document}: {path}")

    def _docs(self, _: str) -> None:
        documents = self._session.library.documents()
        self._tell("\n".join(f"{d.name} ({d.pages} pages)" for d in documents) or EMPTY)

    def _doc(self, typed: str) -> None:
        session = self._session
        known = [document.name for document in session.library.documents()]
        names = [] if typed.lower() in ("", "all") else [typed] if typed in known else _words(typed)
        chosen = session.library.documents(names)
        session.docs = [document.path for document in chosen] if names else []
        self._renew()
        output.note(f"Asking {', '.join(d.name for d in chosen) if names else 'all documents'}.")

    def _ingest(self, typed: str) -> None:
        if not typed:
            raise UsageError("Name a file or a folder, as in /ingest report.pdf.")
        session = self._session
        paths = [typed] if Path(typed).expanduser().exists() else _words(typed)
        results = ingest.take_in(session.library, paths, self._password)
        ingest.report(results, aside=self._as_json)
        if session.docs:
            session.docs += [result.path for result in results if result.pages]
        self._renew()

    def _model(self, spec: str) -> None:
        session = self._session
        if spec:
            settings = replace(session.settings, model=spec)
            session.model, session.settings = load_model(None, settings), settings
            self._renew()
            session.model.announce()
        else:
            output.note(f"Model: {session.model.name}")

    def _export(self, typed: str) -> None:
        session = self._session
        if not session.agent.turns:
            raise UsageError("There is nothing to export yet. Ask a question first.")
        path = Path(typed.strip("'\"") or f"chat-{session.agent.session}.html")
        runs = [Run("", session.settings.library, None, None, "", t) for t in session.agent.turns]
        if target := saving.target(path, False, [session.library]):
            saving.save(target, render(runs, None, path, session.settings, self._password))

    def _clear(self, _: str) -> None:
        self._session.agent.reset()
        output.note("The conversation is forgotten.")

    def _renew(self) -> None:
        """An agent for the session's new model or documents, with the same memory."""
        old, new = self._session.agent, self._session.make_agent()
        new.turns, new.evidence, new.session = old.turns, old.evidence, old.session
        self._session.agent = new


def _words(typed: str) -> list[str]:
    try:
        return [word.strip("'\"") for word in shlex.split(typed, posix=sys.platform != "win32")]
    except ValueError:
        return [typed]
