"""A spreadsheet's value as its number format displays it."""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal

_TOKEN = re.compile(
    r'"[^"]*"|\[[^\]]*\]|[\\_*].|general|am/pm|[#0?][#0?,.]*(?:e[+-]0+)?|\.[#0?]+|y+|m+|d+|h+|s+|.',
    re.IGNORECASE | re.DOTALL,
)
_CONDITION = re.compile(r"\[([<>]?)(=?)(-?\d+\.?\d*)\]")
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)


def displayed(value: object, pattern: str) -> str:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(pattern or "General"):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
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


def _number(number: Decimal, sections: list[list[str]]) -> str:
    tokens, is_signed = _section(number, sections)
    masks = [token for token in tokens if re.match(r"\.?[#0?]", token)]
    size = abs(number) * 100 ** tokens.count("%")
    if "/" in tokens or "@" in tokens:
        return f"{number:f}"
    if masks[1:] and not "".join(masks).strip("0") and number == int(size):  # as a telephone's
        digits = iter(f"{size:.0f}".zfill(len("".join(masks))))
        shown = ("".join(next(digits) for _ in t) if t in masks else _literal(t) for t in tokens)
        return "".join(shown) + "".join(digits)
    if masks[1:]:  # other ways to group thousands are shown with commas
        places = [at for at, token in enumerate(tokens) if token in masks]
        masks = [f"#,{masks[-1]}"]
        tokens = [*tokens[: places[0]], *masks, *tokens[places[-1] + 1 :]]
    parts = (
        _digits(size, t) if t in masks else f"{size:f}" if t.lower() == "general" else _literal(t)
        for t in tokens
    )
    text = "".join(parts).strip()
    return "-" * (number < 0 and not is_signed and bool(re.search("[1-9]", text))) + text


def _digits(size: Decimal, mask: str) -> str:
    mask, exponent, _ = mask.upper().partition("E")
    whole, _, fraction = mask.partition(".")
    thousands = sum(len(part) - len(part.rstrip(",")) for part in (whole, fraction))
    size, whole, fraction = size.scaleb(-3 * thousands), whole.rstrip(","), fraction.rstrip(",")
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
