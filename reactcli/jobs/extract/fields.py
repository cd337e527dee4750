"""The fields that a user asks of each report, some of them formulas of the others."""

import csv
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from reactcli.checking.arithmetic import evaluate
from reactcli.document.periods import Period, whole_period
from reactcli.errors import UsageError
from reactcli.language.words import plain

MAX_FIELDS, MAX_LENGTH = 200, 300
_BULLET = re.compile(r"^(?:[-*•·]|\d{1,3}[.)])\s+")
HEADERS = ("field", "fields", "name", "항목")
_DELIMITER = re.compile(r"[\t;]|,(?! |\d{3}\b)")
_QUOTED = re.compile(r'"[^"]*"')
_OPERATOR = re.compile(r"([+*/^()]|(?<!\w)-|-(?!\w))")
_NUMBER = re.compile(r"\d+(\.\d+)?%?")
_SPELLINGS = str.maketrans({"×": "*", "÷": "/", "−": "-", "–": "-", "＝": "="})


@dataclass(frozen=True)
class Field:
    name: str
    formula: "Formula" = ()

    @property
    def inputs(self) -> list["Field"]:
        return [part for part in self.formula if isinstance(part, Field)]


Formula = tuple[str | Field, ...]
"""Operators and numbers as text, and other fields."""


def listed(text: str) -> list[str]:
    """One a line, as typed or bulleted, or the first column of a sheet that was saved as CSV.

    A sheet of one row gives all its cells. A comma before a space is part of a name, unless a
    header has shown that commas part the columns.
    """
    lines = [line.strip(" ") for line in text.splitlines() if line.strip(" \t,;")]
    lines = [_BULLET.sub("", line) for line in lines if not line.startswith("#")]
    is_one_row = len(lines) == 1
    if not is_one_row and lines and re.split("[\t;,]", lines[0])[0].strip(' "').lower() in HEADERS:
        mark = re.search("[\t;,]", lines.pop(0))
    else:
        mark = _DELIMITER.search(_QUOTED.sub("", lines[0])) if lines else None
    rows = list(csv.reader(lines, delimiter=mark[0] if mark else "\t", skipinitialspace=True))
    names = rows[0] if is_one_row else [row[0] for row in rows]
    return [name for name in (name.strip(" ,;") for name in names) if name]


def parse_fields(typed: Iterable[str]) -> list[Field]:
    """Each after those that it is made of. A name that only a formula has is a field too."""
    written: dict[str, tuple[str, str]] = {}
    for text in typed:
        text = unicodedata.normalize("NFC", plain(text)).translate(_SPELLINGS)
        name, equals, formula = (" ".join(part.split()) for part in text.partition("="))
        if not name or (equals and not formula) or len(text) > MAX_LENGTH:
            raise UsageError(
                f'{text[:80]!r} is no field. Write up to {MAX_LENGTH} characters, as in "total '
                'revenue" or "margin = net income / total revenue".'
            )
        written.setdefault(name.casefold(), (name, formula))
    if not 0 < len(written) <= MAX_FIELDS:
        raise UsageError(f'Name 1 to {MAX_FIELDS} fields, as in --field "total revenue".')
    done: dict[str, Field] = {}

    def field(name: str, within: tuple[str, ...]) -> Field:
        key = name.casefold()
        if key in within:
            raise UsageError(f"The formula of {name!r} leads back to itself. Rename one of them.")
        if key not in done:
            name, formula = written.get(key, (name, ""))
            parts = tuple(
                part
                if _OPERATOR.fullmatch(part) or _NUMBER.fullmatch(part)
                else field(part, (*within, key))
                for part in _parts(formula, written)
            )
            done[key] = _checked(Field(name, parts))
        return done[key]

    for name, _ in list(written.values()):
        field(name, ())
    return list(done.values())


def _parts(formula: str, names: Iterable[str]) -> list[str]:
    """A field's own name may hold brackets or a slash, so those are looked for first."""
    known = "|".join(
        map(re.escape, sorted((n for n in names if _OPERATOR.search(n)), key=len, reverse=True))
    )
    pieces = re.split(f"({known})", formula, flags=re.IGNORECASE) if known else [formula]
    parts = (
        part
        for at, piece in enumerate(pieces)
        for part in ([piece] if at % 2 else _OPERATOR.split(piece))
    )
    return [part.strip() for part in parts if part.strip()]


def _checked(field: Field) -> Field:
    samples = (
        f"({n + 2}.{n}7)" if isinstance(part, Field) else part
        for n, part in enumerate(field.formula)
    )
    try:
        evaluate(" ".join(samples) or "0")
    except ValueError as error:
        raise UsageError(
            f"The formula of {field.name!r} cannot be used: {error}. Use + - * / ^ ( )."
        ) from None
    return field


def parse_period(typed: str) -> Period:
    period = whole_period(typed.strip())
    if not (period and period.is_dated):
        raise UsageError(f"{typed!r} is no period. Write it as 2022, FY22, Q2 2023 or 제55기.")
    return period._replace(fiscal=not period.month, text=typed.strip())
