"""Pages to chunks that remember where on the page they lie."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from reactcli.document.blocks import Page

SECTION_REACH = 3
"""A heading names the text after it for so many pages."""


_CAPTION = re.compile(r"(table|figure|fig\.|chart|표|그림)\b", re.IGNORECASE)


class Span(NamedTuple):
    page: int
    start: int
    end: int
    section: str


def splitter(size: int, overlap: int) -> Callable[[str], list[str]]:
    from langchain_text_splitters.character import RecursiveCharacterTextSplitter

    return RecursiveCharacterTextSplitter(chunk_size=size, chunk_overlap=overlap).split_text


def split(pages: list[Page], size: int, overlap: int) -> Iterator[Span]:
    cut, section, since = splitter(size, overlap), "", 0
    for page in pages:
        headings = _heading_blocks(page)
        start = end = page.body[0]
        for text in cut(page.text[slice(*page.body)]):
            start = page.text.index(text, max(start, end - overlap))
            end = start + len(text)
            while headings and headings[0][0] < (start + end) / 2:
                section, since = headings.pop(0)[1], page.number
            yield Span(page.number, start, end, section * (page.number - since <= SECTION_REACH))
        if headings:
            section, since = headings[-1][1], page.number
        if _CAPTION.match(section):  # it names its own table or figure, and no later page
            section = ""


def _heading_blocks(page: Page) -> list[tuple[int, str]]:
    """Headings on consecutive lines are one, such as a company's name over a statement's."""
    blocks: list[list[int]] = []
    for start, end, _ in page.headings:
        if blocks and start == blocks[-1][1] + 1 and end - blocks[-1][0] < 160:
            blocks[-1][1] = end
        else:
            blocks.append([start, end])
    return [
        (start, " ".join(page.text[start:end].replace("\n", " / ").split()))
        for start, end in blocks
    ]
