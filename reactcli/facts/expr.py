"""Expr, the one formula language: a tree of numbers, names and operations, evaluated with units.

`formula_parser.py` reads one from text. A name stands for a fact, and `bound` puts the fact in.
Nothing is ever evaluated as Python.
"""

import decimal
import operator
import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from reactcli.document.currencies import may_be_same
from reactcli.document.quantities import PERCENT, POINTS, Quantity
from reactcli.facts.amounts import KOREAN_SCALES, RATES, SCALE_WORDS

CONTEXT = decimal.Context(prec=34, rounding=decimal.ROUND_HALF_UP, Emax=100, Emin=-100)
PLACES = 12
"""Digits that a result keeps, so that 1 / 3 * 3 is 1."""
TRUTH = "truth"
"""The unit of a comparison's result, which is 1 or 0."""


@dataclass(frozen=True, slots=True)
class Number:
    quantity: Quantity
    fact: str = ""
    """The id of the fact that it is."""
    is_constant: bool = False
    """It was typed, and is no fact. Beside a fact in millions, it is in millions too."""


@dataclass(frozen=True, slots=True)
class Name:
    text: str


@dataclass(frozen=True, slots=True)
class Operation:
    operator: str
    """A sign, or a function's name."""
    operands: tuple["Expr", ...]


Expr = Number | Name | Operation
NEGATIVE, SHARE = "negative", "share"
"""Operators with no sign of their own. The second divides, and gives a percentage."""


@dataclass(frozen=True, slots=True)
class Value:
    number: Decimal
    """In its scale, with its sign. A percentage is a ratio: 25% is 0.25."""
    unit: str = ""
    scale: int = 0
    power: int = 1
    """Of its unit: 2 for dollars times dollars, and 0 where units are mixed."""
    is_constant: bool = False
    """No fact went into it."""

    @property
    def whole(self) -> Decimal:
        """In whole units, or for a rate in hundredths."""
        return self.number.scaleb(2 if self.unit in RATES else self.scale)

    @property
    def plain_unit(self) -> str:
        """Nothing for a unit that has no name, such as dollars squared."""
        return self.unit if self.power == 1 and self.unit != TRUTH else ""

    def __str__(self) -> str:
        """The number that the written sum gives, rounded, with its unit if that has a name."""
        if self.unit == TRUTH:
            return "true" if self.number else "false"
        if self.unit in RATES:
            return _rounded(self.whole) + (" percentage points" if self.unit == POINTS else PERCENT)
        names = KOREAN_SCALES if self.unit == "KRW" else SCALE_WORDS
        if self.power == 1 and self.scale in (0, *names):
            return with_unit(_rounded(self.number), self.unit, self.scale)
        return _rounded(self.number)


def _rounded(number: Decimal) -> str:
    places = 2 if abs(number) >= Decimal("0.1") else max(4, 1 - number.adjusted())
    return f"{number:,.{places}f}".rstrip("0").rstrip(".")


def with_unit(digits: str, unit: str, scale: int) -> str:
    if unit == "KRW" and scale in (0, *KOREAN_SCALES):
        return f"{digits}{KOREAN_SCALES.get(scale, '')}원"
    if scale not in (0, *SCALE_WORDS):
        return with_unit(f"{Decimal(digits.replace(',', '')).scaleb(scale):,f}", unit, 0)
    text = f"{digits} {SCALE_WORDS.get(scale, '')}".strip()
    if unit == "$":
        return f"-${text[1:]}" if text[0] == "-" else f"${text}"
    return text + (unit if unit == PERCENT else f" {unit}".rstrip())


def constant(number: int) -> Number:
    return Number(Quantity(str(number), Decimal(number)), is_constant=True)


def total(*terms: Expr) -> Expr:
    return Operation("+", (total(*terms[:-1]), terms[-1])) if len(terms) > 1 else terms[0]


def average(*terms: Expr) -> Expr:
    return Operation("/", (total(*terms), constant(len(terms))))


def change(old: Expr, new: Expr) -> Expr:
    return Operation("-", (new, old))


def share(part: Expr, whole: Expr) -> Expr:
    return Operation(SHARE, (part, whole))


