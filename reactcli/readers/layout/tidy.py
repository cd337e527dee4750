"""Marks that change what a word says: leaders, and strokes through it or before it."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from itertools import pairwise

from reactcli.readers.layout.marks import DOTS, LEADER, Rule, Surface, Word

_DOT = re.compile(r"[.·…]{1,3}")
_DASHES = re.compile(r"[-=─━]{6,}")
_DECIMAL = re.compile(r"\d*\.(\d+)")


def read_leaders(surface: Surface) -> None:
    """A row of dots becomes one word, and a row of dashes a rule."""
    words: list[Word] = []
    unsure, loose = [], 0
    for word in surface.words:
        text = word.text
        if len(text) > 5 and text[0] in "-=─━" and _DASHES.fullmatch(text):
            surface.across.append(Rule((word.top + word.bottom) / 2, word.left, word.right))
            continue
        if text[0] in ".·…" and _DOT.fullmatch(text):
            loose = loose + 1 if words and abs(words[-1].top - word.top) < 2 else 1
            if loose >= 4 or (words and words[-1].text == DOTS and loose > 1):
                start = words[-3] if loose == 4 and words[-1].text != DOTS else words[-1]
                del words[-3 if start is not words[-1] else -1 :]
                word = word._replace(text=DOTS, left=start.left)
            words.append(word)
            continue
        if loose > 3 and re.match(r"\.\d", text) and len(words) > 1:
            pitch = (words[-1].right - words[-1].left) / (loose - 0.5)
            if word.left - words[-1].right < 0.7 * pitch:
                unsure.append(len(words))
                word = word._replace(text=text[1:])
        loose = 0
        if len(text) < 4 or not (leader := LEADER.search(text)):
            words.append(word)
            continue
        # Letters are about twice as wide as dots.
        head, tail = text[: leader.start()], LEADER.sub("", text[leader.end() :])
        unit = (word.right - word.left) / (2 * len(head + tail) + len(leader[0]))
        left, right = word.left + 2 * unit * len(head), word.right - 2 * unit * len(tail)
        words += [word._replace(text=head, right=left)] * bool(head)
        if words and words[-1].text == DOTS and abs(words[-1].top - word.top) < 2:
            left = words.pop().left
        words.append(word._replace(text=DOTS, left=left, right=right, pale="_" in leader[0]))
        if tail[:1].isdigit() and leader[0][-1] == ".":
            unsure.append(len(words))
        words += [word._replace(text=tail, left=right)] * bool(tail)
    # A dot that touches the figure is its point, if the figures after other leaders have one.
    others = (
        [
            b.text
            for at, (a, b) in enumerate(pairwise(words), 1)
            if a.text == DOTS and at not in unsure
        ]
        if unsure
        else []
    )
    places = Counter(len(m[1]) if (m := _DECIMAL.fullmatch(text)) else 0 for text in others)
    for at in unsure:
        if words[at].text.isdecimal() and places[len(words[at].text)] > places[0]:
            words[at] = words[at]._replace(text=f".{words[at].text}")
    surface.words = words


def read_strokes(surface: Surface) -> None:
    """A line through a word strikes it out, and a short one before a figure is its minus."""
    rules = surface.across
    heights = [rule.at for rule in rules]
    for at, word in enumerate(surface.words) if rules else ():
        height = word.bottom - word.top
        first = bisect_left(heights, word.top + 0.33 * height)
        for _, start, end in rules[first : bisect_right(heights, word.top + 0.68 * height, first)]:
            if word.text[0].isdigit() and -0.1 < (word.left - end) / height < 0.3:
                if 0.2 < (end - start) / height < 0.75:
                    surface.words[at] = word._replace(text=f"−{word.text}", left=start)
            elif not word.angle and word.text != DOTS and _strikes(start, end, word, surface.words):
                text = word.text.rstrip(".,;:") if end < word.right - 1 else word.text
                surface.words[at] = word._replace(text=f"~~{text}~~{word.text[len(text) :]}")
                break


def _strikes(start: float, end: float, word: Word, words: list[Word]) -> bool:
    """It covers the word and ends where words end, as a table's or a chart's line does not."""
    if min(end, word.right) - max(start, word.left) < 0.7 * (word.right - word.left):
        return False
    reach = word.bottom - word.top
    line = [w for w in words if abs(w.top - word.top) < 2 and w.left < end and start < w.right]
    return min(w.left for w in line) - start < reach and end - max(w.right for w in line) < reach
