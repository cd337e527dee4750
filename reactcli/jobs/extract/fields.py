"""The fields that a user asks of each report, some of them formulas of the others."""

import csv
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from reactcli import language
from reactcli.document.periods import Period, whole_period
from reactcli.errors import UsageError
from reactcli.facts import expr
from reactcli.facts.expr import Expr, Name, Number
from reactcli.facts.formula_parser import parse
from reactcli.language.words import plain

MAX_FIELDS, MAX_LENGTH, MAX_CHAIN = 200, 300, 20
_BULLET = re.compile(r"^(?:[-*•·]|\d{1,3}[.)])\s+")
HEADERS = language.listed(lambda lexicon: lexicon.field_headers)
_DELIMITER = re.compile(r"[\t;]|,(?! |\d{3}\b)")
_SO_FAR = re.compile(r"([369]) ?M\b", re.IGNORECASE)
"""As in "9M 2024". In a sentence that would be nine million."""
_QUOTED = re.compile(r'"[^"]*"')


@dataclass(frozen=True)
class Field:
    name: str
    formula: Expr | None = None
    """Its names are those of other fields."""

    @property
    def inputs(self) -> list[str]:
        return expr.names(self.formula) if self.formula else []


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
        text = unicodedata.normalize("NFC", plain(text)).replace("＝", "=")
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
        if len(within) > MAX_CHAIN:
            raise UsageError(
                f"Over {MAX_CHAIN} formulas lead one to the next. Write {name!r} first."
            )
        if key not in done:
            name, formula = written.get(key, (name, ""))

            def as_named(leaf: Number | Name) -> Expr:
                if isinstance(leaf, Number):
                    return leaf
                return Name(field(leaf.text, (*within, key)).name)

            parsed = _parsed(name, formula, [known for known, _ in written.values()])
            done[key] = Field(name, parsed and expr.mapped(parsed, as_named))
        return done[key]

    for name, _ in list(written.values()):
        field(name, ())
    return list(done.values())


def _parsed(name: str, formula: str, known: list[str]) -> Expr | None:
    try:
        return parse(formula, known, compares=False) if formula else None
    except ValueError as error:
        raise UsageError(
            f"The formula of {name!r} cannot be used: {error}. Use + - * / ^ ( )."
        ) from None


def parse_period(typed: str) -> Period:
    period = whole_period(typed.strip())
    if not (period and period.is_dated):
        raise UsageError(f"{typed!r} is no period. Write it as 2022, FY22, Q2 2023 or 제55기.")
    if months := _SO_FAR.match(typed.strip()):
        period = period._replace(months=int(months[1]))
    return period._replace(fiscal=not period.month, text=typed.strip())
