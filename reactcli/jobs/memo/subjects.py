"""Which documents a memo's sentence is about: by the names in it, or else by those before it."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from reactcli import language
from reactcli.document.blocks import Kind, Page
from reactcli.document.periods import Period, without_periods
from reactcli.facts.fact import Fact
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

    @property
    def missing(self) -> str:
        return f"It seems to be about {self.stranger}, which is not among the documents."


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


class About:
    """The subject of each place in a memo. It may name any document, and rest only on `allowed`."""

    def __init__(self, page: Page, subjects: Subjects, allowed: list[Document]) -> None:
        self._subjects, self._allowed = subjects, allowed
        self._meant = cache(self._find_meant)
        headings = {block.start for block in page.blocks if block.kind is Kind.HEADING}
        self._starts, self._running = list[int](), list[Subject]()
        current = section = Subject(tuple(allowed) if len(allowed) == 1 else ())
        for start, end in page.pieces:
            own = self._meant(page.text[start:end])
            if any(start <= at < end for at in headings):
                section = current = own or section
            current = own or current
            self._starts.append(start)
            self._running.append(current)

    def at(self, place: int) -> Subject:
        """That which its sentence names, or else that of what precedes it."""
        return self._running[max(0, bisect_right(self._starts, place) - 1)]

    def words(self, place: int, text: str) -> Subject:
        """Of a part of a sentence, which may name one of the sentence's several subjects."""
        own = self._meant(text)
        return own if own and own.documents else self.at(place)

    def figures(self, line: list[Fact]) -> Iterator[tuple[Fact, Subject]]:
        """A figure's own clause or column goes before its sentence."""
        subject = self.at(line[0].line[0])
        for fact in line:
            in_column = self._meant(fact.context) if fact.row is not None else None
            own = self._meant(fact.label) or in_column
            if own and (own.documents or not subject.documents or fact.row):
                subject = own
            yield fact, subject

    def _find_meant(self, text: str) -> Subject | None:
        found = self._subjects.named(text)
        if found and found.documents:
            kept = tuple(document for document in found.documents if document in self._allowed)
            # The memo's own word stands for a file outside `allowed`, whose name is never shown.
            found = Subject(kept) if kept else Subject((), found.name)
        # With one document chosen, only a plain mention of another's owner sets it aside.
        is_plain = "'" in text.replace("’", "'")
        if found and found.stranger and len(self._allowed) == 1 and not is_plain:
            return None
        return found


def _spelled(text: str) -> str:
    return " ".join(["", *re.findall(r"[^\W_]+", fold(text)), ""])


def for_period(documents: list[Document], period: Period | None) -> list[Document]:
    """Those that may cover it, its own year's first."""

    def age(document: Document) -> int:
        year = document.calendar.year_of(period) if period else 0
        return document.calendar.year - year if year and document.calendar.year else 0

    near = [document for document in documents if -1 <= age(document) <= YEARS_SHOWN]
    return sorted(near or documents, key=lambda d: (age(d) < 0, abs(age(d)), -d.calendar.year))
