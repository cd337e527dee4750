"""Which tables of a report are its primary statements, by their titles and their rows."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from reactcli.document.blocks import Block, Kind, Page
from reactcli.document.profile import Statement
from reactcli.document.scopes import COMPANY, MAX_TITLE, SEGMENT
from reactcli.facts.fact import Fact
from reactcli.language.glossary import KINDS, Line, statements_in

MIN_UNTITLED = 5
"""A table with no title must have so many of one statement's lines."""
MAX_GAP = 3
"""Pages between two statements of one set. The changes in equity may stand there."""
NEARLY_ALL = 0.8
"""Notes repeat the statements, so of the sets with this share of the fullest one's lines, the
first is the primary one."""


@dataclass
class _Set:
    """Statements that follow each other."""

    tables: list[Statement] = field(default_factory=list)
    lines: set[Line] = field(default_factory=set)


def primary_statements(pages: Sequence[Page], facts: Sequence[list[Fact]]) -> tuple[Statement, ...]:
    """The group's, and the parent company's if it has its own. `facts` are those of each page."""
    titled: list[tuple[Statement, set[Line]]] = []
    untitled: list[tuple[Statement, set[Line]]] = []
    previous = ""
    for page, own in zip(pages, facts, strict=True):
        cells = (fact for fact in own if fact.table is not None)
        rows = {start: {f.statement_line for f in run} for start, run in groupby(cells, _table)}
        previous = previous if rows else ""
        for block in (block for block in page.blocks if block.start in rows and block.table):
            lines = set(filter(None, rows[block.start]))
            kind = _kind_of_title(page, block) or (previous if _carries_on(page, block) else "")
            previous = kind if block.scope != SEGMENT else ""
            likeliest = max(KINDS, key=lambda one: len(_at_home(lines, one)))
            table = Statement(previous or likeliest, page.number, block.start, block.scope)
            if previous:
                titled.append((table, _at_home(lines, kind)))
            elif len(_at_home(lines, likeliest)) >= MIN_UNTITLED and block.scope != SEGMENT:
                untitled.append((table, _at_home(lines, likeliest)))
    found: list[Statement] = []
    for is_company in (False, True):
        kinds: set[str] = set()
        for tables in (titled, untitled):
            for one in _best_first([t for t in tables if (t[0].scope == COMPANY) == is_company]):
                given = {line.statements[0] for line in one.lines} - kinds
                found += [table for table in one.tables if table.kind in given]
                kinds |= given
    return tuple(found)


def _table(fact: Fact) -> int | None:
    return fact.table


def _at_home(lines: set[Line], kind: str) -> set[Line]:
    return {line for line in lines if line.statements[0] == kind}


def _kind_of_title(page: Page, block: Block) -> str:
    """By the nearest line that is a title: in its corner, its caption or the page's header."""
    assert block.table
    corner = [slot.text for slot in block.table.headers[0]]
    is_first = not any(other.table and other.start < block.start for other in page.blocks)
    above = [
        page.text[other.start : other.end]
        for other in page.blocks
        if is_first and other.end <= block.start and _is_title(page, other)
    ]
    for line in reversed([*above, *block.table.caption.split(" / "), *corner]):
        if len(line) <= MAX_TITLE and not line.endswith((".", ":")):
            kinds = statements_in(line)
            if len(kinds) == 1:
                return kinds[0]
    return ""


def _is_title(page: Page, block: Block) -> bool:
    return block.kind is Kind.HEADING or block.end <= page.body[0]


def _carries_on(page: Page, block: Block) -> bool:
    """Only its own side's name or its unit stands between it and the table before."""
    assert block.table
    before = [other for other in page.flow if other.end <= block.start][::-1]
    between = before[: next((at for at, other in enumerate(before) if other.table), len(before))]
    words = sum(len(page.text[other.start : other.end].split()) for other in between)
    return block.table.continues or words <= 4


def _best_first(tables: list[tuple[Statement, set[Line]]]) -> list[_Set]:
    sets: list[_Set] = []
    for table, lines in tables:
        if not sets or table.page - sets[-1].tables[-1].page > MAX_GAP:
            sets.append(_Set())
        sets[-1].tables.append(table)
        sets[-1].lines |= lines
    enough = NEARLY_ALL * max((len(one.lines) for one in sets), default=0)
    return sorted((s for s in sets if len(s.lines) > 1), key=lambda s: -min(len(s.lines), enough))
