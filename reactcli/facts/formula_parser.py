"""Reads a formula as people and models type it.

(1,200 - 950) / 950 × 100        numbers, with or without commas and currency signs
net income / total revenue       names, which may hold spaces, hyphens and brackets
[Revenue | 2022] * 25%           any name, in square brackets
percent_change(old, new)         functions: those of FUNCTIONS
count(a > 5, b > 5)              comparisons
"""

import re
from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import partial

from reactcli.document.quantities import PERCENT, Quantity
from reactcli.facts import expr
from reactcli.facts.expr import COMPARISONS, NEGATIVE, Expr, Name, Number, Operation

MAX_LENGTH, MAX_DEPTH, MAX_TERMS = 1000, 30, 200
ANY = range(1, MAX_TERMS)


def _called(name: str, *operands: Expr) -> Expr:
    return Operation(name, operands)


FUNCTIONS: dict[str, tuple[Callable[..., Expr], range]] = {
    "change": (expr.change, range(2, 3)),
    "percent_change": (expr.growth, range(2, 3)),
    "percent_of": (expr.share, range(2, 3)),
    "average": (expr.average, ANY),
    "round": (partial(_called, "round"), range(1, 3)),
    **{name: (partial(_called, name), range(1, 2)) for name in ("abs", "sqrt")},
    **{name: (partial(_called, name), ANY) for name in ("min", "max", "sum", "mean", "count")},
}
"""Each with how many values it takes."""
LEVELS = (tuple(sorted(COMPARISONS, key=len, reverse=True)), ("+", "-"), ("*", "//", "/", "%", "x"))
"""The signs between two terms, from those that bind least."""

_SPELLINGS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # full width
_SPELLINGS |= str.maketrans("×÷−–△\xa0\u3000\t\n", "*/---    ")
_CURRENCY_SIGNS = "$€£¥₩￦"
_NUMBER = re.compile(
    r"(?P<digits>(?:(?P<grouped>\d{1,3}(?:,\d{3})+)(?!\d)|\d+)(?:\.\d*)?|\.\d+)"
    r"(?P<exponent>[eE][-+]?\d{1,3})?(?P<percent> ?%(?! *[\d(]))?"
)
_FUNCTION = re.compile(rf"({'|'.join(FUNCTIONS)}) ?\(", re.IGNORECASE)
_TERM_ENDS = re.compile(r" *(?:$|[-+*/^%<>=!,)\]]|x *[\d(])")
_NAME = r"(?:[^-+*/^()\[\]<>=!{0}]|(?<=\w)-(?=\w)|\([^()+*/^]*\))+"
_NAMES = {False: re.compile(_NAME.format("")), True: re.compile(_NAME.format(","))}
"""By whether a comma ends it, as it does among a function's values."""


def parse(text: str, known: Iterable[str] = ()) -> Expr:
    """`known` names may hold any sign. Raises ValueError, with the cause."""
    if len(text) > MAX_LENGTH:
        raise ValueError(f"it is over {MAX_LENGTH} characters")
    return _Parser(text.strip("= \t\n"), known).whole()


class _Parser:
    def __init__(self, text: str, known: Iterable[str]) -> None:
        self._typed, self._text, self._at = text, text.translate(_SPELLINGS), 0
        self._known = sorted(known, key=len, reverse=True)
        self._depth = self._terms = 0
        self._lists: list[list[str]] = []
        """For each function that is open, the numbers among its values that have a comma."""

    def whole(self) -> Expr:
        found = self._chain(0)
        if self._text[self._at :].strip():
            raise ValueError("it is not a whole expression")
        return found

    def _take(self, *signs: str) -> str:
        """The first of these that comes next, or nothing."""
        while self._text[self._at : self._at + 1] == " ":
            self._at += 1
        sign = next((sign for sign in signs if self._text.startswith(sign, self._at)), "")
        self._at += len(sign)
        return sign

    def _chain(self, level: int) -> Expr:
        if level == len(LEVELS):
            return self._signed()
        found = self._chain(level + 1)
        while sign := self._take(*LEVELS[level]):
            found = Operation(sign.replace("x", "*"), (found, self._chain(level + 1)))
        return found

    def _signed(self) -> Expr:
        self._depth += 1
        self._terms += 1
        if self._depth > MAX_DEPTH or self._terms > MAX_TERMS:
            raise ValueError(f"it has over {MAX_TERMS} terms, or is over {MAX_DEPTH} brackets deep")
        self._take(*_CURRENCY_SIGNS)
        if sign := self._take("-", "+"):
            found = Operation(NEGATIVE, (self._signed(),)) if sign == "-" else self._signed()
        else:
            found = self._term()
            if self._take("^", "**"):
                found = Operation("^", (found, self._signed()))
        self._depth -= 1
        return found

    def _term(self) -> Expr:
        text, at = self._text, self._at
        if name := self._known_name(at):
            self._at += len(name)
            return Name(name)
        if function := _FUNCTION.match(text, at):
            self._at = function.end()
            return self._function(function[1].lower())
        if self._take("("):
            inner = self._chain(0)
            self._close(")")
            return inner
        if self._take("[") and (end := text.find("]", at)) > 0:
            self._at = end + 1
            return Name(self._typed[at + 1 : end].strip())
        if (number := _NUMBER.match(text, at)) and self._ends_a_number(number.end()):
            self._at = number.end()
            return self._number(number)
        if not (words := _NAMES[bool(self._lists)].match(text, at)):
            raise ValueError("it is not a whole expression")
        self._at = words.end()
        return Name(self._typed[at : self._at].strip())

    def _known_name(self, at: int) -> str:
        for name in self._known:
            end = at + len(name)
            if self._typed[at:end].casefold() == name.casefold() and _TERM_ENDS.match(
                self._text, end
            ):
                return name
        return ""

    def _ends_a_number(self, at: int) -> bool:
        """It may open a name instead, as in "2022 revenue" and "5-year yield"."""
        if self._text[at : at + 1] == "-" and self._text[at + 1 : at + 2].isalpha():
            return bool(_FUNCTION.match(self._text, at + 1) or self._known_name(at + 1))
        return bool(_TERM_ENDS.match(self._text, at))

    def _number(self, match: re.Match[str]) -> Number:
        if match["grouped"] and self._lists:
            self._lists[-1].append(match["grouped"])
        digits = match["digits"].replace(",", "") + (match["exponent"] or "")
        unit = PERCENT if match["percent"] else ""
        return Number(Quantity(digits + unit, Decimal(digits), unit=unit), is_constant=not unit)

    def _function(self, name: str) -> Expr:
        build, counts = FUNCTIONS[name]
        start, self._lists = self._at, [*self._lists, []]
        inside = self._text[start:].partition("]")[0].strip()
        is_list = inside.startswith("[") and not any(c.isalpha() or c == "|" for c in inside)
        self._take("[" * is_list)
        values = [self._chain(0)]
        while self._take(","):
            values.append(self._chain(0))
        self._take("]" * is_list)
        self._close(")")
        grouped = self._lists.pop()
        if grouped and counts == ANY and ", " not in self._text[start : self._at]:
            raise ValueError(f"{grouped[0]} may be one number or several; part values with ', '")
        if len(values) not in counts:
            raise ValueError(f"{name} does not take {len(values)} values")
        return build(*values)

    def _close(self, bracket: str) -> None:
        if not self._take(bracket):
            raise ValueError("a bracket is not closed")
