"""A paper's authors, year and DOI, as its first page prints them. What is in doubt stays empty."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from reactcli import language
from reactcli.document.blocks import Block, Kind, Page
from reactcli.language.words import RAISED_MARKS, contains, terms

SHORT = 250
"""Characters. A longer paragraph is the paper's own text, which cites other works."""
_ABSTRACT = language.pattern(lambda lexicon: lexicon.abstract)
_PUBLISHED = re.compile(
    rf"(?:©|{language.alternatives(lambda lexicon: lexicon.published)})"
    r"[^;]{0,60}?\b((?:19|20)\d\d)\b",
    re.IGNORECASE,
)
_INSTITUTION = language.pattern(lambda lexicon: lexicon.institutions)
_DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"{}\\|]+")
_ARXIV_DATE = re.compile(r"\[[a-z-]+(?:\.[A-Za-z-]+)?\] \d\d? [A-Z][a-z]{2} (\d{4})")
_YEAR = re.compile(r"(?<![\w./–-])(?:19|20)\d\d(?![\d/–-]|\.\d)")
_MARKS = re.compile(rf"[{RAISED_MARKS}\d*∗†‡§¶]+")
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
    short = [text(block) for block in blocks if block.end - block.start < SHORT]
    lines = [*map(text, blocks[: abstract or 0]), *short]
    dois = {_trimmed(found) for line in lines for found in _DOI.findall(line)}
    if abstract is None and not dois:
        return Imprint()
    front = blocks[:abstract]
    titles = [at for at, block in enumerate(front) if _is_title(block, text(block), title, front)]
    below = [text(block) for block in front[titles[-1] + 1 :]] if titles else []
    authors = tuple(_byline(below))
    if abstract is None and len(authors) == 1:  # with no abstract to end it, it may be a subtitle
        authors = ()
    dated = [text(b) for at, b in enumerate(front) if at not in titles and abstract is not None]
    year = _year(lines, dated)
    return Imprint(authors or _names(stated_authors), year, dois.pop() if len(dois) == 1 else None)


def _is_title(block: Block, text: str, title: str, front: list[Block]) -> bool:
    is_largest = block.kind is Kind.HEADING and block.size == max(one.size for one in front) > 1
    return is_largest or (len(terms(text)) > 1 and contains(text, title))


def _byline(lines: list[str]) -> Iterator[str]:
    """The names right under the title. After an e-mail address, another author may follow."""
    may_follow = True
    for line in lines:
        names = _names(line) if may_follow else ()
        yield from names
        may_follow = bool(names) or "@" in line


def _names(line: str) -> tuple[str, ...]:
    """All or none: a line that has anything but people's names is an address or a subtitle."""
    parts = (" ".join(part.split()) for part in _BETWEEN.split(_MARKS.sub(",", line)))
    names = tuple(filter(None, parts))
    is_people = all(_NAME.fullmatch(name) and not name[0].islower() for name in names)
    return names if is_people and not _INSTITUTION.search(line) else ()


def _year(lines: list[str], front: list[str]) -> int | None:
    """That of its publication or copyright, or else the only one above its abstract."""
    for pattern, texts in ((_PUBLISHED, lines), (_ARXIV_DATE, lines), (_YEAR, front)):
        if years := {year for text in texts for year in pattern.findall(_DOI.sub("", text))}:
            return int(years.pop()) if len(years) == 1 else None
    return None


def _trimmed(doi: str) -> str:
    """Without the punctuation of the sentence around it."""
    doi = doi.rstrip(".,;")
    return doi.removesuffix(")") if doi.count(")") > doi.count("(") else doi
