"""A query as the signals take it: its words, its question, and the documents that it is about."""

from dataclasses import dataclass
from functools import cached_property

from reactcli.document.periods import without_periods
from reactcli.facts.matcher import LabelMatcher
from reactcli.language.words import keywords, stems, terms
from reactcli.library.catalog import Catalog
from reactcli.library.catalog.keywords import FEW_DOCUMENTS, MAX_TERMS, Keywords
from reactcli.library.documents import Document
from reactcli.retrieval.meanings import Meanings
from reactcli.retrieval.naming import named_documents, without_names

Scope = list[Document] | None
"""None is the whole library."""


def question(text: str) -> str:
    """Up to its last question mark. What follows one is mostly about the form of the answer."""
    return text[: max(text.rfind("?"), text.rfind("？")) + 1] or text


@dataclass(frozen=True, eq=False)
class Query:
    catalog: Catalog
    text: str
    scope: Scope
    elsewhere: Scope | bool
    """All that may be searched, where the text names only some of it. Else False."""
    documents: list[Document]
    """Those of the scope, also where that is None."""
    is_everything: bool
    meanings: Meanings | None
    """None where the embedder cannot help."""
    depth: int

    @classmethod
    def of(
        cls,
        catalog: Catalog,
        text: str,
        documents: list[Document],
        everything: bool,
        meanings: Meanings | None,
        depth: int,
    ) -> "Query":
        allowed = None if everything and len(documents) > FEW_DOCUMENTS else documents
        index = Keywords(catalog, allowed)
        named = named_documents(index, catalog, text, documents) if documents[1:] else []
        scope = named or allowed
        if scope and len(scope) <= FEW_DOCUMENTS:
            text = without_names(text, scope)
        return cls(
            catalog,
            text,
            scope,
            elsewhere=allowed if named else False,
            documents=named or documents,
            is_everything=everything and len(named or documents) == len(documents),
            meanings=meanings,
            depth=depth,
        )

    @property
    def few(self) -> list[Document]:
        """Its documents, if they are few enough to be looked into one by one."""
        return self.scope if self.scope and len(self.scope) <= FEW_DOCUMENTS else []

    @cached_property
    def index(self) -> Keywords:
        return Keywords(self.catalog, self.scope)

    @cached_property
    def question(self) -> str:
        return question(self.text)

    @cached_property
    def words(self) -> list[str]:
        return (keywords(self.text) or terms(self.text))[:MAX_TERMS]

    @cached_property
    def stems(self) -> set[str]:
        return stems(self.text)

    @cached_property
    def nearest(self) -> list[int]:
        """The ids of the chunks that are nearest in meaning."""
        if not self.meanings:
            return []
        return self.meanings.nearest(
            self.question, self.documents, self.is_everything, 2 * self.depth
        )

    @cached_property
    def best_worded(self) -> list[int]:
        """The ids of the chunks that best fit its words."""
        return self.index.rank("chunk_words", self.words, self.depth)

    @cached_property
    def matcher(self) -> LabelMatcher:
        return LabelMatcher(without_periods(self.text))

    @cached_property
    def known(self) -> float:
        """The share of its words that the documents have. It is low in another language."""
        sample = self.words[:12]
        return sum(self.index.has("page_words", word) for word in sample) / max(1, len(sample))
