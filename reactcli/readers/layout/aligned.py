"""Tables that only alignment shows: lines of words to a header, columns and rows."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from reactcli.document.tables import Box, is_amount
from reactcli.readers.layout import columns, headers, records
from reactcli.readers.layout.extent import Extent, bodies, has_figures
from reactcli.readers.layout.marks import DOTS, Surface, Word
from reactcli.readers.layout.plausible import is_table
from reactcli.readers.layout.records import Edges, Placed
from reactcli.readers.layout.rows import Row
from reactcli.readers.layout.slots import Found, Tile, slots_of
from reactcli.readers.pages import Grid


def tables(lines: list[list[Word]], box: Box, surface: Surface, on_figure: bool) -> Iterator[Found]:
    """`box` is where cells line up. The lines go on above and below it."""
    rows = [columns.phrased(line, surface.down) for line in lines]
    inside = [n for n, row in enumerate(rows) if box[1] <= (row.top + row.bottom) / 2 <= box[3]]
    spread = [n for n in inside if rows[n].cells[1:]]
    if not spread:
        return
    data = [n for n in spread if has_figures(rows[n])]
    numeric, floor = len(data) >= max(1, 0.3 * len(spread)), 0
    for first, last in bodies(rows, data if numeric else spread, numeric):
        edges = columns.find(rows[first : last + 1], [])
        if len(edges) < 2 or first < floor:
            continue
        extent = Extent(rows, first, last + 1, edges, box, surface.across)
        extent.grow(floor, numeric)
        if (found := _table(extent, surface, numeric)) and is_table(found, on_figure):
            taken = (word for line in lines[extent.top : extent.end] for word in line)
            found.words.extend(word for word in taken if word.text == DOTS)
            yield found
            floor = extent.end


def _table(extent: Extent, surface: Surface, numeric: bool) -> Found | None:
    header, body = extent.rows[extent.top : extent.start], extent.rows[extent.start : extent.end]
    edges = columns.find(body, header) if body else []
    if len(edges) < 2:
        return None
    header = [columns.parted(row, edges, spanning=row is not header[-1]) for row in header]
    body = [columns.parted(row, edges) for row in body]
    edges = _with_empty_columns(edges, header)
    heads = headers.tiles(header, edges, surface.across)
    depth = max((tile.last_row + 1 for tile in heads), default=0)
    slots, kept_rows, kept = slots_of(heads + _body_tiles(body, edges, depth, surface))
    words = [word for row in (*header, *body) for word in row.words]
    top = [word for row in header for word in row.words]
    headed = bool(top) and (
        numeric or records.is_set_off(top, words, surface.fills) or extent.ruled_over(extent.start)
    )
    header_rows = sum(row < depth for row in kept_rows)
    return Found(Grid(slots, header_rows, [edges[column] for column in kept], headed), words)


def _with_empty_columns(edges: list[Edges], header: list[Row]) -> list[Edges]:
    """A column may have a header and no values."""
    cells = header[-1].cells if header else []
    for cell in cells:
        if columns.under(cell, edges):
            continue
        near = columns.nearest(cell, edges)
        claimed = any(near in columns.under(other, edges) for other in cells)
        if claimed or (not near and cell.left > edges[0][1] + 40):
            edges = sorted([*edges, (cell.left, cell.right)])
    return edges


def _body_tiles(body: list[Row], edges: list[Edges], depth: int, surface: Surface) -> list[Tile]:
    lines, reach = [], {}
    for row in body:
        parts: dict[int, list[Word]] = defaultdict(list)
        for cell in row.cells:
            covered = columns.under(cell, edges) or [columns.nearest(cell, edges)]
            column = covered[-1] if is_amount(cell.text) and covered[0] in parts else covered[0]
            parts[column] += cell.words
            reach[id(cell.words[0])] = covered[-1] if column else 0
        lines.append(Placed.of(parts))
    ends = [line.parts[0][-1].right for line in lines if 0 in line.parts]
    labels = edges[0][0], max([edges[0][1], *(end for end in ends if end < edges[1][0])])
    groups = records.grouped(lines, [labels, *edges[1:]], surface)
    tiles = []
    for number, group in enumerate(groups, depth):
        starts = sorted({column for line in group for column in line.parts})
        for column, following in pairwise([*starts, len(edges)]):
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
    centred, free = labels[0].row > depth and named[0], depth
    limits = [*(label.row for label in labels[1:]), depth + len(groups)]
    for label, limit in zip(labels, limits, strict=True):
        if centred:  # it reaches as far down as up
            limit = limit if label is labels[-1] else min(limit, 2 * label.row - free + 1)
            label.row = free
        while label.last_row + 1 < limit and named[label.last_row + 1 - depth]:
            label.last_row += 1
        free = label.last_row + 1
