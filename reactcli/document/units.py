"""What a caption or a label says of the figures under it: "in millions", "TEUR", "단위: 백만원"."""

import re
from functools import lru_cache
from typing import NamedTuple

from reactcli import language
from reactcli.document.currencies import (
    HUNDREDTHS,
    NAMES,
    SCALED,
    SIGN,
    SIGNS,
    SPACED_NAME,
    UNSPACED_NAME,
    currency,
)
from reactcli.document.quantities import LETTERS, NUMERALS, PERCENT, SCALES
from reactcli.language import any_of
from reactcli.language.words import UNSPACED_CHARACTER

_LEADS = language.listed(lambda lexicon: lexicon.unit_is)
_COUNTERS = language.listed(lambda lexicon: lexicon.counters)
AMOUNTS = any_of(language.listed(lambda lexicon: lexicon.amounts))
_IN = any_of(word for word in _LEADS if word.isascii())
_WORD = rf"(?i:{any_of(word for word in SCALES if SCALES[word] > 2)})"
_SCALE = re.compile(
    rf"(?:(?i:\b(?:{_IN}) |\(|^|, |\band )|(?<=\d{{4}}) (?={_WORD}\.? ?{SIGN})|{SIGN} ?['’]?)"
    rf"(?:{SIGN} ?)?(?P<word>{_WORD})(?i:s)?\b"
    rf"|(?:{SIGN} ?|[('’‘]|\bin )['’‘]?(?P<zeros>000)(?:['’]?s)?(?![\d,])"
    rf"|(?:{SIGN} ?['’]?|\b(?i:in) (?=Cr))(?P<letter>(?i:{any_of(LETTERS)}))\b"
    rf"|(?<![A-Za-z])(?P<scaled>{SCALED})(?![A-Za-z]| ?\d)"
)
_UNIT_IS = rf"(?:{any_of(word for word in _LEADS if not word.isascii())}) ?[:：]?"
_SIZE = f"[{''.join(NUMERALS)}]"
_UNSPACED = re.compile(
    rf"(?:{_UNIT_IS}|[(（,、]|^(?={_SIZE})) ?(?:人民[币幣])?({_SIZE}{{0,2}}) ?"
    rf"({UNSPACED_NAME}|{any_of(filter(UNSPACED_CHARACTER.match, _COUNTERS))}|USD|US\$)(?!\w)"
)
_UNSPACED_SCALE = re.compile(rf"{_UNIT_IS}(?<=[:：]) ?({_SIZE}{{1,2}})")
_CURRENCY = re.compile(rf"({SIGN})(?![A-Za-z]{{3}})(?! ?(?!000)\d)|\b({SPACED_NAME})(?i:s)?\b")
_MONEY = rf"(?:{SIGN}|{SPACED_NAME}(?i:s)?)"
_IN_WHOLE = re.compile(
    rf"(?i:(?:^|[(,] ?|\d{{4}} |\b(?:{AMOUNTS}) )"
    rf"(?:{_IN}) (?:whole )?){_MONEY}(?! ?['’]?[\w$])"
)
"""Not "denominated in euros", which says nothing of the scale."""
_ENDS_IN = re.compile(rf"(?:\b(?:{_IN}) |\(|^){_MONEY}\)?$")
_OWN_CURRENCY = re.compile(rf"\((?:[$€£¥₩₹]|Rs\.?|{SPACED_NAME}s|yen|won)\)")
_SMALL_CHANGE = re.compile(
    rf"(?:(?<!\d )|(?<=\d{{4}} ))(?<![\w.])({any_of(HUNDREDTHS)}|¢|(?<=in )cent|(?<=\d{{4}} )p$"
    r"|(?<=\()p(?=\))(?<=share \(p))(?!\w| each)",
    re.IGNORECASE,
)
_COUNTED = re.compile(rf"\((?:(?:{_IN}) )?(?:{any_of(_COUNTERS)})\)", re.IGNORECASE)
_PERCENT = re.compile(
    rf"(?<![\d\s])\s*%|^\s*%|(?<=\d{{4}}) %|{language.alternatives(lambda one: one.percent)}",
    re.IGNORECASE,
)
_EXCEPT = re.compile(f"(?:{language.alternatives(lambda one: one.excepts)})[^)]*", re.IGNORECASE)
_SHARES_IN = re.compile(
    r"(?P<with>\b(?:dollars|amounts|euros) and |[$€£] and )?\b(?:shares?|options|units)\b"
    r"(?P<too> and (?:dollars|amounts))?(?: [a-z]+){0,2},?(?: which are)?(?: [a-z]+)? in "
    r"(?P<word>thousand|million|billion)s",
    re.IGNORECASE,
)
_SHARES_EXCEPTED = re.compile(r"(?<!per )(?<!per-)(?<!per common )\bshares?\b", re.IGNORECASE)


