"""CSV and TSV, with whichever separator gives most rows the same number of fields."""

import csv
import io
import re
from collections import Counter
from dataclasses import replace
from itertools import islice

from reactcli.errors import ReadError
from reactcli.readers.flow import grids, lines
from reactcli.readers.flow.source import Flow
from reactcli.readers.inputs import File, text_of

SEPARATORS = "\t;|,"
"""The first wins a tie: beside semicolons, a comma is a decimal mark."""
SAMPLE = 200
_NAMED = re.compile(r'"?sep=(.)"?\n')
"""Excel's way to name it."""


def read(file: File) -> Flow:
    text = text_of(file)
    csv.field_size_limit(len(text) + 1)
    named = _NAMED.match(text)
    separator = named[1] if named else max(SEPARATORS, key=lambda mark: _agreement(text, mark))
    rows = csv.reader(
        io.StringIO(text[named.end() if named else 0 :]), delimiter=separator, skipinitialspace=True
    )
    cells = (
        grids.cell(said, row, column)
        for row, fields in enumerate(rows, 1)
        for column, field in enumerate(fields, 1)
        if (said := lines.tidy(field))
    )
    slots = list(islice(cells, lines.MAX_CELLS + 1))
    if len(slots) > lines.MAX_CELLS:
        raise ReadError(f"It is over the limit of {lines.MAX_CELLS:,} cells. Split it.")
    made = grids.sheets(slots, "", [], [])
    return Flow([replace(sheet, number=number) for number, sheet in enumerate(made, 1)])


def _agreement(text: str, separator: str) -> int:
    rows = islice(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), SAMPLE)
    return max(Counter(len(row) for row in rows if row[1:]).values(), default=0)
