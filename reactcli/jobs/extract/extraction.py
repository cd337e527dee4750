"""Named figures from each of many reports. Code goes first, and a model only where it cannot."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import StrEnum
from typing import Any, NamedTuple

from reactcli.agent.citation_marks import MARK
from reactcli.agent.steps import By, Response, Status
from reactcli.checking.arithmetic import evaluate
from reactcli.document.calendar import Fit
from reactcli.document.extracts import as_number
from reactcli.document.periods import Period, periods
from reactcli.document.places import at_cells
from reactcli.document.quantities import Quantity, sole_quantity
from reactcli.facts import amounts
from reactcli.facts.numbers import numbers_in
from reactcli.facts.sources import Source, sources_in
from reactcli.jobs.extract.fields import Field, Formula
from reactcli.jobs.extract.lookups import Report
from reactcli.language.words import contains
from reactcli.library.catalog.schema import SHIFT
from reactcli.library.documents import Document

_SPENT = re.compile(
    r"expenditure|capex|purchase|paid|payment|repay|buyback|spen[dt]|cost|expense|dividend|acquisition"
    r"|additions|취득|지급|상환|비용|지출",
    re.IGNORECASE,
)
_TWO_WAYS = re.compile(
    r"\b(income|benefit|gains?|net cash|proceeds)\b(?! tax)|수익|유입", re.IGNORECASE
)


class Outcome(StrEnum):
    FOUND = "found"
    NOT_FOUND = "not_found"
    FAILED = "failed"


@dataclass(frozen=True)
class Extracted:
    document: str
    field: str
    period: str | None
    status: Outcome = Outcome.NOT_FOUND
    value: int | float | None = None
    """In whole units. None for a text or a date, which `printed` holds."""
    unit: str | None = None
    printed: str | None = None
    page: int | None = None
    row: str | None = None
    column: str | None = None
    quote: str | None = None
    by: By = By.CODE
    note: str = ""
    """Why there is no value, or a formula's text."""
    path: str = ""
    page_label: str | None = None
    scope: str | None = None


@dataclass(frozen=True)
class Extraction:
    fields: list[Field]
    periods: list[str]
    """Those that were asked for. None is each report's own."""
    results: list[Extracted] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        return {"results": [vars(result) for result in self.results]}


class Wanted(NamedTuple):
    report: Report
    field: Field
    period: Period | None

    @property
    def empty(self) -> Extracted:
        document = self.report.document
        return Extracted(
            document.name, self.field.name, self.period and self.period.text, path=document.path
        )


Ask = Callable[[list[tuple[Document, str, Period | None]]], Iterator[tuple[int, Response]]]
"""Takes documents, names and periods, and gives each answer with its place in that list."""


def extract(
    reports: list[Report],
    fields: list[Field],
    asked: list[Period],
    ask: Ask | None,
    progress: Callable[[str, int, int], None],
) -> Extraction:
    own: dict[Document, list[Period | None]] = {
        r.document: [_own_period(r.document)] for r in reports
    }
    cells = [Wanted(r, f, p) for r in reports for p in asked or own[r.document] for f in fields]
    plain = [at for at, wanted in enumerate(cells) if not wanted.field.formula]
    results = [wanted.empty for wanted in cells]
    for done, at in enumerate(plain):
        progress("Reading tables", done, len(plain))
        results[at] = _by_code(cells[at])
    open_ = [at for at in plain if results[at].status != Outcome.FOUND]
    if ask and open_:
        questions = [
            (cells[at].report.document, cells[at].field.name, cells[at].period) for at in open_
        ]
        progress("Asking the model", 0, len(open_))
        for done, (n, response) in enumerate(ask(questions), 1):
            results[open_[n]] = _by_model(cells[open_[n]], response)
            progress("Asking the model", done, len(open_))
    for at, wanted in enumerate(cells):
        if wanted.field.formula:
            first = at - fields.index(wanted.field)
            results[at] = _by_formula(wanted, dict(zip(fields, results[first:], strict=False)))
    return Extraction(fields, [period.text for period in asked], results)


def _own_period(document: Document) -> Period | None:
    year = document.calendar.year
    return Period(year, fiscal=True, text=str(year)) if year else None


def _by_code(wanted: Wanted) -> Extracted:
    if source := wanted.report.fact(wanted.field.name, wanted.period):
        return _of_source(wanted, source)
    if not (found := wanted.report.text(wanted.field.name)):
        return replace(wanted.empty, note="Code found no row for it.")
    passage, (start, end) = found
    text = passage.text[start:end].strip()
    quantity = sole_quantity(text, passage.decimal)
    if quantity and any(
        s.fact.span[0] == start and s.fit(wanted.period) is Fit.OTHER for s in sources_in(passage)
    ):
        return replace(wanted.empty, note="It is given for another period only.")
    quote = passage.text[passage.text.rfind("\n", 0, start) + 1 : end]
    result = replace(wanted.empty, status=Outcome.FOUND, printed=text, quote=quote)
    return _valued(replace(result, page=passage.page, page_label=passage.page_label), quantity)


def _valued(result: Extracted, quantity: Quantity | None, sign: int = 1) -> Extracted:
    if not quantity or quantity.is_year:
        return result
    return replace(result, value=as_number(quantity.value * sign), unit=quantity.unit or None)


