"""Runs as one self-contained HTML file."""

import base64
import json
from collections.abc import Callable

from reactcli.agent import showing
from reactcli.agent.steps import Citation
from reactcli.errors import ReactError
from reactcli.history.log import Run
from reactcli.reports import pages

Draw = Callable[[Run, Citation], bytes]


def html(runs: list[Run], draw: Draw) -> bytes:
    def picture(run: Run, citation: Citation) -> dict[str, str]:
        try:
            return {"png": base64.b64encode(draw(run, citation)).decode(), "missing": ""}
        except ReactError as error:
            # The reader of the report has no use for the sender's folders.
            return {"png": "", "missing": str(error).replace(citation.path, citation.document)}

    return pages.render(
        "runs",
        runs[0].response.question,
        " ".join(run.response.question for run in runs),
        runs=runs,
        picture=picture,
        showing=showing,
        as_json=lambda value: json.dumps(value, ensure_ascii=False),
    )
