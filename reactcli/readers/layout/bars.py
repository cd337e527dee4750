"""Filled boxes that are a chart's bars, and not a table's shading."""

from collections import defaultdict
from typing import NamedTuple

from reactcli.document.tables import Box
from reactcli.readers.layout.marks import around

MIN_BARS, MAX_THICKNESS = 3, 90
Spans = list[tuple[float, float]]


class Chart(NamedTuple):
    box: Box
    columns: Spans
    """The left and right edges of its bars, if they stand upright."""


def charts(fills: list[Box]) -> list[Chart]:
    lying = [Chart(around(bars), []) for bars in _runs(fills)]
    standing = [_turned(bars) for bars in _runs(_turned(fills))]
    return lying + [Chart(around(b), sorted({(bar[0], bar[2]) for bar in b})) for b in standing]


def _turned(boxes: list[Box]) -> list[Box]:
    return [(top, left, bottom, right) for left, top, right, bottom in boxes]


def _runs(fills: list[Box]) -> list[list[Box]]:
    """Bars are equally thick, lie near each other, and differ in length. Shaded rows do not."""
    levels: dict[int, dict[int, list[Box]]] = defaultdict(lambda: defaultdict(list))
    for box in fills:
        if (thickness := round(box[3] - box[1])) <= MAX_THICKNESS:
            levels[thickness][round(box[1])].append(box)
    found = []
    for thickness, bars in levels.items():
        runs: list[list[int]] = []
        for top in sorted(bars):
            if runs and top - runs[-1][-1] < 5 * thickness + 30:
                runs[-1].append(top)
            else:
                runs.append([top])
        for run in runs:
            ends = {frozenset(round(x) for box in bars[top] for x in box[::2]) for top in run}
            if len(ends) >= max(MIN_BARS, 0.7 * len(run)):
                found.append([box for top in run for box in bars[top]])
    return found
