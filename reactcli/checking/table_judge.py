"""One statement against a table: as a row of it, or as a comparison, a count or an extreme."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal

from reactcli.checking.findings import WORDS, Finding, Verdict
from reactcli.checking.judges import Judges
from reactcli.checking.objections import names_in
from reactcli.checking.quotes import row_in_words
from reactcli.checking.statements import Statement
from reactcli.checking.table_reading import Overlay, Sheet, Token, bag, sheets, tokens
from reactcli.document import scopes
from reactcli.document.blocks import block_at
from reactcli.document.cells import Cell
from reactcli.document.places import at_cells
from reactcli.document.quantities import Quantity, quantities
from reactcli.facts.expr import Expr, Number, Operation, change, constant, evaluate
from reactcli.facts.formula_writer import written
from reactcli.facts.passages import Passage
from reactcli.language.directions import MOVE
from reactcli.language.logic import EVERY, FORESEES, NEGATES, RANKS, comparisons
from reactcli.language.wording import wording
from reactcli.models.entailment import Relation

TABLES = 3
FAR = 10
"""A limit so many times beyond a column's figures is about another column."""
FRAME = 2
"""Words that a comparison may have beside the table's: a verb, and a noun for its rows."""


@dataclass(frozen=True)
class Comparison:
    cells: list[Cell]
    expr: Expr
    """A comparison, which holds if the statement does."""
    rest: list[Token]
    """The statement's words that it does not account for."""


def in_tables(statement: Statement, passages: Sequence[Passage], judges: Judges) -> Finding | None:
    """What the likeliest tables settle, or else the nearest row. None if no table bears on it."""
    said = bag(statement.whole)
    tables = [sheet for sheet in sheets(passages) if sheet.rows and sheet.words & said]
    tables.sort(key=lambda sheet: -len(sheet.words & said))
    tried = [_TableJudge(statement, sheet, judges) for sheet in tables[:TABLES]]
    if settled := [found for judge in tried if (found := judge.finding())]:
        return min(settled, key=lambda found: found.verdict.rank)
    return tried[0].nearest() if tables and len(tables[0].words & said) > 1 else None


