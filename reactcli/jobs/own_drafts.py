"""The documents of a library that are the memo itself, or an earlier draft, and so no evidence."""

from pathlib import Path

from reactcli import written
from reactcli.document.words import terms
from reactcli.library.catalog import Catalog
from reactcli.library.documents import Document

PHRASE = 4
"""Texts are compared as runs of so many words, most of which survive an edit."""
SHARED = 0.5
"""A document is a draft if the memo has this share of its phrases. A source says much more."""
MIN_PHRASES = 20
"""Two or three sentences. A memo may quote all of a shorter source."""


def same_file(memo: Path, documents: list[Document]) -> list[Document]:
    """Those that were ingested from its path, or have its bytes."""
    digest = written.sha256(memo) if memo.is_file() else ""
    return [d for d in documents if d.sha256 == digest or str(memo.resolve()) in d.paths]


def same_text(memo: str, documents: list[Document], catalog: Catalog) -> list[Document]:
    """Those under any name whose text is mostly the memo's."""
    said, found = _phrases(memo), []
    for document in documents:
        if catalog.length(document.id) * SHARED > len(memo):
            continue
        own = _phrases("\n".join(page.text for page in catalog.pages(document.id)))
        if len(own) >= MIN_PHRASES and len(own & said) >= SHARED * len(own):
            found.append(document)
    return found


def _phrases(text: str) -> set[tuple[str, ...]]:
    """Without figures, since those are what a later draft corrects."""
    words = [term for term in terms(text) if not term[0].isdigit()]
    return {tuple(words[at : at + PHRASE]) for at in range(len(words) - PHRASE + 1)}
