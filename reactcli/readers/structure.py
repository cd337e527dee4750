"""What only the whole document shows: real hyphens, headings, the title and the language."""

import re
from collections import Counter

from reactcli.passages import CELL
from reactcli.readers import margins
from reactcli.readers.pages import SOFT_HYPHEN, Content, Line, Page, Sheet
from reactcli.words import STOP_WORDS, language

_BROKEN = re.compile(rf"(?<![\w-])([\w-]*){SOFT_HYPHEN}(\w*)")
_NUMBERED = re.compile(r"(제 ?\d+ ?[장절편]|[IVXⅠ-Ⅻ]+\.|(Chapter|Appendix|Note|Item|Part) \w+\b)")
_FILE_NAME = re.compile(r"\.\w{2,4}$|^(untitled|microsoft|slide|powerpoint)|^\S*\d\S*$", re.I)


def assemble(sheets: list[Sheet], title: str, bookmarks: list[tuple[int, str, int]]) -> Content:
    printed = margins.printed_numbers(sheets)
    running = margins.running_lines(sheets, printed)
    sizes: Counter[float] = Counter()
    vocabulary: set[str] = set()
    for line in (line for sheet in sheets for line in sheet.lines):
        sizes[round(line.size, 1)] += len(line.text)
        vocabulary.update(re.findall(r"[\w-]+", _BROKEN.sub("", line.text).lower()))
    body_size = max(sizes, key=sizes.__getitem__, default=1)
    # Many producers label every page with its position, which says nothing of what is printed.
    labelled = any(sheet.label not in ("", str(sheet.number)) for sheet in sheets)

    pages = []
    for sheet in sheets:
        label = printed.get(sheet.number, (sheet.label, 0))[0]
        sheet.lines = [line._replace(text=_mend(line.text, vocabulary)) for line in sheet.lines]
        label = (sheet.label if labelled else label) or label
        pages.append(_page(sheet, label or None, running[sheet.number], body_size))
    sample = " ".join(page.text[:1000] for page in pages[:: len(pages) // 20 + 1])
    if len(title) < 4 or _FILE_NAME.search(title):
        title = _title(sheets)
    unread = [sheet.number for sheet in sheets if sheet.unread]
    return Content(pages, title[:200], language(sample), bookmarks, unread)


def _mend(text: str, vocabulary: set[str]) -> str:
    """Close up a word broken at a line's end, but keep the hyphen of a compound."""

    def mended(match: re.Match[str]) -> str:
        first, second = match[1], match[2]
        closed, kept = first + second, f"{first}-{second}"
        if closed.lower() in vocabulary and closed.isalpha():
            return closed
        both_words = {first.lower(), second.lower()} <= vocabulary and len(first) > 2
        plain = closed.isalpha() and (second.islower() or closed.isupper())
        return kept if kept.lower() in vocabulary or both_words or not plain else closed

    return _BROKEN.sub(mended, text) if SOFT_HYPHEN in text else text


def _page(sheet: Sheet, label: str | None, running: set[int], body_size: float) -> Page:
    if len(running) == len(sheet.lines):
        running = set()
    edges = [sheet.lines[index] for index in sorted(running)]
    text = "".join(line.text + "\n" for line in edges if line.top < 0.5)
    start, headings = len(text), []
    for index, line in enumerate(sheet.lines):
        if index not in running:
            if heading := _heading(line, body_size):
                size = round(line.size / body_size, 2)
                headings.append((len(text), len(text) + len(heading), size))
            text += line.text + "\n"
    text += "".join(note + "\n" for note in sheet.notes)
    end = max(start, len(text) - 1)
    text += "".join(line.text + "\n" for line in edges if line.top >= 0.5)
    return Page(sheet.number, label, text[:-1], (start, end), headings, sheet.figures)


def _heading(line: Line, body_size: float) -> str:
    """The start of the line, if it is a heading. It may share its line with one other label."""
    first, *others = line.text.rstrip("| ").split(CELL)
    others = list(filter(None, others))
    if others and first and len(first) < 9 and not others[1:]:  # "Item 7. | Discussion"
        first, others = line.text.rstrip("| "), []
    if others and (others[1:] or len(first.split()) < 3 or re.search(r"\d", others[0])):
        return ""
    return first if first and _is_heading(line._replace(text=first), body_size) else ""


def _is_heading(line: Line, body_size: float) -> bool:
    text = line.text
    letters = sum(char.isalpha() for char in text[:130])
    if len(text) > 120 or letters < max(2, len(text) * 0.4) or text[0] == "|":
        return False
    if text[0].islower() or text[0] in "(•" or text[-1] in ",;:" or " …" in text:
        return False
    if line.size > body_size * 1.15 or line.bold:
        return text[-1] != "." or len(text) < 70
    capitals = text.isupper() and letters > 6 and text.isascii()
    # Fonts often hide their weight, so a line in title case counts too.
    names = [word for word in text.split() if word not in STOP_WORDS]
    titled = len(names) > 2 and all(word[0].isupper() for word in names)
    return text[-1] != "." and len(text) < 80 and bool(capitals or titled or _NUMBERED.match(text))


def _title(sheets: list[Sheet]) -> str:
    """The largest lines near the start."""
    lines = next((sheet.lines for sheet in sheets if sheet.lines), [])[:40]
    worded = [line for line in lines if sum(map(str.isalpha, line.text)) > 3]
    short = [line for line in worded if len(line.text) < 160]
    largest = max((round(line.size) for line in short), default=0)
    return " ".join([line.text for line in short if round(line.size) == largest][:2])
