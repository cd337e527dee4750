"""Text that the file holds and a person cannot see.

Rendering costs more than all the rest of reading. So the page's objects only show which text may
be hidden, and that text is then judged by whether the picture changes without it.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from reactcli.document.tables import Box
from reactcli.readers import ocr
from reactcli.readers.formats.pdf import bare
from reactcli.readers.formats.pdf.drawing import EVERYWHERE, Drawing, Patch, is_on_layer
from reactcli.readers.formats.pdf.textlayer import Run, TextLayer
from reactcli.readers.layout.marks import area, around, holds, overlap

if TYPE_CHECKING:
    from PIL.Image import Image

UNPAINTED = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)
PAPER, INK = (255, 255, 255, 255), (0, 0, 0, 255)
ALIKE, UNSEEN = 40, 14
"""Of 255 levels: colours this close are looked into, and a change this small is not seen."""
SPECK = 1.5
"""Points. Nobody can read smaller text."""
BAND, DPI, MAX_PASSES = 16, 110, 3


class Sight:
    def __init__(
        self, page: pdfium.PdfPage, layer: TextLayer, drawing: Drawing, turn: int, sheet: Box
    ) -> None:
        self._page, self._layer, self._drawing = page, layer, drawing
        self._turn, self._sheet = turn, sheet
        self._bands: dict[int, list[Patch]] = defaultdict(list)
        for patch in drawing.patches:
            _, top, _, bottom = overlap(patch.box, sheet)
            for band in range(int(top // BAND), int(bottom // BAND) + 1):
                self._bands[band].append(patch)
        self._scans = [box for box in drawing.images if area(box) > 0.5 * area(sheet)]
        self.has_scan_text = False
        """The page is a scan that brings its own OCR."""
        self.hidden: list[Run] = []

    def visible(self, runs: list[Run]) -> list[Run]:
        _, _, width, height = self._sheet
        runs = [
            r
            for r in runs
            if r.box[2] > 0 and r.box[0] < width and r.box[3] > 0 and r.box[1] < height
        ]
        specks = {id(run) for run in runs if run.box[3] - run.box[1] < SPECK and not run.angle}
        if len(specks) < len(
            runs
        ):  # where all are so small, it is the font that misstates its size
            runs = [run for run in runs if id(run) not in specks]
        limits = self._limits({run.item for run in runs})
        shown: list[Run] = []
        doubted: list[Run] = []
        for run in runs:
            clear = run.style.colour == INK and not run.style.mode and run.item not in limits
            if clear and (run.box[1] + run.box[3]) // (2 * BAND) not in self._bands:
                shown.append(run)  # as nearly all are
                continue
            doubt, partly = self._doubt(run, limits.get(run.item))
            parts = self._layer.parts(run, letters=True) if partly else [run]
            shown += parts
            if doubt or partly:
                doubted += (part for part in parts if not partly or self._doubt(part, None)[0])
        if not doubted:
            return shown
        pictured = [run for run in doubted if self._is_pictured(run)]
        if len(pictured) > 0.5 * len(shown) and (self._scans or len(pictured) == len(shown)):
            self.has_scan_text = True
            known = set(map(id, pictured))
            doubted = [run for run in doubted if id(run) not in known]
        self.hidden = self._hidden(doubted, shown) if doubted else []
        gone = set(map(id, self.hidden))
        return [run for run in shown if id(run) not in gone]

    def _limits(self, items: set[int]) -> dict[int, Box]:
        """For objects that are clipped, the box outside which they may not show."""
        drawing, listed = self._drawing, list(items)
        clips = bare.each("FPDFClipPath_CountPaths", bare.each("FPDFPageObj_GetClipPath", listed))
        marks = bare.each("FPDFPageObj_CountMarks", listed)
        limits = {}
        for item, clipped, marked in zip(listed, clips, marks, strict=True):
            group = drawing.groups.get(item, drawing.page)
            if group.doubtful or (marked > 0 and is_on_layer(item)):
                limits[item] = (0.0, 0.0, 0.0, 0.0)
            elif clipped > 0 or group.clip != EVERYWHERE:
                box, shaped = drawing.clip(item, group)
                limits[item] = (
                    (0, 0, 0, 0) if shaped and area(box) < 0.5 * area(self._sheet) else box
                )
        return limits

    def _doubt(self, run: Run, limit: Box | None) -> tuple[bool, bool]:
        """Whether it may be hidden, and whether something lies over only a part of it."""
        left, top, right, bottom = run.box
        x, y, colour = (left + right) / 2, (top + bottom) / 2, run.style.colour
        if run.style.mode in UNPAINTED or colour[3] < 30 or (limit and not holds(limit, x, y)):
            return True, False
        ground: tuple[int, ...] | None = PAPER
        if patches := self._bands.get(int(y // BAND)):
            order = self._drawing.order.get(run.item, 0)
            for box, drawn, fill in patches:
                if (box[1] < y < box[3] and box[0] < right - 2 and left + 2 < box[2]) or holds(
                    box, x, y
                ):
                    if drawn > order and (not fill or fill[3] > 200):
                        whole = box[0] < left + 2 and right - 2 < box[2]
                        return True, not whole and len(run.text) > 1 and not run.angle
                    if drawn <= order and box[0] < x < box[2]:
                        ground = fill
        if ground is None:
            return min(colour[:3]) > 255 - ALIKE and len(self._layer.text) > 1000, False
        close = abs(colour[0] - ground[0]) < ALIKE and abs(colour[1] - ground[1]) < ALIKE
        return close and abs(colour[2] - ground[2]) < ALIKE, False

    def _is_pictured(self, run: Run) -> bool:
        """Whether it may be the text of a picture: unpainted on any, or hidden by a whole scan."""
        unpainted = run.style.mode in UNPAINTED or run.style.colour[3] < 30
        x, y = (run.box[0] + run.box[2]) / 2, (run.box[1] + run.box[3]) / 2
        patches = self._bands.get(int(y // BAND), ())
        order = self._drawing.order.get(run.item, 0)
        return any(
            holds(box, x, y)
            and (not fill and (unpainted or (drawn > order and box in self._scans)))
            for box, drawn, fill in patches
        ) or (unpainted and any(area(overlap(box, run.box)) for box in self._drawing.shapes[:2000]))

    def _hidden(self, doubted: list[Run], shown: list[Run]) -> list[Run]:
        from PIL import ImageChops

        window = overlap(around([run.box for run in doubted]), self._sheet)
        window = (max(0, window[0] - 2), max(0, window[1] - 2), window[2] + 2, window[3] + 2)
        whole, scale = ocr.render(self._page, DPI, self._turn, window)

        def core(image: "Image", run: Run) -> "Image":
            left, top, right, bottom = run.box
            inset, height = min(0.7, (right - left) / 4), bottom - top
            box = left + inset, top + 0.2 * height, right - inset, bottom - 0.12 * height
            x0, y0, x1, y1 = (round((side - window[n % 2]) * scale) for n, side in enumerate(box))
            return image.crop((x0, y0, max(x1, x0 + 1), max(y1, y0 + 1)))

        hidden = [run for run in doubted if run.style.mode in UNPAINTED]
        for batch in _apart([run for run in doubted if run.style.mode not in UNPAINTED]):
            items = {i for run in batch for i in self._layer.items(range(run.start, run.end)) if i}
            with switched_off(items):
                without = ocr.render(self._page, DPI, self._turn, window)[0]
            bands = ImageChops.difference(whole, without).split()
            change = ImageChops.lighter(ImageChops.lighter(bands[0], bands[1]), bands[2])
            hidden += (run for run in batch if not any(core(change, run).histogram()[UNSEEN:]))
        gone = set(map(id, hidden))
        seen = [run.box for run in shown if id(run) not in gone]

        def transcribes(run: Run) -> bool:
            if not self._is_pictured(run) or any(
                area(overlap(run.box, b)) > 0.3 * area(run.box) for b in seen
            ):
                return False
            levels = core(whole, run).convert("L").histogram()
            return sum(levels[170:]) > 0.4 * sum(levels) and sum(levels[:140]) > 0.02 * sum(levels)

        return [run for run in hidden if not transcribes(run)]


@contextmanager
def switched_off(items: set[int]) -> Iterator[None]:
    """The page without these objects, in its picture and in its text."""
    switch = bare.function("FPDFPageObj_SetIsActive")
    for item in items:
        switch(item, False)
    try:
        yield
    finally:
        for item in items:
            switch(item, True)


def _apart(runs: list[Run]) -> list[list[Run]]:
    """Batches in which no two objects' text overlaps, so that a change has one cause."""
    batches: list[list[Run]] = []
    taken: list[dict[tuple[int, int], list[Run]]] = []
    by_item: dict[int, list[Run]] = defaultdict(list)
    for run in runs:
        by_item[run.item].append(run)

    def tiles(run: Run) -> list[tuple[int, int]]:
        left, top, right, bottom = (int(max(0, min(side, 15_000)) // 64) for side in run.box)
        return [(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)]

    def clashes(own: list[Run], placed: dict[tuple[int, int], list[Run]]) -> bool:
        pairs = (
            (run, other) for run in own for tile in tiles(run) for other in placed.get(tile, ())
        )
        return any(
            a.text != b.text and area(overlap(a.box, b.box)) > 0.3 * min(area(a.box), area(b.box))
            for a, b in pairs
        )

    for own in by_item.values():
        at = next((n for n, placed in enumerate(taken) if not clashes(own, placed)), len(taken))
        if (at := min(at, MAX_PASSES - 1)) == len(taken):
            batches.append([])
            taken.append(defaultdict(list))
        batches[at] += own
        for run in own:
            for tile in tiles(run):
                taken[at][tile].append(run)
    return batches
