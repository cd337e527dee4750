"""Rows to lines of text: a paragraph is unwrapped onto one line, and a table row keeps its own."""

import re
from itertools import pairwise
from statistics import median

from reactcli.readers.layout import Row, join
from reactcli.readers.pages import SOFT_HYPHEN, Line
from reactcli.readers.tables import table_lines

_ITEM = re.compile(r"([•·●○◦▪■□◆◇❍ㅇ※*–-]|\(?(\d{1,2}|[a-z가나다라마바사])[.)]|\[\d+\]) |[①-⑳]")
_LEADER = re.compile(r"(?: ?[.·…_]){5,}")


def lines(rows: list[Row], page_height: float) -> list[Line]:
    in_table = table_lines(rows)
    steps = [b.top - a.top for a, b in pairwise(rows) if 0.7 < (b.top - a.top) / a.height < 2.6]
    spacing = sorted(steps)[len(steps) // 3] if steps else 0
    groups: list[list[int]] = []
    for index in range(len(rows)):
        prose = index > 0 and index not in in_table and index - 1 not in in_table
        if prose and _runs_on(rows, index, spacing):
            groups[-1].append(index)
        else:
            groups.append([index])
    found = []
    for group in groups:
        words = [word for index in group for word in rows[index].words]
        text = in_table.get(group[0]) or join([word.text for word in words])
        if group[0] in in_table:
            words = words[:1]
        size = median(word.bottom - word.top for word in words)
        top = rows[group[0]].top / page_height
        found.append(Line(_LEADER.sub(" …", text), top, size, words[0].bold and words[-1].bold))
    return found


def _runs_on(rows: list[Row], index: int, spacing: float) -> bool:
    above, row = rows[index - 1], rows[index]
    before, text = above.cells[0].text, row.cells[0].text
    if abs(above.height - row.height) > 0.2 * row.height or _ITEM.match(text):
        return False
    unfinished = text[0].islower() and len(before) > 25 and before[-1] not in ".:?!"
    if row.top < above.top:  # the top of the next column
        return unfinished
    if row.top - above.top > max(1.2 * spacing, 1.3 * row.height):
        return False
    if before.endswith(SOFT_HYPHEN) or unfinished:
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
