"""A figure where a passage gives it, and a verdict that rests on such figures."""

from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache

from reactcli.checking.amounts import agreement, bounds
from reactcli.checking.findings import Finding, Verdict
from reactcli.document.blocks import Kind, block_at
from reactcli.document.calendar import Fit
from reactcli.document.contents import is_contents
from reactcli.document.currencies import CURRENCIES
from reactcli.document.figures import Figure
from reactcli.document.figuring import figures
from reactcli.document.passages import Passage
from reactcli.document.periods import Period
from reactcli.document.places import at_cells
from reactcli.document.quantities import PERCENT, SCALES

SCALE_WORDS = {SCALES[word]: word for word in ("thousand", "million", "billion", "trillion")}
KOREAN_SCALES = {3: "천", 4: "만", 6: "백만", 8: "억", 9: "십억", 12: "조"}


@dataclass(frozen=True, eq=False, slots=True)
class Source:
    figure: Figure
    passage: Passage
    inputs: tuple["Source", ...] = ()
    """It is not printed, but worked out from these."""

    @property
    def printed(self) -> tuple["Source", ...]:
        return self.inputs or (self,)

    @property
    def quote(self) -> str:
        return self.passage.text[slice(*self.figure.line)]

    @property
    def kind(self) -> Kind | None:
        """That of the block in which it stands."""
        block = block_at(self.passage.blocks, self.figure.span[0])
        return block and block.kind

    @property
    def in_table(self) -> bool:
        return self.figure.table is not None

    @property
    def signed(self) -> Decimal:
        size = self.figure.quantity.size
        return -size if self.figure.polarity < 0 else size

    @property
    def shown(self) -> str:
        """As printed, with the scale that its table gives it."""
        quantity = self.figure.quantity
        text = " ".join(quantity.text.replace("$ ", "$").split())
        if not self.in_table or any(map(str.isalpha, text)):
            return text
        if quantity.unit == "KRW" and quantity.scale in KOREAN_SCALES:
            return f"{text}{KOREAN_SCALES[quantity.scale]}원"
        word = f" {SCALE_WORDS[quantity.scale]}" if quantity.scale in SCALE_WORDS else ""
        return text + word + PERCENT * (quantity.unit == PERCENT and PERCENT not in text)

    @property
    def unit(self) -> str | None:
        """In words, such as "$ million"."""
        quantity = self.figure.quantity
        scale = (
            SCALE_WORDS.get(quantity.scale) or (quantity.scale and f"x 10^{quantity.scale}") or ""
        )
        return f"{quantity.unit} {scale}".strip() or None

    @property
    def name(self) -> str:
        """What a person would call it."""
        figure = self.figure
        return ", ".join(filter(None, (figure.row, figure.column))) or figure.label[-80:]

    @property
    def when(self) -> str:
        period = self.figure.period
        return (period and period.text) or self.figure.column or "undated"

    @property
    def year(self) -> int:
        """The fiscal one, or 0."""
        return self.passage.calendar.year_of(self.figure.period) if self.figure.period else 0

    @property
    def is_dated(self) -> bool:
        """By its own column or clause."""
        period = self.figure.period
        return bool(period and period.is_dated and not period.implied)

    def fit(self, claimed: Period | None) -> Fit:
        """What names no period is taken to be of the report's own year."""
        calendar, stated = self.passage.calendar, self.figure.period
        if not claimed:
            return Fit.SAME
        if not (stated and stated.is_dated):
            if stated is not None and self.in_table and claimed.is_dated:
                return min(Fit.UNKNOWN, calendar.fit(claimed, stated))
            published = claimed.implied and claimed.year == calendar.year + 1
            own = Period(calendar.year + published, fiscal=True, implied=True)
            stated = stated.filled(own) if stated else own
        if not self.in_table and 0 < claimed.months < stated.months:
            longer = claimed._replace(months=0, part=0, fiscal=False)  # it may be of that quarter
            return min(Fit.UNKNOWN, calendar.fit(longer, stated))
        return calendar.fit(claimed, stated)

    def is_beside(self, other: "Source") -> bool:
        """In the same row or sentence."""
        return self.passage is other.passage and self.figure.line == other.figure.line

    def shares_table(self, other: "Source") -> bool:
        same = self.passage is other.passage and self.figure.table == other.figure.table
        return same and self.in_table


@lru_cache(maxsize=2048)
def sources_in(passage: Passage) -> list[Source]:
    if is_contents(passage.text):
        return []
    found = figures(passage.text, passage.blocks, passage.section, passage.decimal)
    signs = {figure.quantity.unit for figure in found} & CURRENCIES

    def priced(figure: Figure) -> Figure:
        """A table "in millions" that prints no sign is in the currency of its page."""
        amount = figure.quantity
        counts = "shares" in figure.label.lower()
        if figure.table is None or amount.unit or counts or not amount.scale or len(signs) != 1:
            return figure
        return replace(figure, quantity=replace(amount, unit=min(signs)))

    return [Source(priced(figure), passage) for figure in found]


@dataclass(frozen=True, slots=True)
class Ruling:
    claim: Figure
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
        return any(agreement(self.claim, source.figure, limits) for source in self.sources)

    def finding(self, text: str) -> Finding:
        """`text` is the one that the claim stands in."""
        start, end = self.claim.span
        found = Finding(text[start:end], self.verdict, self.reason, start=start)
        if not self.sources:
            return found
        first = self.sources[0]
        passage, figure = first.passage, first.figure
        here = [source.figure.box for source in self.sources if source.passage is passage]
        return replace(
            found,
            document=passage.document,
            page=passage.page,
            quote=first.quote,
            row=figure.row or None,
            column=figure.column or None,
            page_label=at_cells(passage.page_label, here),
            path=passage.path,
            boxes=tuple(filter(None, here)),
            worked_out=len(self.sources) > 1 and not self.verdict.is_fault,
            pictured=first.kind is Kind.PICTURE,
            clause=passage.clause_at(figure.span[0]),
            scope=figure.scope or None,
        )
