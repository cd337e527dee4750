"""A verdict on one claimed figure, with the facts that it rests on."""

from dataclasses import dataclass, replace

from reactcli.checking.findings import Finding, Verdict
from reactcli.document.blocks import Kind
from reactcli.document.places import at_cells
from reactcli.facts.amounts import agreement, bounds
from reactcli.facts.fact import Fact
from reactcli.facts.sources import Source

DOUBTS: dict[Kind | None, str] = {
    Kind.PICTURE: "It was read from a picture by OCR. Look at the page.",
    Kind.NOTE: "It stands in a comment or a note, and not in the text.",
}


@dataclass(frozen=True, slots=True)
class Ruling:
    claim: Fact
    verdict: Verdict
    reason: str
    source: Source | None = None
    others: tuple[Source, ...] = ()
    """What else it rests on."""
    is_firm: bool = False
    """The claim names the very figure that it gets wrong, so no sum can explain it away."""

    @property
    def sources(self) -> list[Source]:
        named = filter(None, (self.source, *self.others))
        return list(dict.fromkeys(printed for source in named for printed in source.printed))

    @property
    def is_matched(self) -> bool:
        """The claimed digits stand in one of its sources."""
        limits = bounds(self.claim)
        return any(agreement(self.claim, source.fact, limits) for source in self.sources)

    def finding(self, text: str) -> Finding:
        """`text` is the one that the claim stands in."""
        start, end = self.claim.span
        found = Finding(text[start:end], self.verdict, self.reason, start=start)
        if not self.sources:
            return found
        first = self.sources[0]
        passage, fact = first.passage, first.fact
        here = [source.fact.box for source in self.sources if source.passage is passage]
        return replace(
            found,
            document=passage.document,
            page=passage.page,
            quote=first.quote,
            row=fact.row or None,
            column=fact.column or None,
            page_label=at_cells(passage.page_label, here),
            path=passage.path,
            boxes=tuple(filter(None, here)),
            worked_out=len(self.sources) > 1 and not self.verdict.is_fault,
            pictured=first.kind is Kind.PICTURE,
            clause=passage.clause_at(fact.span[0]),
            scope=fact.scope or None,
            facts=tuple(source.fact.id for source in self.sources),
        )
