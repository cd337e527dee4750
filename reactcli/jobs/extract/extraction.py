"""Named figures from each of many reports. Code goes first, and a model only where it cannot."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple, Protocol

from reactcli.agent.citation_marks import MARK
from reactcli.agent.steps import By, Response, Status
from reactcli.checking.findings import Verdict
from reactcli.document.calendar import Fit
from reactcli.document.extracts import as_number
from reactcli.document.periods import Period, periods
from reactcli.document.places import at_cells, place
from reactcli.document.quantities import Quantity, sole_quantity
from reactcli.errors import ModelError
from reactcli.facts import expr
from reactcli.facts.expr import Expr, Number
from reactcli.facts.formula_writer import written
from reactcli.facts.numbers import numbers_in
from reactcli.facts.sources import Source, sources_in
from reactcli.jobs.extract.fields import Field
from reactcli.jobs.extract.lookups import Lookup, Report
from reactcli.jobs.extract.results import Extracted, Extraction, Outcome
from reactcli.jobs.extract.signs import is_negative
from reactcli.language.words import contains
from reactcli.library.documents import Document

NAMED_ROWS = 3
"""Of the nearest rows, so many are named in an empty cell's note."""
Progress = Callable[[str, int, int], None]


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


class Helper(Protocol):
    """A chat model, for what code cannot decide."""

    def pick(self, document: Document, name: str, rows: list[str]) -> int | None:
        """The index of the row that the name means, if any."""

    def ask(
        self, wanted: list[tuple[Document, str, Period | None]]
    ) -> Iterator[tuple[int, Response]]:
        """Has the agent look for each name. Gives each answer with its place in that list."""


def extract(
    reports: list[Report],
    fields: list[Field],
    asked: list[Period],
    helper: Helper | None,
    progress: Progress,
) -> Extraction:
    cells = [
        Wanted(report, field, period)
        for report in reports
        for period in list[Period | None](asked) or [_own_period(report.document)]
        for field in fields
    ]
    plain = [at for at, wanted in enumerate(cells) if not wanted.field.formula]
    results = [wanted.empty for wanted in cells]
    undecided: dict[int, Lookup] = {}
    for done, at in enumerate(plain):
        progress("Reading tables", done, len(plain))
        lookup = cells[at].report.figure(cells[at].field.name, cells[at].period)
        results[at] = _by_code(cells[at], lookup)
        if results[at].status != Outcome.FOUND:
            undecided[at] = lookup
    if helper:
        _with_model(helper, cells, undecided, results, progress)
    for at, wanted in enumerate(cells):
        if wanted.field.formula:
            # A report's fields stand together, each after those that it is made of.
            row = results[at - fields.index(wanted.field) : at]
            results[at] = _by_formula(wanted, wanted.field.formula, {r.field: r for r in row})
    return Extraction(fields, [period.text for period in asked], results)


def _own_period(document: Document) -> Period | None:
    year = document.calendar.year
    return Period(year, fiscal=True, text=str(year)) if document.profile.reports_a_year else None


def _by_code(wanted: Wanted, lookup: Lookup) -> Extracted:
    if lookup.found:
        return _of_source(wanted, lookup.found)
    if lookup.is_ambiguous or not (found := wanted.report.text(wanted.field.name)):
        return replace(wanted.empty, note=_why_empty(lookup))
    passage, (start, end) = found
    text = passage.text[start:end].strip()
    if any(s.fact.span[0] == start and s.in_table for s in sources_in(passage)):
        return replace(wanted.empty, note="It is given only for another period or other accounts.")
    quote = passage.text[passage.text.rfind("\n", 0, start) + 1 : end]
    result = replace(wanted.empty, status=Outcome.FOUND, printed=text, quote=quote)
    result = replace(result, page=passage.page, page_label=passage.page_label)
    return _valued(result, sole_quantity(text, passage.decimal))


def _described(source: Source) -> str:
    where = place("", source.passage.page, source.passage.page_label).removeprefix(", ")
    return f"{source.name}: {source.shown} ({where})"


def _why_empty(lookup: Lookup) -> str:
    rows = "; ".join(map(_described, lookup.nearest[:NAMED_ROWS]))
    if lookup.is_ambiguous:
        return f"It is given with different values. {rows}."
    return f"No row is surely it. The nearest are {rows}." if rows else "No row comes near it."


def _valued(result: Extracted, quantity: Quantity | None) -> Extracted:
    if not quantity or quantity.is_year:
        return result
    return replace(result, value=as_number(quantity.value), unit=quantity.unit or None)


def _of_source(wanted: Wanted, source: Source, by: By = By.CODE) -> Extracted:
    fact, negative = source.fact, is_negative(wanted.field.name, source)
    if negative is None:
        note = f"Nothing tells whether it is a charge or a credit. {_described(source)}."
        return replace(wanted.empty, note=note)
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
        fact=fact.id,
        by=by,
    )
    return _valued(result, replace(fact.quantity, negative=negative))


