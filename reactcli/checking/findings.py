"""What the check says of a claim: a finding for each figure, and for each stretch of words."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any

from reactcli.document.blocks import Block
from reactcli.document.places import place
from reactcli.document.scopes import aside
from reactcli.document.tables import Box


class Verdict(StrEnum):
    """Best first."""

    CONFIRMED = "confirmed"
    UNPLACED = "unplaced"
    NOT_FOUND = "not_found"
    CONTRADICTED = "contradicted"

    @property
    def rank(self) -> int:
        return list(Verdict).index(self)

    @property
    def is_fault(self) -> bool:
        return self in (Verdict.NOT_FOUND, Verdict.CONTRADICTED)

    @property
    def label(self) -> str:
        return self.replace("_", " ")

    @property
    def sign(self) -> str:
        return "✓?✗✗"[self.rank]


FIGURE, WORDS = "figure", "words"


@dataclass(frozen=True)
class Finding:
    figure: str
    """The figure, or the stretch of words, as the text has it."""
    verdict: Verdict
    reason: str
    document: str | None = None
    page: int | None = None
    quote: str | None = None
    row: str | None = None
    column: str | None = None
    start: int = 0
    """Where the figure stands in the text that was checked. -1 for one of a verified claim."""
    page_label: str | None = None
    path: str | None = None
    boxes: tuple[Box, ...] = ()
    """The cells that it rests on."""
    worked_out: bool = False
    """It is not printed, and `reason` shows the sum."""
    pictured: bool = False
    """It was read from a picture, by OCR or by a model."""
    clause: str | None = None
    scope: str | None = None
    facts: tuple[str, ...] = ()
    """The ids of the facts that it rests on."""
    kind: str = FIGURE
    by: str = "code"
    """`model` if a chat model took part."""

    @property
    def where(self) -> str:
        if not (self.document and self.page):
            return ""
        return place(self.document, self.page, self.page_label, self.clause) + aside(self.scope)

    @property
    def end(self) -> int:
        return self.start + len(self.figure)

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Finding":
        typed: dict[str, Any] = {
            "verdict": Verdict(data["verdict"]),
            "boxes": tuple(map(tuple, data["boxes"])),
            "facts": tuple(data.get("facts", ())),
        }
        return cls(**data | typed)


@dataclass(frozen=True)
class Claim:
    """A sentence or a table's row that states something."""

    text: str
    findings: list[Finding]
    start: int = 0

    @property
    def verdict(self) -> Verdict:
        return max((finding.verdict for finding in self.findings), key=lambda found: found.rank)

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"verdict": self.verdict}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Claim":
        return cls(data["text"], list(map(Finding.from_dict, data["findings"])), data["start"])


@dataclass(frozen=True)
class Skipped:
    """A heading, a question or a piece of advice."""

    text: str
    start: int


@dataclass(frozen=True)
class Memo:
    """A text with its claims checked."""

    text: str
    claims: list[Claim]
    skipped: list[Skipped] = field(default_factory=list)
    figures_only: bool = False
    blocks: Sequence[Block] = field(default=(), repr=False, compare=False)

    @property
    def findings(self) -> list[Finding]:
        return [finding for claim in self.claims for finding in claim.findings]

    @property
    def counts(self) -> dict[Verdict, int]:
        """Of its claims, or if only figures were checked, of those."""
        verdicts = [one.verdict for one in (self.findings if self.figures_only else self.claims)]
        return {verdict: verdicts.count(verdict) for verdict in Verdict}

    @property
    def summary(self) -> str:
        total, noun = sum(self.counts.values()), "figure" if self.figures_only else "claim"
        counts = ", ".join(f"{count} {verdict.label}" for verdict, count in self.counts.items())
        return f"{total} {noun}{'s' * (total != 1)}: {counts}."

    @property
    def pieces(self) -> list[tuple[str, Claim | None]]:
        """Its text in pieces: each claim, and what lies between with None."""
        found: list[tuple[str, Claim | None]] = []
        at = 0
        for claim in self.claims:
            start = self.text.index(claim.text, claim.start)
            found += [(self.text[at:start], None), (claim.text, claim)]
            at = start + len(claim.text)
        return [*found, (self.text[at:].rstrip(), None)]

    def to_dict(self) -> dict[str, Any]:
        return {
            "claims": [claim.to_dict() for claim in self.claims],
            "skipped": list(map(asdict, self.skipped)),
            "counts": self.counts,
        }


def marked(text: str, findings: list[Finding]) -> list[tuple[str, Finding | None]]:
    """The text in pieces: each figure with its finding, and what lies between with None."""
    pieces: list[tuple[str, Finding | None]] = []
    at = 0
    for finding in sorted(findings, key=lambda finding: finding.start):
        if finding.start >= at:
            pieces += [(text[at : finding.start], None), (finding.figure, finding)]
            at = finding.end
    return [*pieces, (text[at:], None)]
