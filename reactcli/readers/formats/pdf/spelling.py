"""Runs to words: signs get their Unicode, raised marks stay raised, turned text is one piece."""

import math
import re

from reactcli.language.words import RAISE
from reactcli.readers.formats.pdf import glyphs
from reactcli.readers.formats.pdf.textlayer import Run
from reactcli.readers.layout.marks import Word, around

_MARK = re.compile(r"(?!(st|nd|rd|th|er|e)\b\W*$(?<=..))[\d()+−,a-z-]{1,12}")


def words(runs: list[Run]) -> tuple[list[Word], list[Word]]:
    """The words, and those of them whose font does not say which characters it draws."""
    found: list[Word] = []
    unmapped: set[int] = set()
    feet = [run.box[3] for run in runs]
    for at, run in enumerate(runs):
        signs, text = glyphs.symbols(run.style.font), run.text
        if signs or not text.isalnum() or not text.isascii():
            text = glyphs.spelled(text.translate(signs))
        if not text:
            continue
        left, top, right, bottom = run.box
        last = found[-1] if found else None
        if run.angle:
            if last and _follows(runs[at - 1], run):
                box = around([last[1:5], run.box])
                found[-1] = Word(
                    f"{last.text} {text}", *box, last.bold, last.pale, last.angle, last.size
                )
            else:
                size = min(right - left, bottom - top) if run.angle % 90 else 0
                size = size or (right - left if run.angle % 180 else bottom - top)
                found.append(Word(text, *run.box, run.style.bold, run.style.pale, run.angle, size))
            continue
        joined = run.joined
        uneven = (last and last.bottom > bottom + 0.3) or feet[(at + 1) % len(feet)] > bottom + 0.3
        if uneven and len(text) <= 12 and (host := _host(run, last, runs[at + 1 : at + 2])):
            if _MARK.fullmatch(text):
                text = text.translate(RAISE)
            elif last and text[0].isdigit() and last.text[-1].isdigit():
                text = f"^{text}"
            top, bottom = host
            joined = joined or bool(last and abs(left - last.right) < 0.12 * (bottom - top))
        if joined and last and not last.angle and _abuts(last, left, top, bottom):
            found[-1] = last._replace(text=last.text + text, right=max(last.right, right))
        else:
            if len(text) == 1 and not text.isascii() and glyphs.PRIVATE.match(text):
                opens_line = not last or abs(last.bottom - bottom) > 3
                text = "•" if opens_line else text
            bottom = bottom if bottom > top + 1 else top + 1
            looks = run.style.bold, run.style.pale
            found.append(Word(text, left, top, right, bottom, *looks, 0, 0, run.joined))
        if run.unmapped and not signs:
            unmapped.add(len(found) - 1)
    return found, [found[at] for at in sorted(unmapped)]


def _abuts(last: Word, left: float, top: float, bottom: float) -> bool:
    height = max(bottom - top, last.bottom - last.top)
    level = top < last.bottom - 0.2 * height and last.top < bottom - 0.2 * height
    return level and -0.5 * height < left - last.right < 0.15 * height


def _host(run: Run, before: Word | None, after: list[Run]) -> tuple[float, float] | None:
    """The top and bottom of the line above whose foot the run is raised, if it is."""
    left, top, right, bottom = run.box
    beside = (
        [(before.top, before.bottom, left - before.right)] if before and not before.angle else []
    )
    beside += [(r.box[1], r.box[3], r.box[0] - right) for r in after if not r.angle]
    for n, (high, low, gap) in enumerate(beside):
        height = low - high
        if 0.2 * height < low - bottom < 0.8 * height and -0.2 * height < gap < 0.45 * height:
            small = bottom - top < 0.87 * height and top < high + 0.25 * height
            if small or (run.joined and not n and gap < 0.1 * height and top < high - 0.2 * height):
                return high, low
    return None


def _follows(before: Run, run: Run) -> bool:
    """Whether it goes on along the same slanted line."""
    if before.angle != run.angle:
        return False
    along = math.cos(math.radians(run.angle)), -math.sin(math.radians(run.angle))
    (x0, y0), (x1, y1) = (((b[0] + b[2]) / 2, (b[1] + b[3]) / 2) for b in (before.box, run.box))
    step, off = (
        (x1 - x0) * along[0] + (y1 - y0) * along[1],
        (x1 - x0) * along[1] - (y1 - y0) * along[0],
    )
    lengths = [math.hypot(b[2] - b[0], b[3] - b[1]) for b in (before.box, run.box)]
    return abs(off) < 3 and 0 < step < sum(lengths) / 2 + 6
