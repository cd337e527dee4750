"""What `diff` reports."""

from collections import Counter
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from enum import StrEnum
from typing import Any, NamedTuple

from reactcli.document.places import place
from reactcli.jobs.diff.merging import Merged
from reactcli.jobs.diff.splitting import key_of

LONG = 1000
"""Words. Past this, common words are not matched first, which takes quadratic time."""


class Kind(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    CHANGED = "changed"
    RESTATED = "restated"


class Side(NamedTuple):
    page: int
    text: str
    page_label: str | None = None
    clause: str | None = None

    @property
    def where(self) -> str:
        return place("", self.page, self.page_label, self.clause).removeprefix(", ")


@dataclass(frozen=True)
class Change:
    kind: Kind
    section: str
    old: Side | None
    new: Side | None

    def marked(self) -> list[tuple[str, str]]:
        """Its words in order, each run as same, old or new."""
        old, new = (
            side.text.replace("\n", " \n ").split(" ") if side else []
            for side in (self.old, self.new)
        )
        was, now = ([key_of(word, typeset=False) for word in words] for words in (old, new))
        runs = []
        for tag, a, b, c, d in SequenceMatcher(
            None, was, now, autojunk=len(new) > LONG
        ).get_opcodes():
            runs += (
                [("same", new[c:d])] if tag == "equal" else [("old", old[a:b]), ("new", new[c:d])]
            )
        return [(which, " ".join(words)) for which, words in runs if words]


@dataclass(frozen=True)
class Comparison:
    old: str
    new: str
    changes: list[Change]
    merged: list[Merged] = field(default_factory=list, repr=False, compare=False)
    """All the text of both, changed or not."""

    @property
    def summary(self) -> str:
        counts = Counter(change.kind for change in self.changes)
        return (
            ", ".join(f"{counts[kind]} {kind}" for kind in Kind) + "." if counts else "No changes."
        )

    def to_dict(self) -> dict[str, Any]:
        changes = [
            vars(change)
            | {
                "old": change.old and change.old._asdict(),
                "new": change.new and change.new._asdict(),
            }
            for change in self.changes
        ]
        return {"old": self.old, "new": self.new, "changes": changes}
