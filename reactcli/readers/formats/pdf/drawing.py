"""What a page paints besides text: rules, filled areas and pictures, and in which order."""

import ctypes
from itertools import pairwise
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from reactcli.document.tables import Box
from reactcli.readers.formats.pdf import bare
from reactcli.readers.layout.marks import Rule, area, overlap

THIN = 2.6
"""Points. A filled box that is thinner is a line."""
MAX_PATHS, MAX_SEGMENTS, MAX_DEPTH = 20_000, 4000, 8
EVERYWHERE = (-1e6, -1e6, 1e6, 1e6)

Colour = tuple[int, int, int, int]
Point = tuple[float, float]


class Matrix(NamedTuple):
    a: float
    b: float
    c: float
    d: float
    e: float
    f: float

    def point(self, x: float, y: float) -> Point:
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    def box(self, x0: float, y0: float, x1: float, y1: float) -> Box:
        a, b, c, d, e, f = self
        p, q, r, s = (
            a * x0 + c * y0 + e,
            b * x0 + d * y0 + f,
            a * x1 + c * y1 + e,
            b * x1 + d * y1 + f,
        )
        if p > r:
            p, r = r, p
        return (p, q, r, s) if q < s else (p, s, r, q)

    def inside(self, item: int) -> "Matrix":
        """This, after an object's own matrix."""
        own = (ctypes.c_float * 6)()
        bare.function("FPDFPageObj_GetMatrix")(item, own)
        (a, b, c, d, _, _), (p, q, r, s, x, y) = self, own[:]
        return Matrix(a * p + c * q, b * p + d * q, a * r + c * s, b * r + d * s, *self.point(x, y))


def upright(page: pdfium.PdfPage, turn: int) -> tuple[Matrix, float, float]:
    """From the page's own space to the top left of the page turned clockwise, and its size then."""
    x0, y0, x1, y1 = page.get_bbox()
    matrix = {
        0: Matrix(1, 0, 0, -1, -x0, y1),
        90: Matrix(0, 1, 1, 0, -y0, -x0),
        180: Matrix(-1, 0, 0, 1, x1, -y0),
        270: Matrix(0, -1, -1, 0, y1, x1),
    }[turn]
    return (matrix, y1 - y0, x1 - x0) if turn % 180 else (matrix, x1 - x0, y1 - y0)


class Patch(NamedTuple):
    box: Box
    order: int
    colour: Colour | None
    """None for a picture."""


class Group(NamedTuple):
    """The page, or a form that is drawn on it."""

    matrix: Matrix
    clip: Box
    doubtful: bool
    """It is transparent, or on a layer that may be switched off."""


