"""The log: every run, saved as it goes."""

import json
import sqlite3
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from pathlib import PurePath
from typing import Any

from reactcli.agent.citation_marks import rewritten
from reactcli.agent.evidence import GONE, Evidence
from reactcli.agent.steps import Exchange, Response, Status, Task
from reactcli.checking import givens
from reactcli.database import Database
from reactcli.errors import ReactError
from reactcli.facts.passages import Passage
from reactcli.history import alive
from reactcli.history.log_migrations import MIGRATIONS
from reactcli.language.words import fold
from reactcli.readers import formats
from reactcli.settings import home

SCHEMA = """
CREATE TABLE runs (
    id TEXT NOT NULL UNIQUE,
    started TEXT NOT NULL,
    library TEXT NOT NULL,
    session TEXT,
    fingerprint TEXT,  -- of a grid cell: its document, question and settings
    correct INTEGER,   -- against a gold answer, where one is known
    system TEXT NOT NULL,  -- of a run from format 1, which kept no requests
    response TEXT NOT NULL,
    evidence TEXT NOT NULL,
    requests TEXT
);
CREATE INDEX runs_by_session ON runs (session);
CREATE INDEX runs_by_fingerprint ON runs (fingerprint)
"""
UNFINISHED = (Status.RUNNING, Status.INTERRUPTED, Status.FAILED)


@dataclass(frozen=True)
class Run:
    started: str
    library: str
    session: str | None
    correct: bool | None
    system: str
    """The system prompt of a run from format 1, from which its conversation can be rebuilt."""
    response: Response
    paths: tuple[str, ...] = ()
    """The files whose text the run saw."""

    def quotes(self, name: str) -> bool:
        """Whether it saw the file with this name, path or glob, or with this in its name."""
        wanted = fold(name)
        if not formats.by_name(wanted):
            wanted = f"*{wanted}*"
        patterns = [wanted, f"*/{wanted}"] if "/" in wanted else [wanted]
        seen = [fold(path if "/" in wanted else PurePath(path).name) for path in self.paths]
        return fold(name) in seen or any(fnmatchcase(s, p) for s in seen for p in patterns)


class Log(Database):
    def __init__(self) -> None:
        super().__init__(home() / "log.sqlite3", SCHEMA, MIGRATIONS)

    def save(self, task: Task, response: Response, library: str, session: str | None) -> None:
        used = {n for step in task.steps for n in step.passages} | {
            c.id for c in response.citations
        }
        evidence = {
            "passages": {n: task.evidence.passages[n - 1].to_dict() for n in used},
            "facts": list(map(givens.encode, task.evidence.givens[task.earlier_givens :])),
        }
        started = datetime.now(UTC).isoformat(timespec="seconds")
        stored = response.to_dict(), evidence, _packed(task.exchanges)
        documents = [json.dumps(data, default=str) for data in stored]
        if response.status == Status.RUNNING:
            alive.begin(task.task_id)
        with self.transaction() as db:
            db.execute(
                "INSERT INTO runs VALUES (?1, ?2, ?3, ?4, NULL, NULL, '', ?5, ?6, ?7) "
                "ON CONFLICT DO UPDATE SET response = ?5, evidence = ?6, requests = ?7",
                [task.task_id, started, library, session, *documents],
            )
        if response.status != Status.RUNNING:
            alive.end(task.task_id)

    def exchanges(self, run: str) -> list[Exchange]:
        """The calls of the model, as they took place."""
        stored = json.loads(self.value("SELECT requests FROM runs WHERE id = ?", run) or "[[], []]")
        parts, calls = stored
        return [
            Exchange([parts[n] for n in sent], parts[reply], parts[tools], step)
            for sent, reply, tools, step in calls
        ]

    def stopped(self, fingerprint: str) -> Task | None:
        """The last run with this fingerprint as far as it got, if it was interrupted or failed."""
        last = [run.response for run in self.runs(limit=1, fingerprint=fingerprint)]
        if not last or last[0].status not in (Status.INTERRUPTED, Status.FAILED):
            return None
        [response] = last
        stored = self.value("SELECT evidence FROM runs WHERE id = ?", response.run)
        evidence, _ = _restored([stored])
        task = Task(response.question, 0, evidence=evidence, task_id=response.run)
        exchanges = self.exchanges(response.run)
        return replace(task, steps=response.steps, usage=response.usage, exchanges=exchanges)

    def make_last(self, run: str) -> None:
        """A brief ends after the runs that it has started."""
        with self.transaction() as db:
            db.execute(
                "UPDATE runs SET rowid = (SELECT max(rowid) + 1 FROM runs) WHERE id = ?", [run]
            )

    def mark(self, run: str, column: str, value: Any) -> None:
        with self.transaction() as db:
            db.execute(f"UPDATE runs SET {column} = ? WHERE id = ?", [value, run])

    def runs(self, search: str = "", limit: int = -1, **equal: str | None) -> list[Run]:
        """The newest runs whose question or answer holds `search`, oldest first."""
        given = {column: value for column, value in equal.items() if value is not None}
        said = "json_extract(response, '$.question') || ' ' || json_extract(response, '$.answer')"
        tests = [f"{column} = ?" for column in given] + [f"instr(lower({said}), lower(?))"]
        rows = self.rows(
            f"SELECT * FROM runs WHERE {' AND '.join(tests)} ORDER BY rowid DESC LIMIT ?",
            *given.values(),
            search,
            limit,
        )
        return [_run(row) for row in reversed(rows)]

    def find(self, name: str) -> Run:
        """A run by the start of its id, or `last`."""
        ids = self.rows("SELECT id FROM runs WHERE instr(id, ?) = 1 LIMIT 2", name)
        found = self.runs(limit=1) if name == "last" else self.runs(id=ids[0][0]) if ids else []
        if not found or ids[1:]:
            cause = "Several runs start with" if ids else "There is no run"
            raise ReactError(f"{cause} {name!r}. `reactcli log` lists the runs.")
        return found[0]

    def latest_session(self, library: str) -> str | None:
        sql = "SELECT session FROM runs WHERE session NOT NULL AND library = ? ORDER BY rowid DESC"
        session: str | None = self.value(f"{sql} LIMIT 1", library)
        return session

    def conversation(self, session: str) -> tuple[list[Response], Evidence]:
        """A session's turns, and its passages under the ids that they had."""
        rows = self.rows("SELECT * FROM runs WHERE session = ? ORDER BY rowid", session)
        evidence, moves = _restored([row["evidence"] for row in rows])
        turns = map(_with_ids, (_run(row).response for row in rows), moves)
        return [turn for turn in turns if turn.status not in UNFINISHED], evidence

    def close_session(self, session: str) -> None:
        """Keep its runs, but out of the conversation that goes on under this name."""
        with self.transaction() as db:
            db.execute("UPDATE runs SET session = NULL WHERE session = ?", [session])

    def delete(self, runs: list[Run]) -> None:
        """The requests of a conversation's later turns quote the earlier ones, so they go too."""
        ids = [(run.response.run,) for run in runs]
        with self.transaction() as db:
            db.executemany(
                "UPDATE runs SET requests = NULL FROM runs gone "
                "WHERE gone.id = ? AND runs.session = gone.session AND runs.rowid > gone.rowid",
                ids,
            )
            db.executemany("DELETE FROM runs WHERE id = ?", ids)
        self.scrub()


