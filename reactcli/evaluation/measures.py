"""Scores. EM and F1 are as SQuAD defines them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import mean, median
from typing import Any

from reactcli.agent.citation_marks import MARK
from reactcli.evaluation import numeric
from reactcli.evaluation.questions import ALL_PAGES_KINDS, Question
from reactcli.language.words import language

MAX_WORDS = 60


@dataclass
class Record:
    """What one system did with one question. A page in another document is recorded as 0."""

    question: Question
    found: list[int]
    answer: str | None = None
    status: str | None = None
    run: str = ""
    cited: list[int] = field(default_factory=list)
    steps: int = 0
    model_calls: int = 0
    tokens: int = 0
    seconds: float = 0

    @property
    def has_pages(self) -> bool:
        return bool(self.question.pages) and not self.question.unanswerable

    @property
    def hit(self) -> bool:
        needs = all if self.question.kind.lower().startswith(ALL_PAGES_KINDS) else any
        return needs(page in self.found for page in self.question.pages)

    @property
    def correct(self) -> bool | None:
        if self.question.unanswerable:
            return self.status == "not_found"
        if self.question.answer is None:
            return None
        return contains(self.given, self.question.answer) if self.numeric is None else self.numeric

    @property
    def numeric(self) -> bool | None:
        """None where the gold answer is no figure."""
        gold = numeric.gold_figure(self.question.answer or "")
        return numeric.is_right(self.given, self.question.question, gold) if gold else None

    @property
    def given(self) -> str:
        """The answer, without citation marks. Declining is no answer, whatever words it holds."""
        none = self.status in ("not_found", "failed", "unreadable")
        return "" if none else MARK.sub("", self.answer or "")


def tokens(text: str) -> list[str]:
    """A number keeps its point, so that 1.5 is not 15."""
    text = re.sub(r"(?<=\d)\.(?=\d)", "\0", text.lower())
    text = re.sub(r"(?<=\d)[-–/:](?=\d)", " ", text)
    bare = "".join(char for char in text if unicodedata.category(char)[0] not in "PS")
    return [word for word in bare.replace("\0", ".").split() if word not in ("a", "an", "the")]


def contains(answer: str, gold: str) -> bool:
    said, wanted = " ".join(tokens(answer)), " ".join(tokens(gold))
    # Korean joins a particle or ending to the word, as in 85점입니다.
    ending = (
        r"(?!\S)" if language(gold) != "Korean" and language(answer) != "Korean" else r"(?![\d.])"
    )
    return (
        len(answer.split()) <= MAX_WORDS
        and bool(wanted and re.search(rf"(?<!\S){re.escape(wanted)}{ending}", said))
        and numeric.holds_figures(answer, gold)
    )


def f1(answer: str, gold: str) -> float:
    said, wanted = tokens(answer), tokens(gold)
    shared = (Counter(said) & Counter(wanted)).total()
    return 2 * shared / (len(said) + len(wanted)) if shared else 0


def _share(values: Iterable[float]) -> dict[str, float] | None:
    scores = list(values)
    if not scores:
        return None
    return {"share": round(mean(scores), 4), "count": round(sum(scores), 1), "of": len(scores)}


def measure(records: list[Record]) -> dict[str, Any]:
    paged = [record for record in records if record.has_pages]
    asked = [record for record in records if record.status]
    graded = [(r, r.question.answer) for r in asked if r.question.answer is not None]
    scores: dict[str, Any] = {
        "hit_at_1": _share(bool(r.found) and r.found[0] in r.question.pages for r in paged),
        "hit_at_5": _share(record.hit for record in paged),
        "contains": _share(contains(r.given, gold) for r, gold in graded),
        "numeric": _share(r.numeric for r, _ in graded if r.numeric is not None),
        "em": _share(
            tokens(r.given) == tokens(gold) and numeric.holds_figures(r.given, gold)
            for r, gold in graded
        ),
        "f1": _share(f1(r.given, gold) for r, gold in graded),
        "declined_unanswerable": _share(
            r.status == "not_found" for r in asked if r.question.unanswerable
        ),
        "declined_answerable": _share(r.status == "not_found" for r, _ in graded),
        "cited_evidence": _share(page in r.question.pages for r in paged for page in r.cited),
    }
    if asked:
        scores["steps"] = median(record.steps for record in asked)
        scores["model_calls"] = round(mean(record.model_calls for record in asked), 1)
        scores["tokens"] = round(mean(record.tokens for record in asked))
    scores["seconds"] = round(median(record.seconds for record in records), 2)
    return {name: score for name, score in scores.items() if score is not None}


def failure(record: Record) -> str | None:
    if record.status in ("failed", "unreadable", "step_limit"):
        return "step cap" if record.status == "step_limit" else "error"
    if record.status and record.correct:
        return None
    if record.has_pages and not record.hit:
        return "page not found"
    if not record.status or record.correct is None:
        return None
    if record.question.unanswerable:
        return "not declined"
    return "page found but answer wrong" if record.has_pages else "answer wrong"


def report(records: list[Record]) -> dict[str, Any]:
    kinds: dict[str, list[Record]] = {}
    failures: dict[str, list[dict[str, Any]]] = {}
    for record in records:
        asked = record.question
        kinds.setdefault(asked.kind or "(none)", []).append(record)
        if kind := failure(record):
            entry = {"id": asked.id, "question": asked.question, "run": record.run}
            failures.setdefault(kind, []).append(entry | {"answer": record.answer})
    return {
        "questions": len(records),
        "measures": measure(records),
        "by_kind": {kind: measure(group) for kind, group in sorted(kinds.items())},
        "failures": failures,
    }
