"""A page's charts and pictures, each with its caption and the words that are set in it."""

from dataclasses import dataclass, field

from reactcli.document.captions import FIGURE, NUMBERED
from reactcli.document.tables import Box, is_amount
from reactcli.readers.layout import bars
from reactcli.readers.layout.marks import Surface, area, around, box_of, holds, overlap
from reactcli.readers.layout.rows import Phrase, Row
from reactcli.readers.pages import SOFT_HYPHEN, Drawn, Line

SMALLEST, SMALL, BACKDROP = 0.012, 0.04, 0.7
"""Shares of the page. A small picture is a figure only with a number, or with values in it."""
BANNER = 7
"""A picture so many times longer than it is wide is an ornament."""
PROSE = 7
"""Words in a phrase that is no label."""
REACH = 1.5
"""Line heights from a chart to its labels."""
CAPTION_REACH, TITLE = 80, 20
"""Points from a chart to its caption, and between a title's lines."""


@dataclass
class _Figure:
    box: Box
    columns: bars.Spans
    is_bars: bool
    labels: list[Phrase] = field(default_factory=list)
    is_backdrop: bool = False


class Figures:
    def __init__(self, surface: Surface) -> None:
        self._sheet = 0.0, 0.0, surface.width, surface.height
        drawn = [overlap(box, self._sheet) for box in _clusters(surface.pictures)]
        self.pictures = [box for box in drawn if self._share(box) > SMALL]
        charts = bars.charts(surface.fills)
        wholes = [box for box in drawn if self._share(box) > BACKDROP]
        parts = [box for box in drawn if box not in wholes] + [chart.box for chart in charts]
        self._found: list[_Figure] = []
        for box in _clusters(parts) + wholes:
            sides = sorted((box[2] - box[0], box[3] - box[1]))
            own = [chart for chart in charts if overlap(chart.box, box) == chart.box]
            if self._share(box) > SMALLEST and (own or sides[1] < BANNER * sides[0]):
                columns = max((chart.columns for chart in own), key=len, default=[])
                self._found.append(_Figure(box, columns, bool(own)))

    def _share(self, box: Box) -> float:
        return area(box) / max(1, area(self._sheet))

    def take(self, rows: list[Row], in_tables: set[int]) -> set[int]:
        """Give each figure its labels, and return the ids of their words."""
        if not self._found:
            return set()
        free = [
            (phrase, box_of(phrase.words))
            for row in rows
            for phrase in row.cells
            if id(phrase.words[0]) not in in_tables
        ]
        prose, taken = _prose(free), set[int]()
        for figure in self._found:
            inside = [p for p, box in free if _is_in(box, figure.box)]
            running = sum(len(phrase.words) for phrase in inside if id(phrase) in prose)
            is_behind = running > max(25, 0.6 * sum(len(phrase.words) for phrase in inside))
            figure.is_backdrop |= is_behind or bool(inside and self._share(figure.box) > BACKDROP)
            others = [(p, b) for p, b in free if id(p) not in prose and id(p.words[0]) not in taken]
            labels = [] if figure.is_backdrop else _labels(figure.box, others)
            # Bars with words and no values are only the background of lines of text.
            figure.is_backdrop |= figure.is_bars and bool(inside) and not _has_values(labels)
            is_large = self._share(figure.box) > SMALL and not figure.is_backdrop
            if is_large or _has_values(labels):
                figure.labels += labels
                taken.update(id(word) for phrase in labels for word in phrase.words)
        return taken

    def among(self, lines: list[Line]) -> list[Drawn]:
        """Each with its place among the page's other lines."""
        drawn, placed = [], [(at, line, line.box) for at, line in enumerate(lines) if line.box]
        for figure in self._found:
            box = around([figure.box, *(box_of(phrase.words) for phrase in figure.labels)])
            beside = [(at, line, b) for at, line, b in placed if b[0] < box[2] and box[0] < b[2]]
            caption = _caption(box, [(line, b) for _, line, b in beside if not line.grid])
            tabled = sum(area(overlap(b, figure.box)) for _, line, b in beside if line.grid)
            is_shading = figure.is_bars and tabled > 0.5 * area(figure.box)
            is_plain = self._share(box) <= SMALL and not _has_values(figure.labels)
            is_ornament = (figure.is_backdrop or is_shading or is_plain) and not figure.labels
            if FIGURE.match(caption) or not is_ornament:
                after = max(
                    ((b[1], at + 1) for at, _, b in beside if b[1] < box[1]), default=(0, 0)
                )
                left, top, right, bottom = (round(side, 1) for side in box)
                drawn.append(Drawn((left, top, right, bottom), _text(figure), caption, after[1]))
        return sorted(drawn, key=lambda figure: (figure.after, figure.box))


