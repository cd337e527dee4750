"""The passages that a run or conversation has seen, by their short ids."""

import re
from dataclasses import dataclass, field

from reactcli.checking.givens import Given
from reactcli.checking.judges import Judges
from reactcli.checking.sums import Calculated
from reactcli.document import scopes
from reactcli.document.notation import COMMA
from reactcli.document.places import is_place, place
from reactcli.facts.matcher import Embed
from reactcli.facts.passages import Passage
from reactcli.language.words import plain

_LABEL = re.compile(
    r"\b(final[\s_*-]*answer|observation|thought|action(?: input)?)([\s*_\"']*)[:：]", re.I
)
_ID = re.compile(r"[\[【［]\s*(\d[\d\s,;–-]*)[\]】］]")
_TAG = re.compile(r"<(?=\||/?think|/?tool_|/?s>)|\[(?=/?INST\])")

GONE = Passage("", 0, None, "")
"""Holds the id of a passage whose run was deleted, or whose page has changed."""


def defuse(text: str) -> str:
    """Outside text that can no longer pass for a label, a passage id or a chat template's token."""
    return _TAG.sub("‹", _ID.sub(r"(\1)", _LABEL.sub(r"\1\2 -", plain(text))))


@dataclass
class Evidence:
    passages: list[Passage] = field(default_factory=list)
    givens: list[Given] = field(default_factory=list)
    judges: Judges | None = field(default=None, repr=False)
    """The models that an answer is checked with. An agent with no documents has none."""

    @property
    def embed(self) -> Embed | None:
        return self.judges.embed if self.judges else None

    @property
    def sums(self) -> list[Calculated]:
        return [given for given in self.givens if isinstance(given, Calculated)]

    def add(self, passage: Passage) -> int:
        if passage not in self.passages:
            self.passages.append(passage)
        return self.passages.index(passage) + 1

    def get(self, number: int) -> Passage | None:
        """None for an id that was never given, or is gone."""
        known = 0 < number <= len(self.passages) and self.passages[number - 1].text
        return self.passages[number - 1] if known else None

    def show(self, number: int) -> str:
        """A passage as the model reads it. Every line from the PDF is set off as a quotation."""
        passage = self.passages[number - 1]
        where = place(passage.document, passage.page, passage.page_label, passage.clause)
        where += f" (page {passage.page})" * is_place(passage.page_label)
        where += f", section: {passage.section}" if passage.section else ""
        where += scopes.aside(passage.scope) * (passage.scope == scopes.COMPANY)
        where += " (a comma marks decimals)" * (passage.decimal == COMMA)
        where += " (part of a table)" * passage.continues
        where += " (the page has a figure)" * bool(passage.figure)
        body = defuse(passage.read)
        lines = [f"[{number}] {' '.join(defuse(where).split())}"]
        return "\n".join(lines + [f"> {line}" for line in body.splitlines()])
