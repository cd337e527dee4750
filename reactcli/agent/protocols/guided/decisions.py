"""A guided reply: a decision, and the grammar that allows no other."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from reactcli.agent.parser import without_thinking
from reactcli.agent.protocols.guided.row_names import CONSTANTS
from reactcli.document.quantities import PERCENT, quantities
from reactcli.facts.cell_names import Grid, is_large, printed

ANSWER, CALCULATE, SEARCH, DECLINE = "Answer", "Calculate", "Search", "Not found"
CELL, DONE = "Cell", "Done"
"""Both end the run, with a figure that code copies: a cell's, or the last result."""
THINKS = "Thought: "
LINE = 'root ::= [^\\n]{1,200} "\\n"?'
QUERY = 'root ::= "\\""? [^\\n"]{1,200} ["\\n]?'
"""It ends at a closing quotation mark, after which a small model would explain its query."""
PARAGRAPH = 'root ::= ([^\\n:] | ":" " "? [^\\n ])+ "\\n"?'
"""One line, which cannot end at a colon: a list has to follow on the same line."""
_THOUGHT = '"I need " ([^\\n0-9=.] | ("19" | "20") [0-9] [0-9]){3,160} ".\\n"'
"""It holds no figure: a small model that has guessed at a sum believes its guess."""


class Decision(NamedTuple):
    thought: str
    choice: str
    given: str = ""

    def __str__(self) -> str:
        line = self.choice + f": {self.given}" * bool(self.given)
        return f"{self.thought}\n{line}".strip()


def _any(texts: Iterable[str]) -> str:
    return " | ".join(json.dumps(text, ensure_ascii=False) for text in dict.fromkeys(texts))


def one_of(choices: Iterable[str]) -> str:
    return f"root ::= {_any(choices)}"


def grammar(choices: Sequence[str], think: bool, grids: Sequence[Grid], prose: str) -> str:
    ends = {SEARCH: "[^\\n]{2,80}", ANSWER: "[^\\n]{1,240}", CALCULATE: "formula", CELL: "cell"}
    options = (
        _any([choice]) + f' ": " {ends[choice]}' if choice in ends else _any([choice])
        for choice in choices
    )
    root = f'root ::= {_THOUGHT * think} ({" | ".join(options)}) "\\n"?'
    return "\n".join([root, *_formula(grids, prose)])


def acting(choices: dict[str, bool], may_think: bool, must_think: bool) -> str:
    """Each choice comes with whether a line of input follows it."""
    options = (_any([name]) + ' ": " [^\\n]{1,240}' * takes for name, takes in choices.items())
    thought = f'({_any([THINKS])} [^\\n.]{{3,140}} "."? "\\n"){"" if must_think else "?"} '
    return f'root ::= {thought * may_think}({" | ".join(options)}) "\\n"?'


def _formula(grids: Sequence[Grid], prose: str) -> list[str]:
    """Only cells and figures that are there. A figure may be written with its commas or without."""
    numbers = list(CONSTANTS)
    for quantity in quantities(prose):
        sign = PERCENT if quantity.unit == PERCENT else ""
        numbers += f"{quantity.face:f}{sign}", f"{quantity.face:,f}{sign}"
    cells: list[str] = []
    if is_large(grids):  # the model has not seen every row, so it names one in its own words
        cells = [f'[^\\n|\\[\\]]{{2,70}} " | " ({_any(c for grid in grids for c in grid.columns)})']
    for grid in () if cells else grids:
        by_columns: dict[tuple[str, ...], list[str]] = {}
        for name, row in grid.rows.items():
            by_columns.setdefault(tuple(row), []).append(name)
            shown = [printed(cell) for cell in row.values()]
            numbers += [*shown, *(text.replace(",", "") for text in shown)]
        cells += (f'({_any(rows)}) " | " ({_any(columns)})' for columns, rows in by_columns.items())
    pairs = _any(("change", "percent_change", "percent_of"))
    return [
        'formula ::= term (" " [-+*/] " " term){0,5}',
        f'term ::= value | "(" formula ")" | ({pairs}) "(" formula ", " formula ")"'
        ' | "average(" formula (", " formula){1,4} ")"',
        f"value ::= {'cell | ' * bool(cells)}{_any(numbers)}",
        *([f'cell ::= "[" ({" | ".join(cells)}) "]"'] if cells else []),
    ]


def read(reply: str, choices: Sequence[str]) -> Decision:
    """A reply with no decision, as from a server that obeys no grammar, is taken for an answer."""
    text = without_thinking(reply).strip()
    named = "|".join(map(re.escape, sorted(choices, key=len, reverse=True)))
    found = re.search(rf"^({named})(?:: *(.*)|\.? *)$", text, re.MULTILINE | re.IGNORECASE)
    if not found:
        return Decision("", ANSWER, text)
    choice = next(choice for choice in choices if choice.lower() == found[1].lower())
    return Decision(text[: found.start()].strip(), choice, (found[2] or "").strip())
