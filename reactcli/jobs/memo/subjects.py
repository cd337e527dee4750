"""Which documents a memo's sentence is about: by the names in it, or else by those before it."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cache

from reactcli import language
from reactcli.document.periods import Period, without_periods
from reactcli.language.words import STOP_WORDS, fold, terms
from reactcli.library.catalog import Catalog
from reactcli.library.catalog.keywords import Keywords
from reactcli.library.catalog.schema import SHIFT
from reactcli.library.documents import Document

_NAME = re.compile(r"\b(?:[A-Z]|\d[A-Z]\b)[\w&]*(?:[ -][A-Z][\w&]*)*|[가-힣][가-힣A-Za-z]+")
_VERBS = language.any_of(language.listed(lambda lexicon: lexicon.reports))
_ACTS = re.compile(rf"['’]s?\s|\s(?:{_VERBS})\b")
_PARTICLE = re.compile(rf"(?<=\w\w)(?:{language.alternatives(lambda one: one.name_endings)})$")
YEARS_SHOWN = 3
"""A report gives its own year and those before."""
OWN_PAGES = 0.6
"""Of the pages that hold a document's name, at least this share are its own."""


@dataclass(frozen=True)
class Subject:
    documents: tuple[Document, ...] = ()
    stranger: str = ""
    """A name that none of the documents has."""
    name: str = field(default="", compare=False)
    """The words by which the text names the documents."""


class Subjects:
    def __init__(self, catalog: Catalog, library: list[Document]) -> None:
        self._library, self._words = library, Keywords(catalog, None)
        self._covers = {
            document: _spelled(
                f"{document.title} {catalog.pages(document.id, 1, 1)[0].text[:1500]}"
            )
            for document in library
        }
        self._files = {d: _spelled(d.name.rpartition(".")[0]) for d in library}
        self._bearers = cache(self._find_bearers)

    def named(self, text: str) -> Subject | None:
        """None if it names nobody."""
        text = without_periods(text)
        found: list[Document] = []
        stranger = name = ""
        for match in _NAME.finditer(text):
            words = re.split("[ -]", _PARTICLE.sub("", match[0]))
            words = words[fold(words[0]) in STOP_WORDS :]
            runs = [
                " ".join(words[at : at + size])
                for size in range(min(4, len(words)), 0, -1)
                for at in range(len(words) - size + 1)
            ]
            if borne := next(filter(self._bearers, runs), None):
                found += self._bearers(borne)
                name = name or borne
            acts = runs and match[0].isascii() and _ACTS.match(text, match.end())
            if acts and not self._words.phrase_count("page_words", words[0]):
                stranger = runs[0]
        if found:
            return Subject(tuple(dict.fromkeys(found)), name=name)
        return Subject((), stranger) if stranger else None

    def _find_bearers(self, name: str) -> list[Document]:
        """A word such as "Total" is on covers too, but stands mostly in other documents."""
        spelled = _spelled(name)
        if len(spelled.strip()) < 2:
            return []
        joined = " " + spelled.replace(" ", "")
        filed = [d for d, file in self._files.items() if spelled in file or f"{joined} " in file]
        filed += [d for d, file in self._files.items() if len(joined) > 3 and joined in file]
        bearers = list(dict.fromkeys(filed + [d for d, c in self._covers.items() if spelled in c]))
        if not bearers or len(bearers) == len(self._library):
            return []
        phrase = " ".join(terms(name.replace("-", " ")))
        pages = Counter(row >> SHIFT for row in self._words.matching("page_words", [phrase]))
        own = sum(pages[document.id] for document in bearers)
        if filed and len(bearers) > len(set(filed)):  # a rival's cover may mention it
            bearers = [d for d in bearers if d in filed or 10 * pages[d.id] >= d.pages]
        return bearers if own >= (0.3 if filed else OWN_PAGES) * pages.total() else []


def _spelled(text: str) -> str:
    return " ".join(["", *re.findall(r"[^\W_]+", fold(text)), ""])


def for_period(documents: list[Document], period: Period | None) -> list[Document]:
    """Those that may cover it, its own year's first."""

    def age(document: Document) -> int:
        year = document.calendar.year_of(period) if period else 0
        return document.calendar.year - year if year and document.calendar.year else 0

    near = [document for document in documents if -1 <= age(document) <= YEARS_SHOWN]
    return sorted(near or documents, key=lambda d: (age(d) < 0, abs(age(d)), -d.calendar.year))
