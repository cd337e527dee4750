"""Every sentence sent to a model, from `prompts/` or a user's folder."""

import difflib
import logging
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined, Template, TemplateError, meta, nodes

from reactcli.errors import UsageError
from reactcli.textfiles import read_text

_PACKAGE = Path(__file__).parent
# In a wheel the prompts are inside the package; in a checkout, beside it.
BUILT_IN = next(p for p in (_PACKAGE / "prompts", _PACKAGE.parent / "prompts") if p.is_dir())
_JINJA = Environment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
log = logging.getLogger("reactcli")


class Prompts:
    """`prompts("system", ...)` fills a file, and `prompts("feedback.repeat", ...)` a block."""

    def __init__(self, folder: str | Path | None = None) -> None:
        self._own: dict[str, Template] = {}
        if folder is not None:
            if not Path(folder).is_dir():
                raise UsageError(f"{folder} is not a folder. Copy {BUILT_IN} and edit the copy.")
            for path in sorted(Path(folder).glob("[!.]*.txt")):
                if (BUILT_IN / path.name).is_file():
                    self._own[path.stem] = _checked(path)
                else:
                    _warn_of_unused_file(path)

    def __call__(self, prompt: str, /, **values: Any) -> str:
        name, _, block = prompt.partition(".")
        template = self._own.get(name)
        if template is None or (block and block not in template.blocks):
            template = _built_in(name)
        try:
            if block:
                return "".join(template.blocks[block](template.new_context(values))).strip()
            return template.render(values).strip()
        except TemplateError as error:
            known = ", ".join(values) or "none"
            raise UsageError(f"Prompt {prompt}: {error}. Its variables are: {known}.") from error


@cache
def _built_in(name: str) -> Template:
    return _JINJA.from_string((BUILT_IN / f"{name}.txt").read_text(encoding="utf-8"))


def _warn_of_unused_file(path: Path) -> None:
    names = sorted(known.name for known in BUILT_IN.glob("*.txt"))
    near = difflib.get_close_matches(path.name, names, 1) or names
    log.warning("%s is not used. To replace a prompt, name it %s.", path, " or ".join(near))


def _checked(path: Path) -> Template:
    """A user's template. Blocks that the built-in one lacks are dropped, with a warning."""
    original = _JINJA.parse((BUILT_IN / path.name).read_text(encoding="utf-8"))
    blocks = [block.name for block in original.find_all(nodes.Block)]
    try:
        own = _JINJA.parse(read_text(path))
        given = list(own.find_all(nodes.Block))
        unused = [block for block in given if blocks and block.name not in blocks]
        for block in unused:
            block.body = []
        used = meta.find_undeclared_variables(own)
        template = _JINJA.from_string(own)
    except TemplateError as error:
        raise UsageError(f"{path}, line {getattr(error, 'lineno', 1)}: {error}") from error
    if blocks and not given:
        raise UsageError(f"{path} must hold blocks with some of these names: {', '.join(blocks)}.")
    if unused:
        names = ", ".join(block.name for block in unused)
        log.warning(
            "%s: these blocks are not used: %s. It can have: %s.", path, names, ", ".join(blocks)
        )
    known = meta.find_undeclared_variables(original)
    if wrong := used - known:
        raise UsageError(
            f"{path} uses the unknown variable {', '.join(sorted(wrong))}. "
            f"It can use: {', '.join(sorted(known)) or 'none'}."
        )
    return template
