"""The order in which a person reads a slide's boxes: down each column, unless they form rows."""

from reactcli.document.tables import Box, is_amount
from reactcli.readers.pages import Line

Placed = tuple[Box, list[Line]]
ACROSS, DOWN = 0, 1
SLACK = 0.05
"""Boxes that are meant to stand apart often overlap by this share."""
LABEL = 40
"""Characters."""


def in_order(boxes: list[Placed]) -> list[Placed]:
    columns, rows = _parted(boxes, ACROSS), _parted(boxes, DOWN)
    if columns[1:] and not _is_table(columns, rows):
        return [box for column in columns for box in in_order(column)]
    if len(boxes) == 2 and rows[1:] and not columns[1:]:
        return [(boxes[0][0], labelled([*rows[0][0][1], *rows[1][0][1]]))]
    if not rows[1:]:
        return sorted(boxes, key=lambda box: (box[0][1], box[0][0]))
    bands = rows[:1]
    for row in rows[1:]:  # under a box that spans the slide, columns may start
        if (
            not columns[1:]
            and _parted(bands[-1], ACROSS)[1:]
            and _parted(bands[-1] + row, ACROSS)[1:]
        ):
            bands[-1] = bands[-1] + row
        else:
            bands.append(row)
    return [box for band in bands for box in in_order(band)]


def labelled(lines: list[Line]) -> list[Line]:
    """A large figure over its label is one statement, or it would pass for the label's before."""
    if len(lines) == 2 and is_amount(lines[0].text) and 0 < len(lines[1].text) < LABEL:
        return [lines[0]._replace(parts=[f"{lines[0].text} {lines[1].text}"])]
    return lines


def _parted(boxes: list[Placed], way: int) -> list[list[Placed]]:
    parts: list[list[Placed]] = []
    reached = float("-inf")
    for box in sorted(boxes, key=lambda box: box[0][way]):
        start, end = box[0][way], box[0][way + 2]
        if start >= reached:
            parts.append([])
        parts[-1].append(box)
        reached = max(reached, end - SLACK * (end - start))
    return parts


def _is_table(columns: list[list[Placed]], rows: list[list[Placed]]) -> bool:
    """Each row starts with a label, and its other boxes are figures, or much longer texts."""
    if len(rows) < 2 or any(len(row) != len(columns) for row in rows):
        return False
    labels, last = (
        [" ".join(line.text for line in said) for _, said in columns[n]] for n in (0, -1)
    )
    is_figured = all(map(is_amount, last[1:])) and not any(map(is_amount, labels[1:]))
    is_short = 2 * max(map(len, labels)) < min(2 * LABEL, *map(len, last))
    return is_figured or is_short
