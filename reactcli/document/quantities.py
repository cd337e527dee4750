"""Quantities as people write them: in a cell, on a page or in a claim."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache

from reactcli import language
from reactcli.document import currencies
from reactcli.document.currencies import CURRENCIES, HUNDREDTHS, SIGN, currency
from reactcli.document.notation import POINT, in_one_notation
from reactcli.language import any_of

PERCENT, POINTS = "%", "pp"
SCALES = language.meanings(lambda lexicon: lexicon.scales)
NUMERALS = language.meanings(lambda lexicon: lexicon.numerals)
LETTERS = {"k": 3, "m": 6, "mm": 6, "b": 9, "cr": 7}
"""Scales only beside a currency: 5m is metres, and 5 Cr a credit."""
MINUSES = "-−–‐‑‒﹣－△"

_SPELLED = language.meanings(lambda lexicon: lexicon.number_words)
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_WIDE = {code: code - 0xFEE0 for code in (*range(0xFF10, 0xFF1A), *map(ord, "％，．（）＄"))}
_SPACES = dict.fromkeys(map(ord, "\xa0\u2009\u202f\u2007"), 0x20)

_PLAIN = (
    r"(?:\d{1,3}(?:,\d{3}){1,8}(?!\d)|\d{1,2}(?:,\d\d){1,4},\d{3}(?!\d)|\d{1,30})(?:\.\d{1,40})?"
)
_TENS_TO_THOUSANDS = f"[{''.join(sign for sign, power in NUMERALS.items() if power < 4)}]"
_MYRIADS = f"[{''.join(sign for sign, power in NUMERALS.items() if power >= 4)}]"
_WORD = rf"(?:{any_of(_SPELLED)})"
_LARGE = r"(?:hundred|thousand|[mb]illion|trillion|dozen)"
_OTHER_WORD = "(?<= 만)에|[가-힣](?<![원명개건톤주달유엔위대여을를은는이에의으])"
"""After 만, 억 or 조, a syllable that is no counter and no particle makes them part of a word."""
_QUANTITY = re.compile(
    rf"(?=[\d({MINUSES}+.$€£¥₩￦₹]|\b[A-Zaefhkmnostz])"
    rf"(?P<open>\( ?)?(?P<minus>(?<![\w%)])[{MINUSES}]|△ ?)?\+?"
    rf"(?:(?P<sign>{SIGN}) {{0,2}}(?P<inner>\( ?)?(?P<late>[{MINUSES}])?)?"
    rf"(?:(?P<myriads>(?:{_PLAIN} ?"
    rf"(?:{_TENS_TO_THOUSANDS} ?{_MYRIADS}?|{_MYRIADS}(?!{_OTHER_WORD})) ?)"
    rf"{{1,8}}(?:{_PLAIN}(?= ?[원명개건円元]))?)"
    rf"|(?P<digits>{_PLAIN}|(?<![\w.])\.\d{{1,40}})"
    r"(?: ?[×x] ?10(?:(?P<power>⁻?[⁰¹²³⁴-⁹]{1,2})|\^(?P<caret>-?\d\d?))"
    r"|[eE](?P<exponent>[-+]\d\d?)\b)?"
    rf"|(?i:\b(?P<spelled>(?:{_WORD}|(?:half )?an?(?= {_LARGE}))"
    rf"(?:(?:[ -]|(?<=hundred) and |(?<=thousand) and )(?:{_WORD}|{_LARGE})\b|"
    rf" and a half| point(?: {_WORD}\b)+){{0,12}})\b))"
    r"(?P<close> ?\))?"
    rf"(?:[ -]?(?P<scale>(?i:{any_of(SCALES)}))s?\b(?:(?<=[od])\.(?= ?(?:{SIGN}|Euro)))?"
    rf"|(?P<letter>(?i:mm|[kmb]|(?(sign) ?cr|(?!))))\b(?![²³/]))?"
    r"(?:(?P<points>[ -]?(?i:percentage[ -]points?|%[ -]?p(?:oints?|ts?)?(?![a-z@])|p\.?p\b|ppts?\b"
    r"|% ?포인트|퍼센트 ?포인트))|(?P<basis>[ -]?(?i:basis[ -]points?|bps?(?![a-z])))"
    r"|(?P<percent> {0,2}(?i:%|per ?cent\b|퍼센트|prozent\b))"
    rf"|(?P<cents> ?(?:(?:{any_of(HUNDREDTHS)}|cent)\b|¢)|(?(sign)(?!)|p\b(?![.=<]\w)))"
    rf"| ?(?:(?P<name>{currencies.SPACED_NAME})s?\b|(?P<won>{currencies.UNSPACED_NAME})"
    rf"|(?P<code>{currencies.SCALED}|{any_of(currencies.CODES)}|€)(?![A-Za-z]| ?\d)))?"
    r"(?:(?(code) |(?(sign) (?P<aside>\()?in |(?!)))"  # 5 USD millions, and $5 (in millions)
    r"(?P<scale_after>(?i:thousand|[mb]illion))s?\b(?! of)(?(aside)\)))?"
    r"(?P<last> ?\))?"
)
_STRUCK = re.compile(r"~~.+?~~")
_RANGE = re.compile(r" ?(?:to|and|[-–~]) ?")
_YEAR = re.compile(r"(?:19|20)\d\d")
_FOOTNOTE = re.compile(r"(?:[⁰¹²³⁴-⁹⁽⁾˒ᵃ-ᶻʰ-ʸˡ-ˣⁱⁿ*†‡]|(?<=[\d%)]) ?\([a-z1-9]\)| )+$")
_TRAILING_MINUS = re.compile(rf"(.*[\d%]) ?([{MINUSES}])")


@dataclass(frozen=True, slots=True)
class Quantity:
    text: str
    face: Decimal
    """The digits as written, without sign or scale."""
    scale: int = 0
    """The power of ten that goes with them."""
    unit: str = ""
    """A currency, PERCENT, POINTS, a counter that a caption names, or nothing."""
    negative: bool = False
    start: int = 0
    bracketed: bool = False
    """Brackets are a minus in a table. In a sentence they may only set the figure aside."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def size(self) -> Decimal:
        return self.face.scaleb(self.scale)

    @property
    def value(self) -> Decimal:
        """In whole units, with its sign."""
        return -self.size if self.negative else self.size

    @property
    def is_year(self) -> bool:
        return bool(_YEAR.fullmatch(self.text))


