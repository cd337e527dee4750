"""What is on a page, in points from the top left of the page turned so that its text is upright."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from reactcli.document.tables import Box
from reactcli.language.words import KANA_HAN
from reactcli.readers.pages import SOFT_HYPHEN

RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
LEADER = re.compile(r"[.·…_]{4,}")
DOTS = "…"
"""The word that stands for a whole leader."""
_UNSPACED = f"[{KANA_HAN}。、，]"
_NEEDLESS_SPACE = re.compile(f" (?:(?<={SOFT_HYPHEN} )|(?<={_UNSPACED} )(?={_UNSPACED}))")


class Word(NamedTuple):
    text: str
    left: float
    top: float
    right: float
    bottom: float
    bold: bool = False
    pale: bool = False
    angle: int = 0
    """Anticlockwise. A turned line is one word."""
    size: float = 0
    """The height of a turned word's letters."""
    after_break: bool = False
    """The file draws no space between it and the end of the line before."""


class Rule(NamedTuple):
    """A level line at a height, from left to right; or a plumb one, from top to bottom."""

    at: float
    start: float
    end: float


class Entry(NamedTuple):
    """A value that was filled into a form."""

    text: str
    box: Box
    name: str
    """What to call it when the page has no label for it."""
    tick: bool = False
    typed: bool = False
    """Free text, which fills in a blank only if it lies on one, and is otherwise a comment."""


@dataclass
class Surface:
    width: float
    height: float
    words: list[Word]
    """In the order in which they are drawn."""
    across: list[Rule] = field(default_factory=list)
    down: list[Rule] = field(default_factory=list)
    fills: list[Box] = field(default_factory=list)
    pictures: list[Box] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def join(pieces: Iterable[str]) -> str:
    text = " ".join(pieces)
    text = text.replace("~~ ~~", " ") if "~" in text else text
    return text if text.isascii() else _NEEDLESS_SPACE.sub("", text)


def area(box: Box) -> float:
    return max(0, box[2] - box[0]) * max(0, box[3] - box[1])


def overlap(one: Box, other: Box) -> Box:
    return (
        max(one[0], other[0]),
        max(one[1], other[1]),
        min(one[2], other[2]),
        min(one[3], other[3]),
    )


def holds(box: Box, x: float, y: float) -> bool:
    return box[0] <= x <= box[2] and box[1] <= y <= box[3]


def around(boxes: Sequence[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def box_of(words: Sequence[Word]) -> Box:
    """To a tenth of a point, as it is stored."""
    _, lefts, tops, rights, bottoms, *_ = zip(*words, strict=True)
    return round(min(lefts), 1), round(min(tops), 1), round(max(rights), 1), round(max(bottoms), 1)


def usual_height(words: Sequence[Word]) -> float:
    some = sorted(
        word.bottom - word.top for word in words[:: len(words) // 50 + 1] if not word.angle
    )
    return some[len(some) // 2] if some else 10


def merged(rules: Iterable[Rule], gap: float = 2.5) -> list[Rule]:
    """Strokes that lie on one line and touch, as one rule each."""
    lines: list[list[Rule]] = []
    for rule in sorted(rules):
        if lines and rule.at - lines[-1][0].at < 1.6:
            lines[-1].append(rule)
        else:
            lines.append([rule])
    whole: list[Rule] = []
    for line in lines:
        at, spans = line[len(line) // 2].at, list[list[float]]()
        for start, end in sorted(rule[1:] for rule in line):
            if spans and start <= spans[-1][1] + gap:
                spans[-1][1] = max(spans[-1][1], end)
            else:
                spans.append([start, end])
        whole += (Rule(at, *span) for span in spans)
    return whole
