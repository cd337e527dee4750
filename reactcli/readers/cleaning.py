"""A scan as Tesseract reads it best: level, dark on light, and without the rules of its tables.

Sizes are in pixels, at 300 an inch.
"""

from statistics import pvariance

from PIL import Image, ImageChops, ImageFilter, ImageStat

INK = 150
MAX_SKEW = 12
"""In quarters of a degree."""
BAND, RULE, STROKE = (90, 14), 60, 5
"""Half the least size of a dark band and of a rule, and half the most width of a rule."""


def cleaned(image: Image.Image) -> Image.Image:
    image = _levelled(image)
    ink = _ink(image)
    if (core := _covered(ink, BAND, 0.65)).getbbox():
        filled = _covered(_spread(ink, (12, 12)), (12, 12), 1)  # with its white letters
        band = ImageChops.darker(_spread(core, (BAND[0], 2 * BAND[1])), _solid(filled, (40, 12)))
        ground = min(INK, ImageStat.Stat(image, core).median[0])
        inverse = image.point(lambda level: 255 - max(0, level - ground) * 255 // (255 - ground))
        image.paste(255, mask=_spread(band, (3, 3)))
        image.paste(inverse, mask=_covered(band, (4, 4), 1))
        ink = _ink(image)
    thick = _solid(ink, (STROKE, STROKE))
    for size in ((RULE, 0), (0, RULE)):
        rules = ImageChops.subtract(_solid(ink, size), thick)
        image.paste(255, mask=_spread(rules, (2, 2)))
    return image


def _levelled(image: Image.Image) -> Image.Image:
    """Lines of print are level when the rows of pixels differ most."""
    small = ImageChops.invert(image).reduce(4)

    def contrast(quarters: int) -> float:
        rows = small.rotate(quarters / 4, Image.Resampling.BILINEAR)
        return pvariance(rows.resize((1, rows.height), Image.Resampling.BOX).tobytes())

    best = max(sorted(range(-MAX_SKEW, MAX_SKEW + 1), key=abs), key=contrast)
    return image.rotate(best / 4, Image.Resampling.BICUBIC, fillcolor=255) if best else image.copy()


def _ink(image: Image.Image) -> Image.Image:
    return image.point(lambda level: 255 * (level < INK))


def _covered(mask: Image.Image, size: tuple[int, int], share: float) -> Image.Image:
    """Where the mask fills this share of a box."""
    return mask.filter(ImageFilter.BoxBlur(size)).point(lambda level: 255 * (level >= 253 * share))


def _spread(mask: Image.Image, size: tuple[int, int]) -> Image.Image:
    return _covered(_covered(mask, (size[0], 0), 0.001), (0, size[1]), 0.001)


def _solid(mask: Image.Image, size: tuple[int, int]) -> Image.Image:
    """The parts that such a box fits into."""
    return _spread(_covered(mask, size, 1), size)
