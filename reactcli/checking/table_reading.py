"""A statement laid over a table: the cells that it quotes, the columns it names, and the rest."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations, groupby
from typing import NamedTuple

from reactcli.document.cells import Cell, cells
from reactcli.document.groups import TOTAL
from reactcli.document.quantities import quantities
from reactcli.document.tables import Table, is_blank
from reactcli.facts.passages import Passage
from reactcli.language.wording import without_particles, wording
from reactcli.language.words import STOP_WORDS, fold, stem

_NUMBER = r"\d+(?:[,.:]\d+)*"
_TOKEN = re.compile(
    rf"(?P<number>(?:(?<![\w)] )(?<![\w)])-)?{_NUMBER}(?:(?: ?[-–/] ?| to ){_NUMBER})*)"
    r"(?:st|nd|rd|th)?|[^\W\d_]+"
)
"""A score, a range or a date in digits is one token: "52 - 22" is not "22 - 52"."""


class Token(NamedTuple):
    text: str
    start: int
    end: int

    @property
    def is_number(self) -> bool:
        return self.text[-1].isdigit()


def tokens(text: str) -> list[Token]:
    """A single letter counts, since it may tell Group A from Group B."""
    found = []
    for match in _TOKEN.finditer(without_particles(text)):
        if match["number"]:
            parts = re.split(r"(?<=\d)(?: ?[-–/] ?| to )", match["number"].replace(",", ""))
            plain = (re.sub(r"^0+(?=\d)|\.0+$", "", part) for part in parts)
            found.append(Token("-".join(plain), *match.span()))
        elif fold(match[0]) not in STOP_WORDS:
            found.append(Token(stem(fold(match[0])), *match.span()))
    return found


@lru_cache(maxsize=50_000)
def bag(text: str) -> frozenset[str]:
    return frozenset(token.text for token in tokens(text))


@dataclass(frozen=True, eq=False)
class Sheet:
    passage: Passage
    table: Table
    is_whole: bool
    """No row of it is on another page, or was cut off."""

    @cached_property
    def rows(self) -> list[list[Cell]]:
        """Those of its body."""
        body = [c for c in cells(self.table) if c.row >= self.table.header_rows]
        shown = (c for c in body if c.start is not None and not is_blank(c.text))
        return [list(row) for _, row in groupby(shown, lambda cell: cell.row)]

    @property
    def items(self) -> list[list[Cell]]:
        """Without totals."""
        return [row for row in self.rows if not TOTAL.search(row[0].text) and len(row) > 1]

    @cached_property
    def headers(self) -> dict[int, str]:
        above = enumerate(self.table.headers)
        return {at: " ".join(dict.fromkeys(slot.text for slot in slots)) for at, slots in above}

    @cached_property
    def values(self) -> frozenset[str]:
        return frozenset().union(*(bag(cell.text) for row in self.rows for cell in row))

    @cached_property
    def words(self) -> frozenset[str]:
        return self.values | bag(" ".join(self.headers.values()))

    @cached_property
    def title(self) -> str:
        return f"{self.passage.section} {self.table.caption}".strip()

    def is_of_figures(self, column: int) -> bool:
        own = [cell for row in self.items for cell in row if cell.column == column]
        return len(own) > 1 and all(cell.quantity for cell in own)

    def named(self, said: Iterable[Token]) -> dict[int, list[Token]]:
        """The columns that these words name, each with the words. Half a header will do if no other
        has those words, and a header that is part of a longer named one does not count."""
        words = list(said)
        texts = {token.text for token in words}
        shared = {at: bag(header) & texts for at, header in self.headers.items()}
        found = {}
        for at, own in shared.items():
            others = [theirs for column, theirs in shared.items() if column != at]
            is_whole = own == bag(self.headers[at]) and not any(own < other for other in others)
            is_told = 2 * len(own) >= len(bag(self.headers[at])) and all(own - o for o in others)
            if own and (is_whole or is_told):
                alone = own.difference(*others) or own
                found[at] = [token for token in words if token.text in alone]
        return found


def sheets(passages: Sequence[Passage]) -> list[Sheet]:
    found: dict[tuple[str, int, str], Sheet] = {}
    carried_on = {
        (passage.path, passage.page - 1)
        for passage in passages
        if any(block.table and block.table.continues for block in passage.blocks)
    }
    for passage in passages:
        for block in passage.blocks:
            if table := block.table:
                is_cut = any(s.start is None for s in table.slots if s.row >= table.header_rows)
                is_whole = not (
                    is_cut or table.continues or (passage.path, passage.page) in carried_on
                )
                key = passage.path, passage.page, passage.text[block.start : block.end]
                found.setdefault(key, Sheet(passage, table, is_whole))
    return list(found.values())


@dataclass(frozen=True)
class Overlay:
    """Some of a statement's tokens, on one row."""

    sheet: Sheet
    row: list[Cell]
    text: str
    said: Sequence[Token]

    @cached_property
    def quoted(self) -> dict[Cell, list[Token]]:
        """Each token belongs to the cell that it best helps to quote."""
        texts = {token.text for token in self.said}
        named = self.sheet.named(self.said)

        def merit(cell: Cell) -> tuple[int, bool, float]:
            shared = bag(cell.text) & texts
            return len(shared), cell.column in named, len(shared) / (len(bag(cell.text)) or 1)

        found: dict[Cell, list[Token]] = {}
        free = list(self.said)
        for cell in sorted(self.row, key=merit, reverse=True):
            first = {t.text: t for t in reversed(free) if t.text in bag(cell.text)}
            if own := [token for token in first.values() if self._is_same_amount(token, cell)]:
                found[cell] = own
                free = [token for token in free if token not in own]
        return found

    def _is_same_amount(self, token: Token, cell: Cell) -> bool:
        """The same digits are another amount in another scale or unit, or with another sign."""
        amounts = (q for q in quantities(self.text) if q.start <= token.start < q.end)
        ours, theirs = next(amounts, None), cell.quantity
        if not (ours and theirs and token.is_number):
            return True
        units = {ours.unit, theirs.unit} - {""}
        return ours.scale == theirs.scale and ours.negative == theirs.negative and len(units) < 2

    @cached_property
    def unquoted(self) -> list[Token]:
        used = {token for own in self.quoted.values() for token in own}
        return [token for token in self.said if token not in used]

    @cached_property
    def named(self) -> dict[int, list[Token]]:
        return self.sheet.named(self.unquoted)

    def rest(self, *also: int) -> list[Token]:
        """What is not in the row, the title, or the header of a quoted column or of `also`."""
        columns = [*(cell.column for cell in self.quoted), *also]
        shown = " ".join(
            [self.sheet.title, self.row[0].group, *(self.sheet.headers[c] for c in columns)]
        )
        known = bag(shown) | {
            t.text for own in self.quoted.values() for t in own if not t.is_number
        }
        known |= bag(self.sheet.headers[0])
        return [
            token
            for token in self.unquoted
            if token.text not in known
            and (token.is_number or token.text in self.sheet.values or wording(token.text).words)
        ]

    def fits(self, *also: int) -> bool:
        """It takes no value from elsewhere, and gives each named column its own cell."""
        if any(token.is_number or token.text in self.sheet.values for token in self.rest(*also)):
            return False
        columns = {cell.column: own for cell, own in self.quoted.items()}
        unquoted = self.named.keys() - columns.keys() - {*also}
        # "The game against Dallas" names a column of games, and only says what a row is.
        is_stray = any(column not in self.named for column in columns)
        if unquoted - {0} and (is_stray or len(unquoted) > 1):
            return False
        return not any(self._crossed(columns))

    def _crossed(self, columns: dict[int, list[Token]]) -> Iterator[bool]:
        """Two values may each stand nearer to the other's header."""

        def gap(value: int, header: int) -> int:
            pairs = ((one, other) for one in columns[value] for other in self.named[header])
            return min(max(one.start - other.end, other.start - one.end) for one, other in pairs)

        for a, b in combinations(columns.keys() & self.named.keys(), 2):
            if columns[a][0].is_number == columns[b][0].is_number:
                yield gap(a, b) + gap(b, a) < gap(a, a) + gap(b, b)

    def cell(self, column: int) -> Cell | None:
        return next((cell for cell in self.row if cell.column == column), None)