def _evened(text: str, decimal: str, is_cell: bool = False) -> str:
    if text.isascii():
        return in_one_notation(text, decimal, is_cell)
    return in_one_notation(text.translate(_WIDE), decimal, is_cell).translate(_SPACES)


def quantities(text: str, decimal: str = POINT) -> list[Quantity]:
    """Those of a sentence, in order. What is struck out does not count."""
    even = _evened(text, decimal)
    if "~~" in even:
        even = _STRUCK.sub(lambda struck: "~" * len(struck[0]), even)
    found = [_quantity(match, text) for match in _QUANTITY.finditer(even)]
    for at in reversed(range(len(found) - 1)):  # "3 to 4 million", "10-12%"
        first, second = found[at : at + 2]
        bare = not (first.scale or first.is_year) and first.unit in ("", second.unit)
        priced_anew = not first.unit and second.unit in CURRENCIES and not second.text[0].isdigit()
        ranged = first.face < second.face and _RANGE.fullmatch(even, first.end, second.start)
        if bare and ranged and not priced_anew:
            found[at] = replace(first, scale=second.scale, unit=second.unit)
    return found


@lru_cache(maxsize=20_000)
def sole_quantity(text: str, decimal: str = POINT) -> Quantity | None:
    """The quantity of a cell that holds one and nothing else but a footnote's mark."""
    if len(text) > 60 or not any(map(str.isdecimal, text)):
        return None
    bare = _evened(_STRUCK.sub("", text).strip(), decimal, is_cell=True)
    bare = bare if "10" in bare and "×" in bare else _FOOTNOTE.sub("", bare)
    bare = re.sub(r"(?<=\d)[.,][-–—](?= ?[A-Z€]|$)", "", bare)  # 24'000.– has no cents
    if (late := _TRAILING_MINUS.fullmatch(bare)) and not _YEAR.fullmatch(late[1]):
        bare = late[2] + late[1]
    bare = re.sub(rf"^([{MINUSES}+]) ", r"\1", bare)
    match = _QUANTITY.fullmatch(bare)
    if not match or re.match(r"0\d", bare):  # 00977 is a code
        return None
    found = _quantity(match, bare)
    whole = found.text == bare or (found.bracketed and bare[0] == "(")
    negative = found.negative or found.bracketed
    return replace(found, text=text, start=0, negative=negative) if whole else None


