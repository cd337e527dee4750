"""A guided reply: one line of thought and one decision, and the grammar that allows no other."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from reactcli.agent.parser import without_thinking
from reactcli.checking.formulas import FUNCTIONS
from reactcli.checking.pointing import Grid, printed
from reactcli.document.quantities import quantities

ANSWER, CALCULATE, SEARCH, DECLINE = "Answer", "Calculate", "Search", "Not found"
TRUE, FALSE, UNKNOWN = "True", "False", "Unknown"
LABEL = "Next: "
MAX_THOUGHT = 260
"""Characters."""
CONSTANTS = ("1", "2", "3", "4", "12", "100", "365")
LINE = 'root ::= [^\\n]{1,200} "\\n"?'


class Decision(NamedTuple):
    thought: str
    choice: str
    given: str = ""

    def __str__(self) -> str:
        line = LABEL + self.choice + f": {self.given}" * bool(self.given)
        return f"{self.thought}\n{line}".strip()


def _any(texts: Iterable[str]) -> str:
    return " | ".join(json.dumps(text, ensure_ascii=False) for text in dict.fromkeys(texts))


def grammar(
    choices: Sequence[str], think: bool, short: bool, grids: Sequence[Grid], prose: str
) -> str:
    """With `short`, or with no thought, an answer follows its label."""
    ends = {SEARCH: '": " [^\\n]{2,80}', CALCULATE: '": " formula'}
    if short or not think:
        ends[ANSWER] = f'": " [^\\n]{{1,{60 if short else MAX_THOUGHT}}}'
    options = " | ".join(f"{_any([choice])} {ends.get(choice, '')}" for choice in choices)
    # A line cannot end at a colon, so that a list has to follow on the same line.
    thought = f'[^\\n\\[] [^\\n]{{0,{MAX_THOUGHT}}} [^\\n: ] "\\n" "\\n"? ' if think else ""
    rules = [f'root ::= {thought}{_any([LABEL])} ({options}) "\\n"?']
    return "\n".join(rules + (_formula(grids, prose) if CALCULATE in choices else []))


def _formula(grids: Sequence[Grid], prose: str) -> list[str]:
    """Only cells and figures that are there. A figure may be written with its commas or without."""
    faces = [quantity.face for quantity in quantities(prose)]
    numbers = [*CONSTANTS, *(text for face in faces for text in (f"{face:f}", f"{face:,f}"))]
    cells: list[str] = []
    for grid in grids:
        by_columns: dict[tuple[str, ...], list[str]] = {}
        for name, row in grid.rows.items():
            by_columns.setdefault(tuple(row), []).append(name)
            shown = [printed(cell).rstrip("%") for cell in row.values()]
            numbers += [*shown, *(text.replace(",", "") for text in shown)]
        cells += (f'({_any(rows)}) " | " ({_any(columns)})' for columns, rows in by_columns.items())
    pointed = f'"[" ({" | ".join(cells)}) "]" | ' if cells else ""
    pairs = _any(name for name in FUNCTIONS if name != "average")
    return [
        'formula ::= term (" " [-+*/] " " term){0,5}',
        f'term ::= value | "(" formula ")" | ({pairs}) "(" formula ", " formula ")"'
        ' | "average(" formula (", " formula){1,4} ")"',
        f"value ::= {pointed}{_any(numbers)}",
    ]


def read(reply: str, choices: Sequence[str]) -> Decision:
    """A reply with no decision, as from a server that obeys no grammar, is taken for an answer."""
    text = without_thinking(reply).strip()
    named = "|".join(map(re.escape, sorted(choices, key=len, reverse=True)))
    found = re.search(
        rf"^(?:{LABEL})?({named})(?:: *(.*)|\.? *)$", text, re.MULTILINE | re.IGNORECASE
    )
    if not found:
        return Decision(text.partition(f"\n{LABEL}")[0].strip(), ANSWER)
    choice = next(choice for choice in choices if choice.lower() == found[1].lower())
    return Decision(text[: found.start()].strip(), choice, (found[2] or "").strip())
