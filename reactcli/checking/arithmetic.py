"""Decimal arithmetic over a syntax tree. Nothing is ever evaluated as Python."""

import ast
import decimal
import operator
import re
import statistics
import unicodedata
import warnings
from collections.abc import Callable
from decimal import Decimal

MAX_LENGTH = 1000
CONTEXT = decimal.Context(prec=34, rounding=decimal.ROUND_HALF_UP, Emax=100, Emin=-100)
SPELLINGS = str.maketrans(
    {"×": "*", "÷": "/", "−": "-", "–": "-", "△": "-", "^": "**"} | dict.fromkeys("$€£¥₩", "")
)
OPERATORS: dict[type, Callable[..., Decimal]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
FUNCTIONS: dict[str, Callable[..., Decimal]] = {
    "abs": Decimal.copy_abs,
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
    "sum": lambda *values: sum(values, Decimal(0)),
    "mean": lambda *values: statistics.mean(values),
    "sqrt": Decimal.sqrt,
    "round": lambda value, *places: value.quantize(Decimal(1).scaleb(-sum(places))),
}


def evaluate(expression: str) -> str:
    """The value as text. Raises ValueError, with the cause, for anything that is not arithmetic."""
    if len(expression) > MAX_LENGTH:
        raise ValueError(f"it is over {MAX_LENGTH} characters")
    source = unicodedata.normalize("NFKC", expression).translate(SPELLINGS).strip("= \t\n")
    source = _ungrouped(source)
    source = re.sub(r"(?<![\w.])([\d.]+) ?%(?!\s*[\d(])", r"(\1/100)", " ".join(source.split()))
    source = re.sub(r"(?<=[\d)]) ?x ?(?=[\d(])", "*", source)
    try:
        with warnings.catch_warnings(action="ignore"), decimal.localcontext(CONTEXT):
            value = +_value(ast.parse(source, mode="eval").body, source)
            if not value.is_finite():
                raise ZeroDivisionError
            places = max(12, 11 - value.adjusted())
            if int(value.as_tuple().exponent) < -places:
                value = round(value, places)
            return f"{value.normalize() + 0:f}"
    except ZeroDivisionError:
        raise ValueError("it divides by zero") from None
    except decimal.Overflow:
        raise ValueError("the result is too large") from None
    except ArithmeticError:
        raise ValueError("the result is undefined") from None
    except (SyntaxError, TypeError, RecursionError, MemoryError):
        raise ValueError("it is not a whole expression") from None


def _ungrouped(source: str) -> str:
    """Without the commas of 1,200. In a list they are told from its own commas by the spaces."""
    opened, owner = [-1], {}
    for at, char in enumerate(source):
        if char in "([":
            opened.append(at)
        elif char in ")]" and opened[1:]:
            opened.pop()
        elif char == ",":
            owner[at] = opened[-1]

    def joined(match: re.Match[str]) -> str:
        bracket = owner[source.index(",", match.start())]
        in_list = re.search(r"(\[|(min|max|sum|mean)\()$", source[: bracket + 1])
        spaced = any(source[at : at + 2] == ", " for at in owner if owner[at] == bracket)
        if in_list and not spaced:
            raise ValueError(f"{match[0]} may be one number or several; part values with ', '")
        return match[0].replace(",", "")

    return re.sub(r"(?<![\d.])\d{1,3}(?:,\d{3})+(?!\d)", joined, source)


def _value(node: ast.expr, source: str) -> Decimal:
    match node:
        case ast.Constant(value=int() | float()):
            return +Decimal(ast.get_source_segment(source, node) or "")
        case ast.BinOp(left, op, right) if type(op) in OPERATORS:
            return OPERATORS[type(op)](_value(left, source), _value(right, source))
        case ast.UnaryOp(op, operand) if type(op) in OPERATORS:
            return OPERATORS[type(op)](_value(operand, source))
        case ast.Call(ast.Name(name), arguments, []) if name in FUNCTIONS:
            listed = [
                item for a in arguments for item in (a.elts if isinstance(a, ast.List) else [a])
            ]
            return FUNCTIONS[name](*(_value(item, source) for item in listed))
    raise ValueError(f"{ast.get_source_segment(source, node)!r} is not arithmetic")
