"""A formula over cells, as plain arithmetic. Code copies the cells' values, and no more."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from reactcli.document.quantities import PERCENT, POINTS, Quantity
from reactcli.facts.cell_names import Grid
from reactcli.facts.sources import KOREAN_SCALES, SCALE_WORDS, Source

FUNCTIONS = ("change", "percent_change", "percent_of", "average")
CELL = re.compile(r"\[([^\[\]|]+) \| ([^\[\]|]+)\]")
_NUMBER = r"(?:(?<![\d)\]%])(?<![\d)\]%] )-)?\d[\d.]*(?:,\d{3}[\d.]*)*(?: ?%)?"
_TOKEN = re.compile(rf"{CELL.pattern}|{_NUMBER}|[a-z_]+\(|\S")
CONSTANTS = ("1", "2", "3", "4", "12", "100", "365")
"""Counts of terms, months, hundredths and days, which are taken for no cell's figure."""


class Term(NamedTuple):
    text: str
    """As plain arithmetic, in which 25% is 0.25."""
    cells: tuple[Source, ...] = ()
    kind: str = "number"
    """How its value is shown: as a number, an amount, a rate, points, or `hundredths` for a ratio
    that the formula has multiplied by 100."""


def is_formula(text: str) -> bool:
    return bool(CELL.search(text) or re.search(rf"\b({'|'.join(FUNCTIONS)})\(", text))


def pointed(name: str, grids: Sequence[Grid]) -> Source | None:
    match = CELL.fullmatch(name)
    cells = (grid.rows.get(match[1], {}).get(match[2]) for grid in grids) if match else ()
    return next(filter(None, cells), None)


def resolve(formula: str, grids: Sequence[Grid]) -> Term:
    """Raises ValueError, with the cause."""
    tokens = [match[0] for match in _TOKEN.finditer(formula)]
    named = {token: pointed(token, grids) for token in tokens if CELL.fullmatch(token)}
    if missing := [token for token, cell in named.items() if not cell]:
        raise ValueError(f"there is no cell {missing[0]}")
    scales = [cell.fact.quantity.scale for cell in named.values() if cell]
    scale = min(filter(None, scales), default=0)

    def value(token: str) -> Term:
        cell = named.get(token)
        return _of_cell(cell, scale) if cell else _of_number(token, grids)

    term = _expression(tokens, value)
    if tokens:
        raise ValueError("it is not a whole expression")
    # A number is never rescaled, so beside a figure of another scale the result has no known unit.
    scales = [cell.fact.quantity.scale for cell in term.cells if cell not in named.values()]
    is_mixed = len({scale, *scales} - {0}) > 1
    return term._replace(kind="number") if is_mixed and term.kind == "amount" else term


def _of_cell(cell: Source, scale: int) -> Term:
    """With its sign, in the formula's scale."""
    quantity = cell.fact.quantity
    if quantity.unit in (PERCENT, POINTS):
        text, kind = f"{quantity.size:f}%", "rate" if quantity.unit == PERCENT else "points"
    else:
        text, kind = f"{quantity.size.scaleb(-scale if quantity.scale else 0):f}", "amount"
    return Term(f"(-{text})" if quantity.negative else text, (cell,), kind)


def _of_number(token: str, grids: Sequence[Grid]) -> Term:
    """Its value is as written. If one cell prints these digits, that cell only gives the unit."""
    text = token.replace(",", "").replace(" ", "")
    if text.endswith(PERCENT):
        return Term(text, kind="rate")
    cells = (cell for grid in grids for row in grid.rows.values() for cell in row.values())
    same = [cell for cell in cells if f"{cell.fact.quantity.face:f}" == text.lstrip("-")]
    if len(same) != 1 or text in CONSTANTS or len(text) < 2:
        return Term(text)
    is_rate = same[0].fact.quantity.unit in (PERCENT, POINTS)
    return Term(text, tuple(same), "number" if is_rate else "amount")


def _expression(tokens: list[str], value: Callable[[str], Term]) -> Term:
    return _chain(
        tokens, ("+", "-"), lambda: _chain(tokens, ("*", "/"), lambda: _term(tokens, value))
    )


