"""What repeats in the margins: running headers and footers, and printed page numbers."""

import re
from collections import Counter

from reactcli.document.numbering import ROMANS
from reactcli.readers.pages import Sheet

MARGIN = 0.12
_NUMBER = r"(?P<prefix>[A-Z]{1,2}-)?(?P<number>\d{1,5}|[ivx]{1,7})"
PAGE_NUMBER = re.compile(
    rf"[-–—(\[| ]*(?:[Pp]age |PAGE |p\. ?)?{_NUMBER}(?: ?(?:of|/) ?\d+| ?쪽| ?페이지)?[-–—)\]|. ]*"
)
_BESIDE = [
    re.compile(rf"\b(?:[Pp]age|PAGE) {_NUMBER}\b"),
    re.compile(rf"^{_NUMBER} "),
    re.compile(rf" {_NUMBER}$"),
]


def _outermost(sheet: Sheet) -> list[int]:
    prose = (index for index, line in enumerate(sheet.lines) if line.parts)
    order = sorted(prose, key=lambda index: sheet.lines[index].top)
    return [i for i in dict.fromkeys(order[:-4:-1] + order[:3]) if len(sheet.lines[i].text) < 160]


def _in_margin(sheet: Sheet, index: int) -> bool:
    return not MARGIN < sheet.lines[index].top < 1 - MARGIN


def printed_numbers(sheets: list[Sheet]) -> dict[int, tuple[str, int]]:
    """By page: the printed number and its line. It must count on from a nearby page's."""
    seen: dict[int, dict[tuple[str, int], tuple[str, int]]] = {}
    for sheet in sheets:
        offers = seen[sheet.number] = {}
        for index in _outermost(sheet):
            text = sheet.lines[index].text
            patterns = _BESIDE if _in_margin(sheet, index) and len(sheet.lines) > 1 else []
            for match in filter(
                None, [PAGE_NUMBER.fullmatch(text), *(p.search(text) for p in patterns)]
            ):
                prefix, number = match["prefix"] or "", match["number"]
                value = int(number) if number.isdecimal() else ROMANS.get(number, 0)
                if value and (match.re is PAGE_NUMBER or not 1900 <= value <= 2100):
                    series = (prefix if number.isdecimal() else "roman", value - sheet.number)
                    offers.setdefault(series, (prefix + number, index))
    votes = Counter(series for offers in seen.values() for series in offers)
    found = {}
    for page, offers in seen.items():
        near = [s for s in offers if any(s in seen.get(page + step, ()) for step in (-2, -1, 1, 2))]
        if near:
            found[page] = offers[max(near, key=votes.__getitem__)]
    return found


def running_lines(sheets: list[Sheet], printed: dict[int, tuple[str, int]]) -> dict[int, set[int]]:
    """By page: the lines that only repeat an earlier page's header or footer."""
    places: dict[tuple[str, int], list[tuple[int, int]]] = {}
    running: dict[int, set[int]] = {sheet.number: set() for sheet in sheets}
    for sheet in sheets:
        label, label_line = printed.get(sheet.number, ("", -1))
        for index in _outermost(sheet):
            line = sheet.lines[index]
            if index == label_line and PAGE_NUMBER.fullmatch(line.text):
                running[sheet.number].add(index)
            elif _in_margin(sheet, index):
                text = line.text.replace(label, "") if index == label_line else line.text
                places.setdefault((text, line.top < 0.5), []).append((sheet.number, index))
    for repeats in places.values():
        if len(repeats) >= max(3, min(8, len(sheets) * 0.4)):
            for page, index in repeats[1:]:
                running[page].add(index)
    return running
