"""A memo or an answer as people write it, in plain text or Markdown, as a page of blocks."""

import re

from reactcli.document.blocks import Block, Kind, Page
from reactcli.document.captions import captioned
from reactcli.document.tables import Slot, Table

_SILENT = re.compile(
    r"^(```|~~~).*?^\1[^\n]*|<!--.*?-->|\A---\n.{0,2000}?\n---$|(?<=\])\([^\s()]+\)"
    r"|\b(?:https?://|www\.)[^\s)]+|\[\^?\d{1,3}\]:?|[\w.-]{1,200}\.(?:pdf|docx|xlsx|pptx|hwpx)\b"
    r"|\*+(?=\S)(?<![\d)]\*)|(?<=\S)\*+(?![\d(])|`|(?<!\w)_+|_+(?!\w)|^[ \t]*>|\\(?=[$%])",
    re.MULTILINE | re.DOTALL,
)
_ANY_SPACE = re.compile(r"(?<!\d)[^\S\t\n]|[^\S\t\n](?!\d{3})")
"""But one that keeps a number's groups together."""
_HEADING = re.compile(r" {0,3}#{1,6} +")
_RULE = re.compile(r"[\s|:=-]{3,}")
_ITEM = re.compile(r"\s*(?:[-+*•·○□]|\d{1,2}[.)]) ")
WRAPPED = 55
"""A line of so many characters that ends in mid-sentence was broken by an editor."""


def draft(text: str) -> Page:
    """Its text has the same length, with plain spaces, markup blanked and wrapped lines joined."""
    text = _ANY_SPACE.sub(" ", text)
    lines = _SILENT.sub(lambda match: re.sub(".", " ", match[0]), text).split("\n")
    blocks: list[Block] = []
    rows: list[tuple[int, str]] = []
    joined, at = list[str](), 0
    for number, line in enumerate([*lines, ""]):
        following = lines[number + 1] if number + 1 < len(lines) else ""
        tabular = "|" in line or "\t" in line.strip()
        if rows and not tabular:
            blocks += _table(rows)
            rows = []
        ending = "\n"
        if tabular:
            rows.append((at, line))
        elif (mark := _HEADING.match(line)) or (
            line.strip() and re.fullmatch("===+|---+", following)
        ):
            blocks.append(Block(Kind.HEADING, at + (mark.end() if mark else 0), at + len(line)))
        elif line.strip():
            ending = " " if runs_on(line, following) else ending
            start = blocks.pop().start if joined and joined[-1].endswith(" ") else at
            blocks.append(Block(Kind.PARAGRAPH, start, at + len(line)))
        joined.append(line + ending)
        at += len(line) + 1
    return captioned(Page(1, None, "".join(joined)[: len(text)], (0, len(text)), blocks), "")[0]


def runs_on(line: str, following: str) -> bool:
    starts_anew = _ITEM.match(following) or _HEADING.match(following) or "|" in following
    if starts_anew or not following.strip() or "\t" in following.strip():
        return False
    unfinished = len(line) >= WRAPPED or following.lstrip()[0].islower()
    return line.rstrip().endswith(".") or (unfinished and not line.rstrip().endswith(":"))


def _table(lines: list[tuple[int, str]]) -> list[Block]:
    start, end = lines[0][0], lines[-1][0] + len(lines[-1][1])
    rows = [(at, line) for at, line in lines if not _RULE.fullmatch(line)]
    if len(rows) < 2:
        return [Block(Kind.PARAGRAPH, start, end)]
    slots = []
    for row, (at, line) in enumerate(rows):
        pieces = line.split("|" if "|" in line else "\t")
        for column, piece in enumerate(pieces, -(line.lstrip()[:1] == "|")):
            if text := piece.strip():
                slots.append(Slot(text, row, column, start=at + piece.index(text)))
            at += len(piece) + 1
    return [Block(Kind.TABLE, start, end, table=Table(tuple(slots), 1))]