def growth(old: Expr, new: Expr) -> Expr:
    """From a loss, a rise is still positive."""
    return share(change(old, new), Operation("abs", (old,)))


def leaves(expr: Expr) -> Iterator[Number | Name]:
    if isinstance(expr, Operation):
        for operand in expr.operands:
            yield from leaves(operand)
    else:
        yield expr


def names(expr: Expr) -> list[str]:
    return list(dict.fromkeys(leaf.text for leaf in leaves(expr) if isinstance(leaf, Name)))


def mapped(expr: Expr, new: Callable[[Number | Name], Expr]) -> Expr:
    """With each leaf as `new` gives it."""
    if isinstance(expr, Operation):
        return Operation(expr.operator, tuple([mapped(operand, new) for operand in expr.operands]))
    return new(expr)


def bound(expr: Expr, meant: Callable[[str], Number]) -> Expr:
    """With a number for each name. All are written in one scale, so the sum reads as it runs."""
    numbers = {name: meant(name) for name in names(expr)}
    amounts = [n.quantity for n in numbers.values() if n.quantity.unit not in RATES]
    common = min((max(quantity.scale, 0) for quantity in amounts), default=0)

    def in_common_scale(leaf: Number | Name) -> Number:
        if isinstance(leaf, Number):
            return leaf
        quantity = numbers[leaf.text].quantity
        is_rate = quantity.unit in RATES
        scale = 0 if is_rate else common
        face = quantity.face.scaleb(quantity.scale - scale)
        text = f"{'-' * quantity.negative}{face:f}{PERCENT * is_rate}"
        return replace(
            numbers[leaf.text], quantity=replace(quantity, text=text, face=face, scale=scale)
        )

    return mapped(expr, in_common_scale)


def evaluate(expr: Expr) -> Value:
    """Raises ValueError, with the cause."""
    try:
        with decimal.localcontext(CONTEXT):
            value = _value(expr)
            number = +value.number
            if not number.is_finite():
                raise ZeroDivisionError
            places = max(PLACES, PLACES - 1 - number.adjusted())
            if int(number.as_tuple().exponent) < -places:
                number = round(number, places)
            return replace(value, number=number.normalize() + 0)
    except ZeroDivisionError:
        raise ValueError("it divides by zero") from None
    except decimal.Overflow:
        raise ValueError("the result is too large") from None
    except ArithmeticError:
        raise ValueError("the result is undefined") from None


def _value(expr: Expr) -> Value:
    if isinstance(expr, Name):
        raise ValueError(f"{expr.text!r} is not arithmetic")
    if isinstance(expr, Operation):
        return OPERATORS[expr.operator](*[_value(operand) for operand in expr.operands])
    quantity = expr.quantity
    number = -quantity.face if quantity.negative else +quantity.face
    if quantity.unit in RATES:
        return Value(number.scaleb(quantity.scale - 2), quantity.unit, is_constant=expr.is_constant)
    return Value(number, quantity.unit, quantity.scale, is_constant=expr.is_constant)


def _common_scale(values: Sequence[Value]) -> int:
    """`bound` puts facts in one scale, so two differ only where a product is added to an amount."""
    scales = {value.scale for value in values if not value.is_constant}
    if len(scales) > 1:
        raise ValueError("it mixes an amount with a ratio or a product of amounts")
    return min(scales, default=0)


def _added(values: Sequence[Value], combine: Callable[[list[Decimal]], Decimal]) -> Value:
    """What comes of values that are added or compared, which must be of one unit."""
    measured = [value for value in values if value.unit not in ("", TRUTH)]
    first = measured[0] if measured else Value(Decimal(0))
    for other in measured:
        is_same = first.unit == other.unit or may_be_same(first.unit, other.unit)
        if not ((is_same and first.power == other.power) or {first.unit, other.unit} <= {*RATES}):
            raise ValueError(f"it mixes {first.unit} and {other.unit}")
    unit, plain = first.unit, [value for value in values if not value.unit]
    is_constant = all(value.is_constant for value in values)
    if unit in RATES:
        if not is_constant and any(v.is_constant and abs(v.number) > 1 for v in plain):
            raise ValueError("it mixes a percentage and a plain number; write 40 as 40%")
        # 1 - 25% is a plain ratio, and a rate plus points is a rate.
        is_rate = any(value.unit == PERCENT for value in values)
        unit = "" if plain else PERCENT if is_rate else POINTS
    number = combine([value.number for value in values])
    return Value(number, unit, _common_scale(values), first.power, is_constant)