def _clusters(boxes: list[Box]) -> list[Box]:
    """Pictures, curves and bars that touch are one figure."""
    clusters: list[Box] = []
    for box in sorted(boxes, key=area, reverse=True)[:300]:
        touched = [other for other in clusters if area(overlap(_grown(box, 6), other))]
        clusters = [other for other in clusters if other not in touched] + [around([box, *touched])]
    return clusters


def _grown(box: Box, by: float) -> Box:
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def _is_in(box: Box, other: Box) -> bool:
    return holds(other, (box[0] + box[2]) / 2, (box[1] + box[3]) / 2)


def _has_values(labels: list[Phrase]) -> bool:
    return sum(is_amount(phrase.text) for phrase in labels) >= bars.MIN_BARS


def _prose(phrases: list[tuple[Phrase, Box]]) -> set[int]:
    """The ids of captions, of long phrases, and of the lines that finish them."""
    long = [
        (phrase, box)
        for phrase, box in phrases
        if sum(word.text[0].isalpha() for word in phrase.words) >= PROSE
        or FIGURE.match(phrase.text)
        or NUMBERED.match(phrase.text)
    ]
    feet = {(round(box[0] / 4), round(box[3] / 4)) for _, box in long}
    return {id(phrase) for phrase, _ in long} | {
        id(phrase)
        for phrase, box in phrases
        if any((round(box[0] / 4), round(box[1] / 4) + step) in feet for step in (-1, 0, 1))
    }


def _labels(box: Box, phrases: list[tuple[Phrase, Box]]) -> list[Phrase]:
    """Those in it, and those along its sides and its foot. A title stays in the page's flow."""
    heights = sorted(b[3] - b[1] for _, b in phrases if area(overlap(b, _grown(box, 20))))
    if not heights:
        return []
    height = heights[len(heights) // 2]
    reach = _grown(box, REACH * height)
    return [
        phrase
        for phrase, b in phrases
        if area(overlap(b, reach))
        and (b[3] - b[1] < 1.3 * height or is_amount(phrase.text))
        and (b[3] > box[1] or is_amount(phrase.text))
    ]


def _text(figure: _Figure) -> str:
    """A line for each upright bar, or else for each level, so that a value stays by its label."""
    by_bar: dict[int, list[Phrase]] = {}
    levels: list[list[Phrase]] = []
    for phrase in sorted(figure.labels, key=lambda phrase: phrase.words[0].top):
        middle, first = (phrase.left + phrase.right) / 2, phrase.words[0]
        over = [n for n, (left, right) in enumerate(figure.columns) if left <= middle <= right]
        if over:
            by_bar.setdefault(over[0], []).append(phrase)
        elif levels and first.top - levels[-1][0].words[0].top < 0.5 * (first.bottom - first.top):
            levels[-1].append(phrase)
        else:
            levels.append([phrase])
    groups = [sorted(level, key=lambda phrase: phrase.left) for level in levels]
    return "\n".join(map(_said, groups + [by_bar[n] for n in sorted(by_bar)])).replace(
        SOFT_HYPHEN, "-"
    )


def _said(group: list[Phrase]) -> str:
    values = [phrase.text for phrase in group if is_amount(phrase.text)]
    names = [phrase.text for phrase in group if not is_amount(phrase.text)]
    if values and len(names) in (1, 2):
        return f"{' '.join(names)}: {'; '.join(values)}"
    return "; ".join(phrase.text for phrase in group)


def _caption(box: Box, lines: list[tuple[Line, Box]]) -> str:
    """The nearest line with a figure's number, or else a title right above."""

    def gap(other: Box) -> float:
        return max(other[1] - box[3], box[1] - other[3], 0)

    near = [
        (line, b) for line, b in sorted(lines, key=lambda p: gap(p[1])) if gap(b) < CAPTION_REACH
    ]
    numbered = (line.text for line, _ in near if FIGURE.match(line.text))
    bold = [(b[1], line.text) for line, b in near if line.bold and b[1] < box[1] and line.text[3:]]
    title = " ".join(text for top, text in sorted(bold) if bold[0][0] - top < TITLE)
    return next(numbered, title)[:500]
