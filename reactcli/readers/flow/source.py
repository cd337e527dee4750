"""A file with no fixed pages. Its parts stand in for them, each labelled with its place."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from reactcli.document import places
from reactcli.document.blocks import Kind
from reactcli.document.captions import FIGURE
from reactcli.document.tables import Box
from reactcli.errors import ReadError
from reactcli.readers.flow.lines import level_of
from reactcli.readers.headings import heading, with_titles
from reactcli.readers.pages import MAX_PAGES, About, Drawn, Line, Sheet

PART = 4000
"""Characters, after which a long section goes on in another part."""


@dataclass
class Flow:
    sheets: list[Sheet]
    title: str = ""
    warnings: Sequence[str] = ()

    def describe(self) -> About:
        if len(self.sheets) > MAX_PAGES:
            raise ReadError(f"It has over {MAX_PAGES:,} sections, slides or sheets. Split it.")
        headings = [
            (level_of(line), line.text, sheet.number)
            for sheet in self.sheets
            for line in sheet.lines
            if line.kind is Kind.HEADING
        ]
        top = min(headings, default=(0,))[0]
        marks = [(level - top, text, number) for level, text, number in headings]
        return About([None] * len(self.sheets), self.title, marks, [*self.warnings], flows=True)

    def read(self, number: int, address: Any, ocr: str, slow: Callable[[], None]) -> Sheet:
        return self.sheets[number - 1]

    def draw(
        self, address: Any, quotes: list[str], boxes: list[Box], window: Box | None
    ) -> tuple[bytes, bool]:
        raise ReadError("This kind of file has no pages to draw.")

    def close(self) -> None:
        """It holds nothing open."""


def sheet(number: int, label: str, lines: list[Line]) -> Sheet:
    """With notes and figures set apart from the text."""
    made = Sheet(number, label, [], is_fixed=False)
    for at, line in enumerate(lines):
        if line.kind is Kind.NOTE:
            made.notes.append(line.text)
        elif line.kind is Kind.FIGURE:
            near = (other.text for other in (*lines[at + 1 : at + 2], *made.lines[-1:]))
            caption = next(filter(FIGURE.match, near), "")
            made.figures.append(Drawn(None, line.text, caption, len(made.lines)))
        else:
            made.lines.append(line)
    return made


def sections(lines: list[Line], numbers: Sequence[int] = ()) -> list[Sheet]:
    """A part for each heading. `numbers` are those of the lines of a text file, to cite by."""
    stated = any(line.kind is Kind.HEADING and level_of(line) for line in lines)
    lines = [_settled(line, stated) for line in (lines if numbers else with_titles(lines))]
    starts, size = [0], 0
    for at, line in enumerate(lines):
        is_full = (
            size > PART and line.kind is Kind.PARAGRAPH and not lines[at - 1].text.endswith(":")
        )
        if size and (line.kind is Kind.HEADING or is_full):
            starts.append(at)
            size = 0
        if line.kind not in (Kind.HEADING, Kind.NOTE):
            size += sum(len(slot.text) for slot in line.grid.slots) if line.grid else len(line.text)
    sheets, title = list[Sheet](), ""
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        own = lines[start:end]
        title = next((line.text for line in reversed(own) if line.kind is Kind.HEADING), title)
        if numbers:
            label = f"{places.LINES}{numbers[start]}-{numbers[end] - 1}"
        else:
            label = places.HEADING + title if title else f"{places.PARAGRAPHS}{start + 1}-{end}"
        sheets.append(sheet(len(sheets) + 1, label[:120], own))
    return sheets


def _settled(line: Line, stated: bool) -> Line:
    """Where the author used no heading styles, a line's looks decide."""
    if line.kind or line.grid:
        return line
    is_heading = not stated and heading(line, 1) == [line.text] and not FIGURE.match(line.text)
    return line._replace(kind=Kind.HEADING if is_heading else Kind.PARAGRAPH)