class Unit(NamedTuple):
    scale: int | None = None
    name: str = ""
    share_scale: int | None = None
    """Where numbers of shares have a scale of their own."""
    others: tuple[tuple[str, int], ...] = ()
    """Further currencies, each with its own scale."""
    in_hundredths: bool = False
    """Amounts for one share are in cents or pence."""


@lru_cache(maxsize=20_000)
def stated_unit(text: str) -> Unit:
    """The unit that a caption, a header or a row's label states."""
    if unit := None if text.isascii() else _unspaced(text):
        return unit
    excepted, rest = " ".join(_EXCEPT.findall(text)), _EXCEPT.sub("", text)
    share_scale = 0 if _SHARES_EXCEPTED.search(excepted) else None
    if shares := _SHARES_IN.search(text):
        share_scale = SCALES[shares["word"].lower()]
        rest = rest if shares["with"] or shares["too"] else rest.replace(shares[0], "")
    scales, small = list(_SCALE.finditer(rest)), _SMALL_CHANGE.search(rest)
    if not scales and _PERCENT.search(rest):
        return Unit(0, PERCENT)
    if small and not scales:
        word = small[1].lower()
        return Unit(-2, _currency(rest) or ("GBP" if word == "p" else HUNDREDTHS.get(word, "$")))
    if not scales:
        return Unit(0 if _IN_WHOLE.search(rest) else None, _currency(rest), share_scale)
    # Each scale goes with the currency that is part of it, or that follows before the next scale.
    ends = [match.start() for match in scales[1:]] + [len(rest)]
    first, *others = (
        (_currency(rest[match.start() : end]), _scale(match))
        for match, end in zip(scales, ends, strict=True)
    )
    in_hundredths = any(word in text.lower() for word in HUNDREDTHS)
    named = tuple(other for other in others if other[0])
    return Unit(first[1], first[0] or _currency(rest), share_scale, named, in_hundredths)


@lru_cache(maxsize=20_000)
def own_unit(label: str) -> Unit:
    """As `stated_unit`, for a row. There "(yen)" and "(tonnes)" set the table's scale aside."""
    unit = stated_unit(label)
    return unit._replace(scale=0) if unit.scale is None and _OWN_CURRENCY.search(label) else unit


def sole_currency(title: str) -> Unit | None:
    """ "Balances in CHF" gives its table a currency, and leaves the scale open."""
    return Unit(None, _currency(found[0])) if (found := _ENDS_IN.search(title)) else None


def is_counted(label: str) -> bool:
    return bool(_COUNTED.search(label))


def _unspaced(text: str) -> Unit | None:
    if named := _UNSPACED.findall(text):
        scales = {name: sum(map(NUMERALS.__getitem__, size)) for size, name in named}
        name = next((name for name in scales if name in NAMES), named[0][1])
        others = tuple((NAMES[n], scale) for n, scale in scales.items() if n in NAMES and n != name)
        shares = next((scales[word] for word in "주株股" if word in scales), None)
        return Unit(scales[name], NAMES.get(name) or SIGNS.get(name, name), shares, others)
    bare = _UNSPACED_SCALE.search(text)
    return Unit(sum(map(NUMERALS.__getitem__, bare[1]))) if bare else None


def _currency(text: str) -> str:
    found = _CURRENCY.search(text)
    return currency(found[1] or found[2])[0] if found else ""


def _scale(match: re.Match[str]) -> int:
    if match["word"]:
        return SCALES[match["word"].lower()]
    if match["scaled"]:
        return currency(match["scaled"])[1]
    return 3 if match["zeros"] else LETTERS[match["letter"].lower()]
