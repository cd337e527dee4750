"""Noticing that a query names a document: a company, a title or a year."""

import difflib
import re
from collections import Counter, defaultdict
from functools import lru_cache
from itertools import pairwise

from reactcli.document.periods import periods
from reactcli.language.words import keywords, stems
from reactcli.library.catalog import Catalog
from reactcli.library.catalog.keywords import Keywords
from reactcli.library.documents import Document


@lru_cache(maxsize=20_000)
def _name(document: Document) -> tuple[set[str], set[str]]:
    """The words of its file name, and those together with its title's."""
    file = stems(document.name.rpartition(".")[0])
    return file, file | stems(document.title)


def _bears(document: Document, stem: str) -> bool:
    """A file name may run its words together, as in "mgmresorts"."""
    file, words = _name(document)
    return stem in words or any(word.startswith(stem) for word in file)


def named_documents(
    everywhere: Keywords, catalog: Catalog, query: str, documents: list[Document]
) -> list[Document]:
    """The documents whose file name or title the query names, and of each owner's, its year's.

    `everywhere` has the words of all the `documents`, and of no others.
    """
    spread = Counter(stem for document in documents for stem in _name(document)[1])
    in_files = {stem for document in documents for stem in _name(document)[0]}
    capitalised = stems(" ".join(re.findall(r"\b[A-Z][\w&]+", query)))
    joined = [first + second for first, second in pairwise(re.findall("[a-z]+", query.lower()))]
    asked = {stem: word for word in [*joined, *keywords(query)] for stem in stems(word)}
    for stem in capitalised & asked.keys() - spread.keys():
        if len(stem) > 4 and not everywhere.has("page_words", asked[stem]):  # perhaps mistyped
            asked |= {near: near for near in difflib.get_close_matches(stem, in_files, 1, 0.8)}

    def is_name(stem: str) -> bool:
        """A word such as "report" is in file names too, but stands mostly in other documents."""
        if len(stem) < 3 or not stem.isalpha() or stem not in in_files | capitalised:
            return False
        bearers = Keywords(catalog, [d for d in documents if _bears(d, stem)])
        word = asked[stem]
        return 2 * bearers.count("page_words", word) >= everywhere.count("page_words", word)

    names = set(
        filter(
            is_name,
            {
                s
                for s in asked
                if s in spread or (s in capitalised and any(_bears(d, s) for d in documents))
            },
        )
    )

    bearers: dict[frozenset[str], list[Document]] = defaultdict(list)
    for document in documents:
        bearers[frozenset(name for name in names if _bears(document, name))].append(document)
    most = max(map(len, bearers))
    owners = [own for borne, own in bearers.items() if len(borne) == most > 0]
    return [document for own in owners for document in _of_the_year(query, own)]


def _of_the_year(query: str, documents: list[Document]) -> list[Document]:
    """Those for the latest year that the query names. If there are none, all."""
    dated = [mention.period for mention in periods(query) if mention.period.year]
    latest = max(dated, key=lambda period: period.year, default=None)
    own = [
        document
        for document in documents
        if latest
        and (
            document.calendar.year_of(latest) == document.calendar.year
            or str(latest.year) in document.name
        )
    ]
    return own or documents


def without_names(text: str, documents: list[Document]) -> str:
    """Without the names that only say which document is meant: they favour its cover and audit."""
    names = [re.sub("[^a-z]+", " ", document.name.lower()[:-4]).split() for document in documents]
    shared = set.intersection(*map(set, names))

    def kept(match: re.Match[str]) -> str:
        words = [re.sub(r"['’]s$", "", word).lower() for word in match[0].split()]
        for size in (3, 2, 1):
            for at in range(len(words)):
                if len(name := "".join(words[at : at + size])) > 2 and name in shared:
                    return " ".join(match[0].split()[:at] + match[0].split()[at + size :])
        return match[0]

    shorter = re.sub(r"\b[A-Z][A-Za-z'’]+(?: [A-Z][A-Za-z'’]+)*", kept, text)
    return shorter if len(stems(shorter)) > 1 else text
