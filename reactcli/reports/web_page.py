"""One self-contained HTML file from a template in `html/`. Outside text stays text."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from reactcli.language.words import language, plain

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("html")),
    autoescape=True,
    undefined=StrictUndefined,
)


def render(template: str, title: str, sample: str, **values: Any) -> bytes:
    """`sample` is text in the page's language."""
    tongue = "ko" if language(sample) == "Korean" else "en"
    page = _TEMPLATES.get_template(f"{template}.html")
    return plain(page.render(title=title, language=tongue, **values)).encode()
