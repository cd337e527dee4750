"""Tables whose cells are drawn. Where a rule is left out, the text shows what is merged."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from itertools import pairwise

from reactcli import language
from reactcli.document.captions import NUMBERED
from reactcli.document.tables import Table, count_header_rows, is_amount, is_blank
from reactcli.document.units import stated_unit
from reactcli.readers.layout import records
from reactcli.readers.layout.marks import Rule, Surface, Word, holds
from reactcli.readers.layout.rows import Row, level_lines, row_of
from reactcli.readers.layout.slots import Found, Tile, slots_of, text_of
from reactcli.readers.pages import Grid

TOUCH = 3.0
"""Points. Rules this near meet, and two this near are one double line."""
MAX_RULES, MAX_UNITS = 1500, 20_000
_REMARK = language.pattern(lambda lexicon: lexicon.remarks)


def tables(surface: Surface) -> list[Found]:
    across = [rule for rule in surface.across if rule.end - rule.start > 8]
    down = [rule for rule in surface.down if rule.end - rule.start > 6]
    if not down or len(across) + len(down) > MAX_RULES:
        return []
    found, words = [], surface.words
    for lattice in sorted(_lattices(across, down), key=lambda lattice: lattice.area):
        if table := lattice.table(words, surface):
            found.append(table)
            taken = set(map(id, table.words))
            words = [word for word in words if id(word) not in taken]
    return found


def _lattices(across: list[Rule], down: list[Rule]) -> list["_Lattice"]:
    """The sets of rules that meet."""
    heights, owner = [rule.at for rule in across], list(range(len(across)))

    def root(at: int) -> int:
        while owner[at] != at:
            owner[at] = at = owner[owner[at]]
        return at

    met = {}
    for rule in down:
        near = range(
            bisect_left(heights, rule.start - TOUCH), bisect_right(heights, rule.end + TOUCH)
        )
        if crossing := [
            n for n in near if across[n].start - TOUCH <= rule.at <= across[n].end + TOUCH
        ]:
            met[rule] = crossing[0]
            for other in crossing[1:]:
                owner[root(other)] = root(crossing[0])
    groups: dict[int, tuple[list[Rule], list[Rule]]] = defaultdict(lambda: ([], []))
    for rule, first in met.items():
        groups[root(first)][1].append(rule)
    for n, rule in enumerate(across):
        if root(n) in groups:
            groups[root(n)][0].append(rule)
    lattices = (_Lattice(*group) for group in groups.values())
    return [
        one for one in lattices if len(one.xs) > 2 and 1 < len(one.ys) < MAX_UNITS / len(one.xs)
    ]


def _places(values: list[float]) -> list[float]:
    places: list[float] = []
    for value in sorted(values):
        if not places or value - places[-1] > TOUCH + 1:
            places.append(value)
    return places


def _drawn(rules: list[Rule], places: list[float], others: list[float]) -> set[tuple[int, int]]:
    """Each place at which a rule runs, with each stretch between the others that it covers."""
    middles = [(a + b) / 2 for a, b in pairwise(others)]
    return {
        (bisect_right(places, rule.at + 0.01) - 1, stretch)
        for rule in rules
        for stretch in range(bisect_left(middles, rule.start), bisect_right(middles, rule.end))
    }


class _Lattice:
    def __init__(self, across: list[Rule], down: list[Rule]) -> None:
        self.across, self.down = across, down
        # A table may be open at its sides, its top or its foot.
        sides = min(rule.start for rule in across), max(rule.end for rule in across)
        ends = min(rule.start for rule in down), max(rule.end for rule in down)
        self.xs = _places([*sides, *(rule.at for rule in down)])
        self.ys = _places([*ends, *(rule.at for rule in across)])
        self.area = (sides[1] - sides[0]) * (ends[1] - ends[0])

    def table(self, words: list[Word], surface: Surface) -> Found | None:
        box = self.xs[0], self.ys[0], self.xs[-1], self.ys[-1]
        inside = [w for w in words if holds(box, (w.left + w.right) / 2, (w.top + w.bottom) / 2)]
        tiles = self._tiles(inside)
        if len(tiles) < 2 or self._hides_columns(tiles):
            return None
        if cuts := self._unruled_rows(tiles, surface):
            self.across = self.across + cuts
            self.ys = _places([*self.ys, *(cut.at for cut in cuts)])
            tiles = self._tiles(inside)
        tiles = _without_remarks([part for tile in tiles for part in self._parted(tile)])
        slots, rows, columns = slots_of(_with_signs(tiles))
        covered = sum(slot.row_span * slot.column_span for slot in slots)
        units = (len(self.xs) - 1) * (len(self.ys) - 1)
        if len(columns) < 2 or covered < 0.3 * len(rows) * len(columns) or len(slots) < 0.1 * units:
            return None
        lines = Table(tuple(slots), 0).lines
        if sum(len(line) > 1 for line in lines) < min(2, len(lines)) or any(
            len(s.text) > 2500 for s in slots
        ):
            return None
        header_rows = count_header_rows(slots)
        edges = [(self.xs[column], self.xs[column + 1]) for column in columns]
        first = [word for tile in tiles if tile.row <= rows[0] for word in tile.words]
        taken = [word for tile in tiles for word in tile.words]
        headed = records.is_set_off(first, taken, surface.fills)
        return Found(Grid(slots, header_rows, edges, headed), taken)

    def _tiles(self, words: list[Word]) -> list[Tile]:
        """Rectangles with no rule inside, and the words in them."""
        xs, ys = self.xs, self.ys
        walls, floors = _drawn(self.down, xs, ys), _drawn(self.across, ys, xs)
        owner: dict[tuple[int, int], Tile] = {}
        for row in range(len(ys) - 1):
            for column in range(len(xs) - 1):
                if (row, column) in owner:
                    continue
                right, low = column + 1, row + 1
                while (
                    right < len(xs) - 1 and (right, row) not in walls and (row, right) not in owner
                ):
                    right += 1
                span = range(column, right)
                while low < len(ys) - 1 and not (
                    any((low, c) in floors for c in span)
                    or any((c, low) in walls for c in span[1:])
                ):
                    low += 1
                tile = Tile([], row, column, low - 1, right - 1)
                owner.update({(r, c): tile for r in range(row, low) for c in span})
        for word in words:
            row = bisect_right(ys, (word.top + word.bottom) / 2, 1, len(ys) - 1) - 1
            column = bisect_right(xs, (word.left + word.right) / 2, 1, len(xs) - 1) - 1
            owner[row, column].words.append(word)
        return list({id(tile): tile for tile in owner.values() if tile.words}.values())

    def _hides_columns(self, tiles: list[Tile]) -> bool:
        """Rules that only frame a table, or part its groups of columns, do not give its cells."""
        lines = crowded = 0
        for tile in tiles:
            for line in level_lines(tile.words) if tile.words[1:] else [tile.words]:
                lines += 1
                if line[1:] and (cells := row_of(line).cells)[1:]:
                    amounts = sum(is_amount(cell.text) for cell in cells[1:])
                    crowded += amounts > 0 and len(cells) > tile.last_column - tile.column + 1
        return crowded >= max(2, 0.12 * lines)

    def _unruled_rows(self, tiles: list[Tile], surface: Surface) -> list[Rule]:
        """Rules to add where several rows of figures share one box."""
        by_band: dict[tuple[int, int], list[Tile]] = defaultdict(list)
        for tile in tiles:
            by_band[tile.row, tile.last_row].append(tile)
        cuts: list[Rule] = []
        for band in by_band.values():
            stacks = [level_lines(tile.words) for tile in band]
            if len(band) < 2 or sum(len(stack) > 1 for stack in stacks) < 2:
                continue
            figures = max(
                sum(is_amount(text) or is_blank(text) for text in map(text_of, stack))
                - sum(not any(map(str.isdigit, text)) for text in map(text_of, stack)) / 2
                for tile, stack in zip(band, stacks, strict=True)
                if tile is not band[0] or tile.column
            )
            alone = len(self.ys) <= 4 and band[0].row > 0 and min(map(len, stacks)) > 2
            if figures < 2 and not alone:
                continue
            column_of = {id(word): n for n, tile in enumerate(band) for word in tile.words}
            lines = []
            for line in level_lines([word for tile in band for word in tile.words]):
                parts: dict[int, list[Word]] = defaultdict(list)
                for word in sorted(line, key=lambda word: word.left):
                    parts[column_of[id(word)]].append(word)
                lines.append(records.Placed.of(parts))
            widths = [(self.xs[tile.column], self.xs[tile.last_column + 1]) for tile in band]
            groups = records.grouped(lines, widths, surface, ruled=True)
            for above, below in pairwise(groups):
                at = (above[-1].bottom + below[0].top) / 2
                one_label = sum(any(0 in line.parts for line in group) for group in groups) == 1
                cuts += (Rule(at, *width) for width in widths[one_label and not band[0].column :])
        return cuts

    def _parted(self, tile: Tile) -> list[Tile]:
        """A box over several columns is several cells if its phrases each keep to their own."""
        if tile.column == tile.last_column or len(tile.words) < 2:
            return [tile]
        lines = [row_of(line) for line in level_lines(tile.words)]
        parts: dict[tuple[int, int], list[Word]] = defaultdict(list)
        for phrase in (phrase for line in lines for phrase in line.cells):
            first, last = (
                bisect_right(self.xs, x, tile.column + 1, tile.last_column + 1) - 1
                for x in (phrase.left + 2, phrase.right - 2)
            )
            parts[first, last] += phrase.words
        spans = sorted(parts)
        if len(spans) < 2 or any(a[1] >= b[0] for a, b in pairwise(spans)) or not _is_spread(lines):
            return [tile]
        return [Tile(parts[span], tile.row, span[0], tile.last_row, span[1]) for span in spans]


def _is_spread(lines: list[Row]) -> bool:
    """Korean sets the syllables of a short label far apart, and that is still one label."""
    return any(
        len(line.cells) > 1 and any(len(c.text) > 1 or not c.text.isalpha() for c in line.cells)
        for line in lines
    )


def _with_signs(tiles: list[Tile]) -> list[Tile]:
    """A currency sign or a closing bracket in a box of its own joins its figure."""
    kept: list[Tile] = []
    for tile in sorted(tiles, key=lambda tile: (tile.row, tile.column)):
        last = kept[-1] if kept and kept[-1].row == tile.row else None
        opens = last and len(last.words) == 1 and last.words[0].text in ("$", "€", "£", "(", "$(")
        closes = len(tile.words) == 1 and tile.words[0].text in (")", ")%", "%)")
        if last and opens and re.match(r"[(\d—–-]", tile.words[0].text):
            tile.words += kept.pop().words
        if last and closes and not opens:
            last.words += tile.words
        else:
            kept.append(tile)
    return kept


def _without_remarks(tiles: list[Tile]) -> list[Tile]:
    """A title or a note inside the table's frame is no row of it."""
    tiles = sorted(tiles, key=lambda tile: tile.row)
    for end in (0, -1):
        while len(tiles) > 2 and tiles[end].last_column > tiles[end].column:
            own = tiles[end]
            if any(t is not own and t.row <= own.last_row and own.row <= t.last_row for t in tiles):
                break
            text = text_of(own.words)
            unit = text.endswith(")") and stated_unit(text).scale is not None
            if not (
                len(text) > 60
                or unit
                or NUMBERED.match(text)
                or _REMARK.match(text)
                or text.startswith("※")
            ):
                break
            del tiles[end]
    return tiles
