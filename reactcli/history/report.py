"""Runs as one self-contained HTML file."""

import base64
import json
from collections.abc import Callable
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from reactcli.agent.steps import Citation
from reactcli.document.passages import place
from reactcli.document.words import language, plain
from reactcli.errors import ReactError
from reactcli.history.log import Run

Draw = Callable[[Run, Citation], bytes]


def html(runs: list[Run], draw: Draw) -> bytes:
    def picture(run: Run, citation: Citation) -> dict[str, str]:
        try:
            return {"png": base64.b64encode(draw(run, citation)).decode(), "missing": ""}
        except ReactError as error:
            # The reader of the report has no use for the sender's folders.
            return {"png": "", "missing": str(error).replace(citation.path, citation.document)}

    source = Path(__file__).with_name("report.html").read_text(encoding="utf-8")
    page = Environment(autoescape=True, undefined=StrictUndefined).from_string(source)
    text = page.render(
        runs=runs,
        picture=picture,
        place=place,
        korean=language(" ".join(run.response.question for run in runs)) == "Korean",
        as_json=lambda value: json.dumps(value, ensure_ascii=False),
    )
    return plain(text).encode()
