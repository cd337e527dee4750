"""Whether a claimed amount is a stated one, allowing for rounding, hedges and scale."""

import re
from decimal import Decimal
from enum import IntEnum

from reactcli.document.currencies import CURRENCIES, may_be_same
from reactcli.document.quantities import PERCENT, POINTS, SCALES, Quantity
from reactcli.facts.fact import Fact
from reactcli.facts.numbers import YEAR
from reactcli.language import LEXICONS

RATES = (PERCENT, POINTS)
OTHER_SCALES = (-9, -6, -4, -3, -2, 2, 3, 4, 6, 9)
"""Powers of ten by which people mistake one unit for another, in English and in Korean."""
SCALE_WORDS = {SCALES[word]: word for word in ("thousand", "million", "billion", "trillion")}
KOREAN_SCALES = LEXICONS["Korean"].scale_names
BEYOND = Decimal("0.1")
"""The share by which "over 500" may be over."""


class Agreement(IntEnum):
    NONE = 0
    SCALE = 1
    """The same digits in another scale."""
    UNIT = 2
    """The same number in another currency, or percent for points."""
    FACE = 3
    """The same digits, and one side does not say their scale."""
    SAME = 4


def digits(quantity: Quantity) -> int:
    """The significant ones. The fewer, the likelier it is to turn up by chance."""
    written = "".join(map(str, quantity.face.as_tuple().digits))
    return len(written if quantity.face.as_tuple().exponent else written.rstrip("0"))


def slack(quantity: Quantity, hedged: bool = False) -> Decimal:
    """How far from it a value may lie and still round to it."""
    if quantity.unit == YEAR:
        return Decimal(0)
    if quantity.unit == PERCENT and not re.search("%|cent|퍼센트|\\d", quantity.text):
        return Decimal(4)  # "a third", "six in ten"
    places = int(quantity.face.as_tuple().exponent)
    zeros = len(quantity.face.as_tuple().digits) - digits(quantity)
    if places >= 0 and zeros and (hedged or (digits(quantity) > 1 and zeros > 1)):
        return min(Decimal(5).scaleb(zeros - 1), quantity.face / 10).scaleb(quantity.scale)
    return Decimal(5).scaleb(places - 1 + quantity.scale)


def bounds(claim: Fact) -> tuple[Decimal, Decimal]:
    size, room = claim.quantity.size, slack(claim.quantity, bool(claim.hedge))
    beyond = max(room, min(size * BEYOND, 4 * room))
    if claim.hedge == "over":
        return size, size + beyond
    return (size - beyond, size) if claim.hedge == "under" else (size - room, size + room)


def rounds_to(claim: Fact, size: Decimal) -> bool:
    least, most = bounds(claim)
    return least <= size <= most


def comparable(claim: Quantity, stated: Fact) -> bool:
    """Whether they are the same kind of thing: rates, years or amounts."""
    ours, theirs = claim.unit, stated.quantity.unit
    if YEAR in (ours, theirs):
        return ours == theirs
    if ours in RATES:  # a table may leave the sign to its title
        bare = not (theirs or stated.quantity.scale) and stated.is_loose
        return theirs in RATES or (bare and stated.quantity.face < 1000)
    if theirs in RATES:
        return not (ours or claim.scale)
    if ours in CURRENCIES and theirs not in CURRENCIES:
        return not theirs
    return True


def agreement(claim: Fact, stated: Fact, limits: tuple[Decimal, Decimal]) -> Agreement:
    """`limits` are the claim's bounds."""
    ours, theirs = claim.quantity, stated.quantity
    least, most = limits
    if least <= theirs.size <= most:
        if claim.measure and stated.measure and claim.measure != stated.measure:
            return Agreement.UNIT
        if not (ours.unit or ours.scale or claim.hedge) and ours.face != theirs.size:
            rounded = ours.face.as_tuple().exponent or digits(ours) > 1
            return Agreement.SAME if rounded else Agreement.NONE
        return Agreement.UNIT if _clash(ours.unit, stated) else Agreement.SAME
    if ours.unit in (*RATES, YEAR) or theirs.unit in RATES:
        return Agreement.NONE
    if not ours.scale and ours.face == theirs.face and theirs.scale > 0:
        if _clash(ours.unit, stated):
            return Agreement.UNIT
        if stated.table is None and (ours.unit or digits(ours) < 3):
            return Agreement.SCALE
        priced = stated.table is not None and theirs.unit in ("", *CURRENCIES)
        return Agreement.FACE if ours.unit or not priced else Agreement.SAME
    if digits(ours) > 1 and theirs.size:
        gap = ours.size.adjusted() - theirs.size.adjusted()
        large = ours.scale or ours.face >= 100_000
        unsaid = not theirs.scale and large and gap > 2 and stated.is_loose
        scales = (
            n
            for n in (gap, gap - 1)
            if n in OTHER_SCALES or (unsaid and ours.unit == "KRW" and n in (8, 12))
        )
        if any(least <= theirs.size.scaleb(n) <= most for n in scales):
            return Agreement.FACE if unsaid else Agreement.SCALE
    return Agreement.NONE


def is_rounding_of(stated: Quantity, claim: Quantity) -> bool:
    """The page's "10.2 billion" neither proves nor disproves "10,209 million"."""
    return abs(stated.size - claim.size) <= slack(stated) or (
        not claim.scale and abs(stated.face - claim.face) <= slack(claim)
    )


def _clash(ours: str, stated: Fact) -> bool:
    theirs = stated.quantity.unit
    if ours in CURRENCIES and not theirs and stated.table is not None:
        return stated.label.lower().endswith(("shares", "shares outstanding"))
    if not (ours and theirs) or ours == theirs:
        return False
    if ours == POINTS and stated.table is not None:
        return False  # a column of changes in rates is often printed with the rates' sign
    return not may_be_same(ours, theirs)
