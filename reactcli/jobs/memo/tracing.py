"""Every figure of a memo, traced to its page."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from reactcli.checking.figure_judge import RARE
from reactcli.checking.figures import check, claims_in
from reactcli.checking.findings import Verdict
from reactcli.checking.rulings import Ruling
from reactcli.document.blocks import Kind, Page
from reactcli.errors import UsageError
from reactcli.facts import amounts
from reactcli.facts.fact import Fact
from reactcli.facts.matcher import Embed
from reactcli.facts.numbers import YEAR
from reactcli.facts.passages import Passage
from reactcli.jobs.memo.subjects import About, Subject, for_period
from reactcli.language.wording import wording
from reactcli.library.catalog import Catalog
from reactcli.library.documents import Document
from reactcli.library.embedding import Progress
from reactcli.retrieval.fact_index import FactIndex

MAX_FIGURES = 5000


def figure_rulings(
    page: Page,
    catalog: Catalog,
    about: About,
    allowed: list[Document],
    embed: Embed | None,
    progress: Progress,
) -> list[list[Ruling]]:
    """By sentence or row."""
    notes = [range(block.start, block.end) for block in page.blocks if block.kind is Kind.NOTE]
    claims = [
        line
        for line in claims_in(page, marks={document.profile.decimal for document in allowed})
        if line[0].quantity.unit != YEAR and not any(line[0].span[0] in note for note in notes)
    ]
    if (total := sum(map(len, claims))) > MAX_FIGURES:
        raise UsageError(f"It holds {total} figures, and the limit is {MAX_FIGURES}. Split it.")
    subjects = {fact: subject for line in claims for fact, subject in about.figures(line)}
    index, done = FactIndex(catalog, allowed), 0

    @cache
    def pages(facts: tuple[Fact, ...], scope: tuple[Document, ...]) -> list[Passage]:
        first = facts[0]
        words = " ".join(dict.fromkeys(f"{f.label} {f.context}" for f in facts))
        subject = words if len(wording(first.label).words) > 1 else f"{words} {first.setting}"
        return index.pages(facts, list(scope), subject)

    def lookup(claim: Fact, line: list[Fact]) -> Sequence[Passage]:
        nonlocal done
        progress("Tracing figures", done := done + 1, total)
        subject = subjects[claim]
        if subject.stranger:
            return []
        alike = tuple(fact for fact in line if subjects[fact] == subject)
        named = list(subject.documents or allowed)
        scope = (document for fact in alike for document in for_period(named, fact.period))
        return pages(alike, tuple(dict.fromkeys(scope)))

    settled = []
    for rulings in filter(None, check(claims, lookup, embed)):
        shown = {_path(r) for r in rulings if r.verdict is Verdict.CONFIRMED and _is_rare(r)}
        settled.append([_settled(ruling, subjects[ruling.claim], shown) for ruling in rulings])
    return settled


def _is_rare(ruling: Ruling) -> bool:
    return amounts.digits(ruling.claim.quantity) >= RARE


def _path(ruling: Ruling) -> str:
    return ruling.source.passage.path if ruling.source else ""


def _settled(ruling: Ruling, subject: Subject, shown: set[str]) -> Ruling:
    """Where nothing says whose figure it is, only a rare value can tell.

    `shown` are the files that such values in its sentence have led to.
    """
    if subject.stranger:
        return Ruling(ruling.claim, Verdict.NOT_FOUND, subject.missing)
    rare = _is_rare(ruling) or _path(ruling) in shown - {""}
    if ruling.verdict is Verdict.NOT_FOUND:
        names = [document.name for document in subject.documents]
        where = " or ".join(names) if 0 < len(names) < 4 else "the documents"
        return replace(ruling, reason=f"It was not found in {where}.")
    if subject.documents or (rare and not ruling.verdict.is_fault):
        return ruling
    unknown = "No document is named for it: name its subject, or use --doc."
    if ruling.verdict is Verdict.CONTRADICTED and not (rare and ruling.is_matched):
        # Its rival may be another's figure, and a small number may stand on any page.
        return Ruling(ruling.claim, Verdict.NOT_FOUND if rare else Verdict.UNPLACED, unknown)
    return ruling if rare else replace(ruling, verdict=Verdict.UNPLACED, reason=unknown)
