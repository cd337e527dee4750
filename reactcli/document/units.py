"""What a caption or a label says of the figures under it: "in millions", "단위: 백만원"."""

import re
from functools import lru_cache
from typing import NamedTuple

from reactcli.document.quantities import KOREAN, KOREAN_NAMES, NAMES, PERCENT, SCALES, SIGN, SIGNS

_LARGE = r"(?i:(?P<word>thousand|[mb]illion|trillion|lakh|crore)(?P<plural>s)?)"
_ENGLISH = re.compile(
    rf"(?:(?P<lead>(?i:\bin |\(|^)|{SIGN} ?|, )(?:{SIGN} ?)?{_LARGE}\b"
    rf"|(?:{SIGN} ?|[('’‘])['’‘]?(?P<zeros>000)(?:['’]?s)?(?![\d,])"
    rf"|{SIGN} ?(?P<letter>(?i:m|mm|mn|bn|b|k))\b)"
)
_LETTERS = {"m": 6, "mm": 6, "mn": 6, "b": 9, "bn": 9, "k": 3}
_COUNTERS = "원|달러|유로|엔|위안|주|명|톤|건|개|대|USD|US\\$"
_KOREAN = re.compile(rf"(?:단위 ?[:：]?|[(,]) ?([십백천만억조]{{0,2}}) ?({_COUNTERS})(?![가-힣])")
_BARE_KOREAN = re.compile(r"단위 ?[:：] ?([십백천만억조]{1,2})")
_CURRENCY = re.compile(rf"({SIGN})(?![A-Za-z]{{3}})|(?i:\b({'|'.join(NAMES)})s?\b)")
_PERCENT = re.compile(
    r"(?<![\d\s])\s*%|^\s*%|(?<=\d{4}) %|(?<!\d )\bper ?cent(?:age)?s?\b"
    r"|비중|구성비|[율률](?: ?\(|$)",
    re.IGNORECASE,
)
_EXCEPT = re.compile(r"\b(?:except|other than|excluding)\b[^)]*", re.IGNORECASE)
_SHARES_IN = re.compile(
    r"\bshares?\b(?: [a-z]+){0,2},?(?: which are)?(?: [a-z]+)? in (thousand|million|billion)s", re.I
)
_SHARES_EXCEPTED = re.compile(r"(?<!per )(?<!per-)(?<!per common )\bshares?\b", re.IGNORECASE)


class Unit(NamedTuple):
    scale: int | None = None
    name: str = ""
    share_scale: int | None = None
    """Where numbers of shares have a scale of their own."""


@lru_cache(maxsize=20_000)
def stated_unit(text: str) -> Unit:
    """The unit that a caption, a header or a row's label states."""
    if named := _KOREAN.findall(text):
        scales = {name: sum(map(KOREAN.__getitem__, size)) for size, name in named}
        name = next((name for name in scales if name in KOREAN_NAMES), named[0][1])
        return Unit(scales[name], KOREAN_NAMES.get(name) or SIGNS.get(name, name), scales.get("주"))
    if bare := _BARE_KOREAN.search(text):
        return Unit(sum(map(KOREAN.__getitem__, bare[1])))
    if re.search(r"\((?:[\w.]+ ){0,3}cents\b", text):
        return Unit(-2, "$")
    excepted = " ".join(_EXCEPT.findall(text))
    shares = _SHARES_IN.search(text)
    share_scale = 0 if _SHARES_EXCEPTED.search(excepted) else None
    share_scale = SCALES[shares[1].lower()] if shares else share_scale
    rest = _EXCEPT.sub("", text)
    scales_named = [found for match in _ENGLISH.finditer(rest) if (found := _scale(match))]
    if not scales_named and _PERCENT.search(rest):
        return Unit(0, PERCENT)
    sign = next(
        (m for m in _CURRENCY.finditer(rest) if not rest[m.end() :][:2].strip()[:1].isdigit()), None
    )
    name = (SIGNS.get(sign[1]) or NAMES[sign[2].lower()]) if sign else ""
    if len(scales_named) > 1 and share_scale in scales_named:
        scales_named.remove(share_scale)
    in_whole = name and re.search(r"(?i)\bin (whole |U\.?S\.? )?(dollars|euros)\b", rest)
    return Unit(scales_named[0] if scales_named else 0 if in_whole else None, name, share_scale)


def _scale(match: re.Match[str]) -> int:
    if match["word"]:
        return SCALES[match["word"].lower()]
    return 3 if match["zeros"] else _LETTERS[match["letter"].lower()]
