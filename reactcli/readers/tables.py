"""Rows of cells to lines of text in which every value keeps its column."""

from reactcli.passages import CELL
from reactcli.readers.layout import Cell, Row

MAX_PLAIN_ROWS = 3
"""So many one-cell rows in a row, such as group labels and wrapped labels, stay in a table."""


def table_lines(rows: list[Row]) -> dict[int, str]:
    """The text of each row that has several cells, by the row's index."""
    lines = {}
    for table in _tables(rows):
        columns = _columns([rows[index] for index in table])
        for index in table:
            lines[index] = _line(rows[index].cells, columns)
    return lines


def _tables(rows: list[Row]) -> list[list[int]]:
    tables: list[list[int]] = []
    for index, row in enumerate(rows):
        if len(row.cells) < 2:
            continue
        last = tables[-1][-1] if tables else None
        if last is None or _interrupted(rows[last], rows[last + 1 : index], row):
            tables.append([])
        tables[-1].append(index)
    return tables


def _interrupted(above: Row, between: list[Row], row: Row) -> bool:
    prose = any(len(other.words) > 8 and other.right > row.cells[1].right for other in between)
    far = not 0 < row.top - above.top < above.height + row.height * (3 + 2 * len(between))
    return prose or far or len(between) > MAX_PLAIN_ROWS


def _columns(rows: list[Row]) -> list[list[float]]:
    """Spans of x. The fullest rows go first, so that a header over two columns cannot fuse them."""
    columns: list[list[float]] = []
    for row in sorted(rows, key=lambda row: -len(row.cells)):
        for cell in row.cells:
            over = [span for span in columns if _shared(cell, span) > 0]
            if not over:
                columns.append([cell.left, cell.right])
            elif len(over) == 1:
                over[0][:] = min(over[0][0], cell.left), max(over[0][1], cell.right)
    columns.sort()
    # A header and its values may be aligned differently. Neighbours that no row fills both are
    # one column, if a cell bridges them or one of them holds only a header.
    filled: list[set[int]] = [set() for _ in columns]
    bridged = set()
    for number, row in enumerate(rows):
        for cell in row.cells:
            under = _under(cell, columns)
            filled[under[0]].add(number)
            bridged.update(under[1:])
    for at in reversed(range(1, len(columns))):
        header_alone = {0} in (filled[at], filled[at - 1]) and len(rows) > 2
        if (header_alone or at in bridged) and not filled[at] & filled[at - 1]:
            columns[at - 1][1] = columns.pop(at)[1]
            filled[at - 1] |= filled.pop(at)
    return columns


def _shared(cell: Cell, span: list[float]) -> float:
    return min(cell.right, span[1]) - max(cell.left, span[0])


def _under(cell: Cell, columns: list[list[float]]) -> list[int]:
    return [index for index, span in enumerate(columns) if _shared(cell, span) > 0] or [0]


def _line(cells: list[Cell], columns: list[list[float]]) -> str:
    leftward = cells[0].left > cells[-1].left
    texts = [""] * len(columns)
    at = -1
    for cell in reversed(cells) if leftward else cells:
        at = max(_under(cell, columns)[0], at + 1)
        texts[at : at + 1] = [cell.text]
    return CELL.join(reversed(texts) if leftward else texts).strip()
