"""Extracted figures as a sheet of documents by fields and periods, and a sheet of sources."""

from decimal import Decimal
from statistics import median
from typing import NamedTuple

from reactcli.document.currencies import CURRENCIES
from reactcli.document.quantities import PERCENT
from reactcli.facts.amounts import RATES
from reactcli.facts.formula_writer import in_sheet
from reactcli.jobs.extract.fields import Field
from reactcli.jobs.extract.results import Extracted, Extraction, Outcome, grouped
from reactcli.reports.sheets import Number, Value, Workbook, as_csv

FORMATS = ("csv", "xlsx")
SOURCES = {"document": 30, "field": 24, "period": 9, "status": 10, "value": 18, "unit": 6}
SOURCES |= {"printed": 14, "page": 6, "row": 36, "column": 28, "quote": 50, "by": 6, "note": 30}
LARGE = 100_000
"""Smaller figures, such as those per share, are never shown in thousands or millions."""


class Scale(NamedTuple):
    """A cell holds whole units, so that formulas are right. Its format shows them in this scale."""

    power: int
    word: str

    @classmethod
    def of(cls, results: list[Extracted]) -> "Scale":
        sizes = [abs(r.value) for r in results if r.value and abs(r.value) >= LARGE]
        usual = median(sizes) if sizes else 0
        return cls(6, "millions") if usual >= 1e8 else cls(3, "thousands") if sizes else cls(0, "")

    def applies(self, column: list[Extracted]) -> bool:
        return any(abs(result.value or 0) >= LARGE for result in column)

    def shown(self, result: Extracted, scaled: bool) -> str:
        if result.value is None:
            return result.printed or ("failed" if result.status == Outcome.FAILED else "")
        if scaled:
            return f"{result.value / 10**self.power:,.1f}".removesuffix(".0")
        text = f"{result.value:,.4f}".rstrip("0").rstrip(".")
        return text + PERCENT * (result.unit == PERCENT)


class Layout:
    """A row a document, and a column a field and period."""

    def __init__(self, extraction: Extraction) -> None:
        self.rows = list(grouped(extraction.results).values())
        self.scale, self.dated = Scale.of(extraction.results), bool(extraction.periods)
        self.scaled = [self.scale.applies(list(column)) for column in zip(*self.rows, strict=True)]
        self.lead = ["Document", *["Period"] * (not self.dated), "Currency"]

    @property
    def headers(self) -> list[str]:
        return self.lead + [
            result.field + f" {result.period}" * self.dated + f" ({self.scale.word})" * scaled
            for result, scaled in zip(self.rows[0], self.scaled, strict=True)
        ]

    def opening(self, row: list[Extracted]) -> list[str]:
        currencies = dict.fromkeys(result.unit for result in row if result.unit in CURRENCIES)
        period = [row[0].period or ""] * (not self.dated)
        return [row[0].document, *period, ", ".join(filter(None, currencies))]


def render(extraction: Extraction, kind: str) -> bytes:
    sources = [
        list(map(_plain, (getattr(r, name) for name in SOURCES))) for r in extraction.results
    ]
    if kind == "csv":
        return as_csv([list(SOURCES), *sources])
    book, layout = Workbook(), Layout(extraction)
    book.add_sheet("Figures", [32, *[9] * (len(layout.lead) - 1), *[17] * len(layout.scaled)], 1)
    book.heighten(0, 3)
    for column, header in enumerate(layout.headers):
        side = "left" if column < len(layout.lead) else "right"
        book.put(0, column, header, bold=True, bottom=1, text_wrap=True, align=side, valign="top")
    for number, row in enumerate(layout.rows, 1):
        for column, text in enumerate(layout.opening(row)):
            book.put(number, column, text)
        for at in range(len(row)):
            _figure(book, layout, extraction.fields, number, at)
    book.add_list("Sources", SOURCES | {"file": 30}, sources)
    for number, result in enumerate(extraction.results, 1):
        book.put_link(number, len(SOURCES), result.path, result.page)
    return book.close()


def _plain(value: object) -> Value:
    if isinstance(value, int | float):
        return Number(Decimal(str(value)), grouped=abs(value) >= 10_000)
    return "" if value is None else str(value)


def _figure(book: Workbook, layout: Layout, fields: list[Field], row: int, at: int) -> None:
    from xlsxwriter.utility import xl_rowcol_to_cell

    result, field, column = (
        layout.rows[row - 1][at],
        fields[at % len(fields)],
        len(layout.lead) + at,
    )
    digits = "#,##0.0" + "," * (layout.scale.power // 3) if layout.scaled[at] else "#,##0.00##"
    digits = (
        "#,##0"
        if not layout.scaled[at] and isinstance(result.value, int) and not field.formula
        else digits
    )
    pattern, number = digits, result.value
    if result.unit in RATES and number is not None:  # the cell holds a ratio, as formulas expect
        pattern, number = "0.0#%", float(Decimal(str(number)) / 100)
    if field.formula:
        first = column - fields.index(field)
        columns = {other.name: first + n for n, other in enumerate(fields)}
        cells = {name: xl_rowcol_to_cell(row, columns[name]) for name in field.inputs}
        worked = in_sheet(field.formula, cells)
        whole = f"COUNT({','.join(cells.values())})={len(cells)}" if cells else "TRUE"
        value = "" if number is None else number
        book.put_figure(
            row, column, value, pattern, formula=f'=IF({whole},IFERROR({worked},""),"")'
        )
    elif result.status == Outcome.FOUND:
        source = f"Sources!A{(row - 1) * len(layout.scaled) + at + 2}"
        value = result.printed or "" if number is None else number
        book.put_figure(row, column, value, pattern, source)
    else:
        book.comment(row, column, f"{result.status.replace('_', ' ').capitalize()}. {result.note}")
