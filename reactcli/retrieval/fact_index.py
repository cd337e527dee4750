"""FactIndex: the stored facts of some documents, by id, by value, by label or by statement."""

from collections.abc import Sequence
from functools import lru_cache

from reactcli.document.periods import without_periods
from reactcli.document.profile import Statement
from reactcli.facts import amounts
from reactcli.facts.fact import Fact
from reactcli.facts.passages import Passage
from reactcli.facts.sources import Source, sources_in
from reactcli.language.words import keywords
from reactcli.library.catalog import Catalog, fact_rows
from reactcli.library.catalog.keywords import Keywords
from reactcli.library.catalog.schema import SHIFT
from reactcli.library.documents import Document
from reactcli.retrieval.widen import passage

BY_VALUE, BY_LABEL, BY_WORDS = 10, 3, 4
"""Pages read for one figure."""
RANKED = 150


class FactIndex:
    def __init__(self, catalog: Catalog, documents: list[Document]) -> None:
        self._catalog, self._documents = catalog, {d.id: d for d in documents}
        self.page = lru_cache(maxsize=1024)(self._page)

    def _page(self, page_id: int) -> Passage:
        page = self._catalog.page(page_id)
        return passage(self._documents[page_id >> SHIFT], page, 0, len(page.text))

    def get(self, document: Document, page: int, fact: str) -> Source | None:
        """By its id, on a page that is given by its number."""
        if not 0 < page <= document.pages:
            return None
        sources = sources_in(self.page((document.id << SHIFT) + page))
        return next((source for source in sources if source.fact.id == fact), None)

    def in_statement(self, document: Document, table: Statement) -> list[Source]:
        sources = sources_in(self.page((document.id << SHIFT) + table.page))
        return [source for source in sources if source.fact.table == table.start]

    def labelled(self, text: str, scope: list[Document], limit: int) -> list[int]:
        rows = Keywords(self._catalog, scope).rows(_words(text), 8 * limit)
        return list(dict.fromkeys(page for page, *_ in rows))[:limit]

    def worded(self, text: str, scope: list[Document], limit: int) -> list[int]:
        ranked = Keywords(self._catalog, scope).rank("chunk_words", _words(text), limit)
        pages = {chunk.id: chunk.page for chunk in self._catalog.chunks("id", ranked)}
        return list(dict.fromkeys(pages[chunk] for chunk in ranked))

    def holding(self, claim: Fact, scope: list[Document], any_scale: bool) -> set[int]:
        least, most = amounts.bounds(claim)
        scales = amounts.OTHER_SCALES if any_scale else (0,)
        bounds = [(float(least.scaleb(n)), float(most.scaleb(n))) for n in scales]
        return {
            (document.id << SHIFT) + page
            for document in scope
            for page in fact_rows.holding(self._catalog, document.id, bounds)
        }

    def pages(self, claims: Sequence[Fact], scope: list[Document], subject: str) -> list[Passage]:
        """For the figures of one sentence, whose words are `subject`."""
        labelled, worded = (
            self.labelled(subject, scope, RANKED),
            self.worded(subject, scope, RANKED),
        )
        merit: dict[int, float] = {}
        for ranking in (labelled, worded):
            for rank, page in enumerate(ranking):
                merit[page] = merit.get(page, 0) + 1 / (5 + rank)
        holding = [self.holding(claim, scope, False) for claim in claims]
        chosen = [*labelled[:BY_LABEL], *worded[:BY_WORDS]]
        for claim, pages in zip(claims, holding, strict=True):
            if not pages and amounts.digits(claim.quantity) > 1:
                pages = self.holding(claim, scope, True)
            chosen += sorted(
                pages, key=lambda p: (-sum(p in held for held in holding), -merit.get(p, 0), p)
            )[:BY_VALUE]
            if claims[1:]:
                chosen += self.labelled(claim.label, scope, 1)
        return [self.page(page_id) for page_id in dict.fromkeys(chosen)]


def _words(text: str) -> list[str]:
    return keywords(without_periods(text))