def _gathering(combine: Callable[[list[Decimal]], Decimal]) -> Callable[..., Value]:
    return lambda *values: _added(values, combine)


def _minus(left: Value, right: Value) -> Value:
    gap = _added((left, right), lambda numbers: numbers[0] - numbers[1])
    return replace(gap, unit=POINTS) if left.unit == right.unit == PERCENT else gap


def _comparing(holds: Callable[[Decimal, Decimal], bool]) -> Callable[..., Value]:
    def compared(*values: Value) -> Value:
        return Value(_added(values, lambda numbers: Decimal(holds(*numbers))).number, TRUTH)

    return compared


def _share(part: Value, whole: Value) -> Value:
    _common_scale((part, whole))
    is_constant = part.is_constant and whole.is_constant
    return Value(part.number / whole.number, PERCENT, is_constant=is_constant)


def _product(left: Value, right: Value, way: int) -> Value:
    """`way` is 1 to multiply and -1 to divide."""
    number = left.number * right.number if way > 0 else left.number / right.number
    result = Value(number, scale=left.scale + way * right.scale)
    ours, theirs = ("" if v.unit in (*RATES, TRUTH) else v.unit for v in (left, right))
    if ours and theirs and (ours == theirs or may_be_same(ours, theirs)):
        power = left.power + way * right.power
        return replace(result, unit=ours if power else "", power=power or 1)
    if ours or theirs:
        power = 0 if ours and theirs else left.power if ours else way * right.power
        return replace(result, unit=ours or theirs, power=power)
    # A rate over 2 is a rate, and so is a rate of a rate. Times 100 it is plain hundredths.
    is_part = left.unit in RATES and (right.is_constant if way < 0 else right.unit in RATES)
    is_constant = left.is_constant and right.is_constant
    return replace(result, unit=left.unit if is_part else "", is_constant=is_constant)


def _of_plain(function: Callable[..., Decimal]) -> Callable[..., Value]:
    """A function whose result has no unit."""

    def applied(*values: Value) -> Value:
        number = function(*(value.number for value in values))
        return Value(number, is_constant=all(value.is_constant for value in values))

    return applied


def _round(value: Value, places: Value | None = None) -> Value:
    if value.unit in RATES and not value.is_constant:
        raise ValueError("a percentage is a ratio, so multiply it by 100 before you round it")
    step = Decimal(1).scaleb(-places.number if places else 0)
    return replace(value, number=value.number.quantize(step))


def _count(*values: Value) -> Value:
    """Of comparisons, those that hold. Of other values, all."""
    return Value(Decimal(sum(value.unit != TRUTH or bool(value.number) for value in values)))


COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
COMPARISONS |= {"==": operator.eq, "!=": operator.ne}
OPERATORS: dict[str, Callable[..., Value]] = {
    "+": _gathering(lambda numbers: numbers[0] + numbers[1]),
    "-": _minus,
    "*": lambda left, right: _product(left, right, 1),
    "/": lambda left, right: _product(left, right, -1),
    "//": _of_plain(operator.floordiv),
    "%": _of_plain(operator.mod),
    "^": _of_plain(operator.pow),
    NEGATIVE: lambda value: replace(value, number=-value.number),
    SHARE: _share,
    "abs": lambda value: replace(value, number=abs(value.number)),
    "sqrt": _of_plain(Decimal.sqrt),
    "round": _round,
    "min": _gathering(min),
    "max": _gathering(max),
    "sum": _gathering(lambda numbers: sum(numbers, Decimal(0))),
    "mean": _gathering(statistics.mean),
    "count": _count,
    **{sign: _comparing(holds) for sign, holds in COMPARISONS.items()},
}
