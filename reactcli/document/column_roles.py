"""The columns of a table that hold no figures: labels, pointers to notes, and units."""

import re
from collections import defaultdict
from collections.abc import Container

from reactcli import language
from reactcli.document.tables import Slot, Table, is_blank

_POINTS_TO_NOTES = language.pattern(lambda lexicon: lexicon.references)
_GIVES_UNITS = language.pattern(lambda lexicon: lexicon.unit_header)
_REFERENCE = re.compile(
    r"(?:[\[(]?[A-Z]?\.? ?\d{1,3}(?:\.\d{1,2})*(?:\(\w+\)|[a-z])?[\])]?[,&/– -]*)+"
)
_NOTE_NUMBER = re.compile(r"\d\d?(?:\.\d\d?)?(?: ?\(?[a-z]\)?)?(?:, ?\d\d?)*")


def body_columns(table: Table) -> dict[int, list[Slot]]:
    """Without dashes that stand for nothing."""
    found: dict[int, list[Slot]] = defaultdict(list)
    for slot in table.slots:
        if slot.row >= table.header_rows and not is_blank(slot.text):
            found[slot.column].append(slot)
    return dict(found)


def reference_columns(table: Table) -> set[int]:
    """Its header says so. Or it has none, stands before the years, and holds small numbers."""
    found, over = set(), table.headers
    for column, slots in body_columns(table).items():
        if own := [slot.text for slot in over[column] if slot.column]:
            is_named = any(map(_POINTS_TO_NOTES.fullmatch, own))
            refers = is_named and 2 * sum(bool(_REFERENCE.fullmatch(s.text)) for s in slots) > len(
                slots
            )
        else:
            is_first = column == 1 and len(over) > 3 and all(over[2:])
            refers = is_first and all(_NOTE_NUMBER.fullmatch(slot.text) for slot in slots)
        found |= {column} if refers else set()
    return found


def unit_column(table: Table) -> int | None:
    """Under "Units" there may be counts instead."""
    for column, slots in body_columns(table).items():
        is_named = column and any(_GIVES_UNITS.fullmatch(s.text) for s in table.headers[column])
        if is_named and not any(slot.text[0].isdigit() and slot.text[0] != "0" for slot in slots):
            return column
    return None


def label_columns(table: Table, figures: Container[Slot], dated: set[int]) -> list[int]:
    """The first, with words or years right after it. If those are figures, the words further on."""
    columns, references = body_columns(table), reference_columns(table)
    if not any(slot in figures for column in columns if column for slot in columns[column]):
        return [0]
    worded = {c for c, own in columns.items() if 2 * sum(s in figures for s in own) < len(own)}
    count = 1
    while count < table.width - 1 and count in worded | dated:
        count += 1
    first = [column for column in range(count) if column not in references]
    is_named = not (worded | dated).isdisjoint(first) or 0 not in columns
    return first if is_named else sorted(worded - references) or first
