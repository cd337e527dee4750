"""Whether an answer's result is the gold figure.

It has a small parser of its own. With the product's, a misread number would be misread alike in
the answer and in the gold text, and count as right.
"""

import re
from decimal import Decimal
from typing import NamedTuple

TOLERANCE = Decimal("0.005")
SCALES = {"thousand": 3, "k": 3, "million": 6, "mn": 6, "m": 6, "billion": 9, "bn": 9, "b": 9}
SCALES |= {"trillion": 12, "천": 3, "만": 4, "백만": 6, "억": 8, "조": 12}
_NUMBER = re.compile(
    r"(?<![A-Za-z\d.,])(?P<minus>(?<![%)])[-−–△])?(?P<open>\()?[$€£¥₩]? ?(?P<inner>[-−(])?"
    r"(?P<digits>\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?|\.\d+)(?P<close>\))?"
    rf"(?: ?(?P<scale>{'|'.join(sorted(SCALES, key=len, reverse=True))})s?(?![a-z]))?"
    r"(?P<percent> ?(?:%|per ?cent|퍼센트))?(?P<last>\))?",
    re.IGNORECASE,
)
_FELL = r"\b(?:f[ae]ll|decreas|declin|drop|down|lower|reduc|shr[aiu]nk)\w*|감소|하락"
_MOVED = rf"{_FELL}|\b(?:r[io]se|increas|gr[eo]w|up\b|higher|chang|differ)\w*|증가|상승|증감"
_CONCLUDES = re.compile(r"=|≈|\b(?:so|thus|therefore|hence|giv(?:es|ing)|result\w*)\b|따라서", re.I)


class Number(NamedTuple):
    face: Decimal
    """The digits as written."""
    scale: int
    is_rate: bool
    signs: frozenset[int]
    """1, -1 or both: brackets and "a loss of" can be read either way."""
    is_change: bool
    is_base: bool
    """It follows "from", so it is not the result."""
    is_year: bool
    start: int

    @property
    def size(self) -> Decimal:
        return self.face.scaleb(self.scale)

    @property
    def rounding(self) -> Decimal:
        """Half of its last digit."""
        return Decimal(5).scaleb(int(self.face.as_tuple().exponent) + self.scale - 1)


def numbers(text: str) -> list[Number]:
    found, end = list[Number](), 0
    for match in _NUMBER.finditer(text):
        before, after = text[end : match.start()].lower(), text[match.end() :][:16].lower()
        end = match.end()
        is_level = bool(re.search(r"\b(?:to|from|at)\W*$", before))
        words = "" if is_level else " ".join(before.split()[-4:] + after.split()[:1])
        is_bracketed = "(" in (match["open"], match["inner"]) and (match["close"] or match["last"])
        if match["minus"] or match["inner"] in ("-", "−") or re.search(_FELL, words):
            signs = {-1}
        else:
            signs = {1, -1} if is_bracketed or "loss" in before else {1}
        found.append(
            Number(
                face=Decimal(match["digits"].replace(",", "")),
                scale=SCALES.get((match["scale"] or "").lower(), 0),
                is_rate=bool(match["percent"]),
                signs=frozenset(signs),
                is_change=bool(re.search(_MOVED, words)),
                is_base=bool(re.search(r"\bfrom\W*$", before)),
                is_year=bool(re.fullmatch(r"\W*(?:19|20)\d\d\)?", match[0]))
                and "$" not in match[0],
                start=match.start("digits"),
            )
        )
    return found


def gold_figure(gold: str) -> Number | None:
    """None unless the gold answer is one figure. There, brackets are a minus."""
    text = gold.strip().rstrip(".")
    if not _NUMBER.fullmatch(text) or (number := numbers(text)[0]).is_year:
        return None
    return number._replace(signs=frozenset({min(number.signs)}))


def holds_figures(answer: str, gold: str) -> bool:
    """Whether each figure of the gold answer is in the answer, with its sign."""
    said = numbers(answer)
    return all(
        any(n.face == wanted.face and not n.signs.isdisjoint(wanted.signs) for n in said)
        for wanted in numbers(gold)
    )


def result(answer: str, question: str) -> Number | None:
    """What it concludes, or else the change that it states, or else its first figure."""
    found = [number for number in numbers(answer) if not number.is_year]
    asked = {number.size for number in numbers(question)}
    found = [number for number in found if number.size not in asked] or found
    if not found:
        return None
    ends = [match.end() for match in _CONCLUDES.finditer(answer, 0, found[-1].start)]
    opens_with_it = re.match(r"[\s*$-]*[\d,.]+(?![\d,.]|%? ?[-−+*×x/÷])", answer)
    if ends and not opens_with_it:
        found = [number for number in found if number.start >= ends[-1]]
    changes = [number for number in found if number.is_change]
    if changes and re.search(_MOVED, question.lower()):
        return changes[0]
    return next((number for number in found if not number.is_base), found[0])


def is_right(answer: str, question: str, gold: Number) -> bool:
    """Within 0.5% or honest rounding, whatever the separators and scale. The sign counts."""
    if not (given := result(answer, question)):
        return False
    # Asked how much a thing fell, "fell by 3.7" and "3.7" are one answer.
    signs = (
        given.signs | {1} if given.is_change and re.search(_FELL, question.lower()) else given.signs
    )
    if signs.isdisjoint(gold.signs):
        return False
    if given.is_rate or gold.is_rate:
        shifts = [0] if given.is_rate == gold.is_rate else [0, -2 if given.is_rate else 2]
    else:  # where only one names its scale, the other may be in any
        shifts = (
            [0]
            if bool(given.scale) == bool(gold.scale)
            else [0, gold.scale - given.scale, 3, 6, 9, -3, -6, -9]
        )
    for shift in shifts:
        ours = min(given.rounding.scaleb(shift), gold.size / 20)
        theirs = gold.rounding if gold.face != gold.face.to_integral_value() else 0
        if abs(given.size.scaleb(shift) - gold.size) <= max(TOLERANCE * gold.size, ours, theirs):
            return True
    return False
