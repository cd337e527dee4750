"""Two tables side by side are two tables, though their rows line up."""

from reactcli.document.periods import periods
from reactcli.document.tables import Slot, is_amount, is_blank
from reactcli.readers.layout.marks import around
from reactcli.readers.layout.slots import closed_up
from reactcli.readers.pages import Grid, Line


def apart(line: Line) -> list[Line]:
    if not (grid := line.grid) or not (middle := _second_labels(grid)):
        return [line]
    found = []
    for is_left in (True, False):
        slots, _, columns = closed_up([s for s in grid.slots if (s.column < middle) == is_left])
        boxes = [slot.box for slot in slots if slot.box]
        edges = [grid.columns[column] for column in columns] if grid.columns else []
        side = grid._replace(slots=slots, columns=edges)
        found += apart(line._replace(grid=side, box=around(boxes) if boxes else None))
    return found


def _second_labels(grid: Grid) -> int:
    """A column of labels, after which the headers of the figures before it come again.

    "Winner, Score, Loser, Score" is one table, so the labels' headers must agree too, unless the
    figures' are periods.
    """
    width = max(slot.column for slot in grid.slots) + 1
    if width < 4 or not grid.header_rows:
        return 0
    headers, body = [""] * width, list[list[Slot]]([] for _ in range(width))
    for slot in grid.slots:
        if slot.row == grid.header_rows - 1 or grid.header_rows - 1 in slot.rows:
            headers[slot.column] = slot.text
        elif slot.row >= grid.header_rows and not is_blank(slot.text):
            body[slot.column].append(slot)
    for middle in range(2, width // 2 + 1):
        own = headers[1:middle]
        if all(own) and own == headers[middle + 1 : 2 * middle]:
            is_labels = body[middle] and not any(is_amount(slot.text) for slot in body[middle])
            is_figured = any(is_amount(slot.text) for slot in body[middle - 1])
            is_alike = headers[0] == headers[middle] or bool(periods(own[-1]))
            is_crossed = any(slot.column < middle <= slot.columns[-1] for slot in grid.slots)
            if is_labels and is_figured and is_alike and not is_crossed:
                return middle
    return 0
