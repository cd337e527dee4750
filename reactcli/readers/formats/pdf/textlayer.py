"""A page's own text, as runs of one style with their boxes, in the order in which it is drawn."""

import ctypes
import math
import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from reactcli.document.tables import Box
from reactcli.readers.formats.pdf import bare, glyphs
from reactcli.readers.formats.pdf.drawing import Colour, Drawing
from reactcli.readers.formats.pdf.metrics import Metrics
from reactcli.readers.layout.marks import LEADER, RIGHT_TO_LEFT, Rule, around

_WORD = re.compile("[^\\s\ufffe\x02]+[\ufffe\x02]?")
_INNER_DIGIT = re.compile(r"\d(?=[^\d\s])(?![.,]\d)")
_ACCENT = re.compile(f"[{re.escape(''.join(glyphs.ACCENTS))}]")
_REPEATED = re.compile(r"(?:(.)\1+){2,}|(.+?)\2+")
_BOLD = re.compile(r"bold|black|heavy|demi|medi$|cmbx|sfbx", re.IGNORECASE)
BLANK = "\u200b"
MAX_STROKE = 200
"""Points. A longer line is a rule."""


class Style(NamedTuple):
    font: str
    bold: bool
    colour: Colour
    mode: int
    pale: bool


@dataclass(slots=True)
class Run:
    """A word, or the part of one that has one style."""

    text: str
    box: Box
    style: Style
    start: int
    end: int
    item: int
    """The object that draws its first character."""
    angle: int
    """Anticlockwise, in degrees."""
    unmapped: bool
    joined: bool = False
    """No space stands between it and the run before."""


