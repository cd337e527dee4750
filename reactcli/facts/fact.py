"""A number with what it is said of.

A page's facts are made once, at ingest, and stored. The claims of a memo or an answer are read
into the same shape, and have no id.
"""

import re
from dataclasses import dataclass

from reactcli import language
from reactcli.document import scopes
from reactcli.document.periods import Period
from reactcli.document.quantities import Quantity
from reactcli.document.tables import Box
from reactcli.language.directions import CHANGE, is_movement
from reactcli.language.glossary import CASH_FLOW, Line, of_row
from reactcli.language.sentences import Span
from reactcli.language.wording import wording

_UNITS = language.meanings(lambda lexicon: lexicon.units)
_MEASURE = re.compile(rf"(?: \(\d+)?\)?[ -]?({language.any_of(_UNITS)})s?(?![a-z])", re.IGNORECASE)
"""It follows its number, which a contract gives twice: "sixty (60) days"."""
_ROW = re.compile(r"\||\d \W?\d")
"""Cells, or figures side by side in a table that was read as text."""


@dataclass(frozen=True, eq=False, slots=True)
class Fact:
    quantity: Quantity
    """Its `start` is its place in the text."""
    line: Span
    """Its sentence or row."""
    label: str
    """Its row's label, or the words of its clause."""
    context: str = ""
    """Its column's headers and its row's group, or the rest of its sentence."""
    setting: str = ""
    """Its table's caption, or the heading and the sentence before."""
    period: Period | None = None
    is_change: bool = False
    """It is the size of a rise or a fall, and not a level."""
    direction: int = 0
    """1 if it, or the level that it gives, is said to have risen, and -1 if fallen."""
    is_base: bool = False
    """It is what another figure is compared with."""
    polarity: int = 0
    """1 for a profit, -1 for a loss, and 0 where that is not said."""
    hedge: str = ""
    """about, over or under."""
    table: int | None = None
    """Where its table starts in the text."""
    place: tuple[int, int] = (0, 0)
    """Its cell's row and column."""
    row: str | None = None
    column: str | None = None
    box: Box | None = None
    group: str = ""
    """The label that its row stands under."""
    sentence: str = ""
    """The text of its line."""
    scope: str = ""
    """Whose accounts it is from, where a report has several."""
    id: str = ""
    """Its page's digest and its place there, so it stays the same while the page does."""

    @property
    def span(self) -> Span:
        return self.quantity.start, self.quantity.end

    @property
    def after(self) -> str:
        """The rest of its sentence or row."""
        return self.sentence[self.span[1] - self.line[0] :]

    @property
    def measure(self) -> str:
        """Its unit of time, length or weight, if one follows it."""
        found = _MEASURE.match(self.after)
        return _UNITS[found[1].lower()] if found else ""

    @property
    def with_measure(self) -> str:
        """As it is written: "60 days"."""
        found = _MEASURE.match(self.after)
        return self.quantity.text + (found[0] if found else "")

    @property
    def statement_line(self) -> Line | None:
        """Which of the glossary's lines its row is."""
        named = of_row(self.label, self.group) if self.table is not None else None
        return named.line if named else None

    @property
    def is_movement(self) -> bool:
        """A stock, such as inventories, is also listed among the changes in cash."""
        if self.is_change or self.table is None:
            return self.is_change
        line = self.statement_line
        is_flow = line is not None and line.statements[0] == CASH_FLOW
        return bool(CHANGE.search(self.label) or (is_movement(self.group) and not is_flow))

    def is_in_scope(self, wanted: str) -> bool:
        return scopes.fits(wanted, self.scope, self.label)

    @property
    def is_loose(self) -> bool:
        """Its scale or its percent sign may stand elsewhere, as in a table or a chart."""
        listed = bool(_ROW.search(self.sentence)) or len(wording(self.sentence).words) < 4
        return self.table is not None or (listed and not self.sentence.endswith("."))
