"""Where the words of a memo's text stand among the runs of its Word file.

The text has what the file only implies, such as list numbers and footnote marks. So the two are
matched word by word, which also tells one of two equal sentences from the other.
"""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from docx.oxml.ns import qn

from reactcli.language.words import RAISED_MARKS
from reactcli.reports.word.aligning import aligned

P, RUN, TEXT, PROPERTIES = map(qn, ("w:p", "w:r", "w:t", "w:rPr"))
_WORD = re.compile(rf"(?:(?![{RAISED_MARKS}])[\w\u0300-\u036f])+")
_UNSEEN = {qn("w:del"), qn("w:moveFrom")}
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_NOTE_MARKS = {qn("w:footnoteReference"), qn("w:endnoteReference")}
_SPACES = set(map(qn, ("w:tab", "w:br", "w:cr", "w:ptab", "w:noBreakHyphen")))

Place = tuple[Any, int]
"""A text element, and an offset into its text."""


class Anchors:
    def __init__(self, text: str, body: Any, notes: dict[tuple[str, str], Any]) -> None:
        """`notes` has each footnote and endnote by the tag and the id of its mark."""
        self._text, self._stories = text, list[Any]()
        self._places: list[Place | None] = []
        characters = []
        for paragraph, story in _in_reading_order(body, notes):
            for character, place in [*_characters(paragraph), ("\n", None)]:
                characters.append(character)
                self._places.append(place)
                self._stories.append(story)
        self._own = "".join(characters)
        self._pairs = _matched(text, self._own)

    def span(self, start: int, end: int) -> tuple[int, int] | None:
        """The file's characters for a span of the text. Words that are not in it, such as a
        chart's, get the nearest word before them."""
        first, last = (bisect_left(self._pairs, at, key=lambda p: p[0][0]) for at in (start, end))
        if not (pairs := self._pairs[first:last]):
            return self._pairs[max(0, first - 1)][1] if self._pairs else None
        story = self._stories[pairs[0][1][0]]
        pairs = [pair for pair in pairs if self._stories[pair[1][0]] is story]
        ((left, _), (begin, _)), ((_, right), (_, stop)) = pairs[0], pairs[-1]
        while left > start and begin and self._is_same(left - 1, begin - 1):  # signs and brackets
            left, begin = left - 1, begin - 1
        while right < end and self._is_same(right, stop):
            right, stop = right + 1, stop + 1
        return begin, stop

    def _is_same(self, ours: int, theirs: int) -> bool:
        return self._places[theirs] is not None and self._text[ours] == self._own[theirs]

    def run_from(self, start: int) -> Any:
        """The run that starts at a character of the file, cut to do so. A cut moves the text that
        follows it, so take all places from the last to the first."""
        place = self._places[start]
        assert place
        return _cut(*place)

    def run_to(self, end: int) -> Any:
        """As `run_from`, for the run that ends before one."""
        place = self._places[end - 1]
        assert place
        _cut(place[0], place[1] + 1)
        return place[0].getparent()


def _in_reading_order(body: Any, notes: dict[tuple[str, str], Any]) -> Iterator[tuple[Any, Any]]:
    """Each paragraph with its note, or with the body. As the reader has it, a note follows the
    paragraph or the table that it is about."""
    for block in body:
        yield from ((paragraph, body) for paragraph in block.iter(P))
        for mark in block.iter(*_NOTE_MARKS):
            if (note := notes.get((mark.tag, mark.get(qn("w:id"))))) is not None:
                yield from ((paragraph, note) for paragraph in note.iter(P))


def _characters(paragraph: Any) -> Iterator[tuple[str, Place | None]]:
    """As it reads with every tracked change accepted. A text box is a paragraph of its own."""
    for run in paragraph.iter(RUN):
        above = list(run.iterancestors())
        is_gone = any(one.tag in _UNSEEN or one.tag == _FALLBACK for one in above)
        if is_gone or next(one for one in above if one.tag == P) is not paragraph:
            continue
        if run.xpath("w:rPr/w:vanish[not(@w:val='0' or @w:val='false')]"):
            continue
        is_raised = run.xpath("w:rPr/w:vertAlign[@w:val='superscript']")
        for part in run:
            if part.tag == TEXT and not is_raised:
                yield from ((char, (part, at)) for at, char in enumerate(part.text or ""))
            elif part.tag == TEXT or part.tag in _SPACES or part.tag in _NOTE_MARKS:
                yield " ", None


def _matched(text: str, own: str) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    """The spans of each word in both."""
    ours, theirs = (list(_WORD.finditer(one)) for one in (text, own))
    spelled = ([unicodedata.normalize("NFKC", word[0]) for word in one] for one in (ours, theirs))
    return [(ours[a].span(), theirs[b].span()) for a, b in aligned(*spelled)]


def _cut(text: Any, offset: int) -> Any:
    """Make a run start at an offset of a text element. Gives that run, if anything follows."""
    run = text.getparent()
    moved = list(text.itersiblings())
    if offset == 0:
        moved.insert(0, text)
    elif offset < len(text.text):
        moved.insert(0, deepcopy(text))
        text.text, moved[0].text = text.text[:offset], text.text[offset:]
        for part in (text, moved[0]):
            part.set(qn("xml:space"), "preserve")
    if not moved or all(part.tag == PROPERTIES or part in moved for part in run):
        return run
    rest = run.makeelement(RUN, run.attrib)
    rest.extend([*map(deepcopy, run.findall(PROPERTIES)), *moved])
    run.addnext(rest)
    return rest
