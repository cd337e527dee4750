"""A formula over cells, as plain arithmetic. Code copies each value, with its sign and scale."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from reactcli.checking.pointing import Grid
from reactcli.checking.sources import KOREAN_SCALES, SCALE_WORDS, Source
from reactcli.document.directions import CHANGE, MOVE
from reactcli.document.quantities import PERCENT, Quantity

FUNCTIONS = ("change", "percent_change", "percent", "average")
CELL = re.compile(r"\[([^\[\]|]+) \| ([^\[\]|]+)\]")
_TOKEN = re.compile(
    rf"{CELL.pattern}|(?:(?<![\d)\]] )-)?\d[\d.]*(?:,\d{{3}}[\d.]*)*%?|[a-z_]+\(|\S"
)


class Term(NamedTuple):
    text: str
    cells: tuple[Source, ...] = ()
    kind: str = "amount"
    """amount, ratio, rate for a percentage, or points for a change in one."""
    averaged: int | None = None
    """How many terms it is the average of."""

    @property
    def when(self) -> tuple[int, int]:
        dates = {(c.year, c.figure.period.month) for c in self.cells if c.figure.period and c.year}
        return dates.pop() if len(dates) == 1 else (0, 0)


def is_formula(text: str) -> bool:
    return bool(CELL.search(text) or re.search(rf"\b({'|'.join(FUNCTIONS)})\(", text))


def pointed(name: str, grids: Sequence[Grid]) -> Source | None:
    match = CELL.fullmatch(name)
    cells = (grid.rows.get(match[1], {}).get(match[2]) for grid in grids) if match else ()
    return next(filter(None, cells), None)


def as_asked(formula: str, question: str) -> str:
    """Asked how much a row rose, a small model takes one year as a percentage of the other."""
    share = re.fullmatch(rf"percent\({CELL.pattern}, {CELL.pattern}\)", formula)
    is_growth = (
        share and share[1] == share[3] and (MOVE.search(question) or CHANGE.search(question))
    )
    return formula.replace("percent", "percent_change", 1) if is_growth else formula


def resolve(formula: str, grids: Sequence[Grid]) -> Term:
    """Raises ValueError, with the cause."""
    named = {
        (r, c): cell for grid in grids for r, row in grid.rows.items() for c, cell in row.items()
    }
    tokens = [match[0] for match in _TOKEN.finditer(formula)]

    def cell(token: str) -> Source | None:
        if CELL.fullmatch(token):
            if not (found := pointed(token, grids)):
                raise ValueError(f"there is no cell {token}")
            return found
        digits = token.strip("-%").replace(",", "")
        same = [c for c in named.values() if f"{c.figure.quantity.face:f}" == digits]
        return (
            same[0] if len(same) == 1 and len(digits) > 1 and digits not in ("100", "365") else None
        )

    used = list(filter(None, map(cell, tokens)))
    scale = min(filter(None, (source.figure.quantity.scale for source in used)), default=0)
    divides = "/" in tokens or "percent(" in tokens

    def value(token: str) -> Term:
        if not (source := cell(token)):
            return Term(token.replace(",", "").rstrip("%"))
        quantity = source.figure.quantity
        size = quantity.face.scaleb(quantity.scale - scale if quantity.scale else 0)
        # A row that is all in brackets is a payment, and its share of anything is positive.
        negative = quantity.negative and (source.figure.polarity < 0 or not divides)
        kind = "rate" if quantity.unit == PERCENT else "amount"
        return Term(f"({-size:f})" if negative else f"{size:f}", (source,), kind)

    term = _expression(tokens, value)
    if tokens:
        raise ValueError("it is not a whole expression")
    return term


def _expression(tokens: list[str], value: Callable[[str], Term]) -> Term:
    terms, text = [_term(tokens, value)], ""
    signs = []
    while tokens and tokens[0] in "+-*/":
        if tokens[:2] == ["/", str(terms[-1].averaged)]:  # a small model divides a second time
            del tokens[:2]
            continue
        signs.append(tokens.pop(0))
        terms.append(_term(tokens, value))
    for sign, term in zip(["", *signs], terms, strict=True):
        text += f" {sign} {term.text}" if sign else term.text
    kind = terms[0].kind
    if "/" in signs and any(
        sign == "/" and t.cells for sign, t in zip(signs, terms[1:], strict=True)
    ):
        kind = "ratio"
    if kind == "ratio" and text.endswith(" * 100"):
        kind = "rate"
    return Term(text, tuple(cell for term in terms for cell in term.cells), kind)


def _term(tokens: list[str], value: Callable[[str], Term]) -> Term:
    token = tokens.pop(0) if tokens else ""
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
        return Term(f"(({total}) / {len(given)})", cells, given[0].kind, len(given))
    if name not in FUNCTIONS:
        return Term(f"{token}{', '.join(term.text for term in given)})", cells, given[0].kind)
    if len(given) != 2:
        raise ValueError(f"{name} takes two values")
    first, second = (t._replace(text=f"({t.text})") if " " in t.text else t for t in given)
    if name == "percent":
        return Term(f"({first.text} / {second.text} * 100)", cells, "rate")
    old, new = (second, first) if first.when > second.when > (0, 0) else (first, second)
    gap = f"({new.text} - {old.text})"
    if name == "change":
        return Term(gap, cells, "points" if new.kind == "rate" else new.kind)
    base = f"abs{old.text}" if old.text[0] == "(" else old.text
    return Term(f"({gap} / {base} * 100)", cells, "rate")


def shown(value: Decimal, term: Term) -> str:
    """Rounded, with the unit that follows from its cells."""
    text = f"{value:,.{2 if abs(value) >= Decimal('0.1') else 4}f}".rstrip("0").rstrip(".")
    if term.kind == "points":
        return f"{text} percentage points"
    if term.kind != "amount" or not term.cells:
        return text + PERCENT * (term.kind == "rate")
    smallest = min(term.cells, key=lambda cell: cell.figure.quantity.scale or 99)
    return with_unit(text, smallest.figure.quantity)


def copied(cell: Source) -> str:
    """A cell's figure as an answer."""
    quantity = cell.figure.quantity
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