def _quantity(match: re.Match[str], text: str) -> Quantity:
    if match["myriads"]:
        face, scale = _in_myriads(match["myriads"])
    elif match["spelled"]:
        face, scale = _spelled(match["spelled"].lower())
    else:
        face, scale = Decimal(match["digits"].replace(",", "")), 0
    face = face.scaleb(int(match["exponent"])) if match["exponent"] else face
    scale += int((match["power"] or match["caret"] or "0").translate(_RAISED))
    scale += SCALES.get((match["scale"] or match["scale_after"] or "").lower(), 0)
    unit, own_scale = _unit(match)
    scale += own_scale
    if letter := (match["letter"] or "").strip():
        scale += LETTERS[letter.lower()] if unit or letter in ("k", "K", "M", "B") else 0

    start, end = match.span()
    closer = next((name for name in ("close", "last") if match[name]), None)
    bracketed = bool(closer and (match["open"] or match["inner"]))
    if match["open"] and (match["inner"] or not closer):
        start = match.end("open")
    if closer and not bracketed:
        end = match.start(closer)
    elif match["close"] and match["last"]:
        end = match.start("last")
    negative = bool(match["minus"] or match["late"])
    accounting = bracketed and (match["inner"] or (match["close"] and end > match.end("close")))
    written = text[start:end].rstrip()
    return Quantity(written, face, scale, unit, negative or bool(accounting), start, bracketed)


def _unit(match: re.Match[str]) -> tuple[str, int]:
    """With the scale that is part of it."""
    if match["points"] or match["basis"]:
        return POINTS, -2 * bool(match["basis"])
    if match["percent"]:
        return PERCENT, 0
    written = match["sign"] or match["code"] or match["name"] or match["won"]
    if small := (match["cents"] or "").strip():
        own = "GBP" if small == "p" else HUNDREDTHS.get(small, "$")
        return currency(written)[0] if written else own, -2
    return currency(written) if written else ("", 0)


def _in_myriads(text: str) -> tuple[Decimal, int]:
    """3조 2천억 as the face 32 and the scale 11: the scale of the last digits written."""
    total = group = Decimal(0)
    parts = re.findall(rf"({_PLAIN})([{''.join(NUMERALS)}]*)", text.replace(" ", ""))
    for digits, units in parts:
        small = sum(NUMERALS[unit] for unit in units if NUMERALS[unit] < 4)
        large = sum(NUMERALS[unit] for unit in units if NUMERALS[unit] >= 4)
        number = Decimal(digits.replace(",", ""))
        group += number.scaleb(small)
        if large:
            total, group = total + group.scaleb(large), Decimal(0)
    if len(parts) == 1:
        return number, small + large
    last = small + large + int(number.as_tuple().exponent)
    return (total + group).scaleb(-last).to_integral_value(), last


def _spelled(text: str) -> tuple[Decimal, int]:
    """ "two and a half million" as the face 2.5 and the scale 6."""
    total = group = Decimal(0)
    scale = places = 0
    for word in re.split("[ -]", text.replace("and a half", "half").replace("half a", "half")):
        if word == "point":
            places = 1
        elif word in _SPELLED:
            group += Decimal(_SPELLED[word]).scaleb(-places)
            places, scale = places + bool(places), 0
        elif word in ("half", "a", "an"):
            group += Decimal("0.5") if word == "half" else 1
        elif word in ("hundred", "dozen"):
            group *= 100 if word == "hundred" else 12
        elif word in SCALES:
            scale, places = SCALES[word], 0
            total, group = total + group.scaleb(scale), Decimal(0)
    return Decimal(f"{(total + group).scaleb(-scale).normalize():f}"), scale
