"""`reactcli config`."""

from typing import Annotated

import typer

from reactcli import settings as stored
from reactcli.cli import output
from reactcli.cli.options import Json
from reactcli.errors import UsageError

USAGE = "After `config` write nothing, `get NAME`, `set NAME VALUE`, `unset NAME` or `path`."


def _words(incomplete: str) -> list[str]:
    return [w for w in ("get", "set", "unset", "path", *stored.SPECS) if w.startswith(incomplete)]


def config(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            help="Nothing, get NAME, set NAME VALUE, unset NAME or path.", autocompletion=_words
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Read and write settings, and see where each value comes from."""
    match words or []:
        case [] | ["list" | "show"]:
            _show(list(stored.SPECS), as_json)
        case ["path"]:
            path = str(stored.config_path())
            output.emit({"path": path}) if as_json else output.say(path)
        case ["unset", name]:
            stored.write_config(name, None)
            _show([stored.setting_name(name)], as_json)
        case ["get" | "set" | "unset"] | ["set", _]:
            raise UsageError(USAGE)
        case ["get", name] | [name]:
            _show([stored.setting_name(name)], as_json)
        case ["set", name, value] | [name, value]:
            stored.write_config(name, value)
            _show([stored.setting_name(name)], as_json)
        case _:
            raise UsageError(USAGE)


def _show(names: list[str], as_json: bool) -> None:
    found = {name: pair for name, pair in stored.resolve({}).items() if name in names}
    texts = {name: "" if value is None else str(value) for name, (value, _) in found.items()}
    if as_json:
        output.emit({"settings": {n: {"value": v, "source": s} for n, (v, s) in found.items()}})
    elif len(names) == 1:
        output.say(texts[names[0]])
        output.note(f"{names[0]}: from {found[names[0]][1]}")
    else:
        output.table(("Setting", "Value", "From"), ((n, texts[n], found[n][1]) for n in found))
        output.note(f"Config file: {stored.config_path()}")
