"""Japanese and Chinese that are set from top to bottom. Each column is a line, from the right."""

import re

from reactcli.language.words import KANA_HAN
from reactcli.readers.layout.marks import Surface, Word, box_of, usual_height
from reactcli.readers.pages import Line

MIN_COLUMN = 6
"""Characters. A shorter stack may be a table's label."""
_UPRIGHT = re.compile(f"[{KANA_HAN}]")


def take(surface: Surface) -> list[Line]:
    """The paragraphs of a page that is mostly set so. Their words leave the surface."""
    if sum(bool(_UPRIGHT.fullmatch(word.text)) for word in surface.words) < MIN_COLUMN:
        return []
    size = usual_height(surface.words)
    columns = [surface.words[:1]]
    for word in surface.words[1:]:
        last = columns[-1][-1]
        # Where this machine lacks the font, a full stop's box keeps only its right edge.
        shift = min(abs(word.left - last.left), abs(word.right - last.right))
        is_under = shift < 0.8 * size and 0.2 * size < word.top - last.top < 1.7 * size
        columns += [] if is_under and len(word.text) < 3 else [[]]
        columns[-1].append(word)
    in_long = sum(len(column) for column in columns if len(column) >= MIN_COLUMN)
    if 2 * in_long < sum(len(word.text) for word in surface.words):
        return []
    own = [column for column in columns if column[1:] or _UPRIGHT.fullmatch(column[0].text)]
    surface.words = [word for column in columns if column not in own for word in column]
    paragraphs = list[list[Word]]()
    for column, foot in _in_order(own):
        end = paragraphs[-1][-1] if paragraphs else None
        runs_on = end and end.bottom > foot - size and end.text[-1] not in "。」"
        paragraphs += [] if runs_on else [[]]
        paragraphs[-1] += column
    return [
        Line(["".join(word.text for word in words)], 0.5, usual_height(words), False, box_of(words))
        for words in paragraphs
    ]


def _in_order(columns: list[list[Word]]) -> list[tuple[list[Word], float]]:
    """Each with the foot of its tier. A page may have several, one under the other."""
    tiers: list[list[list[Word]]] = []
    feet: list[float] = []
    for column in sorted(columns, key=lambda column: column[0].top):
        if not feet or column[0].top > feet[-1]:
            tiers.append([])
            feet.append(0)
        tiers[-1].append(column)
        feet[-1] = max(feet[-1], column[-1].bottom)
    return [
        (column, foot)
        for tier, foot in zip(tiers, feet, strict=True)
        for column in sorted(tier, key=lambda column: -column[0].left)
    ]
