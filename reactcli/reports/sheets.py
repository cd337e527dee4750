"""CSV files and workbooks, in which outside text can never become a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from reactcli.language.words import plain

MAX_CELL = 32_000
"""Excel's limit is 32,767 characters."""
MAX_DIGITS = 15
"""A spreadsheet would round a longer number, so that stays text."""


class Number(NamedTuple):
    value: Decimal
    percent: bool = False
    grouped: bool = True

    @classmethod
    def whole(cls, value: int) -> "Number":
        return cls(Decimal(value), grouped=False)

    def __str__(self) -> str:
        return f"{self.value:f}" + "%" * self.percent

    @property
    def pattern(self) -> str:
        places = max(0, -int(self.value.as_tuple().exponent))
        digits = ("#,##0" if self.grouped else "0") + ("." + "0" * places) * bool(places)
        return f"{digits}%" if self.percent else f"{digits}_);({digits})"


Value = str | Number


def as_csv(rows: Iterable[Sequence[Value]], quoting: Any = csv.QUOTE_MINIMAL) -> bytes:
    """With a byte order mark, without which Excel misreads Korean."""
    text = io.StringIO()
    csv.writer(text, quoting=quoting).writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _inert(value: Value) -> str:
    if isinstance(value, Number):
        return str(value)
    text = plain(value)[:MAX_CELL]
    return f"'{text}" if re.match(r"\s*[=+\-@＝＋－＠]|\t", text) else text


def _as_text(value: str) -> str:
    """XlsxWriter takes a string of one shape for markup of its own."""
    text = plain(value)[:MAX_CELL]
    return text + " " * (text.startswith("<r>") and text.endswith("</r>"))


def _file_link(file: Path, fragment: str) -> Any:
    """XlsxWriter would make a `file:` address with no drive letter into a relative Windows path."""
    from xlsxwriter.url import Url

    link = Url(file.as_uri() + fragment)
    link._relationship_link = file.as_uri()
    return link


class Workbook:
    def __init__(self) -> None:
        import xlsxwriter

        self._data = io.BytesIO()
        self._book = xlsxwriter.Workbook(self._data, {"in_memory": True})
        self._book.set_properties({"author": "reactcli"})
        self._style = cache(lambda **style: self._book.add_format(style))
        self._sheet: Any = None

    def add_sheet(self, title: str, widths: Sequence[float], frozen: int = 0) -> None:
        """What follows is written on it. The title is made fit for a tab, and unlike the others."""
        base = " ".join(re.sub(r"[\[\]:*?/\\']", " ", plain(title)).split())[:26].strip()
        taken, name, count = {s.name.lower() for s in self._book.worksheets()}, base, 1
        while name.lower() in taken:
            name = f"{base} {(count := count + 1)}"
        self._sheet = self._book.add_worksheet(name)
        for column, width in enumerate(widths):
            self._sheet.set_column(column, column, width)
        if frozen:
            self._sheet.freeze_panes(frozen, 0)

    def heighten(self, row: int, lines: int) -> None:
        """LibreOffice does not fit a row to its wrapped text on opening."""
        self._sheet.set_row(row, 15 * lines)

    def add_list(
        self, title: str, columns: dict[str, int], rows: Iterable[Sequence[Value]]
    ) -> None:
        """A sheet of rows under headers, each with its column's width."""
        self.add_sheet(title, list(columns.values()), frozen=1)
        for column, header in enumerate(columns):
            self.put(0, column, header, bold=True, bottom=1)
        for row, values in enumerate(rows, 1):
            for column, value in enumerate(values):
                self.put(row, column, value, valign="top", text_wrap=True)

    def put(
        self, row: int, column: int, value: Value, spans: tuple[int, int] = (1, 1), **style: Any
    ) -> None:
        if spans != (1, 1):
            last = row + spans[0] - 1, column + spans[1] - 1
            self._sheet.merge_range(row, column, *last, "", self._style(**style))
        if isinstance(value, Number) and len(value.value.as_tuple().digits) <= MAX_DIGITS:
            number = float(value.value.scaleb(-2 * value.percent))
            look = self._style(**style, num_format=value.pattern)
            self._sheet.write_number(row, column, number, look)
        else:
            self._sheet.write_string(row, column, _as_text(str(value)), self._style(**style))

    def put_figure(
        self,
        row: int,
        column: int,
        value: float | str,
        pattern: str,
        source: str = "",
        formula: str = "",
    ) -> None:
        """A value that leads to a cell of another sheet, or the result of our own formula."""
        look = self._style(num_format=pattern, font_color="#1a4fa0" if source else "#000000")
        if source:
            self._sheet.write_url(row, column, f"internal:{source}", look, "", "Go to its source")
        if formula:
            self._sheet.write_formula(row, column, formula, look, value)
        elif isinstance(value, str):
            self._sheet.write_string(row, column, _as_text(value), look)
        else:
            self._sheet.write_number(row, column, value, look)

    def put_link(self, row: int, column: int, path: str, page: int | None) -> None:
        if (file := Path(path)).is_absolute():
            link = _file_link(file, f"#page={page}" if page and path.endswith(".pdf") else "")
            self._sheet.write_url(row, column, link, string=_as_text(file.name))

    def comment(self, row: int, column: int, text: str) -> None:
        self._sheet.write_comment(row, column, _as_text(text))

    def close(self) -> bytes:
        self._book.close()
        return self._data.getvalue()
