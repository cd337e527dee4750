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
Order = Callable[[Expr, Expr], tuple[Expr, Expr]]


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
_COMPARISONS = tuple(sorted(COMPARISONS, key=len, reverse=True))
_LEVELS = (("+", "-"), ("*", "//", "/", "%", "x"))
"""The signs between two terms, from those that bind least."""

_SPELLINGS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # full width
_SPELLINGS |= str.maketrans("×÷−–△$€£¥₩￦", "*/---      ")
_NUMBER = re.compile(
    r"(?P<digits>(?:(?P<grouped>\d{1,3}(?:,\d{3})+)(?!\d)|\d+)(?:\.\d*)?|\.\d+)"
    r"(?P<exponent>[eE][-+]?\d{1,3})?(?P<percent> ?%(?! *[\d(]))?"
)
_FUNCTION = re.compile(rf"({'|'.join(FUNCTIONS)}) ?\(", re.IGNORECASE)
_TIMES = re.compile(r"[x%] *[\d(]")


def parse(
    text: str, known: Iterable[str] = (), compares: bool = True, in_order: Order | None = None
) -> Expr:
    """`known` names may hold any sign. Unless it `compares`, any name may hold < and >, as "loans
    > 90 days" does. `in_order` may swap the two values of a change.

    Raises ValueError, with the cause.
    """
    if len(text) > MAX_LENGTH:
        raise ValueError(f"it is over {MAX_LENGTH} characters")
    return _Parser(" ".join(text.split()).strip("= "), known, compares, in_order).whole()


class _Parser:
    def __init__(
        self, text: str, known: Iterable[str], compares: bool, in_order: Order | None
    ) -> None:
        self._typed, self._text, self._at = text, text.translate(_SPELLINGS), 0
        self._known = sorted(known, key=len, reverse=True)
        self._comparisons = _COMPARISONS if compares else ()
        self._in_order = in_order
        self._depth = self._terms = 0
        self._in_list = False
        """Among a function's values, where a comma ends a term."""
        self._grouped = ""
        """A number among those values that has a comma of its own."""

    def whole(self) -> Expr:
        found = self._comparison()
        if self._text[self._at :].strip():
            raise ValueError("it is not a whole expression")
        return found

    def _skip_spaces(self) -> None:
        while self._text[self._at : self._at + 1] == " ":
            self._at += 1

    def _take(self, *signs: str) -> str:
        """The first of these that comes next, or nothing."""
        self._skip_spaces()
        sign = next((sign for sign in signs if self._text.startswith(sign, self._at)), "")
        self._at += len(sign)
        return sign

    def _close(self, bracket: str) -> None:
        if not self._take(bracket):
            raise ValueError("a bracket is not closed")

    def _comparison(self) -> Expr:
        found = self._chain(0)
        sign = self._take(*self._comparisons)
        return Operation(sign, (found, self._chain(0))) if sign else found

    def _chain(self, level: int) -> Expr:
        if level == len(_LEVELS):
            return self._signed()
        found = self._chain(level + 1)
        while sign := self._take(*_LEVELS[level]):
            found = Operation(sign.replace("x", "*"), (found, self._chain(level + 1)))
        return found

    def _signed(self) -> Expr:
        self._depth += 1
        self._terms += 1
        if self._depth > MAX_DEPTH or self._terms > MAX_TERMS:
            raise ValueError(f"it has over {MAX_TERMS} terms, or is over {MAX_DEPTH} brackets deep")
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
            outer, self._in_list = self._in_list, False
            inner = self._comparison()
            self._close(")")
            self._in_list = outer
            return inner
        if (number := _NUMBER.match(text, at)) and self._ends_a_term(number.end()):
            self._at = number.end()
            return self._number(number)
        if text.startswith("[", at) and (end := text.find("]", at)) > 0:
            self._at, name = end + 1, self._typed[at + 1 : end]
        else:
            self._at = self._end_of_name(at)
            name = self._typed[at : self._at]
        if not name.strip():
            raise ValueError("it is not a whole expression")
        return Name(name.strip())

    def _known_name(self, at: int) -> str:
        for name in self._known:
            end = at + len(name)
            if self._typed[at:end].casefold() == name.casefold() and self._ends_a_term(end):
                return name
        return ""

    def _ends_a_term(self, at: int) -> bool:
        """What stands before may only open a name, as in "2022 revenue" and "tax-free income"."""
        text = self._text
        if text[at : at + 1] == "-" and text[at + 1 : at + 2].isalpha():
            return bool(_FUNCTION.match(text, at + 1)) or any(
                self._typed[at + 1 :].casefold().startswith(name.casefold()) for name in self._known
            )
        rest = text[at:].lstrip()
        signs = (*"+-*/^)", *self._comparisons, *(",]" if self._in_list else ""))
        return not rest or rest.startswith(signs) or bool(_TIMES.match(rest))

    def _end_of_name(self, at: int) -> int:
        """A hyphen between two words is a part of it, and so is what it has in brackets."""
        text, signs = self._text, (*"+-*/^)", *self._comparisons, *("," if self._in_list else ""))
        while at < len(text):
            if text[at] == "(" and (end := text.find(")", at)) > 0:
                at = end
            elif text.startswith(signs, at):
                is_hyphen = (
                    text[at] == "-" and text[at - 1].isalnum() and text[at + 1 : at + 2].isalnum()
                )
                if not is_hyphen:
                    break
            at += 1
        return at

    def _number(self, match: re.Match[str]) -> Number:
        if match["grouped"] and self._in_list:
            self._grouped = match["grouped"]
        digits = match["digits"].replace(",", "") + (match["exponent"] or "")
        unit = PERCENT if match["percent"] else ""
        return Number(Quantity(digits + unit, Decimal(digits), unit=unit), is_constant=True)

    def _function(self, name: str) -> Expr:
        build, counts = FUNCTIONS[name]
        values = self._values(")", may_be_several=counts.stop > 2 and name != "round")
        if len(values) not in counts:
            raise ValueError(
                f"{name} has too {'few' if len(values) < counts.start else 'many'} values"
            )
        if self._in_order and build in (expr.change, expr.growth):
            return build(*self._in_order(*values))
        return build(*values)

    def _values(self, bracket: str, may_be_several: bool) -> list[Expr]:
        """The commas of 1,200 are told from a list's own by the spaces after those."""
        outer = self._in_list, self._grouped
        self._in_list, self._grouped, is_spaced = True, "", False
        values: list[Expr] = []
        while not self._take(bracket):
            if self._opens_a_list():
                self._take("[")
                values += self._values("]", may_be_several)
            else:
                values.append(self._comparison())
            if not (comma := self._take(", ", ",")):
                self._close(bracket)
                break
            is_spaced |= comma == ", "
        if self._grouped and may_be_several and not is_spaced:
            raise ValueError(f"{self._grouped} may be one number or several; part values with ', '")
        self._in_list, self._grouped = outer
        return values

    def _opens_a_list(self) -> bool:
        """As in sum([1, 2]). A name in square brackets has a bar, or no comma."""
        inside = self._text[self._at :].partition("]")[0]
        is_bracket = inside.startswith("[") and "[" not in inside[1:]
        return is_bracket and "|" not in inside and ("," in inside or inside[1:].isdecimal())
