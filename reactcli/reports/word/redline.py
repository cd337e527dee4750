"""Two documents as one Word file with tracked changes, after a page that sums them up.

Rejecting every change gives the old text, and accepting them all gives the new. A paragraph's end
is tracked like a word, since one document may break a paragraph where the other runs on.
"""

from collections import Counter
from datetime import UTC, datetime
from difflib import SequenceMatcher
from itertools import count, pairwise, zip_longest
from typing import Any

from docx.oxml.ns import qn

from reactcli.jobs.diff.changes import LONG, Comparison, Kind
from reactcli.jobs.diff.merging import Merged
from reactcli.jobs.diff.splitting import Role, Unit
from reactcli.reports.word.new_file import AUTHOR, NewFile, element, write

SECTIONS_SHOWN, MAX_TITLE = 15, 60
"""So that the summary fits its page."""
MAX_COLUMNS = 63
"""Word's own limit. Further cells share the last column."""


def render(compared: Comparison) -> bytes:
    sample = " ".join(entry.new.text for entry in compared.merged[:200] if entry.new)
    file = NewFile(f"{compared.old} and {compared.new}", sample)
    _summary(file, compared)
    file.document.add_page_break()
    _Redline(file, compared.merged).write()
    return file.close()


def _summary(file: NewFile, compared: Comparison) -> None:
    file.paragraph("What changed", "Heading 1")
    file.paragraph(f"From {compared.old} to {compared.new}: {compared.summary}")
    counts = Counter((change.section, change.kind) for change in compared.changes)
    totals = Counter(change.section for change in compared.changes)
    most = {section for section, _ in totals.most_common(SECTIONS_SHOWN)}
    rows = [
        [section[:MAX_TITLE] or "(Opening)", *(str(counts[section, kind] or "") for kind in Kind)]
        for section in totals
        if section in most
    ]
    if rows:
        table = file.table(len(rows[0]))
        table.autofit, width = False, sum(column.width for column in table.columns)
        for at, column in enumerate(table.columns):
            column.width = width * (1 if at else 4) // 8
        for at, row in enumerate([["Section", *(kind.capitalize() for kind in Kind)], *rows]):
            for paragraph, text in zip(file.add_row(table), row, strict=True):
                write(paragraph, text).bold = at == 0 or None
    if others := len(totals) - len(most):
        file.paragraph(f"{others} more sections have fewer changes.")
    file.paragraph(
        "The pages that follow track every difference in the text, also new clause numbers and "
        "moves within a section, which are not counted here. Comments and pictures are left out."
    )


def word_changes(old: str, new: str, is_same: bool = False) -> list[tuple[str, str]]:
    """Runs of words, each as "", del or ins. In a text that `is_same`, a space more or less is only
    where a line was broken."""
    was, now = old.split(), new.split()
    runs = []
    for tag, a, b, c, d in SequenceMatcher(None, was, now, len(now) > LONG).get_opcodes():
        if tag == "equal" or (is_same and "".join(was[a:b]) == "".join(now[c:d])):
            runs.append(("", now[c:d]))
        else:
            runs += [("del", was[a:b]), ("ins", now[c:d])]
    return [(kind, " ".join(words) + " ") for kind, words in runs if words]


