"""Where a person would look: a page, or in a file that has none, a slide, a sheet or a heading."""

from collections.abc import Sequence
from itertools import groupby

from reactcli.document.tables import Box

SLIDE, SHEET, HEADING = "slide ", "sheet ", "§ "
LINES, ROWS, PARAGRAPHS = "lines ", "rows ", "paragraphs "
"""A label that starts so names a place. Any other is a page's printed number."""
MARKED_ROWS = "Marked rows"
"""A page's PNG says under this key where its marks start and end, in pixels from the top."""


def is_place(label: str | None) -> bool:
    return (label or "").startswith((SLIDE, SHEET, HEADING, LINES, ROWS, PARAGRAPHS))


def place(document: str, page: int, label: str | None, clause: str | None = None) -> str:
    """A clause takes the place of a heading, and stands beside a page."""
    cited = clause and HEADING * clause[0].isdigit() + clause
    if cited and is_place(label):
        return f"{document}, {cited}" + f", {label}" * (label or "").startswith((SLIDE, LINES))
    if is_place(label):
        return f"{document}, {label}"
    printed = f" (printed {label})" if label and label != str(page) else ""
    return f"{document}, page {page}{printed}" + f", {cited}" * bool(cited)


def at_cells(label: str | None, boxes: Sequence[Box | None]) -> str | None:
    """A sheet's label with these cells' addresses. There a box counts columns and rows from 1."""
    if not (label and label.startswith(SHEET) and any(boxes)):
        return label
    cells = (f"{_letters(int(box[0]))}{int(box[1])}" for box in boxes if box)
    return ", ".join([label.partition(": rows")[0], *dict.fromkeys(cells)])


def _letters(column: int) -> str:
    return _letters((column - 1) // 26) + chr(65 + (column - 1) % 26) if column else ""


def page_ranges(pages: list[int]) -> str:
    """[1, 2, 3, 7] as "1-3, 7"."""
    runs = [
        [page for _, page in run] for _, run in groupby(enumerate(pages), lambda p: p[1] - p[0])
    ]
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
