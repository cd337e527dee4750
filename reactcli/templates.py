"""Every sentence sent to a model, from `prompts/` or a user's folder."""

import difflib
import logging
import re
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined, Template, TemplateError, meta

from reactcli.errors import UsageError
from reactcli.textfiles import read_text

_PACKAGE = Path(__file__).parent
# In a wheel the prompts are inside the package; in a checkout, beside it.
BUILT_IN = next(p for p in (_PACKAGE / "prompts", _PACKAGE.parent / "prompts") if p.is_dir())
_JINJA = Environment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
_BLOCK = re.compile(r"\{%[-+]?\s*block\s+(\w+)")
RETIRED = {"guided": "result done choose expression check".split()}
"""Blocks of an earlier release, which a user's folder may still hold."""
RETIRED_VARIABLES = {"given", "closed", "scattered", "own", "finish", "reading"}
"""Its blocks may use these, which are now always false."""

log = logging.getLogger("reactcli")


class Prompts:
    """`prompts("system", ...)` fills a file, and `prompts("feedback.repeat", ...)` a block."""

    def __init__(self, folder: str | Path | None = None) -> None:
        self._built_in: dict[str, Template] = {}
        self._own: dict[str, Template] = {}
        if folder is not None:
            if not Path(folder).is_dir():
                raise UsageError(f"{folder} is not a folder. Copy {BUILT_IN} and edit the copy.")
            self._own = {p.stem: _checked(p) for p in sorted(Path(folder).glob("[!.]*.txt"))}

    def __call__(self, prompt: str, /, **values: Any) -> str:
        name, _, block = prompt.partition(".")
        template = self._own.get(name)
        if template is None or (block and block not in template.blocks):
            if name not in self._built_in:
                source = (BUILT_IN / f"{name}.txt").read_text(encoding="utf-8")
                self._built_in[name] = _JINJA.from_string(source)
            template = self._built_in[name]
        try:
            if block:
                return "".join(template.blocks[block](template.new_context(values))).strip()
            return template.render(values).strip()
        except TemplateError as error:
            known = ", ".join(values) or "none"
            raise UsageError(f"Prompt {prompt}: {error}. Its variables are: {known}.") from error


def _checked(path: Path) -> Template:
    names = sorted(known.name for known in BUILT_IN.glob("*.txt"))
    if path.name not in names:
        near = difflib.get_close_matches(path.name, names, 1) or names
        raise UsageError(f"{path} replaces no prompt. Name it {' or '.join(near)}.")
    source = read_text(path)
    if retired := [name for name in _BLOCK.findall(source) if name in RETIRED.get(path.stem, ())]:
        log.warning("%s: these blocks are no longer used: %s.", path, ", ".join(retired))
    try:
        used = meta.find_undeclared_variables(_JINJA.parse(source))
        template = _JINJA.from_string(source)
    except TemplateError as error:
        raise UsageError(f"{path}, line {getattr(error, 'lineno', 1)}: {error}") from error
    original = (BUILT_IN / path.name).read_text(encoding="utf-8")
    known = meta.find_undeclared_variables(_JINJA.parse(original))
    if wrong := used - known - RETIRED_VARIABLES:
        raise UsageError(
            f"{path} uses the unknown variable {', '.join(sorted(wrong))}. "
            f"It can use: {', '.join(sorted(known)) or 'none'}."
        )
    blocks = _JINJA.from_string(original).blocks
    if blocks and (not template.blocks or set(template.blocks) - {*blocks, *retired}):
        raise UsageError(f"{path} must hold blocks with some of these names: {', '.join(blocks)}.")
    return template