class _Redline:
    def __init__(self, file: NewFile, merged: list[Merged]) -> None:
        self._file, self._merged = file, merged
        self._ids, self._now = count(1), datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        self._firsts, self._lasts = set[Unit](), set[Unit]()
        """The units that start, and that end, a paragraph or a table of their document."""
        for side in ([e.old for e in merged if e.old], [e.new for e in merged if e.new]):
            breaks = [(a, b) for a, b in pairwise(side) if a.paragraph != b.paragraph]
            self._firsts |= {*side[:1], *(b for _, b in breaks)}
            self._lasts |= {*side[-1:], *(a for a, _ in breaks)}
        self._move_names: dict[Unit, str] = {}
        self._paragraph: Any = None
        self._ended: set[str] = set()
        """The documents, old or new, whose paragraph has ended inside the one being written."""

    def write(self) -> None:
        rows: list[Merged] = []
        for entry in self._merged:
            units = [unit for unit in entry[:2] if unit]
            starts = [unit in self._firsts for unit in units]
            if rows and (not units[0].cells or all(starts)):
                self._table(rows, needs_gap=bool(units[0].cells))
                rows = []
            if units[0].cells or (any(starts) and self._ended):
                self._end_paragraph()
            if units[0].cells:
                rows.append(entry)
            else:
                self._text(entry, units[-1])
        self._end_paragraph()
        if rows:
            self._table(rows, needs_gap=True)

    def _tracked(self, tag: str, **attributes: str) -> Any:
        return element(tag, id=next(self._ids), author=AUTHOR, date=self._now, **attributes)

    def _text(self, entry: Merged, shown: Unit) -> None:
        if self._paragraph is None:
            self._paragraph = self._file.paragraph(
                style="Heading 2" if shown.role is Role.HEADING else None
            )
        if entry.moved:
            self._move(entry, entry.moved)
        else:
            was, now = (unit.text if unit else "" for unit in entry[:2])
            is_same = bool(entry.old and entry.new and entry.old.key == entry.new.key)
            self._runs(self._paragraph, word_changes(was, now, is_same))
        sides = zip(("old", "new"), entry[:2], strict=True)
        self._ended |= {side for side, unit in sides if unit in self._lasts}

    def _move(self, entry: Merged, other: Unit) -> None:
        """A number that changed on the way is deleted there and inserted here."""
        old, new = entry.old or other, entry.new or other
        name = self._move_names.setdefault(old, f"move{len(self._move_names) + 1}")
        move, own = ("moveFrom", "del") if entry.old else ("moveTo", "ins")
        runs = [(kind or move, text) for kind, text in word_changes(old.text, new.text, True)]
        self._paragraph._p.append(start := self._tracked(f"{move}RangeStart", name=name))
        self._runs(self._paragraph, [run for run in runs if run[0] in (move, own)])
        self._paragraph._p.append(element(f"{move}RangeEnd", id=start.get(qn("w:id"))))

    def _runs(self, paragraph: Any, runs: list[tuple[str, str]]) -> None:
        for kind, text in runs:
            run = write(paragraph, text)._r
            if kind:
                run.addprevious(change := self._tracked(kind))
                change.append(run)
            for part in run.findall(qn("w:t")) if kind == "del" else ():
                part.tag = qn("w:delText")

    def _end_paragraph(self) -> None:
        if self._paragraph is not None and len(self._ended) == 1:
            self._track_end(self._paragraph, "del" if "old" in self._ended else "ins")
        self._paragraph, self._ended = None, set()

    def _track_end(self, paragraph: Any, kind: str) -> None:
        paragraph._p.get_or_add_pPr().append(properties := element("rPr"))
        properties.append(self._tracked(kind))

    def _table(self, entries: list[Merged], needs_gap: bool) -> None:
        """Word joins two tables that have no paragraph between them."""
        rows = [pair for e in entries for pair in zip_longest(_rows(e.old), _rows(e.new))]
        width = 1 + max(column for pair in rows for row in pair for column in row or ())
        table = self._file.table(width)
        for old, new in rows:
            paragraphs = self._file.add_row(table)
            whole = "" if old and new else "del" if old else "ins"
            if whole:
                table._tbl[-1].get_or_add_trPr().append(self._tracked(whole))
            for column, paragraph in enumerate(paragraphs):
                was, now = ((row or {}).get(column, "") for row in (old, new))
                self._runs(paragraph, word_changes(was, now))
                if whole:
                    self._track_end(paragraph, whole)
        if needs_gap:
            self._file.paragraph()


def _rows(unit: Unit | None) -> list[dict[int, str]]:
    """Each row's text by column. A table's header may be several rows."""
    rows: dict[int, dict[int, str]] = {}
    for cell in unit.cells if unit else ():
        row, column = rows.setdefault(cell.row, {}), min(cell.column, MAX_COLUMNS - 1)
        row[column] = f"{row.get(column, '')} {cell.text}"
    return list(rows.values())
