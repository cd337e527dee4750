"""Reads a page or a memo into facts: those of its cells and those of its sentences."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reactcli import language
from reactcli.document import scopes
from reactcli.document.blocks import Block, Kind, block_at
from reactcli.document.cells import Cell, cells
from reactcli.document.contents import is_contents
from reactcli.document.currencies import CURRENCIES
from reactcli.document.notation import POINT
from reactcli.document.numbering import opening_number
from reactcli.document.periods import Period, named_years, periods, whole_period, without_periods
from reactcli.document.quantities import PERCENT, POINTS
from reactcli.document.tables import Table
from reactcli.facts.fact import Fact
from reactcli.facts.numbers import YEAR, years_in
from reactcli.facts.of_sentence import stated
from reactcli.language.directions import CHANGE, GAIN, LOSS, MOVE, direction, is_two_sided, polarity
from reactcli.language.sentences import sentences
from reactcli.language.wording import wording

ID_DIGITS = 12
_PREVIOUS_YEAR = language.pattern(lambda lexicon: lexicon.previous_year)
_SHARES = language.pattern(lambda lexicon: lexicon.shares)


def page_facts(
    text: str, blocks: Sequence[Block], section: str, decimal: str, version: str, offset: int = 0
) -> list[Fact]:
    """With their ids. `text` starts at `offset` of a page whose digest is `version`."""
    if is_contents(text):
        return []
    found = read_facts(text, blocks, section, decimal)
    signs = {fact.quantity.unit for fact in found} & CURRENCIES
    signed_tables = {fact.table for fact in found if fact.quantity.unit in CURRENCIES}

    def completed(fact: Fact) -> Fact:
        """A table "in millions" that prints no sign is in the currency of its page."""
        amount = fact.quantity
        is_bare = fact.table not in (None, *signed_tables) and amount.scale and not amount.unit
        if is_bare and len(signs) == 1 and not _SHARES.search(fact.label):
            amount = replace(amount, unit=min(signs))
        as_year = "y" if amount.unit == YEAR else ""  # 1987 in a cell may also be an amount
        name = f"f{version[:ID_DIGITS]}.{offset + amount.start}{as_year}"
        return replace(fact, quantity=amount, id=name)

    return list(map(completed, found))


def read_facts(
    text: str, blocks: Sequence[Block], section: str = "", decimal: str = POINT
) -> list[Fact]:
    """In order. A text without blocks is prose."""
    found: list[Fact] = []
    heading, at = section, 0
    for block in [*blocks, Block(Kind.PARAGRAPH, len(text), len(text))]:
        if block.table or block.kind is Kind.HEADING or block.start == len(text):
            found += _prose(text, at, block.start, heading, decimal)
            at = max(at, block.start)
        if block.table:
            found += _tabled(text, block, block.table, heading)
            at = block.end
        elif block.kind is Kind.HEADING:
            heading = text[block.start : block.end]
    scoped = [block for block in blocks if block.scope]

    def completed(fact: Fact) -> Fact:
        block = block_at(scoped, fact.span[0])
        scope = fact.scope or (block.scope if block else "")
        return replace(fact, sentence=text[slice(*fact.line)], scope=scope)

    numbers = {b.start for b in blocks if _opens_with_its_number(text, b)}
    return [
        completed(fact)
        for fact in found
        if fact.span[0] not in numbers or fact.quantity.unit or fact.quantity.scale
    ]


def _opens_with_its_number(text: str, block: Block) -> bool:
    """As in "2.16 Revenue", which only its neighbours tell from "2.16 million"."""
    number = opening_number(text[block.start : block.end]) if block.clause else None
    return bool(number and number.value in block.clause)


def _prose(text: str, start: int, end: int, heading: str, decimal: str) -> Iterator[Fact]:
    """A sentence that names no period has that of its paragraph, its lead-in or its heading."""
    above = _sole_period(heading)
    implied, before, opening = above, "", ""
    for first, last in sentences(text, start, end):
        sentence = text[first:last]
        if first == start or text[first - 1] == "\n":
            implied, before = above, ""
        found = stated(sentence, first, f"{heading} {opening} {before}".strip(), implied, decimal)
        yield from found
        yield from years_in(sentence, first, heading)
        named = [f.period for f in found if f.period and not f.is_base]
        if named or not any(f.is_base for f in found):  # "against 5 in 2021" is not about 2021
            implied = named[0] if named else _sole_period(sentence) or implied
        before = without_periods(sentence)
        whole_line = text[first - 1 : first] in ("", "\n") and text[last : last + 1] in ("", "\n")
        if sentence.endswith(":") or (whole_line and len(sentence) < 80 and sentence[-1] != "."):
            above, opening = _sole_period(sentence) or above, before if not found else opening


def _sole_period(text: str) -> Period | None:
    years = {
        (m.period.year, m.period.term) for m in periods(text) if m.period.year or m.period.term
    }
    whole = whole_period(text)
    if whole and whole.back and not years and len(text) > 24:  # "against last year" dates nothing
        return None
    return whole._replace(year=0, term=0, month=0, day=0) if whole and len(years) > 1 else whole


def _tabled(text: str, block: Block, table: Table, heading: str) -> Iterator[Fact]:
    rows: dict[int, list[Cell]] = defaultdict(list)
    for cell in cells(table):
        rows[cell.row].append(cell)
    corner = " ".join(c.text for r in range(table.header_rows) for c in rows[r] if not c.column)
    setting = " ".join(without_periods(f"{heading} {table.caption}").split())
    overall = _sole_period(f"{corner} {table.caption}")
    labels = " ; ".join(row[0].text for row in rows.values() if row)
    if not overall and len(set(named_years(labels))) > 1:
        overall = Period()  # its rows run through several years
    by_column = scopes.of_columns(table)
    _date_inner_columns(rows, table.header_rows)
    stretch = None  # a line of its own that dates the rows below it
    for number, row in rows.items():
        amounts = [cell.quantity for cell in row if cell.quantity and not cell.quantity.is_year]
        if number >= table.header_rows and row and not amounts and len(row) < 3:
            stretch = whole_period(" ".join(cell.text for cell in row)) or stretch
        for cell in row:
            if cell.start is None or cell.is_reference:
                continue
            line = text.rfind("\n", 0, cell.start) + 1, f"{text}\n".index("\n", cell.start)
            label = " ".join(cell.beside)
            if number < table.header_rows or not cell.quantity:
                around = f"{label} {' '.join(cell.above)} {setting}"
                period = whole_period(" ".join(cell.above))
                inside = stated(cell.text, cell.start, around, period, table.decimal)
                inside += years_in(cell.text, cell.start, around)
                yield from (_within(fact, cell, line) for fact in inside)
                continue
            fact = _of_cell(cell, line, block.start, f"{setting} {corner}", [stretch, overall])
            lost = all(q.negative and not q.text[0].isdigit() for q in amounts)
            sign = _polarity(
                _for_column(label, cell.quantity is amounts[0] if amounts else True),
                cell.quantity.negative,
                lost,
            )
            yield replace(fact, polarity=sign, scope=by_column.get(cell.column, ""))
            if cell.quantity.is_year:
                yield from years_in(cell.text, cell.start, f"{label} {setting}")


def _date_inner_columns(rows: dict[int, list[Cell]], header_rows: int) -> None:
    """Accounts may list items in one column and their total in the next, with the year over only
    one of them. Two neighbours that never share a row are such a pair."""
    columns: dict[int, list[Cell]] = defaultdict(list)
    for cell in (cell for row in rows.values() for cell in row):
        if cell.row >= header_rows and cell.quantity and cell.column:
            columns[cell.column].append(cell)

    def is_dated(column: int) -> bool:
        period = whole_period(" ".join(columns[column][0].above))
        return bool(period and period.is_dated)

    for column, own in columns.items():
        if is_dated(column):
            continue
        for other in (other for other in (column + 1, column - 1) if other in columns):
            if is_dated(other) and not {c.row for c in own} & {c.row for c in columns[other]}:
                for cell in own:
                    row = rows[cell.row]
                    row[row.index(cell)] = replace(cell, above=columns[other][0].above)
                break


def _within(fact: Fact, cell: Cell, line: tuple[int, int]) -> Fact:
    """One that stands among words in a cell."""
    row, column = " ".join(cell.beside) or None, " ".join(cell.above) or None
    label = f"{row or ''} {fact.label}".strip()
    return replace(fact, line=line, label=label, row=row, column=column, box=cell.box)


def _of_cell(
    cell: Cell, line: tuple[int, int], table: int, setting: str, around: list[Period | None]
) -> Fact:
    assert cell.quantity and cell.start is not None
    row, column = " ".join(cell.beside), " ".join(dict.fromkeys(cell.above))
    label, header = without_periods(row), without_periods(column)
    dated_row = whole_period(row) if len(wording(label).words) < 4 else None
    period = None
    headed = (
        whole_period(column) if CHANGE.search(column) or "vs" in column else _sole_period(column)
    )
    for named in (headed, dated_row, _sole_period(cell.group), *around):
        if named is not None and not (period and period.is_dated and named.is_dated):
            period = period.filled(named) if period else named
        elif named and period and named is around[-1] and not period.months:
            period = period._replace(months=named.months, part=named.part)
    if not wording(label).words:  # a total
        label = f"{label} {without_periods(cell.group)}"
    moves = list(MOVE.finditer(header)) or list(MOVE.finditer(label))
    is_change = bool(moves or CHANGE.search(header) or cell.quantity.unit == POINTS)
    is_change |= cell.quantity.unit == PERCENT and bool(CHANGE.search(f"{label} {setting}"))
    way = -1 if cell.quantity.negative else direction(moves[0]) if len(moves) == 1 else 1
    return Fact(
        replace(cell.quantity, start=cell.start),
        line,
        " ".join(label.split()),
        " ".join(f"{header} {without_periods(cell.group)}".split()),
        setting,
        period,
        is_change,
        way * is_change,
        table=table,
        place=(cell.row, cell.column),
        row=row or cell.group,
        column=column,
        box=cell.box,
        group=cell.group,
    )


def _for_column(label: str, is_first: bool) -> str:
    """In "Loss (previous year: profit)", each half is about its own column."""
    outside, _, inside = label.partition("(")
    if not (_PREVIOUS_YEAR.search(inside) and polarity(inside)):
        return label
    return outside if is_first else inside


def _polarity(label: str, negative: bool, whole_row: bool) -> int:
    """A row that is all in brackets may be a deduction, and no loss."""
    if is_two_sided(label):
        bracketed = " ".join(re.findall(r"\(([^)]*)\)", label))
        turned = bool(GAIN.search(bracketed) and not LOSS.search(bracketed))
        return -1 if negative != turned else 1
    if LOSS.search(label):
        return -1
    return (0 if whole_row else -1) if negative else polarity(label)
