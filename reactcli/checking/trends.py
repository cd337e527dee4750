"""A statement that a row rose or fell, and gives no figure: "Rents rose in 2024"."""

from collections.abc import Sequence
from dataclasses import replace

from reactcli.checking import growth
from reactcli.checking.findings import Finding, Verdict
from reactcli.checking.judges import Judges
from reactcli.checking.owners import owner_in
from reactcli.checking.quotes import Quote
from reactcli.checking.statements import Statement
from reactcli.document import scopes
from reactcli.document.calendar import Fit
from reactcli.document.periods import Period, periods, without_periods
from reactcli.facts.matcher import LabelMatcher, Sureness
from reactcli.facts.passages import Passage
from reactcli.facts.sources import Source, sources_in
from reactcli.language.directions import MOVE, direction
from reactcli.language.logic import TURNING, comparisons


def trend(statement: Statement, passages: Sequence[Passage], judges: Judges) -> Finding | None:
    """None unless its other words are exactly a row's name, and all such rows moved alike."""
    text, moves = statement.whole, list(MOVE.finditer(statement.whole))
    if len(moves) != 1 or comparisons(text) or any(kind.search(text) for kind in TURNING):
        return None
    owner = owner_in(text, passages).split()
    words = MOVE.sub(" ", without_periods(text)).replace("'s ", " ").replace("’s ", " ").split()
    matcher = LabelMatcher(" ".join(w for w in words if w not in owner).strip(" ."), judges.embed)
    cells = {s.fact: s for p in passages for s in sources_in(p) if s.in_table and s.year}
    levels = [f for f in cells if not f.is_change and f.is_in_scope(scopes.asked(text))]
    named = [cells[c.fact] for c in matcher.candidates(levels) if c.sureness >= Sureness.AGREED]
    dates = sorted((mention.period for mention in periods(text)), key=lambda period: -period.year)
    pairs = [pair for now in named if (pair := _with_earlier(now, named, dates))]
    ways = {growth.movement(now, before, True) for now, before in pairs}
    if len(ways) != 1 or not direction(moves[0]):
        return None
    now, before = pairs[0]
    verdict = Verdict.CONFIRMED if ways == {direction(moves[0])} else Verdict.CONTRADICTED
    name = now.fact.label or now.fact.column
    reason = f"{name} was {before.shown} in {before.when}, and {now.shown} in {now.when}."
    lines = tuple(sorted({now.fact.line, before.fact.line}))
    return replace(
        Quote(now.passage, lines).finding(verdict, reason),
        start=statement.span[0],
        row=now.fact.row,
        column=now.fact.column,
        boxes=tuple(filter(None, (now.fact.box, before.fact.box))),
        facts=(now.fact.id, before.fact.id),
    )


def _with_earlier(
    now: Source, named: list[Source], dates: list[Period]
) -> tuple[Source, Source] | None:
    """With no date, it is about the report's own year. With one, it compares the year before."""
    calendar, period = now.passage.calendar, now.fact.period
    is_meant = now.fit(dates[0]) is Fit.SAME if dates else now.year == calendar.year
    year = calendar.year_of(dates[-1]) if len(dates) > 1 else now.year - 1
    for before in named if is_meant and period else ():
        then = before.fact.period
        is_alike = before.shares_table(now) and before.fact.context == now.fact.context
        if is_alike and then and period and (before.year, then.months) == (year, period.months):
            return now, before
    return None
