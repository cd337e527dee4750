"""One evaluation: ingest, ask, and keep each result so that an interrupted run resumes."""

import hashlib
import json
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from reactcli.api.agent import AgentRunner
from reactcli.api.library import Library
from reactcli.errors import ModelError, ReactError, UnreadableError
from reactcli.evaluation.measures import Record
from reactcli.evaluation.questions import Question, locate, read_questions
from reactcli.library.documents import Document, select
from reactcli.library.embedding import Progress
from reactcli.models.specs import load_model
from reactcli.settings import Settings, home, private_file

log = logging.getLogger("reactcli")

RESULTS = 5
MAX_FAILURES = 3
"""So many model errors in a row mean that the model is gone, and not that it answers badly."""

System = Callable[[Question, Document | None, list[Document]], Record]


class Evaluation:
    def __init__(
        self,
        path: Path,
        settings: Settings,
        retrieval_only: bool,
        whole_library: bool,
        baseline: bool,
        limit: int | None,
    ) -> None:
        self._path, self._whole, self._baseline = path, whole_library, baseline
        self._all = read_questions(path)
        self._questions = self._all[:limit]
        if settings.library == "default" and all(
            question.file and locate(question.file, path.parent) for question in self._all
        ):  # the set brings its own PDFs, which must not mix with the user's
            folder = hashlib.sha256(str(path.resolve().parent).encode()).hexdigest()[:8]
            settings = replace(settings, library=f"eval-{folder}")
        self._library = Library(settings)
        self.model = None if retrieval_only else load_model(None, settings)

    def prepare(self, progress: Progress) -> None:
        named = self._all if self._whole else self._questions
        files = {q.file: locate(q.file, self._path.parent) for q in named if q.file}
        for result in self._library.ingest(filter(None, files.values()), progress=progress):
            if result.status in ("failed", "skipped"):
                raise ReactError(f"{result.path}: {result.message}")
        self._everything = select(self._library.documents(), [])
        self._documents: dict[str | None, Document] = {}
        for file, path in files.items():
            try:
                self._documents[file] = select(self._everything, [str(path or file)])[0]
            except ReactError as error:
                raise ReactError(
                    f"{file} is neither beside {self._path.name}, nor in a pdfs folder there, nor "
                    "in the library. Correct its name, or put it there."
                ) from error

    def run(self, progress: Progress, fresh: bool) -> dict[str, list[Record]]:
        systems: dict[str, System] = {"reactcli": self._ours}
        if self._baseline:
            from reactcli.evaluation.classic import Classic

            systems["classic"] = Classic(self._library, self.model).record
        journal = self._journal()
        kept = {} if fresh else _read_journal(journal)
        if kept:
            log.info("Resuming after %d results. --fresh starts again.", len(kept))
        results: dict[str, list[Record]] = {name: [] for name in systems}
        with journal.open("w" if fresh else "a", encoding="utf-8") as file:
            for done, question in enumerate(self._questions):
                progress("Evaluating", done, len(self._questions))
                target = self._documents.get(question.file)
                scope = [target] if target and not self._whole else self._everything
                for name, system in systems.items():
                    key = json.dumps([name, asdict(question), [d.key for d in scope]])
                    key = hashlib.sha256(key.encode()).hexdigest()
                    if key in kept:
                        results[name].append(replace(Record(**kept[key]), question=question))
                        continue
                    results[name].append(record := system(question, target, scope))
                    if record.status != "failed":
                        print("\n" + json.dumps([key, asdict(record)]), file=file, flush=True)
                recent = [record.status for record in results["reactcli"][-MAX_FAILURES:]]
                if recent == ["failed"] * MAX_FAILURES:
                    raise ModelError(f"{results['reactcli'][-1].answer} Run eval again to resume.")
        if all(record.status != "failed" for record in results["reactcli"]):
            journal.unlink()
        return results

    def _journal(self) -> Path:
        settings = replace(self._library.settings, base_url=None, verbose=False, timeout=1)
        facts = f"{self._path.resolve()} {settings} {self.model and self.model.name}"
        name = hashlib.sha256(facts.encode()).hexdigest()[:16]
        return private_file(home() / "evaluations" / f"{name}.jsonl")

    def _ours(self, question: Question, target: Document | None, scope: list[Document]) -> Record:
        def page(document: str, number: int) -> int:
            return number if not target or document == target.name else 0

        paths, started = [document.path for document in scope], time.monotonic()
        hits = self._library.search(question.question, RESULTS, documents=paths)
        record = Record(question, [page(hit.document, hit.page) for hit in hits])
        record.seconds = round(time.monotonic() - started, 3)
        if not self.model:
            return record
        agent = AgentRunner(self._library, self.model, self._library.settings, (), paths)
        task = agent.create_task(question.question)
        record.run = task.task_id
        try:
            response = agent.finish(task.task_id)
        except ModelError as error:
            status = "unreadable" if isinstance(error, UnreadableError) else "failed"
            return replace(record, status=status, answer=str(error))
        usage = response.usage
        record.answer, record.status, record.steps = (
            response.answer,
            response.status,
            len(response.steps),
        )
        record.cited = [
            page(*where) for where in {(c.document, c.page) for c in response.citations}
        ]
        record.model_calls, record.seconds = usage.model_calls, usage.seconds
        record.tokens = usage.input_tokens + usage.output_tokens
        if agent.log:
            agent.log.mark(response.run, "correct", record.correct)
        return record


def _read_journal(path: Path) -> dict[str, dict[str, Any]]:
    kept = {}
    for line in path.read_text(encoding="utf-8").splitlines():
        with suppress(ValueError):  # a line cut short by a crash
            key, record = json.loads(line)
            kept[key] = record
    return kept
