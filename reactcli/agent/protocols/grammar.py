"""The GBNF grammar of a `guided` reply: a thought, then a JSON blob or the final answer."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

from reactcli.agent.steps import Judgement
from reactcli.agent.toolbox import Tool
from reactcli.facts.cell_names import Grid

_RULES = r"""
thought ::= "Thought: " first [^\n=≈]{3,300} "\n"
words ::= [^\n\[]
string ::= "\"" ([^"\\\n] | "\\" ["\\n]){0,400} "\""
integer ::= "-"? [0-9]{1,15}
number ::= integer ("." [0-9]{1,15})?
thousands ::= "-"? [0-9]{1,3} ("," [0-9]{3}){1,4}
boolean ::= "true" | "false"
array ::= "[" (any (", " any){0,50})? "]"
object ::= "{" (string ": " any (", " string ": " any){0,50})? "}"
any ::= string | number | boolean | array | object | "null"
formula ::= term (" " [-+*/] " " term){0,7}
term ::= value | "(" formula ")" | pair "(" formula ", " formula ")" | list ")"
pair ::= "change" | "percent_change" | "percent_of"
list ::= ("average" | "min" | "max") "(" formula (", " formula){1,7}
figure ::= "-"? [0-9]{1,15} ("," [0-9]{3}){0,5} ("." [0-9]{1,8})? "%"?
"""
"""A thought holds no `=`: a small model that has guessed at a sum believes its guess. A figure may
have commas, or the model would write 93,662 as 93.662."""
_JSON_TYPES = ("string", "integer", "number", "boolean", "array", "object")
_GROUPED = {"integer": "thousands", "number": 'thousands ("." [0-9]{1,15})?'}
_THOUSANDS = re.compile(r'(?<=": )-?\d{1,3}(?:,\d{3})+')


def as_json(reply: str) -> str:
    """The grammar lets a field's number have commas, and JSON does not."""
    return _THOUSANDS.sub(lambda number: number[0].replace(",", ""), reply)


def one_of(choices: Iterable[str]) -> str:
    return f"root ::= {_either(choices)}"


def of_reply(
    tools: Sequence[Tool],
    grids: Sequence[Grid],
    *,
    thought: str,
    first_words: str,
    may_answer: bool,
    claim: bool,
    proves: bool = False,
) -> str:
    """`thought` is required, optional or none, and opens with `first_words`.

    Only the cells of `grids` can be pointed at. If it `proves` a claim, its formulas may compare,
    and the answer is a verdict alone.
    """
    cell = " | ".join(cells for grid in grids for cells in _cells(grid))
    moves = [_action(tool) for tool in tools]
    if may_answer and proves:
        moves.append(f'"Final Answer: " ({_either(f"{one}." for one in Judgement)})')
    elif may_answer:
        verdict = f"({_either(f'{one}. ' for one in Judgement)}) " if claim else ""
        moves.append(f'"Final Answer: " {verdict}(words{" | cell" if cell else ""})+')
    opening = {"required": "thought ", "optional": "thought? ", "none": ""}[thought]
    rules = [
        f'root ::= {opening}({" | ".join(moves)}) "\\n"?',
        f"first ::= {_literal(first_words)}",
        "sum ::= formula" + ' (" " (">" | "<" | "==") " " formula)?' * proves,
    ]
    if cell:
        rules += ["value ::= cell | figure", f'cell ::= "[" ({cell}) "]"']
    else:
        rules += ["value ::= figure"]
    return "\n".join(rules) + _RULES


def _literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _either(texts: Iterable[str]) -> str:
    return " | ".join(map(_literal, dict.fromkeys(texts)))


def _cells(grid: Grid) -> list[str]:
    rows_by_columns: dict[tuple[str, ...], list[str]] = {}
    for name, row in grid.rows.items():
        rows_by_columns.setdefault(tuple(row), []).append(name)
    return [
        f'({_either(rows)}) " | " ({_either(columns)})' for columns, rows in rows_by_columns.items()
    ]


def _action(tool: Tool) -> str:
    opening = f'Action: {{"action": {_literal(tool.name)}, "action_input": '
    given = '"\\"" sum ("; " sum){0,3} "\\""' if tool.takes_formula else _input(tool)
    return f'{_literal(opening)} {given} "}}"'


def _input(tool: Tool) -> str:
    """An object of the tool's fields. Where the first is all that it needs, also that alone."""
    values = {name: _value(spec) for name, spec in tool.fields.items()}
    pairs = {name: f"{_literal(_literal(name) + ': ')} {value}" for name, value in values.items()}
    required = [name for name in pairs if name in tool.schema.get("required", ())]
    optional = " | ".join(pair for name, pair in pairs.items() if name not in required)
    inside = ' ", " '.join(pairs[name] for name in required)
    if optional:
        more = f'(", " ({optional})){{0,{len(pairs) - len(required)}}}'
        inside = f"{inside} {more}" if required else f"(({optional}) {more})?"
    whole = f'"{{" {inside} "}}"'
    if required != list(pairs)[:1] or not required or values[required[0]] in ("(object)", "(any)"):
        return whole
    return f"({values[required[0]]} | {whole})"


def _value(spec: dict[str, Any]) -> str:
    """What is nested is held only to JSON. The tool's own check says what is wrong with it."""
    kinds = []
    for option in spec.get("anyOf", [spec]):
        if option.get("type") in _GROUPED and "enum" not in option:
            kinds.append(_GROUPED[option["type"]])
        if "enum" in option:
            kinds.append(_either(json.dumps(one, ensure_ascii=False) for one in option["enum"]))
        elif option.get("type") != "null":
            kinds.append(option["type"] if option.get("type") in _JSON_TYPES else "any")
    return f"({' | '.join(kinds) or 'any'})"