def _of_source(wanted: Wanted, source: Source) -> Extracted:
    """An amount spent or paid is positive, however it is printed, and a loss is negative."""
    fact, name = source.fact, wanted.field.name
    spent = _SPENT.search(f"{name} {fact.label}") and not _TWO_WAYS.search(f"{name} {fact.label}")
    negative = not spent and (
        fact.quantity.negative or (fact.polarity < 0 and "loss" not in name.lower())
    )
    result = replace(
        wanted.empty,
        status=Outcome.FOUND,
        printed=fact.quantity.text,
        page=source.passage.page,
        page_label=at_cells(source.passage.page_label, [fact.box]),
        row=fact.row or None,
        column=fact.column or None,
        quote=source.quote,
        scope=fact.scope or None,
    )
    return _valued(result, replace(fact.quantity, negative=negative))


def _by_model(wanted: Wanted, response: Response) -> Extracted:
    """A figure must pass the check and stand on its page. A text must stand in what is cited."""
    empty, answer = replace(wanted.empty, by=By.MODEL), MARK.sub("", response.answer).strip(' .*"')
    if response.status == Status.FAILED:
        return replace(empty, status=Outcome.FAILED, note=response.answer)
    if response.status != Status.ANSWERED:
        return replace(empty, note="The report does not seem to give it.")
    doubted = replace(empty, note=f"The model's answer did not pass the check: {answer[:200]}")
    if response.unsupported or not response.citations:
        return doubted
    numbers = numbers_in(answer)
    for found in (
        response.findings
        if numbers
        and not any(m.period.day and m.end - m.start == len(answer) for m in periods(answer))
        else ()
    ):
        page = (
            wanted.report.finder.page((wanted.report.document.id << SHIFT) + found.page)
            if found.page
            else None
        )
        for source in sources_in(page) if page else ():
            fact = source.fact
            same = (fact.row or None, fact.column or None) == (found.row, found.column)
            if (
                same
                and found.quote in (source.quote, fact.sentence)
                and _is_stated(found.figure, source, wanted.period)
            ):
                return replace(_of_source(wanted, source), by=By.MODEL)
    cited = next((c for c in response.citations if contains(answer, f"{c.header} {c.quote}")), None)
    if not cited or sole_quantity(answer):
        return doubted
    where: dict[str, Any] = {
        "page": cited.page,
        "page_label": cited.page_label,
        "quote": cited.quote,
    }
    return replace(empty, status=Outcome.FOUND, printed=answer, **where)


def _is_stated(said: str, source: Source, period: Period | None) -> bool:
    """The cell's own value, and not one worked out from it."""
    claims = (replace(source.fact, quantity=quantity) for quantity in numbers_in(said))
    agreements = (amounts.agreement(c, source.fact, amounts.bounds(c)) for c in claims)
    return (
        any(a >= amounts.Agreement.FACE for a in agreements) and source.fit(period) is not Fit.OTHER
    )


def _by_formula(wanted: Wanted, known: dict[Field, Extracted]) -> Extracted:
    formula = wanted.field.formula
    result = replace(
        wanted.empty, note=" ".join(p if isinstance(p, str) else p.name for p in formula)
    )
    inputs = [known[part] for part in wanted.field.inputs]
    if missing := [given.field for given in inputs if given.value is None]:
        return replace(result, note=f"It needs {', '.join(missing)}.")
    try:
        value = _worked_out(formula, known)
    except ValueError as error:
        return replace(result, note=f"It cannot be worked out: {error}.")
    unit = _unit_of(formula, known, value)
    by = By.MODEL if any(given.by == By.MODEL for given in inputs) else By.CODE
    value = value * 100 if unit in amounts.RATES else value
    return replace(result, status=Outcome.FOUND, value=as_number(value), unit=unit, by=by)


def _worked_out(formula: Formula, known: dict[Field, Extracted], doubled: str = "") -> Decimal:
    """A percentage counts as a ratio. Inputs in the unit `doubled` count twice."""

    def operand(given: Extracted) -> str:
        value = Decimal(str(given.value)) * (2 if given.unit == doubled else 1)
        return f"({value:f}{'%' if given.unit in amounts.RATES else ''})"

    return Decimal(
        evaluate(" ".join(p if isinstance(p, str) else operand(known[p]) for p in formula))
    )


def _unit_of(formula: Formula, known: dict[Field, Extracted], value: Decimal) -> str | None:
    """The unit of its inputs, if the result doubles with them: `a * rate` does, and `a / b` not."""
    units = {known[part].unit for part in formula if isinstance(part, Field)}
    amounts_only = units - {None, *amounts.RATES}
    if len(units := amounts_only or units) != 1 or not (unit := units.pop()):
        return None
    if not {"*", "/", "^"} & set(formula):
        return unit if amounts_only or not any(map(_is_bare_number, formula)) else None
    with suppress(ValueError):
        if math.isclose(_worked_out(formula, known, unit), 2 * value, rel_tol=1e-9):
            return unit
    return None


def _is_bare_number(part: str | Field) -> bool:
    return isinstance(part, str) and part[-1].isdigit()


def grouped(results: Iterable[Extracted]) -> dict[str, list[Extracted]]:
    """By document."""
    found: dict[str, list[Extracted]] = {}
    for result in results:
        found.setdefault(result.document, []).append(result)
    return found
