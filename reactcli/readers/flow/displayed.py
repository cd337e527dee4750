"""A spreadsheet's value as its number format displays it, and what the format does to it."""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

from reactcli.document.tables import Stored

_TOKEN = re.compile(
    r'"[^"]*"|\[[^\]]*\]|[\\_*].|general|am/pm|[#0?][#0?,.]*(?:e[+-]0+)?|\.[#0?]+|y+|m+|d+|h+|s+|.',
    re.IGNORECASE | re.DOTALL,
)
_CONDITION = re.compile(r"\[([<>]?)(=?)(-?\d+\.?\d*)\]")
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)


@lru_cache(maxsize=256)
def _sections(pattern: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(pattern or "General"):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def stored(value: object, pattern: str) -> Stored | None:
    """None for what is no amount: text, a date, or a code that is padded or has dashes set in."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    number = Decimal(f"{value:.15g}")
    tokens, _ = _section(number, _sections(pattern))
    mask, places = _mask(tokens)
    if "@" in tokens or _is_code(tokens) or re.fullmatch("00+", mask):
        return None
    scale = 3 * _thousands(mask) + places
    face = number.scaleb(2 * tokens.count("%") - scale).normalize()
    return Stored(f"{face:f}", scale)


def displayed(value: object, pattern: str) -> str:
    sections = _sections(pattern)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(Decimal(f"{value:.15g}"), sections)
    if isinstance(value, date | time):
        return _moment(value, sections[0])
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}" + f":{seconds:02}" * ("s" in pattern)
    return "" if value is None else str(value)


def _literal(token: str) -> str:
    if token[0] == "[":  # a colour, a condition, or a currency as in [$€-407]
        return token[2:-1].partition("-")[0] if token[1:2] == "$" else ""
    return {'"': token[1:-1], "\\": token[1:], "_": " ", "*": ""}.get(token[0], token)


def _section(number: Decimal, sections: list[list[str]]) -> tuple[list[str], bool]:
    """The one that applies, and whether it shows the sign in its own way."""
    if any(map(_CONDITION.match, sections[0])):
        for section in sections:
            test = next(filter(None, map(_CONDITION.match, section)), None)
            order = test and "<=>"[1 + int(number.compare(Decimal(test[3])))]
            if not test or order in test.groups():
                return section, bool(test and test[1] == "<" and Decimal(test[3]) <= 0)
    at = 1 if number < 0 else 2 if number == 0 else 0
    return (sections[at], True) if at < len(sections) else (sections[0], False)


def _masks(tokens: list[str]) -> list[int]:
    return [at for at, token in enumerate(tokens) if re.match(r"\.?[#0?]", token)]


def _is_code(tokens: list[str]) -> bool:
    """As a telephone's number is."""
    at = _masks(tokens)
    between = "".join(_literal(t) for n, t in enumerate(tokens) if at and at[0] < n < at[-1])
    return len(at) > 1 and "/" not in tokens and bool(re.search(r"[-()]", between))


def _mask(tokens: list[str]) -> tuple[str, int]:
    """Its digits' places as one mask, and how many stand after a point that is only a literal.

    Korean workbooks show 12,340 as 1.2만 by the format 0\\.0,"만".
    Other marks between digits group them.
    """
    masks = [tokens[at] for at in _masks(tokens)]
    if len(masks) < 2 or "/" in tokens:
        return "".join(masks[:1]), 0
    if _literal(tokens[_masks(tokens)[-1] - 1]) != "." or "." in masks[-1]:
        return f"#,{masks[-1]}", 0
    places = len(masks[-1].rstrip(","))
    return f"{masks[-2]}.{'0' * places}{masks[-1][places:]}", places


def _thousands(mask: str) -> int:
    return sum(len(part) - len(part.rstrip(",")) for part in mask.split("."))


def _number(number: Decimal, sections: list[list[str]]) -> str:
    tokens, is_signed = _section(number, sections)
    size, at, (mask, places) = abs(number) * 100 ** tokens.count("%"), _masks(tokens), _mask(tokens)
    if "/" in tokens or "@" in tokens:
        return f"{number:f}"
    if _is_code(tokens):
        digits = iter(f"{size:.0f}".zfill(sum(len(tokens[n]) for n in at)))
        shown = (
            "".join(next(digits) for _ in t) if n in at else _literal(t)
            for n, t in enumerate(tokens)
        )
        return "".join(shown) + "".join(digits)
    parts = [f"{size:f}" if token.lower() == "general" else _literal(token) for token in tokens]
    if at:
        parts[at[0] : at[-1] + 1] = [_digits(size.scaleb(-places - 3 * _thousands(mask)), mask)]
    text = "".join(parts).strip()
    return "-" * (number < 0 and not is_signed and bool(re.search("[1-9]", text))) + text


def _digits(size: Decimal, mask: str) -> str:
    mask, exponent, _ = mask.upper().partition("E")
    whole, _, fraction = (part.rstrip(",") for part in mask.partition("."))
    if exponent:
        return f"{float(size):.{len(fraction)}E}"
    rounded = size.quantize(Decimal(1).scaleb(-len(fraction)), context=_EXACT)
    before, _, after = format(rounded, ",f" if "," in whole else "f").partition(".")
    after = after.rstrip("0").ljust(fraction.count("0"), "0")
    return before.lstrip("0").zfill(whole.count("0")) + f".{after}" * bool(after)


def _moment(value: date | time, tokens: list[str]) -> str:
    if isinstance(value, time):
        value = datetime.combine(date(1900, 1, 1), value)
    codes = [token.lower() for token in tokens]
    if "".join(codes) in ("", "general", "mm-dd-yy"):  # the last, each country shows its way
        return f"{value:%Y-%m-%d}"
    hour = "%I" if "am/pm" in codes else "%H"
    fields = {"yy": "%y", "yyyy": "%Y", "m": "%m", "mm": "%m", "mmm": "%b", "mmmm": "%B", "d": "%d"}
    fields |= {"dd": "%d", "ddd": "%a", "dddd": "%A", "h": hour, "hh": hour, "ss": "%S", "s": "%S"}
    text, last = "", ""
    for at, (token, code) in enumerate(zip(tokens, codes, strict=True)):
        is_minute = code in ("m", "mm") and (last[:1] == "h" or "ss" in codes[at : at + 3])
        if field := "%p" if code == "am/pm" else "%M" if is_minute else fields.get(code):
            shown, last = value.strftime(field), code
            text += str(int(shown)) if len(code) == 1 else shown
        else:
            text += _literal(token)
    return text
