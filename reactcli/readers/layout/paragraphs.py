"""Rows to paragraphs: wrapped lines are put back together."""

import re
from itertools import pairwise
from statistics import median

from reactcli.document.blocks import ITEM
from reactcli.document.numbering import opening_number
from reactcli.language.words import STOP_WORDS
from reactcli.readers.layout.marks import Word, box_of, join
from reactcli.readers.layout.rows import Row
from reactcli.readers.pages import SOFT_HYPHEN, WRAP, Line

_LEAD_ON = {"a", "an", "the", "of", "to", "in", "by", "for", "with", "-", "−"}
_SIGN = re.compile(rf"(?:^\(?|\d)[-−–△{SOFT_HYPHEN}][$€£]?$")


def line_spacing(rows: list[Row]) -> float:
    steps = [b.top - a.top for a, b in pairwise(rows) if 0.7 < (b.top - a.top) / a.height < 2.6]
    return sorted(steps)[len(steps) // 3] if steps else 0


def paragraphs(rows: list[Row], spacing: float, page_height: float) -> list[Line]:
    groups: list[list[list[Word]]] = []
    wraps: dict[int, bool] = {}
    for index, row in enumerate(rows):
        if index and not row.cells[1:] and _runs_on(rows, index, spacing):
            ends = groups[-1][-1][-1].text[-1], row.words[0].text[0]
            if min(ends) >= "가" and max(ends) <= "힣":
                wraps[id(row.words[0])] = row.words[0].after_break
            groups[-1][-1][-2:] = _across_break(groups[-1][-1][-2:], row.words)
        elif row.cells[1:] and all(
            len(c.words) > 8 and c.words[-1].top > c.words[0].bottom - 3 for c in row.cells
        ):
            groups += ([list(cell.words)] for cell in row.cells)  # short columns, side by side
        else:
            groups.append([list(cell.words) for cell in row.cells])
    # A file that draws the space at the end of some lines has none where it draws none.
    mark = "\b" + WRAP * all(wraps.values())
    found = []
    for parts in groups:
        first, box = parts[0], box_of([word for part in parts for word in part])
        size = median(word.bottom - word.top for word in first[:9])
        marked = ([mark * wraps.get(id(w), False) + w.text for w in part] for part in parts)
        texts = [join(pieces).replace(" \b", "") for pieces in marked]
        if texts[1:] and _hangs(*texts[:2]):
            texts[:2] = [" ".join(texts[:2])]
        found.append(Line(texts, box[1] / page_height, size, first[0].bold and first[-1].bold, box))
    return found


def _hangs(first: str, rest: str) -> bool:
    """A clause's number is often set out in the margin."""
    number = opening_number(f"{first} A")
    is_whole = number and number.end > len(first) and number.style != "1"
    return bool(is_whole) and len(f"{first} {rest}".split()) > 2 and not rest[0].isdigit()


def _across_break(before: list[Word], after: list[Word]) -> list[Word]:
    """A sign stays with its figure. A dash in a sentence never follows a word such as "of"."""
    last, first = before[-1], after[0]
    is_dash = last.text in ("-", "–", SOFT_HYPHEN) and before[0].text not in STOP_WORDS
    if is_dash or not _SIGN.search(last.text) or not first.text.lstrip("$€£")[:1].isdigit():
        return before + after
    signed = first._replace(text=last.text.replace(SOFT_HYPHEN, "-") + first.text)
    return [*before[:-1], signed, *after[1:]]


def _runs_on(rows: list[Row], index: int, spacing: float) -> bool:
    above, row = rows[index - 1], rows[index]
    before, text = above.cells[-1].text, row.cells[0].text
    if abs(above.height - row.height) > 0.2 * row.height or ITEM.match(text) or text[0] in "☐☑☒":
        return False
    number = opening_number(text) if before[-1] in ".:;" else None
    if number and number.style != "1" and not text[number.end : number.end + 1].islower():
        return False
    if above.cells[1:] and (len(before) < 40 or row.left > above.cells[-1].left + row.height):
        # After a run-in heading, the first line has room for only a word or two.
        is_run_in = len(above.cells) == 2 and above.words[0].bold and not above.words[-1].bold
        is_next = abs(row.left - above.left) < 2 and 0 < row.top - above.top < 1.5 * row.height
        return is_run_in and is_next and text[0].islower()
    is_open = text[0].islower() or above.words[-1].text in _LEAD_ON
    unfinished = is_open and len(before) > 25 and before[-1] not in ".:?!"
    if row.top < above.top:  # the top of the next column
        return unfinished
    if row.top - above.top > max(1.2 * spacing, 1.3 * row.height):
        return False
    if unfinished or (before.endswith(SOFT_HYPHEN) and (text[0].islower() or len(before) > 40)):
        return True
    if len(before) < 80 and (before.isupper() or text.isupper()) and before.isascii():
        return False
    if above.words[0].bold and above.words[-1].bold and (len(before) < 80 or not row.words[0].bold):
        return False
    if text[0] == "(" and text[-1] == ")" and len(before) < 70:  # a caption under a title
        return False
    # A line was wrapped if the next word would not have fitted on it.
    near = rows[max(0, index - 4) : index + 3]
    margin = max(r.right for r in near if abs(r.left - above.left) < 4 * above.height)
    first = row.words[0]
    full = above.right + (first.right - first.left) + row.height > margin
    indented = before[-1] in ".:?!" and row.left > above.left + 0.7 * row.height
    return full and not indented and above.right - above.left > 13 * above.height