class Drawing:
    def __init__(self, page: pdfium.PdfPage, matrix: Matrix) -> None:
        self.across: list[Rule] = []
        self.down: list[Rule] = []
        self.fills: list[Box] = []
        self.images: list[Box] = []
        self.shapes: list[Box] = []
        """Curves and slopes: a chart, or letters drawn as outlines."""
        self.patches: list[Patch] = []
        self.order: dict[int, int] = {}
        self.page = Group(matrix, EVERYWHERE, False)
        self.groups: dict[int, Group] = {}
        """Of the objects that are in a form."""
        self._clips: dict[tuple[int, int, Matrix], tuple[Box, bool]] = {}
        self._paths = 0
        count = raw.FPDFPage_CountObjects(page.raw)
        self._walk(
            bare.within("FPDFPage_GetObject", bare.address(page), range(count)), self.page, 0
        )

    def clip(self, item: int, group: Group) -> tuple[Box, bool]:
        """The box that an object is clipped to, and whether the clip has another shape."""
        clip = bare.function("FPDFPageObj_GetClipPath")(item)
        box, shaped = group.clip, False
        for path in range(bare.function("FPDFClipPath_CountPaths")(clip)):
            segment = bare.function("FPDFClipPath_GetPathSegment")
            count = bare.function("FPDFClipPath_CountPathSegments")(clip, path)
            key = segment(clip, path, 0), count, group.matrix  # objects share their clip's points
            if key not in self._clips and count > 0:
                segments = [segment(clip, path, n) for n in range(min(count, MAX_SEGMENTS))]
                points = bare.outputs("FPDFPathSegment_GetPoint", segments, 2)
                self._clips[key] = _around([group.matrix.point(*p) for p in points]), count > 6
            own, odd = self._clips.get(key, (EVERYWHERE, False))
            box, shaped = overlap(box, own), shaped or odd
        return box, shaped

    def _walk(self, items: list[int], group: Group, depth: int) -> None:
        kinds = bare.each("FPDFPageObj_GetType", items)
        others = [n for n, kind in enumerate(kinds) if kind != raw.FPDF_PAGEOBJ_TEXT]
        others = others[: max(0, MAX_PATHS - self._paths)]
        self._paths += len(others)
        if depth:
            self.groups.update(dict.fromkeys(items, group))
        handles = [items[n] for n in others]
        bounds = bare.outputs("FPDFPageObj_GetBounds", handles, 4)
        colours = bare.outputs("FPDFPageObj_GetFillColor", handles, 4, "I")
        modes = bare.outputs("FPDFPath_GetDrawMode", handles, 2, "i")
        done = 0
        for n, item, edges, colour, mode in zip(
            others, handles, bounds, colours, modes, strict=True
        ):
            self._number(items[done : n + 1])
            done, box = n + 1, group.matrix.box(*edges)
            if kinds[n] == raw.FPDF_PAGEOBJ_PATH:
                self._path(item, box, colour if mode[0] and colour[3] else None, mode[1], group)
            elif kinds[n] != raw.FPDF_PAGEOBJ_FORM:
                box = overlap(box, self.clip(item, group)[0])
                self.patches.append(Patch(box, len(self.order), None))
                self.images += [box] * (kinds[n] == raw.FPDF_PAGEOBJ_IMAGE)
            elif depth < MAX_DEPTH:
                doubtful = group.doubtful or 0 < colour[3] < 30 or is_on_layer(item)
                inner = Group(group.matrix.inside(item), self.clip(item, group)[0], doubtful)
                count = bare.function("FPDFFormObj_CountObjects")(item)
                self._walk(
                    bare.within("FPDFFormObj_GetObject", item, range(count)), inner, depth + 1
                )
        self._number(items[done:])

    def _number(self, items: list[int]) -> None:
        self.order.update(
            zip(items, range(len(self.order), len(self.order) + len(items)), strict=True)
        )

    def _path(self, item: int, box: Box, fill: Colour | None, stroked: int, group: Group) -> None:
        if not (fill or stroked):
            return
        if min(box[2] - box[0], box[3] - box[1]) <= THIN:
            self._line(box)
            return
        count = bare.function("FPDFPath_CountSegments")(item)
        if count in (4, 5) and not stroked:
            outlines = None
            self._filled(box, fill)
        else:
            outlines = _outlines(item, min(count, MAX_SEGMENTS), group.matrix)
            self.shapes += [box] * (not outlines)
        for outline in outlines or ():
            if stroked:
                for (p, q), (r, s) in pairwise(outline):
                    self._line((min(p, r), min(q, s), max(p, r), max(q, s)))
            if fill:
                self._filled(_around(outline), fill)
        if fill and outlines == []:
            self.patches.append(Patch(box, len(self.order), fill))

    def _filled(self, box: Box, colour: Colour | None) -> None:
        if min(box[2] - box[0], box[3] - box[1]) <= THIN:
            self._line(box)
        elif colour and area(box):
            self.patches.append(Patch(box, len(self.order), colour))
            self.fills += [box] * (min(colour[:3]) < 250)

    def _line(self, box: Box) -> None:
        left, top, right, bottom = box
        if right - left > bottom - top and right - left > 2:
            self.across.append(Rule((top + bottom) / 2, left, right))
        elif bottom - top > 2:
            self.down.append(Rule((left + right) / 2, top, bottom))


def _outlines(item: int, count: int, matrix: Matrix) -> list[list[Point]]:
    """The corners of each part of a path. Nothing, unless its edges are all level or plumb."""
    outlines: list[list[Point]] = []
    a, b, c, d, e, f = matrix.inside(item)
    segment, point = bare.function("FPDFPath_GetPathSegment"), (ctypes.c_float * 2)()
    locate, kind_of = map(bare.function, ("FPDFPathSegment_GetPoint", "FPDFPathSegment_GetType"))
    place = ctypes.addressof(point)
    for index in range(count):
        locate(handle := segment(item, index), place, place + 4)
        kind, (p, q) = kind_of(handle), point[:]
        x, y = a * p + c * q + e, b * p + d * q + f
        if kind == raw.FPDF_SEGMENT_MOVETO or not outlines:
            outlines.append([(x, y)])
            continue
        step = abs(x - outlines[-1][-1][0]), abs(y - outlines[-1][-1][1])
        if kind == raw.FPDF_SEGMENT_BEZIERTO or min(step) > 1.5:
            return []
        outlines[-1].append((x, y))
    return outlines


def _around(points: list[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def is_on_layer(item: int) -> bool:
    name, size = ctypes.create_string_buffer(8), ctypes.c_ulong()
    for index in range(bare.function("FPDFPageObj_CountMarks")(item)):
        mark = bare.function("FPDFPageObj_GetMark")(item, index)
        bare.function("FPDFPageObjMark_GetName")(mark, name, len(name), ctypes.addressof(size))
        if size.value == 6 and name.raw.startswith("OC".encode("utf-16-le")):
            return True
    return False
