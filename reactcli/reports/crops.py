"""The part of a page that holds some evidence, as a small picture."""

import base64
import io
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from reactcli.document.places import MARKED_ROWS
from reactcli.document.tables import Box

if TYPE_CHECKING:
    from PIL.Image import Image as Picture


class Spot(NamedTuple):
    path: str
    page: int
    quote: str
    boxes: tuple[Box, ...]


Draw = Callable[[Spot], bytes]
"""A PNG of the page with the spot marked. Raises ReactError if that cannot be had."""
ABOVE, BELOW, MAX_HEIGHT = 70, 40, 760
"""Pixels."""


def crop(png: bytes) -> str:
    """The band of the page around its marks, as a data URL."""
    from PIL import Image, ImageOps

    page = Image.open(io.BytesIO(png)).convert("RGB")
    rows = [int(row) for row in page.info.get(MARKED_ROWS, "").split()]
    top, bottom = (rows[0] - ABOVE, rows[1] + BELOW) if rows else (0, page.height)
    band = page.crop((0, max(0, top), page.width, min(page.height, bottom, top + MAX_HEIGHT)))
    ink = ImageOps.invert(band).getbbox() or (0, 0, band.width, 0)
    return data_url(band.crop((max(0, ink[0] - 12), 0, min(band.width, ink[2] + 12), band.height)))


def whole(png: bytes) -> str:
    from PIL import Image

    return data_url(Image.open(io.BytesIO(png)).convert("RGB"), 8)


def data_url(picture: "Picture", colours: int = 24) -> str:
    data = io.BytesIO()
    picture.quantize(colours, 1).save(data, "PNG", optimize=True)
    return f"data:image/png;base64,{base64.b64encode(data.getvalue()).decode()}"