def _restored(columns: list[str]) -> tuple[Evidence, list[dict[int, int]]]:
    """The evidence of these runs, and for each the ids that have changed.

    Two chats on one session give the same ids to different passages. The later ones move.
    """
    seen, evidence = list(map(json.loads, columns)), Evidence()
    last = max((int(number) for stored in seen for number in stored["passages"]), default=0)
    evidence.passages = [GONE] * last
    moves: list[dict[int, int]] = [{} for _ in seen]
    for stored, moved in zip(seen, moves, strict=True):
        for number, data in stored["passages"].items():
            passage, at = Passage.from_dict(data), int(number) - 1
            if evidence.passages[at] in (GONE, passage):
                evidence.passages[at] = passage
            else:
                moved[at + 1] = evidence.add(passage)
        evidence.givens += map(givens.decode, stored["facts"])
    return evidence, moves


def _with_ids(turn: Response, moved: dict[int, int]) -> Response:
    if not moved:
        return turn
    cited = [
        replace(citation, id=moved.get(citation.id, citation.id)) for citation in turn.citations
    ]
    answer = rewritten(turn.answer, lambda number: moved.get(number, number))
    findings = [replace(finding, start=-1) for finding in turn.findings]
    return replace(turn, answer=answer, citations=cited, findings=findings, claims=[])


def _packed(exchanges: list[Exchange]) -> list[Any]:
    """Each request repeats most of the one before, so every message is stored once."""
    numbers: dict[str, int] = {}

    def number(part: object) -> int:
        return numbers.setdefault(json.dumps(part, default=str), len(numbers))

    calls = [[[*map(number, e.sent)], number(e.reply), number(e.tools), e.step] for e in exchanges]
    return [[*map(json.loads, numbers)], calls]


def _run(row: sqlite3.Row) -> Run:
    correct = None if row["correct"] is None else bool(row["correct"])
    response = Response.from_dict(json.loads(row["response"]))
    if response.status == Status.RUNNING and not alive.is_running(response.run):
        response = replace(response, status=Status.INTERRUPTED)
    paths = tuple(seen["path"] for seen in json.loads(row["evidence"])["passages"].values())
    about = row["started"], row["library"], row["session"]
    return Run(*about, correct, row["system"], response, paths)
