"""Plain text, cited by its lines."""

from reactcli.document.drafts import runs_on
from reactcli.document.tables import Slot
from reactcli.readers.flow import lines
from reactcli.readers.flow.source import Flow, sections
from reactcli.readers.formats import Format, Source
from reactcli.readers.inputs import File, text_of
from reactcli.readers.pages import Line


def _open(file: File, password: str | None) -> Source:
    return Flow(sections(*typed_lines(text_of(file))))


def typed_lines(text: str) -> tuple[list[Line], list[int]]:
    """Its paragraphs and tables, and the line on which each starts, with that after the last."""
    rows = text.rstrip().split("\n")
    found, numbers, start = [], list[int](), 0
    for at, (row, following) in enumerate(zip(rows, [*rows[1:], ""], strict=True)):
        tabbed = "\t" in row.strip()
        if "\t" in following.strip() if tabbed else _is_wrapped(row) and runs_on(row, following):
            continue
        slots = [
            Slot(cell, number, column)
            for number, line in enumerate(rows[start : at + 1] if tabbed else ())
            for column, cell in enumerate(line.split("\t"))
        ]
        made = lines.table(slots) if tabbed else lines.line(" ".join(rows[start : at + 1]))
        found += made
        numbers += [start + 1] * len(made)
        start = at + 1
    return found, [*numbers, len(rows) + 1] if found else []


def _is_wrapped(row: str) -> bool:
    """A line that ends its sentence is taken to end its paragraph."""
    return bool(row.strip()) and not row.rstrip().endswith(".")


FORMAT = Format("text", 2, (".txt",), _open, in_software=True, typed=True)
