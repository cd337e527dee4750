"""A brief's table. Code copies it from the rows whose cells the answers rest on."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from reactcli.agent.evidence import Evidence
from reactcli.agent.steps import Citation
from reactcli.checking.findings import Finding, Verdict
from reactcli.document.blocks import block_at
from reactcli.document.currencies import CURRENCIES
from reactcli.document.periods import named_years
from reactcli.document.scopes import GROUP, SEGMENT, aside
from reactcli.facts.sources import Source, sources_in
from reactcli.jobs.brief.lines import Block, Line, copied, one_line
from reactcli.language.wording import wording

MAX_PERIODS = 4
_BRACKETED = re.compile(r"\([^)]*\)")

Row = dict[str, Source]
"""Its cells, by their periods."""


def rests_on(findings: Iterable[Finding], evidence: Evidence) -> list[Source]:
    known = {
        s.fact.id: s for passage in evidence.passages if passage.text for s in sources_in(passage)
    }
    return [known[fact] for found in findings for fact in found.facts if fact in known]


def rows(findings: Iterable[Finding], evidence: Evidence) -> list[Row]:
    confirmed = (found for found in findings if found.verdict is Verdict.CONFIRMED)
    found: dict[tuple[str, str], Row] = {}
    for source in rests_on(confirmed, evidence):
        if source.in_table and _period(source) and source.fact.row:
            found.setdefault((source.passage.path, _label(source)), _row(source))
    return list(found.values())


def _row(source: Source) -> Row:
    """Its neighbours that differ from it only in their period."""
    alike = [
        other
        for other in source.table
        if other.is_beside(source) and _period(other) and _label(other) == _label(source)
    ]
    periods = list(map(_period, alike))
    row = {_period(other): other for other in alike if periods.count(_period(other)) == 1}
    return row | {_period(source): source}


def _period(source: Source) -> str:
    """A year's last day stands for that year, unless the row has other days of it: its quarters."""
    period = source.fact.period
    if not (period and source.is_dated and source.year) or source.fact.is_change:
        return ""
    beside = (o.fact.period for o in source.table if o.is_beside(source) and o.year == source.year)
    months = {period.month, *(other.month for other in beside if other)}
    is_year_end = months <= {0, source.passage.calendar.last_month}
    if period.months == 12 or (not period.months and not period.part and is_year_end):
        return str(source.year)
    column = one_line(_BRACKETED.sub("", source.fact.column or "") or source.when)
    return column if named_years(column) else f"{column}, {period.year or source.year}"


def in_words(row: Row) -> str:
    cells = sorted(row.items(), key=lambda cell: cell[1].year)[-MAX_PERIODS:]
    values = ", ".join(f"{source.shown} in {period}" for period, source in cells)
    return one_line(f"{_name(cells[0][1])}: {values}")


def _name(source: Source) -> str:
    """Its row's label, and what its group and its column add to that, but for the period."""
    fact = source.fact
    name = fact.row or ""
    for more in (fact.group, fact.context.replace(fact.group, "")):
        more = _BRACKETED.sub("", more).strip(" :/,")
        name += f", {more}" if set(wording(more).words) - set(wording(name).words) else ""
    block = block_at(source.passage.blocks, fact.span[0])
    title = _BRACKETED.sub("", block.table.caption).strip() if block and block.table else ""
    # A segment's label is that of the whole company's line too. A lead-in is no name for it.
    if fact.scope == SEGMENT and title and not title.endswith(":"):
        return f"{title}: {name}"
    return name + (aside(fact.scope) if fact.scope != GROUP else "")


def _label(source: Source) -> str:
    fact, unit = source.fact, source.unit or ""
    # A row with no sign of its own takes its table's currency, even if it counts people.
    if fact.quantity.unit in CURRENCIES and not (
        fact.statement_line and source.passage.is_statement
    ):
        unit = unit.removeprefix(fact.quantity.unit).strip()
    return one_line(_name(source) + (f" ({unit})" if unit else ""))


def table(
    found: list[Row], header: list[str], evidence: Evidence, names: Mapping[str, str]
) -> Block:
    """Nothing for a single figure. `header` names its first and its last column.

    `names` has each document's, by its path.
    """
    years = {period: source.year for row in found for period, source in row.items()}
    periods = sorted(years, key=years.__getitem__)[-MAX_PERIODS:]
    if sum(period in row for row in found for period in periods) < 2:
        return []
    lines = [Line(" | ".join([header[0], *periods, header[1]]), before="| ", after=" |\n")]
    lines.append(Line("", before="|---" * (2 + len(periods)), after="|\n"))
    for row in found:
        if not (cells := [row[period] for period in periods if period in row]):
            continue
        first, passage = cells[0], cells[0].passage
        boxes = tuple(cell.fact.box for cell in cells if cell.fact.box)
        cited = Citation.of(evidence.add(passage), passage, *first.fact.line)
        cited = replace(cited, row=first.fact.row, unit=first.unit, boxes=boxes)
        values = (one_line(row[p].fact.quantity.text) if p in row else "–" for p in periods)
        text = " | ".join([_label(first), *values, names[passage.path]])
        finding = copied(text, cited, tuple(cell.fact.id for cell in cells))
        lines.append(Line(text, [cited], [finding], "| ", " |\n"))
    return lines
