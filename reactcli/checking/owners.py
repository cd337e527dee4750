"""The words of a claim that name a report's owner, and so say nothing of which row is meant."""

import re
from collections.abc import Iterable

from reactcli.facts.passages import Passage
from reactcli.language.wording import wording
from reactcli.language.words import stem

_CAPITALISED = re.compile(r"\b[A-Z][\w&]*(?:[ -][A-Z][\w&]*)*")


def name_words(text: str, documents: Iterable[str]) -> frozenset[str]:
    """The words of a text that only say whose report is meant, as "Coca-Cola" does."""
    files = [re.sub(r"[\W_]+", " ", name.rpartition(".")[0].casefold()) for name in set(documents)]
    parts = {part for file in files for part in file.split() if not part.isdigit()}
    found: set[str] = set()
    for run in _CAPITALISED.findall(text):
        words = re.split("[ -]", run.casefold())
        for at in range(len(words)):
            for end in range(at + 1, len(words) + 1):
                joined = "".join(words[at:end])
                if len(joined) > 2 and any(part.startswith(joined) for part in parts):
                    found.update(map(stem, words[at:end]))
    named = (part for part in parts if not part.isascii() and part in text)
    return frozenset(found.union(*(wording(part).words for part in named)))


def owner_in(text: str, passages: Iterable[Passage]) -> str:
    """Those words as the text has them, and the names in it that a document's title has."""
    documents = {(passage.document, passage.title) for passage in passages}
    names = set(name_words(text, (name for name, _ in documents)))
    for run in _CAPITALISED.finditer(text):
        words = wording(run[0]).words
        is_name = run.start() or " " in run[0]
        if is_name and any(words <= wording(title).words for _, title in documents):
            names |= words
    found = (w for w in re.findall(r"[\w&]+", text) if not w.islower() and wording(w).words & names)
    return " ".join(dict.fromkeys(found))
