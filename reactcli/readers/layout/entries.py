"""A form's values, each put beside the label that a person would read with it."""

from reactcli.readers.layout.marks import DOTS, Entry, Surface, Word, usual_height


def place(surface: Surface) -> None:
    printed, height = list(surface.words), usual_height(surface.words)
    after: dict[int, list[Word]] = {}
    for entry in surface.entries:
        left, top, right, bottom = entry.box
        middle = (top + bottom) / 2
        level = [
            w for w in printed if top - 2 < (w.top + w.bottom) / 2 < bottom + 2 and w.text != DOTS
        ]
        before = max((w for w in level if w.left < left), key=lambda w: w.left, default=None)
        beyond = min((w for w in level if w.left >= left), key=lambda w: w.left, default=None)
        end = min(right, left + 0.5 * height * len(entry.text))
        value = Word(entry.text, left, middle - height / 2, end, middle + height / 2)
        in_column = any(_stacked(entry, other) for other in surface.entries[:300])
        label = [] if in_column or entry.tick else _label_line(entry, printed, height)
        if entry.typed and not (before and _fills_blank(entry, before, level, surface)):
            before, beyond, label, in_column = None, None, [], False
        leads = entry.tick or not (before or label)
        if (
            beyond
            and leads
            and beyond.left - right < min(2 * height, left - before.right if before else 1e6)
        ):
            value = beyond._replace(text=entry.text, left=left, right=beyond.left - 1)
            after.setdefault(id(beyond), []).append(value)
            continue
        if label and not (before and left - before.right < 3 * height):
            last = label[-1]
            value = last._replace(
                text=entry.text, left=last.right + 2, right=last.right + 4, bold=False
            )
            after.setdefault(id(last), []).append(value)
        elif before:
            value = value._replace(top=before.top, bottom=before.bottom)
            after.setdefault(id(before), []).append(value)
        elif in_column:
            surface.words.append(value)
        elif entry.text != "☐":
            surface.notes.append(f"{entry.name}: {entry.text}")
    surface.words = [w for word in surface.words for w in (word, *after.get(id(word), ()))]


def _stacked(entry: Entry, other: Entry) -> bool:
    """Fields with no room for a label between them are a column of a table."""
    gap = max(other.box[1] - entry.box[3], entry.box[1] - other.box[3])
    return -3 < gap < 7 and abs(other.box[0] - entry.box[0]) < 3


def _label_line(entry: Entry, words: list[Word], height: float) -> list[Word]:
    """The short line just over a field or just under it, whichever is nearer."""
    left, top, right, bottom = entry.box
    near = [
        (gap, word)
        for word in words
        if left - height < word.left < right
        and -0.6 * height < (gap := max(top - word.bottom, word.top - bottom + 1)) < height
    ]
    if not near:
        return []
    nearest = min(near, key=lambda pair: pair[0])[1]
    line = [
        word for word in words if abs(word.top - nearest.top) < 2 and word.left >= left - height
    ]
    label: list[Word] = []
    for word in sorted(line, key=lambda word: word.left):
        if label and word.left - label[-1].right > 0.8 * height:
            break
        label.append(word)
    return label if len(label) <= 14 else []


def _fills_blank(entry: Entry, before: Word, level: list[Word], surface: Surface) -> bool:
    left, top, right, bottom = entry.box
    lined = any(
        top < at < bottom + 6 and start < right and left < end for at, start, end in surface.across
    )
    dotted = any(
        w.text == DOTS and w.left < right and left < w.right and top < w.bottom and w.top < bottom
        for w in surface.words
    )
    return (
        lined or dotted or before.text.endswith(":") or (len(level) <= 5 and before.text[-1] != ".")
    )