class _TableJudge:
    def __init__(self, statement: Statement, sheet: Sheet, judges: Judges) -> None:
        self._statement, self._sheet, self._judges = statement, sheet, judges
        self._text = statement.whole
        self._said = tokens(self._text)
        headers = " ".join([sheet.title, *sheet.headers.values()]).lower()
        cells = (cell.text for row in sheet.rows for cell in row)
        # Without the title: under "Visits rise", a row still gives levels.
        self._printed = " ".join([*sheet.headers.values(), *cells]).lower()
        self._compared = [(s, m) for s, m in comparisons(self._text) if m[0].lower() not in headers]
        self._amounts = quantities(self._text)

    def finding(self) -> Finding | None:
        """None if the table does not settle it."""
        block = block_at(self._sheet.passage.blocks, self._sheet.rows[0][0].start or 0)
        if block and block.scope == scopes.COMPANY != scopes.asked(self._text):
            return None
        if not self._compared and (found := self._as_row()):
            return found
        with suppress(ValueError):  # a column mixes units
            proofs = [proof for proof in self._comparisons() if self._is_frame(proof.rest)]
            holding = [proof for proof in proofs if evaluate(proof.expr).number]
            if holding and len(holding) == len(proofs):
                return self._finding(
                    Verdict.CONFIRMED, f"{written(holding[0].expr)}.", holding[0].cells
                )
            if len(proofs) == 1 and not proofs[0].rest:
                reason = f"It takes {written(proofs[0].expr)}, which is not so."
                return self._finding(Verdict.CONTRADICTED, reason, proofs[0].cells)
        return None

    def nearest(self) -> Finding:
        rows = (Overlay(self._sheet, row, self._text, self._said) for row in self._sheet.rows)
        best = min(rows, key=lambda overlay: len(overlay.unquoted))
        reason = "This is the nearest row. It may not say all of this."
        return self._finding(Verdict.UNPLACED, reason, list(best.quoted) or best.row)

    def _turns(self, *allowed: re.Match[str] | None) -> bool:
        """It has a word such as "not" or "before" that nothing here weighs."""
        spans = [range(*match.span()) for match in allowed if match]
        words = (
            word for kind in (NEGATES, RANKS, FORESEES, MOVE) for word in kind.finditer(self._text)
        )
        return any(
            not any(word.start() in span for span in spans)
            and not re.search(rf"\b{re.escape(word[0].lower())}\b", self._printed)
            for word in words
        )

    def _is_frame(self, rest: list[Token]) -> bool:
        names = bag(" ".join(names_in(self._text)))
        return len(rest) <= FRAME and not any(token.text in names for token in rest)

    def _overlays(self, said: Sequence[Token], *also: int) -> list[Overlay]:
        """The rows that these tokens fit."""
        rows = (Overlay(self._sheet, row, self._text, said) for row in self._sheet.rows)
        return [overlay for overlay in rows if overlay.fits(*also)]

    def _outside(self, *parts: re.Match[str] | Quantity | None) -> list[Token]:
        spans = [
            range(part.start, part.end) if isinstance(part, Quantity) else range(*part.span())
            for part in parts
            if part
        ]
        return [token for token in self._said if not any(token.start in span for span in spans)]

    # One row

    def _as_row(self) -> Finding | None:
        if self._turns():
            return None
        fitting = [overlay for overlay in self._overlays(self._said) if len(overlay.quoted) > 1]
        for overlay in sorted(fitting, key=lambda one: len(one.rest()))[:2]:
            headers = self._sheet.headers
            quoted = sorted(overlay.quoted, key=lambda cell: cell.column)
            told = ", ".join(f"{headers[cell.column]}: {cell.text}".lstrip(": ") for cell in quoted)
            # Words alone may stand in a row and say something else: who beat whom.
            is_plain = not overlay.rest() and len(overlay.named) >= len(quoted) - 1
            premise = row_in_words(overlay.row, self._sheet.title)
            relation = Relation.ENTAILS if is_plain else self._judges.entail(premise, self._text)
            if relation >= Relation.LEANS:
                return self._finding(Verdict.CONFIRMED, f"One row has {told}.", quoted)
        return None

    # Several rows

    def _comparisons(self) -> Iterator[Comparison]:
        if not self._compared:
            yield from self._counts()
        if len(self._compared) != 1:
            return
        [(sign, word)] = self._compared
        than = re.compile(r"\bthan\b").search(self._text, word.start())
        end = max(word.end(), than.end() if than else 0)
        limit = next(
            (q for q in self._amounts if q.start >= end and not self._text[end : q.start].strip()),
            None,
        )
        columns = [
            c for c in self._sheet.named(self._outside(word, limit)) if self._sheet.is_of_figures(c)
        ]
        if sign in ("max", "min"):
            yield from self._extremes(sign, word, self._nearest(columns, word))
        elif limit:
            yield from self._limits(sign, word, than, limit, self._nearest(columns, word))
        elif than:
            yield from self._pairs(sign, word, than, columns)

    def _nearest(self, columns: list[int], word: re.Match[str]) -> list[int]:
        named = self._sheet.named(self._said)
        gaps = {c: min(abs(t.start - word.end()) for t in named[c]) for c in columns if c in named}
        return [column for column, gap in gaps.items() if gap == min(gaps.values())]

    def _column(self, column: int, rows: list[list[Cell]]) -> list[Cell]:
        return [cell for row in rows for cell in row if cell.column == column]

    def _extremes(self, sign: str, word: re.Match[str], columns: list[int]) -> Iterator[Comparison]:
        if self._turns(word) or not self._sheet.is_whole:
            return
        for column in columns:
            every = self._column(column, self._sheet.items)
            fitting = [o for o in self._overlays(self._outside(word), column) if o.quoted]
            cell = fitting[0].cell(column) if len(fitting) == 1 else None
            if cell in every and cell:
                extreme = Operation(sign, tuple(map(self._number, every)))
                expr = Operation("==", (self._number(cell), extreme))
                yield Comparison(
                    [cell, *(c for c in every if c != cell)], expr, fitting[0].rest(column)
                )

    def _pairs(
        self, sign: str, word: re.Match[str], than: re.Match[str], columns: list[int]
    ) -> Iterator[Comparison]:
        """ "A had 5 more than B". With no column named, the table must have one of figures."""
        if self._turns(word, than):
            return
        before = (q for q in self._amounts if q.end <= word.start())
        gap = next((q for q in before if len(self._text[q.end : word.start()].split()) < 2), None)
        said, sheet = self._outside(word, gap), self._sheet
        figured = [column for column in sheet.headers if column and sheet.is_of_figures(column)]
        for column in columns or figured:
            sides = (
                [t for t in said if t.start < than.start()],
                [t for t in said if t.start > than.start()],
            )
            left, right = (
                _best([o for o in self._overlays(side, column) if o.quoted]) for side in sides
            )
            one, other = (side.cell(column) if side else None for side in (left, right))
            if not (
                left
                and right
                and one
                and other
                and one != other
                and one.quantity
                and other.quantity
            ):
                continue
            expr = Operation(sign, (self._number(one), self._number(other)))
            if gap:
                more, less = expr.operands if sign[0] == ">" else expr.operands[::-1]
                expr = Operation("==", (change(less, more), self._typed(gap, one)))
            if columns or not gap or evaluate(expr).number:
                yield Comparison([one, other], expr, left.rest(column) + right.rest(column))

    def _limits(
        self,
        sign: str,
        word: re.Match[str],
        than: re.Match[str] | None,
        limit: Quantity,
        columns: list[int],
    ) -> Iterator[Comparison]:
        """ "Two games drew over 500", "all did", "none did", or the one that it names."""
        every, none = EVERY.search(self._text), NEGATES.search(self._text)
        if self._turns(word, than, every, none) or (every and none) or not self._sheet.is_whole:
            return
        counts = [q for q in self._amounts if q is not limit and self._is_count(q)]
        for column in columns:
            for count in (None, *counts):
                fitting = self._overlays(self._outside(word, limit, count, every, none), column)
                fitting = [o for o in fitting if o.row in self._sheet.items and o.cell(column)]
                if not fitting or not (count or every or none or len(fitting) == 1):
                    continue
                if any(0 < token.start - limit.end < 2 for token in fitting[0].rest(column)):
                    return  # "more than two times" limits something else than the column
                cells = self._column(column, [overlay.row for overlay in fitting])
                sizes = [cell.quantity.size for cell in cells if cell.quantity]
                if (
                    limit.size
                    and not min(sizes) / FAR <= limit.size <= max([*sizes, Decimal(1)]) * FAR
                ):
                    return
                tests = tuple(
                    Operation(sign, (self._number(c), self._typed(limit, c))) for c in cells
                )
                wanted = int(count.face) if count else 0 if none else len(cells)
                expr = Operation("==", (Operation("count", tests), constant(wanted)))
                yield Comparison(cells, expr, fitting[0].rest(column))
                break

    def _counts(self) -> Iterator[Comparison]:
        """ "Three games were played in Dallas"."""
        if self._turns() or not self._sheet.is_whole:
            return
        for count in filter(self._is_count, self._amounts):
            fitting = [o for o in self._overlays(self._outside(count)) if o.quoted]
            # It may be a cell's value, so another number of rows proves nothing against it.
            if len(fitting) == count.face > 1:
                ones = Operation("count", (constant(1),) * len(fitting))
                cells = [next(iter(overlay.quoted)) for overlay in fitting]
                yield Comparison(
                    cells, Operation("==", (ones, constant(len(cells)))), fitting[0].rest()
                )

    def _is_count(self, amount: Quantity) -> bool:
        """It is small, and a plural follows."""
        is_small = amount.face == int(amount.face) <= len(self._sheet.rows)
        following = self._text[amount.end :].split()[:3]
        has_noun = any(word.endswith("s") and wording(word).words for word in following)
        return is_small and has_noun and not (amount.unit or amount.scale)

    def _number(self, cell: Cell) -> Number:
        assert cell.quantity
        facts = self._sheet.passage.facts
        return Number(cell.quantity, next((f.id for f in facts if f.span[0] == cell.start), ""))

    def _typed(self, amount: Quantity, beside: Cell) -> Number:
        """In the cell's scale."""
        assert beside.quantity
        scale, unit = beside.quantity.scale, amount.unit or beside.quantity.unit
        return Number(replace(amount, face=amount.size.scaleb(-scale), scale=scale, unit=unit))

    def _finding(self, verdict: Verdict, reason: str, cells: list[Cell]) -> Finding:
        passage, first = self._sheet.passage, cells[0]
        starts = [cell.start or 0 for cell in cells]
        rows = [(a, b) for a, b in passage.pieces if any(a <= at < b for at in starts)]
        boxes = [cell.box for cell in cells]
        return Finding(
            "",
            verdict,
            reason,
            document=passage.document,
            page=passage.page,
            quote=passage.text[rows[0][0] : rows[-1][1]],
            row=" ".join(first.beside) or None,
            column=" ".join(first.above) or None,
            start=self._statement.span[0],
            page_label=at_cells(passage.page_label, boxes),
            path=passage.path,
            boxes=tuple(filter(None, boxes)),
            worked_out=len(rows) > 1 and verdict is Verdict.CONFIRMED,
            clause=passage.clause_at(starts[0]),
            facts=tuple(fact.id for fact in passage.facts if fact.span[0] in starts),
            kind=WORDS,
        )


def _best(overlays: list[Overlay]) -> Overlay | None:
    """The one row that is meant. Of "GCN" and "GCN+RC", "GCN" means the first."""

    def unsaid(overlay: Overlay) -> int:
        return sum(len(bag(cell.text)) - len(own) for cell, own in overlay.quoted.items())

    best = [one for one in overlays if unsaid(one) == min(map(unsaid, overlays))]
    return best[0] if len(best) == 1 else None
