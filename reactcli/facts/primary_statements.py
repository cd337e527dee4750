"""Which tables of a report are its primary statements, by their titles and their rows."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from reactcli.document.blocks import Block, Kind, Page
from reactcli.document.calendar import Calendar
from reactcli.document.profile import Statement
from reactcli.document.scopes import COMPANY, GROUP, MAX_TITLE, SEGMENT
from reactcli.facts.agreement import compared, figures_of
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
class _Found:
    """One statement, which may be set as several tables."""

    tables: list[Statement] = field(default_factory=list)
    cells: list[Fact] = field(default_factory=list)

    @property
    def kind(self) -> str:
        return self.tables[0].kind

    @property
    def lines(self) -> set[Line]:
        return _at_home(self.cells, self.kind)


def primary_statements(
    pages: Sequence[Page], facts: Sequence[list[Fact]], calendar: Calendar
) -> tuple[Statement, ...]:
    """The group's, and the parent company's if it has its own. Of each kind, the fullest is first.

    `facts` are those of each page.
    """
    titled, untitled = _statement_like(pages, facts)
    found: list[Statement] = []
    for is_company in (False, True):
        kinds: set[str] = set()
        for tables in (titled, untitled):
            own = [one for one in tables if (one.tables[0].scope == COMPANY) == is_company]
            for together in _sets(own):
                for kind in sorted({one.kind for one in together if one.lines} - kinds):
                    found += _of_same_accounts([s for s in together if s.kind == kind], calendar)
                    kinds.add(kind)
    return tuple(found)


def _statement_like(
    pages: Sequence[Page], facts: Sequence[list[Fact]]
) -> tuple[list[_Found], list[_Found]]:
    """The tables with a statement's title, and those that only have its rows."""
    titled: list[_Found] = []
    untitled: list[_Found] = []
    previous = None
    for page, own in zip(pages, facts, strict=True):
        cells = {start: list(run) for start, run in groupby(filter(_is_cell, own), _table)}
        previous = previous if cells else None
        for block in (block for block in page.blocks if block.start in cells and block.table):
            kind = _kind_of_title(page, block)
            if block.scope == SEGMENT:
                previous = None
                continue
            if kind:
                titled.append(previous := _Found())
            elif previous and _carries_on(page, block) and previous.tables[0].scope == block.scope:
                kind = previous.kind
            else:
                previous, rows = None, cells[block.start]
                kind = max(KINDS, key=lambda one: len(_at_home(rows, one)))
                if len(_at_home(rows, kind)) >= MIN_UNTITLED:
                    table = Statement(kind, page.number, block.start, block.scope)
                    untitled.append(_Found([table], rows))
                continue
            previous.tables.append(Statement(kind, page.number, block.start, block.scope))
            previous.cells += cells[block.start]
    return titled, untitled


def _is_cell(fact: Fact) -> bool:
    return fact.table is not None


def _table(fact: Fact) -> int | None:
    return fact.table


def _at_home(cells: list[Fact], kind: str) -> set[Line]:
    lines = {fact.statement_line for fact in cells}
    return {line for line in lines if line and line.statements[0] == kind}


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


def _sets(statements: list[_Found]) -> list[list[_Found]]:
    """Runs of statements that follow each other, the likeliest to be the primary ones first."""
    sets: list[list[_Found]] = []
    for one in statements:
        if not sets or one.tables[0].page - sets[-1][-1].tables[-1].page > MAX_GAP:
            sets.append([])
        sets[-1].append(one)

    def size(together: list[_Found]) -> int:
        return len({line for one in together for line in one.lines})

    enough = NEARLY_ALL * max(map(size, sets), default=0)
    return sorted((s for s in sets if size(s) > 1), key=lambda s: -min(size(s), enough))


def _of_same_accounts(statements: list[_Found], calendar: Calendar) -> list[Statement]:
    """The fullest, and those that do not mostly differ from it, as a division's would."""
    first, *others = sorted(statements, key=lambda s: (s.tables[0].scope != GROUP, -len(s.lines)))
    kept, figures = list(first.tables), figures_of(first.cells, calendar)
    for other in others:
        same, different = compared(figures, figures_of(other.cells, calendar))
        kept += other.tables if same >= different else []
    return kept
