"""Two pages side by side on one sheet."""

from dataclasses import replace

from reactcli.readers.layout.marks import Surface, Word

GUTTER = 0.02
"""The share of the sheet's width, on each side of the fold, that is clear of text."""


def sides(surface: Surface) -> list[Surface]:
    """A wide table also leaves gaps, so each half must look like a page by itself."""
    fold, clear = surface.width / 2, GUTTER * surface.width
    if surface.width < 1.2 * surface.height:
        return [surface]
    left = [word for word in surface.words if word.right < fold - clear]
    right = [word for word in surface.words if word.left > fold + clear]
    crossed = any(
        rule.start < fold - clear and fold + clear < rule.end
        for rule in surface.across
        if 0.1 < rule.at / surface.height < 0.9
    )
    if not (left and right) or crossed or len(left) + len(right) < len(surface.words):
        return [surface]
    if not (
        _numbered(left, right, surface.height) or (_is_page(left, fold) and _is_page(right, fold))
    ):
        return [surface]
    return [replace(surface, words=left), replace(surface, words=right)]


def _numbered(left: list[Word], right: list[Word], height: float) -> bool:
    def numbers(words: list[Word]) -> set[int]:
        margin = (w for w in words if not 0.1 * height < w.top < 0.88 * height)
        return {int(word.text) for word in margin if word.text.isdecimal() and len(word.text) < 4}

    return bool({number + 1 for number in numbers(left)} & numbers(right))


def _is_page(words: list[Word], width: float) -> bool:
    """It has a line of prose, or its text starts at a margin with words and reaches across."""
    run = longest = 0
    for at, word in enumerate(words[1:]):
        close = abs(word.top - words[at].top) < 2 and word.left - words[at].right < 0.6 * (
            word.bottom - word.top
        )
        run = run + 1 if close and word.text[0].isalpha() else 0
        longest = max(longest, run)
    margin = min(word.left for word in words)
    first = [word for word in words if word.left < margin + 3]
    worded = sum(word.text[0].isalpha() for word in first) > 0.7 * len(first)
    return worded and (
        longest >= 5 or (margin % width < 0.2 * width and longest >= 2 and len(first) > 2)
    )
