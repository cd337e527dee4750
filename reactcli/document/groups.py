"""The label that each row of a table stands under, such as "Current assets:"."""

from collections.abc import Mapping
from decimal import Decimal
from itertools import pairwise
from statistics import median

from reactcli import language
from reactcli.document.quantities import Quantity
from reactcli.document.tables import Slot, Table

INDENT = 2
"""Points, by which a label is set in."""
GAP = 1.7
"""A step down of so many times the usual one is a blank line."""
SUM_DIGITS = 100
"""A smaller figure with a label of its own is the sum of those above it too often by chance."""
TOTAL = language.pattern(lambda lexicon: lexicon.totals)


def groups(table: Table, amounts: Mapping[Slot, Quantity]) -> dict[int, str]:
    """A label with no figures heads the rows down to their total, or to the end of their indent.

    Where rows are not set in, a blank line ends them too. A total may have any label, or none.
    """
    found, heads, lines = {}, list[Slot](), table.lines
    spaced = _after_blank_lines(table)
    for row in range(table.header_rows, table.height):
        if not (line := lines[row]):
            continue
        label = line[0]
        if len(line) == 1 and label.column == 0:
            while heads and heads[-1].row < row - 1 and not _is_set_in(label, heads[-1]):
                heads.pop()
            heads.append(label)
            continue
        if not heads:
            continue
        head, members = heads[-1], lines[heads[-1].row + 1 : row]
        is_indented = bool(members and members[0] and _is_set_in(members[0][0], head))
        is_inside = is_indented and not label.column and _is_set_in(label, head)
        is_sum = not is_inside and _is_sum(line, members, amounts)
        is_total = bool(TOTAL.match(label.text)) or (is_sum and (label.column or not is_indented))
        has_left = not is_inside if is_indented else bool(members) and row in spaced
        if has_left and not is_total and not label.column:
            heads.pop()
        found[row] = heads[-1].text if heads else ""
        if is_total:
            heads.pop()
    return found


def _is_set_in(label: Slot, head: Slot) -> bool:
    return bool(label.box and head.box and label.box[0] > head.box[0] + INDENT)


def _is_sum(line: list[Slot], members: list[list[Slot]], amounts: Mapping[Slot, Quantity]) -> bool:
    """In its last column of figures."""
    last = next((slot for slot in reversed(line) if slot in amounts), None)
    if not last or len(members) > 60:
        return False
    above = [
        amounts[s].value for row in members for s in row if s.column == last.column and s in amounts
    ]
    is_telling = bool(line[0].column) or amounts[last].face >= SUM_DIGITS
    return is_telling and len(above) > 1 and sum(above, Decimal(0)) == amounts[last].value


def _after_blank_lines(table: Table) -> set[int]:
    """A row under one with a wrapped label is further down too, and does not count."""
    boxes = {
        row: boxed
        for row, line in enumerate(table.lines)
        if row >= table.header_rows and (boxed := [slot.box for slot in line if slot.box])
    }
    steps = {
        row: min(box[1] for box in boxes[row]) - max(box[1] for box in boxes[above])
        for above, row in pairwise(boxes)
    }
    tall = {row for row, own in boxes.items() if len({round(b[3] - b[1]) // 4 for b in own}) > 1}
    usual = median(steps.values()) if steps else 0
    return {row for row, step in steps.items() if step > GAP * usual > 0 and row - 1 not in tall}
