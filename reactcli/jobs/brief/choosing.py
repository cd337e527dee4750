"""Which documents a brief draws on."""

import logging

from reactcli.errors import UsageError
from reactcli.library.documents import Document
from reactcli.retrieval.retriever import Retriever

log = logging.getLogger("reactcli")

MAX_NAMED, MAX_FOUND = 20, 4
"""Each question is put to each document, so the time grows with their number."""
HITS = 8


def documents(
    topic: str, allowed: list[Document], is_named: bool, retriever: Retriever
) -> list[Document]:
    """All that the user has named, or else those that a search for the topic finds first."""
    if is_named and len(allowed) > MAX_NAMED:
        raise UsageError(
            f"A brief takes up to {MAX_NAMED} documents, and {len(allowed)} are named. Name fewer, "
            "or ask them all with `reactcli ask --each`."
        )
    if is_named or len(allowed) <= MAX_FOUND:
        return allowed
    hits = retriever.search(topic, allowed, HITS, "hybrid", None)
    found = list(dict.fromkeys(hit.document for hit in hits))[:MAX_FOUND]
    if not found:
        raise UsageError("No document matches the topic. Name some with --doc.")
    log.info("Drawing on %s. --doc chooses others.", ", ".join(found))
    return [document for document in allowed if document.name in found]
