"""Every figure of a memo, traced to its page."""

import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from reactcli.checking.checker import check, claims_in
from reactcli.checking.findings import Claim, Memo, Verdict
from reactcli.checking.judge import RARE
from reactcli.checking.rulings import Ruling
from reactcli.document.blocks import Kind, Page, joined
from reactcli.document.drafts import draft
from reactcli.errors import ReactError, UsageError
from reactcli.facts import amounts
from reactcli.facts.fact import Fact
from reactcli.facts.matcher import Embed
from reactcli.facts.numbers import YEAR
from reactcli.facts.passages import Passage
from reactcli.jobs.memo.subjects import Subject, Subjects, for_period
from reactcli.language.wording import wording
from reactcli.language.words import plain
from reactcli.library.catalog import Catalog
from reactcli.library.documents import Document
from reactcli.readers import formats
from reactcli.readers.ocr import INSTALL
from reactcli.readers.reader import Reader
from reactcli.retrieval.fact_index import FactIndex
from reactcli.settings import Settings
from reactcli.textfiles import read_text

MAX_CHARACTERS, MAX_FIGURES = 1_000_000, 5000


def read_memo(memo: str | Path, settings: Settings, password: str | None) -> tuple[str, Page]:
    """Its text, and that text as blocks."""
    kind = formats.of_file(memo) if isinstance(memo, Path) and memo.is_file() else None
    if isinstance(memo, Path) and memo.suffix.lower() in formats.SAVE_AS:
        raise ReactError(formats.way_out(memo))
    if isinstance(memo, Path) and kind and not kind.typed:
        with Reader(settings.read_timeout) as reader:
            content = reader.read(memo, password, settings.ocr, lambda *_: None, lambda: None)
        if content.unread:
            raise ReactError(
                f"Page {content.unread[0]} of {memo} is a scan that was not read. {INSTALL}"
            )
        _check_size("".join(page.text for page in content.pages))
        page = joined(content.pages)
        return page.text, page
    text = unicodedata.normalize("NFC", read_text(memo) if isinstance(memo, Path) else memo)
    text = plain(text.replace("\r\n", "\n")).removeprefix("\ufeff")
    _check_size(text)
    return text, draft(text)


def _check_size(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise UsageError(f"The memo is over the limit of {MAX_CHARACTERS:,} characters. Split it.")
    if not text.strip():
        raise UsageError("The memo is empty, so nothing was checked. Name a file with text in it.")


def check_memo(
    text: str,
    page: Page,
    catalog: Catalog,
    library: list[Document],
    allowed: list[Document],
    embed: Embed | None,
    progress: Callable[[str, int, int], None],
) -> Memo:
    """`page` is the text as blocks. It may name any of `library`, and rest only on `allowed`."""
    notes = [range(block.start, block.end) for block in page.blocks if block.kind is Kind.NOTE]
    claims = [
        line
        for line in claims_in(page, marks={document.profile.decimal for document in allowed})
        if line[0].quantity.unit != YEAR and not any(line[0].span[0] in note for note in notes)
    ]
    if (total := sum(map(len, claims))) > MAX_FIGURES:
        raise UsageError(f"It holds {total} figures, and the limit is {MAX_FIGURES}. Split it.")
    subjects = _subjects(page, claims, Subjects(catalog, library), allowed)
    index, done = FactIndex(catalog, allowed), 0

    @cache
    def pages(facts: tuple[Fact, ...], scope: tuple[Document, ...]) -> list[Passage]:
        first = facts[0]
        words = " ".join(dict.fromkeys(f"{f.label} {f.context}" for f in facts))
        subject = words if len(wording(first.label).words) > 1 else f"{words} {first.setting}"
        return index.pages(facts, list(scope), subject)

    def lookup(claim: Fact, line: list[Fact]) -> Sequence[Passage]:
        nonlocal done
        progress("Checking", done := done + 1, total)
        subject = subjects[claim]
        if subject.stranger:
            return []
        alike = tuple(fact for fact in line if subjects[fact] == subject)
        named = list(subject.documents or allowed)
        scope = (document for fact in alike for document in for_period(named, fact.period))
        return pages(alike, tuple(dict.fromkeys(scope)))

    checked = []
    for rulings in filter(None, check(claims, lookup, embed)):
        start, end = rulings[0].claim.line
        shown = {_path(r) for r in rulings if r.verdict is Verdict.CONFIRMED and _is_rare(r)}
        findings = [_settled(r, subjects[r.claim], shown).finding(text) for r in rulings]
        checked.append(Claim(text[start:end].strip(), findings, start))
    return Memo(text, checked)


def _subjects(
    page: Page, claims: list[list[Fact]], subjects: Subjects, allowed: list[Document]
) -> dict[Fact, Subject]:
    """A figure's own clause or column goes before its sentence, and that before what precedes."""

    @cache
    def named(text: str) -> Subject | None:
        found = subjects.named(text)
        if not (found and found.documents):
            return found
        kept = tuple(document for document in found.documents if document in allowed)
        # The memo's own word stands for a file outside `allowed`, whose name is never shown.
        return Subject(kept) if kept else Subject((), found.name)

    def meant(text: str) -> Subject | None:
        """With one document chosen, only a plain mention of another's owner sets it aside."""
        found = named(text)
        return (
            None
            if found and found.stranger and not allowed[1:] and "'" not in text.replace("’", "'")
            else found
        )

    headings = {block.start for block in page.blocks if block.kind is Kind.HEADING}
    starts, running = [], []
    current = section = Subject(tuple(allowed) if not allowed[1:] else ())
    for start, end in page.pieces:
        own = meant(page.text[start:end])
        if any(start <= at < end for at in headings):
            section = current = own or section
        current = own or current
        starts.append(start)
        running.append(current)
    found = {}
    for line in claims:
        subject = running[max(0, bisect_right(starts, line[0].line[0]) - 1)]
        for fact in line:
            own = meant(fact.label) or (meant(fact.context) if fact.row is not None else None)
            subject = (
                own if own and (own.documents or not subject.documents or fact.row) else subject
            )
            found[fact] = subject
    return found


def _is_rare(ruling: Ruling) -> bool:
    return amounts.digits(ruling.claim.quantity) >= RARE


def _path(ruling: Ruling) -> str:
    return ruling.source.passage.path if ruling.source else ""


def _settled(ruling: Ruling, subject: Subject, shown: set[str]) -> Ruling:
    """Where nothing says whose figure it is, only a rare value can tell.

    `shown` are the files that such values in its sentence have led to.
    """
    if subject.stranger:
        reason = f"It seems to be about {subject.stranger}, which is not among the documents."
        return Ruling(ruling.claim, Verdict.NOT_FOUND, reason)
    rare = _is_rare(ruling) or _path(ruling) in shown - {""}
    if ruling.verdict is Verdict.NOT_FOUND:
        names = [document.name for document in subject.documents]
        where = " or ".join(names) if 0 < len(names) < 4 else "the documents"
        return replace(ruling, reason=f"It was not found in {where}.")
    if subject.documents or (rare and not ruling.verdict.is_fault):
        return ruling
    unknown = "No document is named for it: name its subject, or use --doc."
    if ruling.verdict is Verdict.CONTRADICTED and not (rare and ruling.is_matched):
        return Ruling(ruling.claim, Verdict.NOT_FOUND, unknown)
    return ruling if rare else replace(ruling, verdict=Verdict.UNPLACED, reason=unknown)
