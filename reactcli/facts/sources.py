"""A fact together with the passage in which it was seen."""

from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from reactcli.document.blocks import Kind, block_at
from reactcli.document.calendar import Fit
from reactcli.document.periods import Period
from reactcli.document.quantities import PERCENT
from reactcli.facts.amounts import KOREAN_SCALES, SCALE_WORDS
from reactcli.facts.fact import Fact
from reactcli.facts.passages import Passage


@dataclass(frozen=True, eq=False, slots=True)
class Source:
    fact: Fact
    passage: Passage
    inputs: tuple["Source", ...] = ()
    """It is not printed, but worked out from these."""

    @property
    def printed(self) -> tuple["Source", ...]:
        return self.inputs or (self,)

    @property
    def quote(self) -> str:
        return self.passage.text[slice(*self.fact.line)]

    @property
    def kind(self) -> Kind | None:
        """That of the block in which it stands."""
        block = block_at(self.passage.blocks, self.fact.span[0])
        return block and block.kind

    @property
    def in_table(self) -> bool:
        return self.fact.table is not None

    @property
    def signed(self) -> Decimal:
        size = self.fact.quantity.size
        return -size if self.fact.polarity < 0 else size

    @property
    def shown(self) -> str:
        """As printed, with the scale that its table gives it."""
        quantity = self.fact.quantity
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
        quantity = self.fact.quantity
        scale = (
            SCALE_WORDS.get(quantity.scale) or (quantity.scale and f"x 10^{quantity.scale}") or ""
        )
        return f"{quantity.unit} {scale}".strip() or None

    @property
    def name(self) -> str:
        """What a person would call it."""
        fact = self.fact
        return ", ".join(filter(None, (fact.row, fact.column))) or fact.label[-80:]

    @property
    def when(self) -> str:
        period = self.fact.period
        return (period and period.text) or self.fact.column or "undated"

    @property
    def year(self) -> int:
        """The fiscal one, or 0."""
        return self.passage.calendar.year_of(self.fact.period) if self.fact.period else 0

    @property
    def is_dated(self) -> bool:
        """By its own column or clause."""
        period = self.fact.period
        return bool(period and period.is_dated and not period.implied)

    def fit(self, claimed: Period | None) -> Fit:
        """What names no period is taken to be of the report's own year."""
        calendar, stated = self.passage.calendar, self.fact.period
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

    @property
    def table(self) -> list["Source"]:
        """All the cells of its table."""
        return [other for other in sources_in(self.passage) if other.shares_table(self)]

    def is_beside(self, other: "Source") -> bool:
        """In the same row or sentence."""
        return self.passage is other.passage and self.fact.line == other.fact.line

    def shares_table(self, other: "Source") -> bool:
        same = self.passage is other.passage and self.fact.table == other.fact.table
        return same and self.in_table


@lru_cache(maxsize=2048)
def sources_in(passage: Passage) -> list[Source]:
    return [Source(fact, passage) for fact in passage.facts]
