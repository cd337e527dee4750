"""A question set: one JSON object a line, of which only `question` is required."""

import json
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from reactcli.errors import ReactError, UsageError
from reactcli.settings import checked_question
from reactcli.textfiles import read_text

ALL_PAGES_KINDS = ("bridge", "comparison", "multi-hop", "two-hop")
"""A question of such a kind needs every one of its evidence pages."""
_BETWEEN = re.compile(r"(?:[\s,\[\]\ufeff\x1a]|(?:#|//).*)*")


@dataclass(frozen=True)
class Question:
    id: str
    question: str
    answer: str | None
    unanswerable: bool
    """The answer is given as null, as against not given."""
    file: str | None
    pages: tuple[int, ...]
    kind: str


def read_questions(path: Path) -> list[Question]:
    """Objects may also be spread over lines, or stand in one JSON list."""
    text, decoder = read_text(path), json.JSONDecoder(strict=False, parse_float=str)
    questions: list[Question] = []
    at, counted, line = 0, 0, 1
    while (gap := _BETWEEN.match(text, at)) and gap.end() < len(text):
        line, counted = line + text.count("\n", counted, gap.end()), gap.end()
        try:
            entry, at = decoder.raw_decode(text, gap.end())
            questions.append(_question(entry, len(questions) + 1))
        except (ValueError, RecursionError, UsageError) as error:
            raise ReactError(
                f"{path}, line {line}: {str(getattr(error, 'msg', error)).rstrip('.')}. Write each "
                'line as {"question": "...", "answer": "...", "file": "x.pdf", "pages": [3]}.'
            ) from error
    if not questions:
        raise ReactError(f'{path} holds no question. Write one a line: {{"question": "..."}}.')
    return questions


def _question(entry: Any, number: int) -> Question:
    fields = {k.strip().lower(): v for k, v in entry.items()} if isinstance(entry, dict) else {}
    if not isinstance(fields.get("question"), str):
        raise ValueError('there is no "question"')

    def text(name: str) -> str | None:
        value = fields.get(name)
        typed = "" if value is None else str(value)
        return unicodedata.normalize("NFC", typed).strip() or None

    pages = fields.get("pages") or []
    typed = re.split(r"[,;\s]+", pages.strip()) if isinstance(pages, str) else pages
    numbers = [
        str(page).strip().removesuffix(".0")
        for page in (typed if isinstance(typed, list) else [typed])
    ]
    if not all(page.isdecimal() and int(page) > 0 for page in numbers):
        raise ValueError(f'"pages" is {pages!r}, and not a list of page numbers from 1')
    return Question(
        text("id") or str(number),
        checked_question(fields["question"]),
        text("answer"),
        "answer" in fields and fields["answer"] is None,
        text("file"),
        tuple(map(int, numbers)),
        text("kind") or "",
    )


def locate(file: str, beside: Path) -> Path | None:
    """A PDF beside the question set, in its `pdfs` folder, or at a path of its own."""
    typed = file.replace("\\", "/")
    names = [unicodedata.normalize(form, typed) for form in ("NFC", "NFD")]
    places = [folder / name for folder in (beside, beside / "pdfs", Path()) for name in names]
    return next((place.resolve() for place in places if place.is_file()), None)
