"""Runs as one self-contained HTML file."""

import json
from collections.abc import Callable, Sequence

from reactcli.agent import citation_marks
from reactcli.agent.steps import Citation
from reactcli.errors import ReactError
from reactcli.history.log import Run
from reactcli.reports import crops, inert_markdown, web_page

Draw = Callable[[Run, Citation], bytes]
MAX_BYTES = 850_000
"""Whole pages are added beside their crops only while all pictures stay within this."""


def html(runs: list[Run], draw: Draw, documents: Sequence[str | None] = ()) -> bytes:
    """With each run's document, it opens with a grid of documents by questions."""
    pictures: dict[tuple[str, Citation], dict[str, str]] = {}
    for run in runs:
        for cited in run.response.citations:
            try:
                png = draw(run, cited)
                shown = {"crop": crops.crop(png), "page": crops.whole(png), "missing": ""}
            except ReactError as error:  # the reader has no use for the sender's folders
                shown = {
                    "crop": "",
                    "page": "",
                    "missing": str(error).replace(cited.path, cited.document),
                }
            pictures[run.response.run, cited] = shown
    room = MAX_BYTES - sum(len(shown["crop"]) for shown in pictures.values())
    for shown in pictures.values():
        room -= len(shown["page"])
        shown["page"] *= room > 0
    grid: dict[str, dict[str, int]] = {}
    for number, (document, run) in enumerate(zip(documents, runs, strict=False)):
        grid.setdefault(document or "All documents", {})[run.response.question] = number
    questions = list(dict.fromkeys(run.response.question for run in runs))
    return web_page.render(
        "runs",
        questions[0],
        " ".join(questions),
        runs=runs,
        pictures=pictures,
        grid=grid,
        documents=documents,
        questions=questions,
        showing=citation_marks,
        markdown=inert_markdown.html,
        as_json=lambda value: json.dumps(value, ensure_ascii=False),
    )