def _with_model(
    helper: Helper,
    cells: list[Wanted],
    undecided: dict[int, Lookup],
    results: list[Extracted],
    progress: Progress,
) -> None:
    """It picks among the nearest rows. What is no statement's line may also be a text, or stand in
    a sentence, so the agent then looks for it."""
    left = []
    for done, (at, lookup) in enumerate(undecided.items()):
        progress("Asking the model", done, len(undecided))
        results[at] = _picked(helper, cells[at], lookup) or results[at]
        if results[at].status == Outcome.NOT_FOUND and not (
            lookup.matcher.line or lookup.is_ambiguous
        ):
            left.append(at)
    questions = [(cells[at].report.document, cells[at].field.name, cells[at].period) for at in left]
    for done, (n, response) in enumerate(helper.ask(questions) if left else (), 1):
        results[left[n]] = _answered(cells[left[n]], undecided[left[n]], response)
        progress("Asking the agent", done, len(left))


def _picked(helper: Helper, wanted: Wanted, lookup: Lookup) -> Extracted | None:
    """Among rows with the same words, no second judge could tell whether it picks rightly."""
    allowed = {one.fact for one in lookup.matcher.candidates([s.fact for s in lookup.nearest])}
    offered = [source for source in lookup.nearest if source.fact in allowed]
    if lookup.is_ambiguous or not offered:
        return None
    # In the report's order, so that the model's choice does not lean on the embedder's.
    offered.sort(key=lambda source: (source.passage.page, source.fact.span))
    labels = [source.fact.row or "" for source in offered]
    rows = [
        f"{source.fact.group.rstrip(':')}: {label}"
        if source.fact.group and _is_vague(label, labels)
        else label
        for source, label in zip(offered, labels, strict=True)
    ]
    try:
        choice = helper.pick(wanted.report.document, wanted.field.name, rows)
    except ModelError as error:
        return replace(wanted.empty, status=Outcome.FAILED, by=By.MODEL, note=str(error))
    if choice is None or not _is_seconded(offered[choice], lookup):
        return None
    return _of_source(wanted, offered[choice], By.MODEL)


def _is_vague(label: str, labels: list[str]) -> bool:
    return " " not in label or labels.count(label) > 1


def _is_seconded(choice: Source, lookup: Lookup) -> bool:
    """A row with several columns for the period gives no one figure."""
    fact = choice.fact
    beside = (s for s in sources_in(choice.passage) if s.is_beside(choice) and s.in_table)
    if any(
        s.fact.period == fact.period
        and s.fact.quantity.unit == fact.quantity.unit
        and s.fact.quantity.size != fact.quantity.size
        for s in beside
    ):
        return False
    return lookup.matcher.seconds(fact, [source.fact for source in lookup.nearest])


def _answered(wanted: Wanted, lookup: Lookup, response: Response) -> Extracted:
    """A figure must pass the check and be a fact. A text must stand in what is cited."""
    empty, answer = replace(wanted.empty, by=By.MODEL), MARK.sub("", response.answer).strip(' .*"')
    if response.status == Status.FAILED:
        return replace(empty, status=Outcome.FAILED, note=response.answer)
    if response.status != Status.ANSWERED:
        return replace(empty, note=f"The report does not seem to give it. {_why_empty(lookup)}")
    note = f"The model's answer, {answer[:200]!r}, could not be confirmed. {_why_empty(lookup)}"
    if response.unsupported or not response.citations:
        return replace(empty, note=note)
    is_date = any(m.period.day and m.end - m.start == len(answer) for m in periods(answer))
    if numbers_in(answer) and not is_date:
        source = next(_stated(wanted, lookup, response), None)
        if source:
            return _of_source(wanted, source, By.MODEL)
    cited = next((c for c in response.citations if contains(answer, f"{c.header} {c.quote}")), None)
    if not cited or sole_quantity(answer):
        return replace(empty, note=note)
    found = replace(empty, status=Outcome.FOUND, printed=answer, quote=cited.quote)
    return replace(found, page=cited.page, page_label=cited.page_label)


def _stated(wanted: Wanted, lookup: Lookup, response: Response) -> Iterator[Source]:
    """The facts that the answer copies, and that a second judge takes for the field. For a
    sentence, that judge is the check."""
    report, nearest = wanted.report, [source.fact for source in lookup.nearest]
    for found in response.findings:
        is_one = found.page and len(found.facts) == 1
        source = (
            report.index.get(report.document, found.page or 0, found.facts[0]) if is_one else None
        )
        if not source or source.fit(wanted.period) is Fit.OTHER:
            continue
        if source.in_table:
            if lookup.matcher.seconds(source.fact, nearest):
                yield source
        elif found.verdict is Verdict.CONFIRMED:
            yield source


def _by_formula(wanted: Wanted, formula: Expr, known: dict[str, Extracted]) -> Extracted:
    result = replace(wanted.empty, note=written(formula))
    inputs = [known[name] for name in wanted.field.inputs]
    if missing := [given.field for given in inputs if given.value is None]:
        return replace(result, note=f"It needs {', '.join(missing)}.")

    def meant(name: str) -> Number:
        number = Decimal(str(known[name].value))
        return Number(Quantity(name, abs(number), 0, known[name].unit or "", number < 0))

    try:
        value = expr.evaluate(expr.bound(formula, meant))
    except ValueError as error:
        return replace(result, note=f"It cannot be worked out: {error}.")
    by = By.MODEL if any(given.by == By.MODEL for given in inputs) else By.CODE
    unit = value.plain_unit or None
    return replace(result, status=Outcome.FOUND, value=as_number(value.whole), unit=unit, by=by)
