"""Whose accounts a table is part of: a group's, its parent company's alone, or a segment's.

Outside the US, the parent's own accounts follow the group's, with the same row labels.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from reactcli import language
from reactcli.document.blocks import Block, Kind, Page
from reactcli.document.contents import is_contents
from reactcli.document.numbering import opening_number
from reactcli.document.periods import without_periods
from reactcli.document.tables import Table

GROUP, COMPANY, SEGMENT = "group", "company", "segment"
NAMES = {GROUP: "the group", COMPANY: "the parent company alone", SEGMENT: "by segment"}
MAX_TITLE = 120
SAME_SIZE = 0.05
DISPLAYED = 1.15
"""A heading of this size against the text's is ended by the next one as large."""
NEAR, MAX_BEFORE = 24, 50
"""Characters before a statement's name that say whose it is, and that its title may have."""

_ACCOUNTS = language.pattern(lambda lexicon: lexicon.accounts)
_GROUP = language.pattern(lambda lexicon: lexicon.group)
_COMPANY = language.pattern(lambda lexicon: lexicon.company)
_COMPANY_IN_PROSE = language.pattern(lambda lexicon: lexicon.company_in_prose)
_SEGMENT = language.pattern(lambda lexicon: lexicon.segment)
_UNMARKED = language.pattern(lambda lexicon: lexicon.company_accounts)
_NAME = re.compile(r"[a-z](?<!the)(?<!parent) $", re.IGNORECASE)
_SPREAD_OUT = re.compile(r"(?<=[가-힣]) (?=[가-힣](?![가-힣]))")


def asked(text: str) -> str:
    """The scope that a claim or a question names. To most writers, "the company" is the group."""
    is_company, is_group = _COMPANY_IN_PROSE.search(text), _GROUP.search(text)
    return "" if bool(is_company) == bool(is_group) else COMPANY if is_company else GROUP


def without_asked(text: str) -> str:
    return _GROUP.sub(" ", _COMPANY_IN_PROSE.sub(" ", text))


def of_field(name: str) -> tuple[str, str]:
    """The scope that opens a field's name or follows it in brackets, and the name without it."""
    for scope, words in ((COMPANY, _COMPANY_IN_PROSE), (GROUP, _GROUP)):
        if found := words.match(name) or words.match(name, name.rfind("(") + 1):
            rest = (name[: found.start()] + name[found.end() :]).replace("()", "").strip(" ,:")
            return (scope, rest) if rest and not rest.startswith(("'", "’")) else ("", name)
    return "", name


def fits(wanted: str, scope: str, label: str) -> bool:
    """The group's is meant unless the company's is asked for, by words that are not the row's."""
    is_company = wanted == COMPANY and not _COMPANY_IN_PROSE.search(label)
    return scope != (GROUP if is_company else COMPANY)


def aside(scope: str | None) -> str:
    """What is shown after a place."""
    return f" ({NAMES[scope]})" if scope else ""


def of_columns(table: Table) -> dict[int, str]:
    """Where a table sets the group's figures beside the company's."""
    found: dict[int, str] = {}
    for slot in table.slots:
        if slot.row < table.header_rows and len(without_periods(slot.text).split()) <= 3:
            is_group, is_company = _GROUP.search(slot.text), _COMPANY.search(slot.text)
            if slot.column and bool(is_group) != bool(is_company):
                found |= dict.fromkeys(slot.columns, GROUP if is_group else COMPANY)
    return found if len(set(found.values())) > 1 else {}


def scopes(pages: Sequence[Page]) -> list[list[str]]:
    """For each block of each page. A lone company's accounts have no scope to be told from."""
    section, found = _Section(), []
    for page in pages:
        titles = {} if is_contents(page.text) else dict(_titles(page))
        own = []
        for at, block in enumerate(page.blocks):
            if at in titles:
                section = section.after(titles[at], block)
            caption = block.table.caption if block.table else ""
            is_segment = block.table and (section.of_segments or _SEGMENT.search(caption))
            corner = [slot.text for slot in block.table.headers[0]] if block.table else []
            titled = next(filter(None, map(_of_title, corner + caption.split(" / ")[::-1])), "")
            own.append(titled or (SEGMENT if is_segment else section.scope))
        found.append(own)
    has_group = any(GROUP in own for own in found)
    return [[s if has_group or s == SEGMENT else "" for s in own] for own in found]


def _titles(page: Page) -> Iterator[tuple[int, str]]:
    """Headings, with those on consecutive lines as one, and the running header."""
    at = 0
    while at < len(page.blocks):
        first, end = page.blocks[at], at + 1
        if first.kind is Kind.HEADING:
            while end < len(page.blocks) and _goes_on(page.blocks[end], first, page):
                end += 1
            yield at, " ".join(page.text[first.start : page.blocks[end - 1].end].split("\n"))
        elif first.end < page.body[0] and _of_title(text := page.text[first.start : first.end]):
            yield at, text
        at = end


def _goes_on(block: Block, first: Block, page: Page) -> bool:
    is_alike = block.kind is Kind.HEADING and abs(block.size - first.size) <= SAME_SIZE
    is_numbered = opening_number(page.text[block.start : block.end])
    return is_alike and not is_numbered and block.end - first.start < MAX_TITLE


def _of_title(title: str) -> str:
    title = _SPREAD_OUT.sub("", title)
    name = _ACCOUNTS.search(title) if len(title) <= MAX_TITLE else None
    if not name or name.start() > MAX_BEFORE or title.endswith((".", ":")):
        return ""
    before, after = title[: name.start()].rpartition("|")[2][-NEAR:], title[name.end() :][:NEAR]
    if _GROUP.search(title):
        is_both = (company := _COMPANY.search(before)) and _GROUP.search(before[: company.start()])
        return "" if is_both else COMPANY if _COMPANY_IN_PROSE.search(title) else GROUP
    # "Acme Company balance sheet" is Acme's, whoever that is.
    company = _COMPANY.search(before)
    is_name = (
        company and company[0].lower() == "company" and _NAME.search(before, 0, company.start())
    )
    is_marked = (company and not is_name) or _COMPANY_IN_PROSE.search(f"{before} {after}")
    return COMPANY if is_marked or _UNMARKED.fullmatch(title.lstrip("0123456789.- ")) else ""


@dataclass(frozen=True)
class _Section:
    """What follows a title such as "Company balance sheet", up to the next title of its rank."""

    scope: str = ""
    size: float = 0
    number: int = 0
    """The title's own."""
    inner: int = 0
    """That of the last numbered note under it."""
    of_segments: bool = False

    def after(self, title: str, block: Block) -> "_Section":
        found = opening_number(title)
        number = int(found.value) if found and found.value.isdecimal() else 0
        of_segments = bool(_SEGMENT.search(title))
        is_peer = abs(block.size - self.size) <= SAME_SIZE
        is_note = number == self.inner + 1 and not (is_peer and self.size > DISPLAYED)
        is_next = is_peer and 0 < self.number == number - 1 and not is_note
        ends = is_next or block.size > self.size + SAME_SIZE or (is_peer and self.size > DISPLAYED)
        if (scope := _of_title(title)) and (scope != self.scope or ends):
            return _Section(scope, block.size, number, 0, of_segments)
        # Under a title with no number, the notes are numbered and may be set as large.
        if ends and (self.number or not number):
            return _Section(of_segments=of_segments)
        return replace(self, inner=number if is_note else self.inner, of_segments=of_segments)
