"""Much lines up that is no table: lists, contents pages, a chart's labels, spaced-out prose."""

import re
from itertools import pairwise

from reactcli.document.numbering import opening_number
from reactcli.document.tables import Slot, is_amount
from reactcli.readers.layout.rows import OPENER
from reactcli.readers.layout.slots import Found

_MARKER = re.compile(r"\W|\(?[\dA-Za-z]{1,3}([.)-]\d{0,2}){0,3}\)?\.?|\[\d+\]|[⁰¹²³⁴-⁹⁽⁾]+")


def is_table(found: Found, on_figure: bool) -> bool:
    slots, header_rows, columns, _ = found.grid
    body = [slot for slot in slots if slot.row >= header_rows]
    rows = {slot.row for slot in body if slot.column}
    if len(columns) < 2 or not rows:
        return False
    values = [slot for slot in body if slot.column]
    amounts = sum(is_amount(slot.text) for slot in values)
    filled = len([slot for slot in body if slot.row in rows]) / (len(rows) * len(columns))
    labels = [slot for slot in body if not slot.column and slot.row in rows]
    spanning = sum(slot.column_span > 1 for slot in values) / len(values)
    if (
        filled < (0.8 if on_figure else 0.4 if amounts * 2 > len(values) else 0.55)
        or spanning > 0.3
    ):
        return False
    if on_figure and (len(rows) < 2 or len(labels) < 0.8 * len(rows)):
        return False
    if _is_contents(slots, len(columns)):
        return False
    if amounts * 2 >= len(values):
        return (
            bool(header_rows)
            or sum(not is_amount(slot.text) for slot in labels) * 2 > len(rows)
            or len(rows) > 2
        )
    if len(columns) == 2:
        marked = sum(bool(OPENER.match(s.text) and s.text[1:2] == " ") for s in slots)
        listed = sum(bool(_MARKER.fullmatch(s.text)) for s in slots if not s.column)
        numbers = (opening_number(f"{s.text} A") for s in slots if not s.column)
        are_clauses = all(number and number.style not in ("1", "1.") for number in numbers)
        if (
            len(rows) < 2
            or (are_clauses and sum(len(slot.text) for slot in values) > 40 * len(values))
            or marked * 2 > len(slots)
            or (listed > len(labels) and not found.grid.headed)
        ):
            return False
    running = sum(slot.text[0].islower() and len(slot.text) > 15 for slot in slots)
    return running < 0.4 * len(slots) and (
        len(rows) > 1 or amounts > 0 or (len(columns) > 2 and filled == 1)
    )


def _is_contents(slots: list[Slot], width: int) -> bool:
    last = [slot.text for slot in slots if slot.column == width - 1]
    pages = [int(text) for text in last if text.isdecimal() and len(text) < 4]
    titled = re.match(r"(?i)\d{1,3}$|pages?\b|[ivx]+$|쪽|페이지", last[0])
    titles = [slot.text for slot in slots if slot.column == width - 2]
    rising = sum(a <= b for a, b in pairwise(pages)) >= 0.9 * (len(pages) - 1)
    return (
        bool(titled)
        and width <= 3
        and sum(map(is_amount, titles)) * 2 < len(titles)
        and len(pages) >= max(5, 0.7 * len(last))
        and rising
        and pages[0] < pages[-1]
    )
