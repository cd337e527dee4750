"""The documents of a library that are the memo itself, or an earlier draft, and so no evidence."""

from pathlib import Path

from reactcli import written
from reactcli.language.words import terms
from reactcli.library.catalog import Catalog
from reactcli.library.documents import Document

PHRASE = 4
"""Texts are compared as runs of so many words, most of which survive an edit."""
SHARED = 0.5
"""A document is a draft if the memo has this share of its phrases. A source says much more."""
CUT = 10
"""A draft is at most so many times as long as the memo."""
MIN_PHRASES = 20
"""Two or three sentences. A memo may quote all of a shorter source."""


def same_file(memo: Path, documents: list[Document]) -> list[Document]:
    """Those that were ingested from its path, or have its bytes."""
    digest = written.sha256(memo) if memo.is_file() else ""
    return [d for d in documents if d.sha256 == digest or str(memo.resolve()) in d.paths]


def same_text(memo: str, documents: list[Document], catalog: Catalog) -> list[Document]:
    """Those under any name that are mostly the memo's words, or have its title and some of them."""
    said, title, found = _phrases(memo), _title(memo), []
    for document in documents:
        if catalog.length(document.id) > CUT * len(memo):
            continue
        text = "\n".join(page.text for page in catalog.pages(document.id))
        own = _phrases(text)
        is_mostly = len(own) >= MIN_PHRASES and len(own & said) >= SHARED * len(own)
        body = _phrases(text.strip().partition("\n")[2])
        if is_mostly or (title and title == _title(text) and body & said):
            found.append(document)
    return found


def _title(text: str) -> list[str]:
    """Its first line, if that is no sentence."""
    first = text.strip().partition("\n")[0].strip()
    return [] if first.endswith(".") else terms(first)


def _phrases(text: str) -> set[tuple[str, ...]]:
    """Without figures, since those are what a later draft corrects."""
    words = [term for term in terms(text) if not term[0].isdigit()]
    return {tuple(words[at : at + PHRASE]) for at in range(len(words) - PHRASE + 1)}
