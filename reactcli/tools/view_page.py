"""view_page: a page, or one of its figures, as a picture."""

import io
from collections.abc import Callable
from dataclasses import replace

from pydantic import Field

from reactcli.agent.evidence import defuse
from reactcli.agent.pictures import Picture
from reactcli.agent.steps import Task
from reactcli.agent.toolbox import Result, Tool
from reactcli.document.places import place
from reactcli.document.tables import Box
from reactcli.errors import UsageError
from reactcli.library.paging import choose_pages
from reactcli.retrieval import widen
from reactcli.tools.base import Input, Shelf, built_in

MAX_SIDE = 1568
"""Pixels. Every provider takes a JPEG of this size, and none makes use of a much larger one."""

Draw = Callable[[str, int, Box | None], bytes]


class View(Input):
    document: str | None = None
    page: int
    figure: int | None = Field(None, ge=1)


def view_page(shelf: Shelf, draw: Draw) -> Tool:
    def run(given: View, task: Task) -> Result:
        document = shelf.one(given.document)
        [page] = choose_pages(shelf.store.catalog, document, given.page)
        figures, number = [block for block in page.figures if block.box], given.figure
        if number and number > len(figures):
            raise UsageError(f"That page has {len(figures)} figures. Leave `figure` out.")
        figure = figures[number - 1] if number else None
        jpeg = _fitted(draw(document.path, page.number, figure.box if figure else None))
        span = widen.with_caption(page, figure) if figure else page.body
        shown = widen.passage(document, page, *span)
        box = figure.box if figure else None
        seen = replace(shown, text=shown.text or "(no text)", figure=box, seen=True)
        passage = task.evidence.add(seen)
        text = shelf.prompts(
            "observations.view",
            id=passage,
            where=defuse(place(document.name, page.number, page.label)),
            figure=number,
            captions=[] if figure else [defuse(block.caption) for block in figures],
        )
        reference = f"{document.name}#page={page.number}" + f"&figure={number}" * bool(number)
        return Result(text, (passage,), picture=Picture(reference, jpeg))

    # An old picture has left the prompt, so the same call may be needed again.
    return built_in("view_page", shelf.prompts, View, run, read_only=False)


def _fitted(png: bytes) -> bytes:
    from PIL import Image

    image, data = Image.open(io.BytesIO(png)).convert("RGB"), io.BytesIO()
    image.thumbnail((MAX_SIDE, MAX_SIDE))
    image.save(data, "JPEG", quality=88)
    return data.getvalue()
