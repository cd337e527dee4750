"""Tables that only alignment shows: lines of words to a header, columns and rows."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from reactcli.document.captions import NUMBERED
from reactcli.document.tables import Box, is_amount, is_blank
from reactcli.document.units import stated_unit
from reactcli.readers.layout import columns, headers, records
from reactcli.readers.layout.marks import DOTS, Surface, Word
from reactcli.readers.layout.plausible import is_table
from reactcli.readers.layout.records import Edges, Placed
from reactcli.readers.layout.rows import Row
from reactcli.readers.layout.slots import Found, Tile, slots_of
from reactcli.readers.pages import Grid

_YEAR = re.compile(r"(?<![\d,.])(19|20)\d\d(?![\d,])")


def tables(lines: list[list[Word]], box: Box, surface: Surface, on_figure: bool) -> Iterator[Found]:
    """`box` is where cells line up. The lines go on above and below it."""
    rows = [columns.phrased(line, surface.down) for line in lines]
    inside = [n for n, row in enumerate(rows) if box[1] <= (row.top + row.bottom) / 2 <= box[3]]
    spread = [n for n in inside if rows[n].cells[1:]]
    if not spread:
        return
    data = [n for n in spread if _is_data(rows[n], box)]
    numeric = len(data) >= max(1, 0.3 * len(spread))
    floor = 0
    for first, last in _bodies(rows, data) if numeric else [(spread[0], spread[-1])]:
        builder = _Builder(rows, floor, first, last, box, surface, numeric)
        if (found := builder.build()) and is_table(found, on_figure):
            leaders = [
                w for line in lines[builder.top : builder.end] for w in line if w.text == DOTS
            ]
            found.words.extend(leaders)
            yield found
            floor = builder.end


def _is_data(row: Row, box: Box) -> bool:
    return any(is_amount(cell.text) for cell in row.cells[1:])


def _bodies(rows: list[Row], data: list[int]) -> list[tuple[int, int]]:
    """Runs of rows of figures. A new header, or a line of prose, starts a new table."""
    runs = [[data[0]]]
    for above, row in pairwise(data):
        values = min(rows[above].cells[1].right, rows[row].cells[1].right)
        labels = max(rows[above].cells[0].right, rows[row].cells[0].right)
        if any(_divides(line, labels, values, rows[row]) for line in rows[above + 1 : row]):
            runs.append([])
        runs[-1].append(row)
    return [(run[0], run[-1]) for run in runs]


def _divides(line: Row, labels: float, values: float, row: Row) -> bool:
    if NUMBERED.match(line.cells[0].text):
        return True
    if any(
        len(cell.words) > 9 and cell.left < labels and cell.right > row.cells[-1].left
        for cell in line.cells
    ):
        return True
    figures = [cell for cell in row.cells[1:] if is_amount(cell.text)]
    over = [
        c
        for c in line.cells
        if c.left > labels and any(c.left < f.right + 5 and f.left - 5 < c.right for f in figures)
    ]
    named = [cell for cell in over if not is_blank(cell.text)]
    dated = sum(bool(_YEAR.search(cell.text)) for cell in named)
    bare = line.cells[0].left > labels or line.cells[0].text[0] == "("
    return len(named) >= 2 and (
        dated >= max(2, len(figures) / 2)
        or (
            len(named) >= 0.7 * len(figures)
            and (bare or all(c.words[0].bold for c in named))
            and named[0].text[0].isupper()
        )
    )


class _Builder:
    def __init__(
        self,
        rows: list[Row],
        floor: int,
        first: int,
        last: int,
        box: Box,
        surface: Surface,
        numeric: bool,
    ) -> None:
        self.rows, self.floor, self.box, self.surface = rows, floor, box, surface
        self.numeric, self.start, self.end = numeric, first, last + 1
        self.top = first
        """The header is the rows from `top`, and the body those from `start` to `end`."""

    def build(self) -> Found | None:
        rows = self.rows
        self.edges = columns.find(rows[self.start : self.end], [])
        if len(self.edges) < 2:
            return None
        self._find_header()
        self._find_end()
        if self.start >= self.end:
            return None
        self.edges = columns.find(rows[self.start : self.end], rows[self.top : self.start])
        if len(self.edges) < 2:
            return None
        header, body = (
            [
                Row(
                    [p for cell in row.cells for p in columns.split(cell, self.edges)],
                    row.top,
                    row.bottom,
                )
                for row in part
            ]
            for part in (rows[self.top : self.start], rows[self.start : self.end])
        )
        self._add_empty_columns(header)
        heads = headers.tiles(header, self.edges, self.surface.across)
        depth = max((tile.last_row + 1 for tile in heads), default=0)
        slots, kept_rows, kept = slots_of(heads + self._body_tiles(body, depth))
        words = [word for row in (*header, *body) for word in row.words]
        top = [word for row in header for word in row.words]
        headed = bool(top) and (
            self.numeric
            or records.is_set_off(top, words, self.surface.fills)
            or self._ruled_over(self.start)
        )
        grid = Grid(
            slots, sum(row < depth for row in kept_rows), [self.edges[c] for c in kept], headed
        )
        return Found(grid, words)

    def _ruled_over(self, n: int) -> bool:
        """Whether a rule as wide as the table runs between this line and the one before."""
        if not 0 < n < len(self.rows):
            return False
        high, low = ((row.top + row.bottom) / 2 for row in self.rows[n - 1 : n + 1])
        left, right = (sum(self.edges[column]) / 2 for column in (0, -1))
        return any(
            high < at < low and start < left and right < end
            for at, start, end in self.surface.across
        )

    def _find_header(self) -> None:
        rows, first = self.rows, self.start
        if not self.numeric:
            ruled = [n for n in range(first + 1, min(first + 5, self.end)) if self._ruled_over(n)]
            self.start = ruled[0] if ruled else first + 1
            while (
                not ruled
                and self.start < min(self.end - 1, first + 4)
                and rows[self.start].cells[0].text[0].islower()
                and rows[self.start].words[0].bold
            ):
                self.start += 1
        elif self._is_figured_header(first):
            self.start = first + 1
        else:
            # Group labels, and rows that hold only words or dashes, stand before the first figure.
            for n in reversed(range(max(self.floor, first - 8), first)):
                if not self._is_body(n):
                    break
                first = n
            self.start = first
        self.top = first
        for n in reversed(range(self.floor, first)):
            if not self._is_header(n):
                break
            self.top = n
        if self.top == self.start:  # with no header, what stands above the figures is a title
            labels = [n for n in range(self.start, self.end) if rows[n].cells[1:]][0]
            while (
                self.start < labels
                and not rows[labels].cells[0].text[0].islower()
                and not (
                    self.start == labels - 1
                    and rows[self.start].cells[0].text.endswith(":")
                    and len(rows[self.start].words) < 7
                )
            ):
                self.start = self.top = self.start + 1

    def _is_figured_header(self, n: int) -> bool:
        row = self.rows[n]
        if self.end - n < 3:
            return False
        no_label = row.left > self.edges[0][1] and self.rows[n + 1].left < self.edges[0][1]
        ruled = self._ruled_over(n + 1) and not self._ruled_over(n + 2) and not self._ruled_over(n)
        whole = all(re.fullmatch(r"\d{1,4}(\.\d)?\+?", cell.text) for cell in row.cells[1:])
        worded = sum(not is_amount(c.text) and not is_blank(c.text) for c in row.cells[1:])
        figures = sum(is_amount(c.text) for c in self.rows[n + 1].cells[1:])
        return (whole and (no_label or ruled)) or (
            worded > len(row.cells) / 2 and figures > len(row.cells) / 2
        )

    def _is_body(self, n: int) -> bool:
        row = self.rows[n]
        if self.rows[n + 1].top - row.bottom > 2.2 * row.height or row.left > self.edges[0][1]:
            return False
        if row.cells[1:]:
            return all(
                is_blank(cell.text) or cell.text.lstrip("$ ") in "—–-" or cell.text == other.text
                for cell in row.cells[1:]
                for other in self.rows[n + 1].cells[-1:]
            ) or self._under_header_rule(n)
        text = row.cells[0].text
        unit = text[-1] == ")" and stated_unit(text).scale is not None and text[0] == "("
        return row.right < self.edges[1][1] and not unit and not NUMBERED.match(text)

    def _under_header_rule(self, n: int) -> bool:
        """A row of words that fills the columns one to one, with a ruled-off header above it."""
        row = self.rows[n]
        if any(_YEAR.search(cell.text) for cell in row.cells[1:]) or self._ruled_over(n + 1):
            return False
        earlier = range(max(self.floor + 1, n - 5), n + 1)
        return any(
            self._ruled_over(m) and len(self.rows[m - 1].cells) >= max(2, len(self.edges) - 1)
            for m in earlier
        )

    def _is_header(self, n: int) -> bool:
        row, nothing_yet = self.rows[n], self.top == self.start
        text = row.cells[0].text
        if self.rows[n + 1].top - row.bottom > (2.5 if nothing_yet else 1.3) * row.height:
            return False
        if NUMBERED.match(text) or row.right > self.box[2] + 6 * row.height:
            return False
        (label_left, label_right), values = self.edges[0], self.edges[1][0]
        if not nothing_yet and self._ruled_over(n + 1):
            # The table's top rule, unless a header that spans columns stands over that.
            if row.left < label_right or (not self._ruled_over(n) and not row.cells[1:]):
                return False
        if row.cells[1:]:
            prose = any(len(cell.words) > 9 for cell in row.cells[1:]) or (
                row.cells[0].right > self.edges[1][1] and row.left < label_left + 10
            )
            return not prose and (
                nothing_yet or not _is_data(row, self.box) or row.left > label_right
            )
        if row.left > (label_right + values) / 2 or (row.left > label_right and row.right > values):
            return len(row.words) <= 14 and (text[-1] != "." or len(row.words) < 4)
        if row.right > values:
            return False
        unit = stated_unit(text).scale is not None and text[0] == "("
        stub = (
            not nothing_yet
            and self.rows[n + 1].left < label_right
            and self.rows[n + 1].top - row.bottom < 0.3 * row.height
        )
        wrapped = stub and (
            self.rows[n + 1].cells[0].text[0].islower() or row.bottom > self.rows[n + 1].top + 2
        )
        between = (
            n > self.floor
            and self.rows[n - 1].left > label_right
            and row.top - self.rows[n - 1].bottom < 0.3 * row.height
        )
        return (unit and nothing_yet) or wrapped or (between and not nothing_yet)

    def _find_end(self) -> None:
        """The rest of the last row, and further rows that hold only words or dashes."""
        rows = self.rows
        while self.end < len(rows):
            above, row = rows[self.end - 1 : self.end + 1]
            covered = [columns.under(cell, self.edges) for cell in row.cells]
            gap = (row.top - above.bottom) / row.height
            if (
                any(len(some) > 1 for some in covered)
                or gap > 1.2
                or row.right > self.box[2] + 3 * row.height
            ):
                return
            if row.cells[1:]:
                fits = (
                    all(covered)
                    and covered[0] == [0]
                    and not re.match(r"(?i)(source|note)s?\b", row.cells[0].text)
                )
                fits = (
                    fits
                    and not _divides(row, self.edges[0][1], 0, above)
                    and (len(row.cells) > len(self.edges) / 2 or gap < 0.3)
                )
            else:
                text = row.cells[0].text
                rest = (
                    text[0].islower()
                    or row.left > self.edges[0][1]
                    or gap < -0.3
                    or (
                        row.left > above.left + 2
                        and text[0].isalpha()
                        and self._ruled_over(self.end + 1)
                    )
                )
                fits = rest and gap < 0.4 and not self._ruled_over(self.end) and bool(covered[0])
                fits = fits or (
                    is_amount(text)
                    and covered[0] != [0]
                    and bool(covered[0])
                    and row.top < self.box[3] + 2 * row.height
                    and not text.isdecimal()
                )
            if not fits:
                return
            self.end += 1

    def _add_empty_columns(self, header: list[Row]) -> None:
        """A column may have a header and no values."""
        cells = header[-1].cells if header else []
        claimed = {column for cell in cells for column in columns.under(cell, self.edges)}
        for cell in cells:
            if not columns.under(cell, self.edges):
                if (near := columns.nearest(cell, self.edges)) in claimed or (
                    not near and cell.left > self.edges[0][1] + 40
                ):
                    self.edges = sorted([*self.edges, (cell.left, cell.right)])
                    claimed = {c for other in cells for c in columns.under(other, self.edges)}

    def _body_tiles(self, body: list[Row], depth: int) -> list[Tile]:
        lines, reach = [], {}
        for row in body:
            parts: dict[int, list[Word]] = defaultdict(list)
            for cell in row.cells:
                covered = columns.under(cell, self.edges) or [columns.nearest(cell, self.edges)]
                column = covered[-1] if is_amount(cell.text) and covered[0] in parts else covered[0]
                parts[column] += cell.words
                reach[id(cell.words[0])] = covered[-1] if column else 0
            lines.append(Placed.of(parts))
        widths: list[Edges] = [
            (
                self.edges[0][0],
                max(
                    self.edges[0][1],
                    *(
                        line.parts[0][-1].right
                        for line in lines
                        if 0 in line.parts and line.parts[0][-1].right < self.edges[1][0]
                    ),
                    0,
                ),
            ),
            *self.edges[1:],
        ]
        groups = records.grouped(lines, widths, self.surface)
        tiles = []
        for number, group in enumerate(groups, depth):
            starts = sorted({column for line in group for column in line.parts})
            for column, following in pairwise([*starts, len(self.edges)]):
                words = [word for line in group for word in line.parts.get(column, ())]
                last = max(column, min(reach.get(id(words[0]), column), following - 1))
                tiles.append(Tile(words, number, column, number, last))
        _merge_labels(tiles, groups, depth)
        return tiles


def _merge_labels(tiles: list[Tile], groups: list[list[Placed]], depth: int) -> None:
    """Where the second column names each row, a label in the first stands for several rows."""
    named = [
        any(1 in line.parts and 1 not in line.figures and len(line.parts) > 1 for line in group)
        for group in groups
    ]
    labels = [tile for tile in tiles if tile.column == 0]
    if sum(named) < 0.7 * len(groups) or not labels:
        return
    centred = labels[0].row > depth and named[0]
    free = depth
    for label, following in pairwise([*labels, None]):
        assert label
        limit = following.row if following else depth + len(groups)
        if centred:
            label.row, limit = (
                free,
                min(limit, 2 * label.row - free + 1 + (following is None) * len(groups)),
            )
        while label.last_row + 1 < limit and named[label.last_row + 1 - depth]:
            label.last_row += 1
        free = label.last_row + 1
