"""Rows to paragraphs: wrapped lines are put back together."""

from itertools import pairwise
from statistics import median

from reactcli.document.blocks import ITEM
from reactcli.readers.layout.marks import Word, box_of, join
from reactcli.readers.layout.rows import Row
from reactcli.readers.pages import SOFT_HYPHEN, Line


def line_spacing(rows: list[Row]) -> float:
    steps = [b.top - a.top for a, b in pairwise(rows) if 0.7 < (b.top - a.top) / a.height < 2.6]
    return sorted(steps)[len(steps) // 3] if steps else 0


def paragraphs(rows: list[Row], spacing: float, page_height: float) -> list[Line]:
    groups: list[list[list[Word]]] = []
    for index, row in enumerate(rows):
        if index and not row.cells[1:] and _runs_on(rows, index, spacing):
            groups[-1][-1] += row.words
        elif row.cells[1:] and all(
            len(c.words) > 8 and c.words[-1].top > c.words[0].bottom - 3 for c in row.cells
        ):
            groups += ([list(cell.words)] for cell in row.cells)  # short columns, side by side
        else:
            groups.append([list(cell.words) for cell in row.cells])
    found = []
    for parts in groups:
        first, box = parts[0], box_of([word for part in parts for word in part])
        size = median(word.bottom - word.top for word in first[:9])
        texts = [join([word.text for word in part]) for part in parts]
        found.append(Line(texts, box[1] / page_height, size, first[0].bold and first[-1].bold, box))
    return found


def _runs_on(rows: list[Row], index: int, spacing: float) -> bool:
    above, row = rows[index - 1], rows[index]
    before, text = above.cells[-1].text, row.cells[0].text
    if abs(above.height - row.height) > 0.2 * row.height or ITEM.match(text) or text[0] in "☐☑☒":
        return False
    if above.cells[1:] and (len(before) < 40 or row.left > above.cells[-1].left + row.height):
        return False
    unfinished = text[0].islower() and len(before) > 25 and before[-1] not in ".:?!"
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
