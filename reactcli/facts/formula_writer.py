"""An Expr as text: for a trace or a reason, or as a spreadsheet's formula."""

from collections.abc import Mapping

from reactcli.facts.expr import COMPARISONS, NEGATIVE, SHARE, Expr, Name, Number

_BINDING = dict.fromkeys(COMPARISONS, 0) | dict.fromkeys("+-", 1)
_BINDING |= dict.fromkeys(("*", "/", "//", "%", SHARE), 2) | {NEGATIVE: 3, "^": 4}
_SIGNED, _TIGHTEST = 1, 5
_IN_SHEETS = {"==": "=", "!=": "<>", SHARE: "/", "mean": "AVERAGE", "//": "QUOTIENT"}


def written(expr: Expr) -> str:
    """With only the brackets that it needs, and around a negative term."""
    if isinstance(expr, Number):
        return expr.quantity.text
    if isinstance(expr, Name):
        return expr.text
    sign, operands = "/" if expr.operator == SHARE else expr.operator, expr.operands
    if sign not in _BINDING:
        return f"{sign}({', '.join([written(operand) for operand in operands])})"
    if sign == NEGATIVE:
        return f"-{_inside(operands[0], _BINDING['^'])}"
    left = _inside(operands[0], _BINDING[sign] + (sign == "^"))
    return f"{left} {sign} {_inside(operands[1], _BINDING[sign] + 1)}"


def _inside(expr: Expr, least: int) -> str:
    return written(expr) if _binding(expr) >= least else f"({written(expr)})"


def _binding(expr: Expr) -> int:
    if isinstance(expr, Number):
        return _SIGNED if expr.quantity.text.startswith("-") else _TIGHTEST
    if isinstance(expr, Name):
        return _TIGHTEST
    return _SIGNED if expr.operator == NEGATIVE else _BINDING.get(expr.operator, _TIGHTEST)


def in_sheet(expr: Expr, cells: Mapping[str, str]) -> str:
    """`cells` gives each name's address. A spreadsheet takes -2^2 for 4, so every inner operation
    is in brackets."""
    if isinstance(expr, Number):
        return expr.quantity.text
    if isinstance(expr, Name):
        return cells[expr.text]
    sign, name = expr.operator, _IN_SHEETS.get(expr.operator, expr.operator.upper())
    texts = [in_sheet(operand, cells) for operand in expr.operands]
    if sign == "round":
        texts = [*texts, "0"][:2]
    if name.isalpha() and sign != NEGATIVE:
        return f"{name}({','.join(texts)})"
    parts = [
        text if _binding(operand) == _TIGHTEST else f"({text})"
        for operand, text in zip(expr.operands, texts, strict=True)
    ]
    if sign == "%":  # MOD would take the sign of the divisor
        return f"{parts[0]}-{parts[1]}*QUOTIENT({','.join(texts)})"
    return f"-{parts[0]}" if sign == NEGATIVE else name.join(parts)
