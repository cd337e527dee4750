"""A paper's authors, year and DOI, as its first page prints them. What is in doubt stays empty."""

import re
from typing import NamedTuple

from reactcli import language
from reactcli.document.blocks import Block, Kind, Page
from reactcli.language.words import RAISED_MARKS, contains, terms

_ABSTRACT = language.pattern(lambda lexicon: lexicon.abstract)
_PUBLISHED = re.compile(
    rf"(?:©|{language.alternatives(lambda lexicon: lexicon.published)})"
    r"[^;]{0,60}?\b((?:19|20)\d\d)\b",
    re.IGNORECASE,
)
_INSTITUTION = language.pattern(lambda lexicon: lexicon.institutions)
_DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"{}\\|]+")
_ARXIV_DATE = re.compile(r"\[[a-z-]+(?:\.[A-Za-z-]+)?\] \d\d? [A-Z][a-z]{2} (\d{4})")
_YEAR = re.compile(r"(?<![\w./–-])(?:19|20)\d\d(?![\d/–-]|\.\d| [A-Z][a-z])")
"""Not the number of a house."""
_SUBMITTED = language.pattern(lambda lexicon: lexicon.submitted)
_LABELLED = re.compile(
    rf"©|doi\b|https?://(?:dx\.)?doi\.org|arxiv:|\[[a-z]+\.[a-z]+\]|{_SUBMITTED.pattern}"
    rf"|{language.alternatives(lambda lexicon: lexicon.published)}",
    re.IGNORECASE,
)
_MARKS = re.compile(rf"[{RAISED_MARKS}\d*∗†‡§¶]+")
_LISTED = re.compile(rf"{_MARKS.pattern}|\||\band\b")
_BETWEEN = re.compile(r"[,;|&·\n]|\band\b")
_GIVEN = r"(?:(?:Ma?c|D[aeiu]|L[ae]|[OD]['’])?(?:[^\W\d_]\.?|[^\W\d_a-z][^\W\d_A-Z]+))"
_NAME = re.compile(rf"[가-힣]{{2,4}}|(?:{_GIVEN}(?:[ -]|(?<=\.))|[a-z]{{2,3}} ){{1,4}}{_GIVEN}")


class Imprint(NamedTuple):
    authors: tuple[str, ...] = ()
    year: int | None = None
    doi: str | None = None

    @property
    def surnames(self) -> list[str]:
        return [surname(name) for name in self.authors]

    @property
    def short(self) -> str:
        """As a text cites it: "Marsh et al., 2021". Empty without an author and a year."""
        if not (self.authors and self.year):
            return ""
        names = self.surnames
        return f"{names[0] + ' et al.' if len(names) > 2 else ' and '.join(names)}, {self.year}"


def surname(name: str) -> str:
    """With its particles: "van der Berg"."""
    words = name.split()
    start = next((at for at, word in enumerate(words) if word.islower()), len(words) - 1)
    return " ".join(words[start:])


def imprint(page: Page, title: str, stated_authors: str) -> Imprint:
    """A paper has an abstract or a DOI. `stated_authors` is from the file's own properties."""
    blocks = [block for block in page.blocks if block.start < block.end]

    def text(block: Block) -> str:
        return page.text[block.start : block.end]

    abstract = next((at for at, block in enumerate(blocks) if _ABSTRACT.match(text(block))), None)
    front = blocks[:abstract]
    titles = [at for at, block in enumerate(front) if _is_title(block, text(block), title, front)]
    above = [text(b) for at, b in enumerate(front) if abstract is not None and at not in titles]
    # The paper's own text cites other works. A line about itself has a label, or is in a margin.
    margins = [text(block) for block in blocks if block not in page.flow]
    lines = [*above, *margins, *filter(_LABELLED.match, map(text, blocks))]
    dois = {_trimmed(found) for line in lines for found in _DOI.findall(line)}
    if abstract is None and not dois:
        return Imprint()
    authors = _byline([text(block) for block in front[titles[-1] + 1 :]] if titles else [])
    if abstract is None and len(authors) == 1:  # with no abstract to end it, it may be a subtitle
        authors = ()
    stated = _names(stated_authors)
    if not authors and (len(stated) > 1 or contains(stated_authors, page.text)):
        authors = stated
    return Imprint(authors, _year(lines, above), dois.pop() if len(dois) == 1 else None)


def _is_title(block: Block, text: str, title: str, front: list[Block]) -> bool:
    is_largest = block.kind is Kind.HEADING and block.size == max(one.size for one in front) > 1
    return is_largest or (len(terms(text)) > 1 and contains(text, title))


def _byline(lines: list[str]) -> tuple[str, ...]:
    """The names right under the title, and those after an e-mail address.

    A plain name under a name may be a person's, a company's or a town's. Then none is given.
    """
    found, before = list[str](), "@"
    for line in lines:
        names, carries_on = _names(line), bool(found) and bool(_names(before))
        if names and carries_on and not (_LISTED.search(line) or before.endswith(",")):
            return ()
        if carries_on or "@" in before:
            found += names
        before = line if (names and (carries_on or "@" in before)) or "@" in line else ""
    return tuple(found)


def _names(line: str) -> tuple[str, ...]:
    """All or none: a line that has anything but people's names is an address or a subtitle."""
    parts = (" ".join(part.split()) for part in _BETWEEN.split(_MARKS.sub(",", line)))
    names = tuple(filter(None, parts))
    is_people = all(_NAME.fullmatch(name) and not name[0].islower() for name in names)
    return names if is_people and not _INSTITUTION.search(line) else ()


def _year(lines: list[str], above: list[str]) -> int | None:
    """That of its publication or copyright, or else the only one above its abstract."""
    dated = [line for line in above if not _SUBMITTED.search(line)]
    for pattern, texts in ((_PUBLISHED, lines), (_ARXIV_DATE, lines), (_YEAR, dated)):
        if years := {year for text in texts for year in pattern.findall(_DOI.sub("", text))}:
            return int(years.pop()) if len(years) == 1 else None
    return None


def _trimmed(doi: str) -> str:
    """Without the punctuation of the sentence around it."""
    doi = doi.rstrip(".,;")
    return doi.removesuffix(")") if doi.count(")") > doi.count("(") else doi
