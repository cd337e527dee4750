"""A library's search as a LangChain retriever."""

from collections.abc import Callable
from typing import Any

from langchain_core.documents import Document
from langchain_core.retrievers import BaseRetriever

from reactcli.retrieval.retriever import Hit


class LibraryRetriever(BaseRetriever):
    search: Callable[[str], list[Hit]]

    def _get_relevant_documents(self, query: str, **_: Any) -> list[Document]:
        return [
            Document(
                hit.passage.read,
                metadata={
                    "document": hit.document,
                    "source": hit.passage.path,
                    "page": hit.page,
                    "page_label": hit.page_label,
                    "clause": hit.passage.clause,
                    "section": hit.passage.section,
                    "score": hit.score,
                },
            )
            for hit in self.search(query)
        ]