def _chain(tokens: list[str], signs: tuple[str, str], operand: Callable[[], Term]) -> Term:
    left = operand()
    while tokens and tokens[0] in signs:
        sign, right = tokens.pop(0), operand()
        kind = _kind(left, sign, right)
        left = Term(f"{left.text} {sign} {right.text}", left.cells + right.cells, kind)
    return left


def _kind(left: Term, sign: str, right: Term) -> str:
    kinds = {left.kind, right.kind}
    if sign in "+-":
        if kinds == {"rate"}:
            return "points" if sign == "-" else "rate"
        return "amount" if "amount" in kinds else left.kind if len(kinds) == 1 else "number"
    if sign == "/":
        return "number" if right.cells or right.kind != "number" else left.kind
    if "amount" in kinds:
        return "number" if kinds == {"amount"} and all(map(_has_scale, (left, right))) else "amount"
    if "100" in (left.text, right.text):
        return "hundredths" if "/" in left.text + right.text or "rate" in kinds else "number"
    return "rate" if kinds == {"rate"} else "number"


def _has_scale(term: Term) -> bool:
    return any(cell.fact.quantity.scale for cell in term.cells)


def _term(tokens: list[str], value: Callable[[str], Term]) -> Term:
    token = tokens.pop(0) if tokens else ""
    if token == "-":
        negated = _term(tokens, value)
        return negated._replace(text=f"-{negated.text}")
    if not token.endswith("("):
        return value(token)
    given = [_expression(tokens, value)]
    while tokens[:1] == [","]:
        tokens.pop(0)
        given.append(_expression(tokens, value))
    if not tokens or tokens.pop(0) != ")":
        raise ValueError("a bracket is not closed")
    cells, name = tuple(cell for term in given for cell in term.cells), token[:-1]
    if name == "average":
        total = " + ".join(term.text for term in given)
        return Term(f"(({total}) / {len(given)})", cells, given[0].kind)
    if name not in FUNCTIONS:
        return Term(f"{token}{', '.join(term.text for term in given)})", cells, given[0].kind)
    if len(given) != 2:
        raise ValueError(f"{name} takes two values")
    first, second = (f"({term.text})" if " " in term.text else term.text for term in given)
    if name == "percent_of":
        return Term(f"({first} / {second})", cells, "rate")
    gap = f"({second} - {first})"
    if name == "change":
        return Term(gap, cells, _kind(given[1], "-", given[0]))
    base = f"abs({first})" if "-" in first else first
    return Term(f"({gap} / {base})", cells, "rate")


def shown(value: Decimal, term: Term) -> str:
    """Rounded, with the unit that follows from its cells."""
    value = value * 100 if term.kind in ("rate", "points") else value
    text = f"{value:,.{2 if abs(value) >= Decimal('0.1') else 4}f}".rstrip("0").rstrip(".")
    if term.kind != "amount":
        return text + {"number": "", "points": " percentage points"}.get(term.kind, PERCENT)
    amounts = [cell.fact.quantity for cell in term.cells]
    amounts = [quantity for quantity in amounts if quantity.unit not in (PERCENT, POINTS)]
    return with_unit(text, min(amounts, key=lambda quantity: quantity.scale or 99))


def copied(cell: Source) -> str:
    """A cell's figure as an answer."""
    quantity = cell.fact.quantity
    return with_unit(f"{'-' * quantity.negative}{quantity.face:,f}", quantity)


def with_unit(number: str, like: Quantity) -> str:
    if like.unit == "KRW":
        return f"{number}{KOREAN_SCALES.get(like.scale, '')}원"
    if like.scale not in (0, *SCALE_WORDS):
        return with_unit(
            f"{Decimal(number.replace(',', '')).scaleb(like.scale):,f}", replace(like, scale=0)
        )
    text = f"{number} {SCALE_WORDS.get(like.scale, '')}".strip()
    if like.unit == "$":
        return f"-${text[1:]}" if text[0] == "-" else f"${text}"
    return text + (like.unit if like.unit == PERCENT else f" {like.unit}".rstrip())
