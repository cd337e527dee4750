"""Noticing that a query names a document: a company, a title or a year."""

import difflib
import math
import re
from collections import Counter
from functools import lru_cache
from itertools import pairwise

from reactcli.document.words import keywords, stems
from reactcli.library.catalog import Catalog
from reactcli.library.catalog.keywords import Keywords
from reactcli.library.documents import Document


@lru_cache(maxsize=20_000)
def _name(document: Document) -> tuple[set[str], set[str]]:
    """The words of its file name, and those together with its title's."""
    file = stems(document.name.rpartition(".")[0])
    return file, file | stems(document.title)


def named_documents(catalog: Catalog, query: str, documents: list[Document]) -> list[Document]:
    """The documents whose file name or title the query names, by words that few others share."""
    spread = Counter(stem for document in documents for stem in _name(document)[1])
    in_files = {stem for document in documents for stem in _name(document)[0]}
    capitalised = stems(" ".join(re.findall(r"\b[A-Z][\w&]+", query)))
    joined = [first + second for first, second in pairwise(re.findall("[a-z]+", query.lower()))]
    years = [f"20{year}" for year in re.findall(r"\bFY ?'?(\d\d)\b", query, re.IGNORECASE)]
    asked = {stem: word for word in [*joined, *years, *keywords(query)] for stem in stems(word)}
    everywhere = Keywords(catalog, None)
    for stem in capitalised & asked.keys() - spread.keys():
        if len(stem) > 4 and not everywhere.has("page_words", asked[stem]):  # perhaps mistyped
            asked |= {near: near for near in difflib.get_close_matches(stem, in_files, 1, 0.8)}

    def is_name(stem: str) -> bool:
        """A word such as "report" is in file names too, but stands mostly in other documents."""
        if len(stem) < 3 or not stem.isalpha() or stem not in in_files | capitalised:
            return False
        bearers = Keywords(catalog, [d for d in documents if stem in _name(d)[1]])
        word = asked[stem]
        return 2 * bearers.count("page_words", word) >= everywhere.count("page_words", word)

    names = set(filter(is_name, asked.keys() & spread.keys()))
    scores = {
        document: sum(
            math.log(len(documents) / spread[s]) for s in _name(document)[1] & asked.keys()
        )
        for document in documents
        if _name(document)[1] & names
    }
    best = max(scores.values(), default=0)
    return [document for document, score in scores.items() if score >= 0.9 * best > 0]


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
