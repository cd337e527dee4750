"""How digits are written: 1,234.5, 1.234,5, 1 234,5, 12,34,567 and 1'234.5."""

import re
from collections import Counter
from collections.abc import Iterable

from reactcli.document.currencies import CODES
from reactcli.language import any_of

POINT, COMMA, UNKNOWN = ".", ",", ""
"""A decimal mark."""
MAJORITY = 4
"""So many times the other's votes settle a mark. Dates and section numbers cast some false ones."""

_DIGITS = re.compile(r"(?<![\d.,])\d+(?:[.,]\d+)+")
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_WITH_POINT = re.compile(r"(?:\d{1,3}(?:,\d\d)*(?:,\d{3})+|\d+)(?:\.\d+)?")
_WITH_COMMA = re.compile(r"(?:\d{1,3}(?:\.\d{3})+|\d+)(?:,\d+)?")
_SWAP = str.maketrans(".,", ",.")
_GROUPED = re.compile(
    r"(?<![\d.,])[1-9]\d{0,2}(?P<gap>['’ \xa0\u2007\u2009\u202f])\d{3}(?:(?P=gap)\d{3})*"
    r"(?P<fraction>\.\d+)?(?!,?\d)"
)
_PRICED = re.compile(rf"(?:{any_of(CODES)}|[€£])(?![A-Za-z])")


def mark_of(digits: str) -> str:
    """The decimal mark that one number shows by its shape alone. 1.234 and 1,234 show none."""
    with_point, with_comma = _WITH_POINT.fullmatch(digits), _WITH_COMMA.fullmatch(digits)
    if with_point and with_comma and not _EITHER.fullmatch(digits):
        return next((mark for mark in (POINT, COMMA) if mark in digits), UNKNOWN)
    return UNKNOWN if bool(with_point) == bool(with_comma) else POINT if with_point else COMMA


def votes(amounts: Iterable[str]) -> Counter[str]:
    """By the mark that they show. Those that could be read both ways count under UNKNOWN."""
    found = (digits for text in amounts for digits in _DIGITS.findall(text))
    return Counter(mark for d in found if (mark := mark_of(d)) or _EITHER.fullmatch(d))


def settled(cast: Counter[str]) -> str:
    if cast[POINT] > MAJORITY * cast[COMMA]:
        return POINT
    return COMMA if cast[COMMA] > MAJORITY * cast[POINT] else UNKNOWN


def is_grouped(text: str) -> bool:
    """It has several marks, as a section's number or a list never has in that shape."""
    return any(mark_of(d) and len(re.findall("[.,]", d)) > 1 for d in _DIGITS.findall(text))


def in_one_notation(text: str, decimal: str, is_cell: bool = False) -> str:
    """The same length, with every number written as 1,234.5. What cannot be told is blanked."""

    def marked(match: re.Match[str]) -> str:
        if _EITHER.fullmatch(digits := match[0]):
            is_english = COMMA in digits and text[: match.start()].endswith(("$", "£"))
            is_comma = decimal == COMMA and not is_english
            digits = digits if decimal or is_english else "~" * len(digits)
        else:  # beside decimal points, 2021,2022 is a list
            is_list = decimal == POINT and POINT not in digits and COMMA not in digits[-3:]
            is_comma = mark_of(digits) == COMMA and not is_list
        return digits.translate(_SWAP) if is_comma else digits

    def regrouped(match: re.Match[str]) -> str:
        """A plain space may also part two numbers, as on a chart's axis."""
        start, end = match.span()
        priced = _PRICED.search(text, max(0, start - 4), start) or _PRICED.match(text, end + 1)
        has_comma = COMMA in text[start:end]
        is_one = match["gap"] != " " or is_cell or priced or has_comma or " 0" in match[0]
        return match[0].replace(match["gap"], COMMA) if is_one else match[0]

    return _GROUPED.sub(regrouped, _DIGITS.sub(marked, text))
