"""Words that are no part of the text: watermarks, and the numbers that count its lines."""

from collections import Counter
from itertools import groupby, pairwise

from reactcli.language.words import STOP_WORDS
from reactcli.readers.layout.marks import Surface, Word, box_of, usual_height

LARGE = 1.5
"""Times the usual height."""
PLEADING = 20
"""So many numbers down a margin, of which some have no line, are those of a court's paper."""


def set_aside_watermarks(surface: Surface) -> None:
    """They become notes. Other turned text gets the place of a level word at its start."""
    height = usual_height(surface.words)
    odd = [w for w in surface.words if w.angle or w.bottom - w.top > LARGE * height]
    if not odd:
        return
    plain = [w for w in surface.words if not w.angle and w.bottom - w.top <= LARGE * height]
    slanted, repeats = [w for w in odd if w.angle % 90], Counter(word.text for word in odd)
    tiled = {w.angle for w in slanted[:50] if w.pale and _is_over([w], plain)}
    changed: dict[int, Word | None] = {}
    for _, group in groupby(odd, lambda w: id(w) if w.angle else round(w.bottom)):
        word = (line := list(group))[0]
        if word.angle % 90:  # a table's headers may be slanted too, and stand in a row
            in_row = sum(abs(other.bottom - word.bottom) < height for other in slanted[:200]) > 1
            is_huge = word.size > 3 * height + 2.5 * height * (not word.pale) * len(word.text)
            is_mark = not in_row or repeats[word.text] > 1 or is_huge or word.angle in tiled
        else:
            is_large = not word.angle or (word.pale and word.size > 2 * height)
            is_mark = is_large and _is_over(line, plain)
        if is_mark and plain:
            surface.notes.append(" ".join(word.text for word in line))
            changed |= dict.fromkeys(map(id, line))
        elif word.angle:
            left = word.right - height if 90 < word.angle < 360 and word.angle % 90 else word.left
            right = left + height if word.angle % 90 else word.right
            changed[id(word)] = word._replace(left=left, top=word.bottom - height, right=right)
    surface.words = [new for word in surface.words if (new := changed.get(id(word), word))]


def _is_over(mark: list[Word], plain: list[Word]) -> bool:
    """It is printed over other words or, being pale, across their line between them."""
    left, top, right, bottom = box_of(mark)
    is_pale = mark[0].pale
    edge = 0 if is_pale else 0.27 * (bottom - top)  # a label may be tucked under a large figure
    level = [w for w in plain if top + edge < (w.top + w.bottom) / 2 < bottom - edge and not w.pale]
    spans = [(m.left, m.right) for m in mark]
    spans += ((a.right, b.left) for a, b in pairwise(mark) if b.left - a.right < (bottom - top) / 2)
    if any(start < (w.left + w.right) / 2 < end for start, end in spans for w in level):
        return True
    has_letters = any(map(str.isalpha, mark[0].text))
    is_between = any(w.right < left for w in level) and any(w.right > right for w in level)
    return is_pale and has_letters and is_between and not mark[0].angle


def drop_line_numbers(surface: Surface) -> None:
    """From either margin, or both."""
    numbers = [w for w in surface.words if len(w.text) < 5 and w.text.isdecimal()]
    if len(numbers) < 3:
        return
    edges = min(numbers, key=lambda w: w.left), max(numbers, key=lambda w: w.right)
    found = [counted for outer in edges if (counted := _counting(numbers, outer))]
    counting = {id(word) for column, _ in found for word in column}
    for column, step in found:
        left, top, right, bottom = box_of(column)
        text = [
            w
            for w in surface.words
            if id(w) not in counting and top < (w.top + w.bottom) / 2 < bottom
        ]
        aside = all(w.left > right + 4 for w in text) or all(w.right < left - 4 for w in text)
        if text and aside and _runs_on(text, column, step):
            gone = set(map(id, column))
            surface.words = [word for word in surface.words if id(word) not in gone]


def _counting(numbers: list[Word], outer: Word) -> tuple[list[Word], int] | None:
    under = (w for w in numbers if w.left < outer.right and outer.left < w.right)
    column = sorted(under, key=lambda w: w.top)
    steps = Counter(int(b.text) - int(a.text) for a, b in pairwise(column))
    step = max((1, 5, 10), key=steps.__getitem__)
    if steps[step] < max(2, 0.85 * (len(column) - 1)):
        return None
    values = {int(word.text) for word in column}
    return [w for w in column if values & {int(w.text) - step, int(w.text) + step}], step


def _runs_on(text: list[Word], numbers: list[Word], step: int) -> bool:
    """A numbered list or table starts each line anew, and gives every number a line."""
    lines: list[list[Word]] = []
    for word in text:
        if lines and abs(lines[-1][-1].top - word.top) < 0.5 * (word.bottom - word.top):
            lines[-1].append(word)
        else:
            lines.append([word])
    spaced = sum(
        any(b.left - a.right > 1.5 * (a.bottom - a.top) for a, b in pairwise(line[1:]))
        for line in lines
    )
    levels = {round(line[0].bottom / 3) for line in lines}
    if spaced > 0.3 * len(lines) or (
        step == 1 and 1.3 * len(numbers) < len(levels) and len(numbers) < PLEADING
    ):
        return False
    if len(numbers) >= PLEADING and len(levels) < 0.9 * len(numbers):
        return True
    wrapped = sum(
        line[0].text in ("Q.", "A.", "Q", "A:", "Q:")  # a transcript
        or (len(above) > 4 and (line[0].text[0].islower() or above[-1].text in STOP_WORDS))
        or ("가" <= above[-1].text[-1] <= "힣" and len(above) > 7)
        for above, line in pairwise(lines)
    )
    return wrapped >= 0.25 * len(lines)
