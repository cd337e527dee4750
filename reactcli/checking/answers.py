"""The figures and sentences of an answer, against what it cites and then its other passages."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from reactcli.checking import statements
from reactcli.checking.claims import check_sentence
from reactcli.checking.figures import check, claims_in
from reactcli.checking.findings import Claim, Verdict
from reactcli.checking.givens import WRITTEN_SUM, Given, Told, with_givens, written_sums
from reactcli.checking.judges import Judges
from reactcli.checking.owners import name_words
from reactcli.checking.rulings import Ruling
from reactcli.checking.statements import Statement
from reactcli.document.calendar import Fit
from reactcli.document.drafts import draft
from reactcli.document.periods import named_years, periods, without_periods
from reactcli.facts import amounts
from reactcli.facts.fact import Fact
from reactcli.facts.matcher import Embed, LabelMatcher
from reactcli.facts.numbers import YEAR, numbers_in, years_in
from reactcli.facts.passages import Passage
from reactcli.facts.sources import Source, sources_in
from reactcli.language import any_of, listed
from reactcli.language.directions import is_movement
from reactcli.language.sentences import Span
from reactcli.language.wording import wording

MAX_OTHERS = 12
"""Uncited passages that are looked at for one figure."""
_AGREES = re.compile(rf"\W*({any_of(listed(lambda lexicon: lexicon.agrees))})\b", re.IGNORECASE)


def rulings(
    answer: str,
    question: str,
    cited: Callable[[Span], list[Passage]],
    passages: Sequence[Passage],
    givens: Sequence[Given],
    embed: Embed | None,
) -> list[Ruling]:
    """`cited` gives the passages that a sentence cites. `question` fills in what a reply omits."""
    givens = [*givens, *written_sums(answer)]
    page = draft(WRITTEN_SUM.sub(lambda match: " " * len(match[0]), answer))
    claims = claims_in(page, question, {passage.decimal for passage in passages})
    sources = [source for passage in passages[-4 * MAX_OTHERS :] for source in sources_in(passage)]
    if claims:
        claims[0] = [_as_reply(_as_year(fact, sources), question) for fact in claims[0]]

    def own(claim: Fact, line: list[Fact]) -> list[Passage]:
        return _named(claim, cited(claim.line))

    def wider(claim: Fact, line: list[Fact]) -> list[Passage]:
        holding = [p for p in passages if any(_may_hold(p, fact) for fact in line)]
        found = [*cited(claim.line), *holding[-MAX_OTHERS:], *passages[-MAX_OTHERS:]]
        return _named(claim, list(dict.fromkeys(found)))

    first = [ruling for line in check(claims, own, embed) for ruling in line]
    if any(ruling.verdict is not Verdict.CONFIRMED for ruling in first):
        second = {r.claim: r for line in check(claims, wider, embed) for r in line}
        first = [_better(r, second[r.claim], cited) for r in first if r.claim in second]
    is_bare = len(first) == 1 and statements.is_bare(answer, 1)
    if is_bare:
        first = [_of_bare_reply(ruling, sources) for ruling in first]
    names = name_words(f"{answer} {question}", (passage.document for passage in passages))
    if not _AGREES.match(answer):
        givens.append(Told(question, "question"))
    settled = [
        with_givens(r, givens, sources, LabelMatcher.of_claim(r.claim, names, embed)) for r in first
    ]
    if is_bare:
        settled = [_for_each_period(ruling, question) for ruling in settled]
    known = _years(question, passages, givens)
    kept = [r for r in settled if r.claim.quantity.unit != YEAR or _is_telling(r, question, known)]
    for line in claims:
        if line[0].quantity.unit != YEAR:
            years = years_in(line[0].sentence, line[0].line[0], "")
            absent = [year for year in years if year.quantity.face not in known]
            kept += [
                Ruling(year, Verdict.NOT_FOUND, "No passage names that year.") for year in absent
            ]
    return sorted(kept, key=lambda ruling: ruling.claim.span)


def claims(
    answer: str,
    text: str,
    question: str,
    cited: Callable[[Span], list[Passage]],
    passages: Sequence[Passage],
    figures: Sequence[Ruling],
    judges: Judges | None,
) -> list[Claim]:
    """`text` is the answer with its citations blanked. With no `judges`, only figures count."""
    sentences, skipped = statements.read(draft(text))
    if sentences and question:
        sentences[0] = statements.as_reply(sentences[0], question)

    def search(statement: Statement) -> list[Passage]:
        return list(dict.fromkeys([*cited(statement.span), *passages[-4 * MAX_OTHERS :]]))

    found = (
        [check_sentence(answer, one, figures, search, judges) for one in sentences]
        if judges
        else []
    )
    # A model's heading or advice is no claim, but a figure in it still needs a source.
    for start, end in skipped if judges else [*skipped, *(one.span for one in sentences)]:
        if own := [r.finding(answer) for r in figures if start <= r.claim.span[0] < end]:
            found.append(Claim(answer[start:end], own, start))
    return sorted(found, key=lambda one: one.start)


def _as_year(fact: Fact, sources: list[Source]) -> Fact:
    """Alone, "1654" does not show that it is a year. The passages may."""
    years = {s.fact.quantity.text for s in sources if s.fact.quantity.unit == YEAR}
    is_year = fact.sentence.strip(" .") in years
    return replace(fact, quantity=replace(fact.quantity, unit=YEAR)) if is_year else fact


def _as_reply(fact: Fact, question: str) -> Fact:
    """The first sentence is about what was asked, and for the period that was asked."""
    named = set(named_years(question))
    if fact.period and fact.period.implied and len(named) == 1:
        fact = replace(fact, period=fact.period._replace(implied=False))
    if len(wording(fact.label).words) > 1 or fact.row is not None:
        return fact
    asked = without_periods(question)
    for number in numbers_in(asked):
        asked = asked.replace(number.text, " ")
    moved = is_movement(question) and bool(named)
    alone = len(numbers_in(fact.sentence)) == 1
    is_change = fact.is_change or (moved and alone and not fact.direction)
    if is_change and named and fact.period and fact.period.implied:  # it runs up to the last year
        fact = replace(fact, period=fact.period._replace(year=max(named), implied=False))
    return replace(fact, label=f"{asked} {fact.label}", is_change=is_change)


def _of_bare_reply(ruling: Ruling, sources: list[Source]) -> Ruling:
    """It has only the question's words, and a sentence that shares those may give any figure: one
    on the way to the answer, say. That is no proof against a figure that the prose prints too."""
    rival, face = ruling.source, ruling.claim.quantity.face
    if ruling.verdict is not Verdict.CONTRADICTED or not rival or rival.in_table or ruling.is_firm:
        return ruling
    printed = (s for s in sources if not s.in_table and s.fact.quantity.face == face)
    if not (source := next(printed, None)):
        return ruling
    reason = "It is on the page in this sentence, which may not be what is claimed."
    return Ruling(ruling.claim, Verdict.UNPLACED, reason, source)


def _for_each_period(ruling: Ruling, question: str) -> Ruling:
    """A bare figure claims to be what was asked. If that is a change or an average over two years,
    it takes a figure of each, unless the page prints the change."""
    sources = [source for source in ruling.sources if source.fact.quantity.unit != YEAR]
    if ruling.verdict is not Verdict.CONFIRMED or any(s.fact.is_change for s in sources):
        return ruling
    dated = [mention.period for mention in periods(question) if mention.period.is_dated]
    # Beside a year, "the year before" counts from that, and not from the report's.
    for period in [one for one in dated if one.back is None] or dated:
        if sources and all(source.fit(period) is Fit.OTHER for source in sources):
            reason = f"The question asks about {period.text}, and this rests on no figure for that."
            return replace(ruling, verdict=Verdict.UNPLACED, reason=reason, is_firm=True)
    return ruling


def _named(claim: Fact, passages: list[Passage]) -> list[Passage]:
    """One company's figure is not confirmed by another's report."""
    names = {p.document: name_words(claim.label, [p.document]) for p in passages}
    most = max(map(len, names.values()), default=0)
    return [passage for passage in passages if len(names[passage.document]) == most]


def _may_hold(passage: Passage, claim: Fact) -> bool:
    limits = amounts.bounds(claim)
    return any(amounts.agreement(claim, source.fact, limits) for source in sources_in(passage))


def _better(first: Ruling, second: Ruling, cited: Callable[[Span], list[Passage]]) -> Ruling:
    """What the cited passage says stands, unless another one confirms the figure."""
    if first.verdict is Verdict.CONFIRMED:
        return first
    if second.verdict is Verdict.CONFIRMED or not cited(first.claim.line):
        return second
    found = first.verdict is Verdict.NOT_FOUND and second.is_matched
    return second if found else first


def _years(question: str, passages: Sequence[Passage], givens: Sequence[Given]) -> set[int]:
    """Every year that the evidence names or plainly implies."""
    texts = [question, *(given.text for given in givens if isinstance(given, Told))]
    years = {
        mention.period.year + n for text in texts for mention in periods(text) for n in (0, -1)
    }
    for passage in passages:
        text, calendar = f"{passage.document}\n{passage.section}\n{passage.read}", passage.calendar
        named = [mention.period for line in text.splitlines() for mention in periods(line)]
        years |= {year for period in named for year in (period.year, calendar.year_of(period))}
        years |= {
            calendar.year,
            calendar.year + 1,
            *map(int, re.findall(r"(?<!\d)\d{4}(?!\d)", text)),
        }
    return years


def _is_telling(ruling: Ruling, question: str, known: set[int]) -> bool:
    """A year that only repeats the question's, or the report's, is no finding."""
    year = ruling.claim.quantity.face
    if any(mention.period.year == year for mention in periods(question)):
        return False
    return not (ruling.verdict is Verdict.NOT_FOUND and year in known)