def open_text(page: pdfium.PdfPage) -> tuple[pdfium.PdfTextPage, int]:
    """The text, and the clockwise turn in degrees that makes the unrotated page's text upright."""
    shown_as, textpage = page.get_rotation(), page.get_textpage()
    count, handle = textpage.count_chars(), bare.address(textpage)
    sample = range(0, count, count // 40 + 1)
    real = [i for i in sample if not raw.FPDFText_IsGenerated(textpage.raw, i)]
    matrices = bare.structures("FPDFText_GetMatrix", handle, real, 6)
    angles = Counter(round(math.degrees(math.atan2(m[1], m[0]))) % 360 for m in matrices)
    square = Counter({angle: n for angle, n in angles.items() if not 5 < angle % 90 < 85})
    turn = (
        round(max(square, key=lambda a: square[a] * (1 + (a == shown_as)), default=0) / 90) % 4 * 90
    )
    if turn != shown_as:  # PDFium orders the text as if the page's rotation made it upright
        textpage.close()
        page.set_rotation(turn)
        textpage = page.get_textpage()
        page.set_rotation(shown_as)
    return textpage, turn


class TextLayer:
    def __init__(self, textpage: pdfium.PdfTextPage, drawing: Drawing, turn: int) -> None:
        self._handle, self._drawing, self._turn = bare.address(textpage), drawing, turn
        self._metrics = Metrics(self._handle, drawing, turn)
        self.boxes, self.items = self._metrics.boxes, self._metrics.items
        self._styles: dict[int, Style | None] = {}
        self._fonts: dict[int, tuple[str, bool]] = {}
        # A stroke through a word may end where the word that replaces it begins.
        strokes = (rule for rule in drawing.across if rule.end - rule.start < MAX_STROKE)
        ends = (Rule(x, y - 2.5, y + 2.5) for y, a, b in strokes for x in (a + 0.5, b - 0.5))
        self._down = sorted([*(rule for rule in drawing.down if rule.end - rule.start > 5), *ends])
        self._xs = [rule.at for rule in self._down]
        self.text, count = textpage.get_text_range(), textpage.count_chars()
        if len(self.text) != count:  # offsets must be character indices
            codes = bare.within("FPDFText_GetUnicode", self._handle, range(count))
            self.text = "".join(chr(min(code, 0x10FFFF)) for code in codes)
        self._place_accents()

    def _angles(self, items: list[int], starts: list[int]) -> dict[int, int]:
        """By object, since all its characters share its direction."""
        one = dict(zip(items, starts, strict=True))
        matrices = bare.structures("FPDFText_GetMatrix", self._handle, list(one.values()), 6)
        return {
            item: (round(math.degrees(math.atan2(m[1], m[0]))) - self._turn) % 360
            if m[1] or m[0] < 0 or self._turn
            else 0
            for item, m in zip(one, matrices, strict=True)
        }

    def runs(self) -> list[Run]:
        """Most words are judged by their two ends. The others are taken letter by letter."""
        text, spans = self.text, [match.span() for match in _WORD.finditer(self.text)]
        starts, ends = [start for start, _ in spans], [end - 1 for _, end in spans]
        items, last_items = self.items(starts), self.items(ends)
        self._learn([*items, *last_items])
        angles = self._angles(items, starts)
        unmapped = bare.within("FPDFText_HasUnicodeMapError", self._handle, starts)
        firsts, styles = self.boxes(starts, items), self._styles
        inner = [match.start() for match in _INNER_DIGIT.finditer(text)]
        uneven = {
            word
            for at, box in zip(inner, self.boxes(inner), strict=True)
            if abs(box[3] - firsts[word := bisect_right(starts, at) - 1][3]) > 1
        }
        runs: list[Run] = []
        for n, last in enumerate(self.boxes(ends, last_items)):
            (start, end), first, style = spans[n], firsts[n], styles[items[n]]
            if style is None:
                continue
            word, angle = text[start:end], angles[items[n]]
            if angle < 6 or angle > 354:
                box = first[0], first[1], last[2], first[3]
                if last[0] < first[0] or last[2] < first[2]:
                    box = min(first[0], last[0]), first[1], max(first[2], last[2]), first[3]
                run = Run(word, box, style, start, end, items[n], 0, unmapped[n] > 0)
            else:
                runs.append(
                    Run(word, around([first, last]), style, start, end, items[n], angle, False)
                )
                continue
            run.joined = start > 2 and text[start - 1] == "\n" and not text[start - 3].isspace()
            plain = word.isascii() or not glyphs.PRIVATE.search(word)
            if not word.isascii() and RIGHT_TO_LEFT.search(word):
                run.text = _unreversed(self.boxes(range(start, end)), word)
            elif end - start > 1 and (
                styles[last_items[n]] is not style
                or abs(last[3] - first[3]) > 1
                or not plain
                or n in uneven
                or "..." in word
                or (word[0] in (word[1], word[len(word) // 2]) and _REPEATED.fullmatch(word))
                or (self._xs and self._crossing(box))
            ):
                runs += self.parts(run)
                continue
            runs.append(run)
        return runs

    def parts(self, run: Run, letters: bool = False) -> list[Run]:
        """A run cut where its style or height changes, at a column's rule, or at every letter."""
        indices = range(run.start, run.end)
        items, crossing = self.items(indices), self._crossing(run.box)
        self._learn(items)
        parts: list[Run] = []
        drawn: list[tuple[str, Box]] = []
        boxes = self.boxes(indices, items)
        if not run.angle:
            boxes = _levelled(boxes, [round(self._metrics.baseline(at)) for at in indices])
        point = _decimal_point(run.text, boxes, items)
        for at, char, item, box in zip(indices, run.text, items, boxes, strict=False):
            style, width = self._styles[item], box[2] - box[0]
            again = (
                c == char and 0 < abs(b[0] - box[0]) + abs(b[1] - box[1]) < 0.3 * width
                for c, b in drawn[-30:]
            )
            if not style or char == BLANK or (item != items[0] and any(again)):
                continue
            drawn.append((char, box))
            last = parts[-1] if parts else None
            apart = at - run.start == point or bool(
                last
                and (item != items[at - run.start - 1] or box[0] - last.box[2] > 0.5)
                and any(last.box[2] - 1 < x < box[0] + 1 for x in crossing)
            )
            if (
                last
                and last.style is style
                and abs(last.box[3] - box[3]) <= 1
                and not (apart or letters)
            ):
                last.text, last.end = last.text + char, at + 1
                last.box = (
                    min(last.box[0], box[0]),
                    last.box[1],
                    max(last.box[2], box[2]),
                    last.box[3],
                )
            else:
                joined = not apart if last else run.joined
                parts.append(Run(char, box, style, at, at + 1, item, 0, run.unmapped, joined))
        return parts

    def _crossing(self, box: Box) -> list[float]:
        middle = (box[1] + box[3]) / 2
        near = self._down[bisect_left(self._xs, box[0] + 2) : bisect_right(self._xs, box[2] - 2)]
        return [rule.at for rule in near if rule.start < middle < rule.end]

    def _learn(self, items: list[int]) -> None:
        """Equal styles are one object, so that they can be compared at a glance."""
        new = [item for item in set(items) - self._styles.keys() if item]
        fonts = self._metrics.fonts(new)
        modes = bare.each("FPDFTextObj_GetTextRenderMode", new)
        colours = bare.outputs("FPDFPageObj_GetFillColor", new, 4, "I")
        known = (
            {(s.font, s.colour, s.mode): s for s in set(self._styles.values()) if s} if new else {}
        )
        for font in set(fonts) - self._fonts.keys():
            name = ctypes.create_string_buffer(128)
            bare.function("FPDFFont_GetBaseFontName")(font, name, len(name))
            called = name.value.decode(errors="replace")
            self._fonts[font] = called, bool(_BOLD.search(called))
        for item, font, mode, colour in zip(new, fonts, modes, colours, strict=True):
            called, bold = self._fonts[font]
            if (key := (called, colour, mode)) not in known:
                bold = bold or mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE
                pale = colour[3] < 160 or 400 < sum(colour[:3]) < 740
                known[key] = Style(called, bold, colour, mode, pale)
            self._styles[item] = known[key]
        self._styles[None] = None  # type: ignore[index]

    def _place_accents(self) -> None:
        """An accent that is drawn by itself goes onto the letter that it stands over."""
        accents = [match.start() for match in _ACCENT.finditer(self.text)]
        if not accents or len(accents) * len(self.text) > 2_000_000:
            return
        chars, boxes = list(self.text), self.boxes(range(len(self.text)))
        letters = [
            at for at, char in enumerate(chars) if char.isalpha() and char not in glyphs.ACCENTS
        ]
        for at in accents:
            x, y = (boxes[at][0] + boxes[at][2]) / 2, (boxes[at][1] + boxes[at][3]) / 2
            under = (
                n
                for n in letters
                if boxes[n][0] + 0.3 < x < boxes[n][2] - 0.3 and boxes[n][1] < y < boxes[n][3]
            )
            if (base := next(under, None)) is None:
                continue
            whole = unicodedata.normalize(
                "NFC", chars[base].replace("ı", "i") + glyphs.ACCENTS[chars[at]]
            )
            if len(whole) == 1:
                chars[base], chars[at] = whole, BLANK
                before = next(
                    (n for n in range(at - 1, max(-1, at - 4), -1) if chars[n].strip()), at
                )
                after = next(
                    (n for n in range(at + 1, min(len(chars), at + 4)) if chars[n].strip()), at
                )
                if before < at < after and abs(boxes[after][0] - boxes[before][2]) < 1:
                    chars[before + 1 : after] = BLANK * (after - before - 1)
        self.text = "".join(chars)


def _levelled(boxes: list[Box], baselines: list[int]) -> list[Box]:
    """A ligature's box may hug its ink. On one baseline, letters get the tallest one's height."""
    by_height = sorted(zip(baselines, boxes, strict=True), key=lambda on: on[1][3] - on[1][1])
    tallest = dict(by_height)
    return [
        (left, tallest[line][1], right, tallest[line][3])
        for line, (left, _, right, _) in zip(baselines, boxes, strict=True)
    ]


def _decimal_point(word: str, boxes: list[Box], items: list[int]) -> int | None:
    """Where a leader's last dot is out of step with the others, it belongs to the figure."""
    leader = LEADER.search(word)
    if not leader or not word[leader.end() :][:1].isdigit() or len(boxes) != len(word):
        return None
    dot = leader.end() - 1
    steps = [boxes[n][0] - boxes[n - 1][0] for n in (dot - 1, dot)]
    own = items[dot - 2] == items[dot - 1] != items[dot] == items[dot + 1]
    return dot if own or abs(steps[0] - steps[1]) > 0.3 else None


def _unreversed(boxes: list[Box], word: str) -> str:
    """PDFium reverses most right-to-left words, the letters within a ligature too, but not all."""
    boxed = groupby(zip(boxes, word, strict=True), lambda pair: pair[0])
    shapes = [(box[0], "".join(char for _, char in chars)) for box, chars in boxed]
    lettered = [left for left, chars in shapes if chars.isalpha() and RIGHT_TO_LEFT.match(chars)]
    if lettered and lettered[0] < lettered[-1]:
        return "".join(chars for _, chars in reversed(shapes))
    return "".join(chars[::-1] for _, chars in shapes)
