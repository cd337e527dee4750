"""Each frame of an image is read as the one page of a scanned PDF."""

import io
import warnings
from collections.abc import Callable
from contextlib import closing
from typing import Any

from PIL import Image, ImageOps, UnidentifiedImageError

from reactcli.document.tables import Box
from reactcli.errors import ReadError
from reactcli.readers.formats.pdf.source import Pdf
from reactcli.readers.inputs import File, stream
from reactcli.readers.pages import MAX_PAGES, About, Sheet

LONG_SIDE = 11.7
"""Inches. An image that states no scanner's resolution is taken for a sheet of A4."""
ONLY_PAGE: Any = [[], 0, ""]


class Scan:
    def __init__(self, image: Image.Image) -> None:
        self._image = image

    def describe(self) -> About:
        count = getattr(self._image, "n_frames", 1) if self._image.format == "TIFF" else 1
        if count > MAX_PAGES:
            raise ReadError(f"It has {count:,} pages; the limit is {MAX_PAGES:,}. Split it.")
        return About(list(range(count)), "", [], [])

    def read(self, number: int, address: Any, ocr: str, slow: Callable[[], None]) -> Sheet:
        with closing(self._page(address)) as page:
            return page.read(number, ONLY_PAGE, ocr, slow)

    def draw(
        self, address: Any, quotes: list[str], boxes: list[Box], window: Box | None
    ) -> tuple[bytes, bool]:
        with closing(self._page(address)) as page:
            return page.draw(ONLY_PAGE, quotes, boxes, window)

    def close(self) -> None:
        self._image.close()

    def _page(self, frame: int) -> Pdf:
        self._image.seek(frame)
        self._image.load()  # which turns a TIFF upright
        image, data = ImageOps.exif_transpose(self._image), io.BytesIO()
        across, down = map(float, image.info.get("dpi", (0, 0)))
        if not (across >= 150 and down >= 90):
            across = down = max(96, max(image.size) / LONG_SIDE)
        if image.mode.startswith("I;16"):
            image = image.convert("I").point(lambda level: level / 256)
        paper = Image.new("RGBA", image.size, "white")
        paper.alpha_composite(image.convert("RGBA"))
        paper.convert("RGB").save(data, "PDF", dpi=(across, down), quality=95)
        return Pdf(data.getvalue(), None)


def read(file: File) -> Scan:
    warnings.simplefilter("error", Image.DecompressionBombWarning)
    try:
        return Scan(Image.open(stream(file), formats=("PNG", "JPEG", "TIFF")))
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        limit = f"{Image.MAX_IMAGE_PIXELS:,} pixels"
        raise ReadError(f"It is over the limit of {limit}. Scale it down.") from None
    except UnidentifiedImageError:
        raise ReadError("This is not a PNG, JPEG or TIFF. Save it as one.") from None
