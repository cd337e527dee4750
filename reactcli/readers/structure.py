"""Sheets to pages, with what only the whole document shows: hyphens, headings and the title."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from reactcli.document.blocks import Block, Content, Kind, Page
from reactcli.document.captions import FIGURE, captioned
from reactcli.document.decimal_marks import doubts
from reactcli.document.places import page_ranges
from reactcli.document.tables import Table
from reactcli.language.words import language
from reactcli.readers import breaks, continuation, headings, margins, sides
from reactcli.readers.pages import About, Line, Sheet

ORNAMENT = 0.4
"""A share of the pages."""
_FILE_NAME = re.compile(r"\.\w{2,4}$|^(untitled|microsoft|slide|powerpoint)|^\S*\d\S*$", re.I)


def assemble(sheets: list[Sheet], about: About, reader: str) -> Content:
    fixed = [sheet for sheet in sheets if sheet.is_fixed]
    for sheet in fixed:
        _relined(sheet, headings.with_titles)
    breaks.mend_hyphens(fixed)
    breaks.mend_wraps(fixed)
    _drop_ornaments(fixed)
    carried = _join_tables(fixed) | {sheet.number for sheet in sheets if sheet.carries_on}
    for sheet in sheets:
        _relined(sheet, lambda lines: [side for line in lines for side in sides.apart(line)])
    printed = margins.printed_numbers(fixed)
    running = margins.running_lines(fixed, printed)
    sizes = {kind: _body_size([s for s in sheets if s.is_fixed == kind]) for kind in (True, False)}
    # Many producers label every page with its position, which says nothing of what is printed.
    labelled = any(sheet.label not in ("", str(sheet.number)) for sheet in sheets)

    pages: list[Page] = []
    standing = ""
    for sheet in sheets:
        label = printed.get(sheet.number, (sheet.label, 0))[0]
        label = (sheet.label if labelled else label) or label
        page = _page(sheet, label or None, running.get(sheet.number, set()), sizes[sheet.is_fixed])
        page, standing = captioned(page, standing)
        pages.append(_carried_on(page, pages[-1]) if sheet.number in carried else page)
    sample = " ".join(page.text[:1000] for page in pages[:: len(pages) // 20 + 1])
    title = (
        _title(sheets) if len(about.title) < 4 or _FILE_NAME.search(about.title) else about.title
    )
    unread = [sheet.number for sheet in sheets if sheet.unread]
    warnings = about.warnings + [
        f"Page {page_ranges([s.number for s in sheets if s.trouble == cause])}: {cause}."
        for cause in dict.fromkeys(sheet.trouble for sheet in sheets if sheet.trouble)
    ]
    warnings += doubts(pages, spoken := language(sample))
    return Content(
        pages, title[:200], spoken, about.bookmarks, unread, reader, warnings, about.author[:2000]
    )


def _relined(sheet: Sheet, change: Callable[[list[Line]], list[Line]]) -> None:
    """Its figures keep their places among the lines."""
    before, sheet.lines = sheet.lines, change(sheet.lines)
    if len(before) != len(sheet.lines):
        sheet.figures = [f._replace(after=len(change(before[: f.after]))) for f in sheet.figures]


def _body_size(sheets: list[Sheet]) -> float:
    sizes: Counter[float] = Counter()
    for line in (line for sheet in sheets for line in sheet.lines):
        sizes[round(line.size, 1)] += sum(map(len, line.texts))
    return max(sizes, key=sizes.__getitem__, default=1)


def _drop_ornaments(sheets: list[Sheet]) -> None:
    """A picture that stands alike on many pages is a logo or a frame."""
    uses = Counter((figure.box, figure.text) for sheet in sheets for figure in sheet.figures)
    for sheet in sheets:
        sheet.figures = [
            figure
            for figure in sheet.figures
            if FIGURE.match(figure.caption)
            or uses[figure.box, figure.text] < max(3, ORNAMENT * len(sheets))
        ]


def _join_tables(sheets: list[Sheet]) -> set[int]:
    """The pages whose first table carries on. A lone row that is part of no table becomes text."""
    printed = margins.printed_numbers(sheets)
    running = margins.running_lines(sheets, printed)
    carried, joined, before = set(), set(), list[Line]()
    for sheet in sheets:
        body = [line for at, line in enumerate(sheet.lines) if at not in running[sheet.number]]
        last, first = continuation.last_table(before), continuation.first_table(body, before)
        grid = last and first and continuation.continued(last, first)
        if first and grid:
            whole = first._replace(grid=grid)
            sheet.lines[sheet.lines.index(first)] = body[body.index(first)] = whole
            carried.add(sheet.number)
            joined |= {id(last), id(whole)}
        before = body
    for sheet in sheets:
        for at, line in enumerate(sheet.lines):
            if line.grid and id(line) not in joined and not any(s.row for s in line.grid.slots):
                sheet.lines[at] = line._replace(parts=line.texts, grid=None)
    return carried


def _carried_on(page: Page, before: Page) -> Page:
    earlier = next(block.table for block in reversed(before.blocks) if block.table)
    blocks = list(page.blocks)
    at, table = next((at, block.table) for at, block in enumerate(blocks) if block.table)
    table = replace(
        table,
        caption=earlier.caption or table.caption,
        note=earlier.note or table.note,
        continues=True,
    )
    blocks[at] = blocks[at]._replace(table=table)
    return replace(page, blocks=blocks)


def _page(sheet: Sheet, label: str | None, running: set[int], body_size: float) -> Page:
    """The one place where a page's text is rendered from its blocks."""
    if len(running) == len(sheet.lines):
        running = set()
    text, blocks = "", []

    def add(kind: Kind, said: str, line: Line | None = None, table: Table | None = None) -> None:
        nonlocal text
        size = round(line.size / body_size, 2) if line and kind is Kind.HEADING else 1
        blocks.append(Block(kind, len(text), len(text) + len(said), line and line.box, size, table))
        text += said + "\n"

    def add_figures(after: int) -> None:
        nonlocal text
        for box, said, caption, _, kind in (f for f in sheet.figures if f.after == after):
            at = len(text) if said else max(start, len(text) - 1)
            blocks.append(Block(kind, at, at + len(said), box, caption=caption))
            text += f"{said}\n" * bool(said)

    edges = [sheet.lines[index] for index in sorted(running)]
    for line in (line for line in edges if line.top < 0.5):
        add(Kind.PARAGRAPH, line.text, line)
    start = len(text)
    for index, line in enumerate(sheet.lines):
        add_figures(index)
        if index in running:
            continue
        if line.grid:
            table = Table(tuple(line.grid.slots), line.grid.header_rows)
            carried = {slot.row for slot in table.slots if not slot.box} if line.box else set()
            said, starts = table.render(row for row in range(table.height) if row not in carried)
            slots = (
                s._replace(start=len(text) + starts[s]) if s in starts else s for s in table.slots
            )
            add(Kind.TABLE, said, line, replace(table, slots=tuple(slots)))
        elif heading := headings.heading(line, body_size):
            add(Kind.HEADING, heading[0], line)
            for rest in heading[1:]:
                add(Kind.PARAGRAPH, rest, line)
        else:
            add(Kind.PARAGRAPH, line.text, line)
    add_figures(len(sheet.lines))
    for note in sheet.notes:
        add(Kind.NOTE, note)
    end = max(start, len(text) - 1)
    for line in (line for line in edges if line.top >= 0.5):
        add(Kind.PARAGRAPH, line.text, line)
    return Page(sheet.number, label, text[:-1], (start, end), blocks)


def _title(sheets: list[Sheet]) -> str:
    """The largest lines near the start."""
    lines = next((sheet.lines for sheet in sheets if sheet.lines), [])[:40]
    worded = [line for line in lines if sum(map(str.isalpha, line.text)) > 3]
    short = [line for line in worded if len(line.text) < 160]
    largest = max((round(line.size) for line in short), default=0)
    return " ".join([line.text for line in short if round(line.size) == largest][:2])
