"""Where each character stands, with a height that follows from its size and not from its font.

PDFium takes a box's height from the font's extremes. A font of mathematical signs reaches into the
next line, and a typewriter's is so low that each space looks like the gap between two cells.
"""

import ctypes
import math
from collections.abc import Sequence

from reactcli.document.tables import Box
from reactcli.readers.formats.pdf import bare
from reactcli.readers.formats.pdf.drawing import Drawing

LOW, TALL = 0.87, 1.42
"""The usual heights of a box, in ems."""
ABOVE, BELOW = 0.85, 0.23
"""How far the others are taken to reach from the baseline."""


class Metrics:
    def __init__(self, handle: int, drawing: Drawing, turn: int) -> None:
        self._handle, self._matrix, self._turn = handle, drawing.page.matrix, turn
        self._fonts: dict[int, int] = {}
        self._is_odd: dict[int, bool] = {}

    def items(self, indices: Sequence[int]) -> list[int]:
        """The objects that draw them."""
        return bare.within("FPDFText_GetTextObject", self._handle, indices)

    def fonts(self, items: Sequence[int]) -> list[int]:
        new = [item for item in set(items) - self._fonts.keys() if item]
        self._fonts.update(zip(new, bare.each("FPDFTextObj_GetFont", new), strict=True))
        return [self._fonts.get(item, 0) for item in items]

    def boxes(self, indices: Sequence[int], items: Sequence[int] = ()) -> list[Box]:
        found = bare.structures("FPDFText_GetLooseCharBox", self._handle, indices, 4)
        x, y = self._matrix.e, self._matrix.f
        if self._turn:
            boxes = [self._matrix.box(*box) for box in found]
        else:
            boxes = [
                (left + x, y - top, right + x, y - bottom) for left, top, right, bottom in found
            ]
        fonts = self.fonts(items or self.items(indices))
        for font in set(fonts) - self._is_odd.keys():
            at = fonts.index(font)
            (left, top, right, bottom), em = boxes[at], self._em(indices[at])
            # Some fonts have a size that says nothing of their letters.
            is_sized = 0.2 * em < right - left < 1.5 * em
            self._is_odd[font] = bool(font) and is_sized and not LOW < (bottom - top) / em < TALL
        for at, font in enumerate(fonts) if any(self._is_odd.values()) else ():
            if self._is_odd[font] and (em := self._em(indices[at])):
                base = self.baseline(indices[at])
                boxes[at] = boxes[at][0], base - ABOVE * em, boxes[at][2], base + BELOW * em
        return boxes

    def baseline(self, index: int) -> float:
        x, y = ctypes.c_double(), ctypes.c_double()
        bare.function("FPDFText_GetCharOrigin")(self._handle, index, *map(ctypes.addressof, (x, y)))
        return self._matrix.point(x.value, y.value)[1]

    def _em(self, index: int) -> float:
        """0 for a character that is not upright."""
        [(a, b, c, d, _, _)] = bare.structures("FPDFText_GetMatrix", self._handle, [index], 6)
        is_upright = round(math.degrees(math.atan2(b, a)) - self._turn) % 360 == 0
        size: float = bare.function("FPDFText_GetFontSize")(self._handle, index)
        return abs(size * (a * d - b * c)) / math.hypot(a, b) if is_upright and (a or b) else 0
