"""A formula that a question spells out, as in "cover = fees / average debt", over cells."""

import re
from collections.abc import Sequence

from reactcli.document.periods import named_years, without_periods
from reactcli.facts.cell_names import Grid
from reactcli.language.directions import CHANGE
from reactcli.language.sentences import sentences

MAX_LENGTH = 2_000
"""Of a formula, once the terms that it defines in turn are filled in."""
_DEFINES = re.compile(r"\b(?:is |are )?(?:defined|calculated|computed|measured) as\b:?|=")
_SIGNS = {"divided by": "/", "÷": "/", "times": "*", "×": "*", "plus": "+", "minus": "-", "−": "-"}
_SIGN = re.compile(r"([()/*+÷×−]|(?<= )(?:-|divided by|times|plus|minus)(?= ))")
_AVERAGE = re.compile(r"\baverage\b|평균", re.IGNORECASE)
_LOOSE_ENDS = re.compile(r"^(?:(?:the|of|in)\s+)+|(?:\s+(?:between|and|from|to|in|for|of))+$")


def spelled_out(question: str, grids: Sequence[Grid]) -> str | None:
    """Rows keep the question's words. Only a question about one year has such a formula."""
    defined, asking = {}, []
    for start, end in sentences(question):
        name, *formula = _DEFINES.split(question[start:end], maxsplit=1)
        asking.append(name)
        if formula and _SIGN.search(formula[0]):
            defined[name.strip().lower()] = formula[0].strip(" .?")
    years = sorted(set(named_years(" ".join(asking)))) or sorted(named_years(question))[-1:]
    if not defined or len(years) != 1:
        return None
    cells = (pair for grid in grids for row in grid.rows.values() for pair in row.items())
    columns = {cell.year: column for column, cell in reversed(list(cells))}
    columns |= {int(c): c for grid in grids for c in grid.columns if c.isdecimal()}

    def written(formula: str, terms: dict[str, str]) -> str:
        text = ""
        for piece in filter(None, map(str.strip, _SIGN.split(formula))):
            sign = _SIGNS.get(piece, piece)
            if sign in "()" or sign.replace(".", "").isdecimal():
                text += sign
            elif sign in "+-*/":
                text += f" {sign} "
            elif inner := terms.get(piece.lower()):
                text += f"({written(inner, {k: v for k, v in terms.items() if v != inner})})"
            else:
                text += _operand(piece, years[0], columns)
            if len(text) > MAX_LENGTH:
                raise LookupError(formula)
        return text

    try:
        return written(next(iter(defined.values())), defined)
    except LookupError:
        return None


def _operand(words: str, year: int, columns: dict[int, str]) -> str:
    """An average or a change that names one year is over that and the year before."""
    years = sorted(named_years(words)) or [year]
    function = "average" if _AVERAGE.search(words) else "change" if CHANGE.search(words) else ""
    bare = CHANGE.sub("", _AVERAGE.sub("", without_periods(words)))
    row = _LOOSE_ENDS.sub("", " ".join(bare.replace(",", " ").split()))
    if not function:
        return f"[{row} | {columns[years[-1]]}]"
    first = min(years[0], years[-1] - 1)
    spanned = range(first, years[-1] + 1) if function == "average" else (first, years[-1])
    return f"{function}({', '.join(f'[{row} | {columns[each]}]' for each in spanned)})"
