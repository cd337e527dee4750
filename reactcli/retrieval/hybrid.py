"""Hybrid ranking: fuse the signals by page, rerank, then add the pages that words would miss."""

import math
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from reactcli.document.words import stems
from reactcli.library.catalog import Catalog, Chunk
from reactcli.library.catalog.keywords import FEW_DOCUMENTS, Keywords
from reactcli.library.catalog.schema import SHIFT
from reactcli.library.documents import Document
from reactcli.retrieval import headings, landmarks, widen
from reactcli.retrieval.fusion import Nearest, Votes, vote
from reactcli.retrieval.naming import named_documents, without_names
from reactcli.retrieval.query import focus, subject

PAGES, OTHER_CHUNKS = 14, 6
"""What the cross-encoder reads: each good page's best chunk, and the best other chunks."""

# Weights, where a signal's first place is 1.
BACKGROUND = 0.5  # the sentences around the question
UNNAMED = 0.3  # the documents that the question does not name
SAME_PAGE = 0.6  # a page's second and later chunks
RERANKER = 1.5
KEY_TABLE = 4.0
NAMED_PAGE = 5.0
EXACT_HEADING = 10.0

ANSWERED = 6.0
"""At this cross-encoder logit a passage answers outright, and no key table is needed."""
LINK_PLACE = 3
_YEAR = re.compile(r"(?<!\d)(19|20)\d\d(?!\d)|FY ?\d\d")

Rerank = Callable[[str, list[str]], list[float]]


@dataclass
class Candidate:
    chunk: Chunk
    score: float
    confidence: float | None = None
    """The cross-encoder's logit."""


class Ranking:
    """One query's ranking. `nearest` and `rerank` are None where their model cannot help."""

    def __init__(
        self, catalog: Catalog, nearest: Nearest | None, rerank: Rerank | None, k: int
    ) -> None:
        self._catalog, self._rerank, self._k = catalog, rerank, k
        self._votes = Votes(catalog, nearest, k)
        self._page = cache(catalog.page)
        self._headings: dict[int, headings.Heading] = {}

    def run(self, query: str, documents: list[Document], everything: bool) -> list[Candidate]:
        asked, about, votes = focus(query), subject(query), self._votes
        scope = None if everything and len(documents) > FEW_DOCUMENTS else documents
        if len(documents) > 1 and (named := named_documents(self._catalog, asked, documents)):
            votes.cast(asked, scope, UNNAMED)
            scope = named
        few = scope if scope and len(scope) <= FEW_DOCUMENTS else []
        if few:
            asked, about = without_names(asked, few), without_names(about, few)
        votes.cast(asked, scope, 1)
        if about != asked:
            votes.cast(about, scope, BACKGROUND)
        index = Keywords(self._catalog, scope)
        self._vote_for_headings(index, about)
        for document in few:
            for page in landmarks.pages_named(self._catalog, document, query):
                votes.pages[page] += NAMED_PAGE

        candidates = self._candidates(stems(about))
        if self._rerank:
            self._read(self._rerank, asked, candidates[: PAGES + OTHER_CHUNKS])
        if _YEAR.search(query):
            self._add_key_tables(few, query, candidates)
        candidates.sort(key=lambda candidate: -candidate.score)
        if self._rerank and candidates:
            self._follow(index, candidates)
        return candidates

    def _text(self, chunk: Chunk) -> str:
        return f"{chunk.section}\n{self._page(chunk.page).text[chunk.start : chunk.end]}"

    def _chunk_at(self, page: int, offset: int) -> Chunk:
        chunks = self._catalog.chunks("page", [page])
        return next((chunk for chunk in chunks if chunk.end > offset), chunks[-1])

    def _vote_for_headings(self, index: Keywords, text: str) -> None:
        found = [h for h in headings.named(self._catalog, index, text) if h.cover >= 0.5]
        for rank, heading in enumerate(found):
            self._headings[heading.page] = heading
            pinned = EXACT_HEADING * (heading.exact and rank == 0)
            self._votes.pages[heading.page] += heading.cover * vote(rank) + pinned

    def _candidates(self, asked: set[str]) -> list[Candidate]:
        """The best chunk of each good page with the page's score, then the best other chunks."""
        votes = self._votes
        pages = sorted(votes.pages, key=lambda page: -votes.pages[page])[: max(PAGES, self._k)]
        on_page: dict[int, list[Chunk]] = defaultdict(list)
        for chunk in self._catalog.chunks("page", pages):
            on_page[chunk.page].append(chunk)
        firsts: list[Candidate] = []
        others: list[Candidate] = []
        for page in filter(on_page.__contains__, pages):
            heading = self._headings.get(page)
            voted = [chunk for chunk in on_page[page] if chunk.id in votes.chunks]
            if heading and (heading.exact or not voted):
                best = self._chunk_at(page, heading.start)
            elif voted:
                best = max(voted, key=lambda chunk: votes.chunks[chunk.id])
            else:
                best = max(on_page[page], key=lambda chunk: len(asked & stems(self._text(chunk))))
            firsts.append(Candidate(best, votes.pages[page]))
            others += (Candidate(c, SAME_PAGE * votes.chunks[c.id]) for c in voted if c != best)
        return firsts + sorted(others, key=lambda c: -c.score)[: max(OTHER_CHUNKS, self._k)]

    def _read(self, rerank: Rerank, asked: str, candidates: list[Candidate]) -> None:
        logits = rerank(asked, [self._text(candidate.chunk) for candidate in candidates])
        for candidate, logit in zip(candidates, logits, strict=True):
            candidate.confidence = logit
        ranked = sorted(candidates, key=lambda candidate: -(candidate.confidence or 0))
        # A page's standing goes to its chunk that reads best, whichever the signals chose.
        for rank, page in enumerate(dict.fromkeys(candidate.chunk.page for candidate in ranked)):
            here = [candidate for candidate in ranked if candidate.chunk.page == page]
            if page in self._headings and self._headings[page].exact:
                here.sort(key=lambda candidate: -candidate.score)
            standings = sorted((candidate.score for candidate in here), reverse=True)
            here[0].score = standings[0] + RERANKER * vote(rank)
            for candidate, standing in zip(here[1:], standings[1:], strict=True):
                candidate.score = standing + SAME_PAGE * RERANKER * vote(ranked.index(candidate))

    def _add_key_tables(self, few: list[Document], query: str, candidates: list[Candidate]) -> None:
        """When no passage answers outright, a year's figure may be worked out from these."""
        tables = [table for d in few for table in landmarks.key_tables(self._catalog, d)]
        best = max((c.confidence for c in candidates if c.confidence is not None), default=0)
        doubt = min(1, max(0, (ANSWERED - best) / 4))
        asked = stems(query)
        titles = {table: stems(table.title) for table in tables}

        def naming(table: landmarks.KeyTable) -> float:
            title = titles[table] - set.intersection(*titles.values())
            return len(title & asked) / max(1, len(title))

        def fit(table: landmarks.KeyTable) -> tuple[bool, float]:
            shared = len(asked & stems(self._page(table.page).text))
            return naming(table) >= 0.75, 0.5 * shared + math.log(table.mentions)

        for rank, table in enumerate(sorted(tables, key=fit, reverse=True)[:3]):
            here = [candidate for candidate in candidates if candidate.chunk.page == table.page]
            if not here:
                unread = self._votes.pages[table.page] + RERANKER * vote(PAGES + OTHER_CHUNKS)
                here = [Candidate(self._chunk_at(table.page, table.start), unread)]
                candidates += here
            need = 1 if naming(table) >= 0.5 else doubt
            max(here, key=lambda candidate: candidate.score).score += (
                KEY_TABLE * need * vote(2 * rank)
            )

    def _follow(self, index: Keywords, candidates: list[Candidate]) -> None:
        """A second round: the best passage may name the section that holds the rest."""
        best = candidates[0].chunk
        page = self._page(best.page)
        start, end = widen.lines(page, best.start, best.end)
        if any(block.table and block.start < end and start < block.end for block in page.blocks):
            return
        text = page.text[slice(*widen.widen(page, best.start, best.end, 0))]
        links = [
            heading
            for heading in headings.referred_to(self._catalog, index, text)
            if heading.text not in best.section and heading.page >> SHIFT == best.page >> SHIFT
        ]
        links.sort(key=lambda heading: -self._votes.pages[heading.page])
        for place, heading in enumerate(links[:2], LINK_PLACE):
            chunk = self._chunk_at(heading.page, heading.start)
            if all(other.chunk.section != chunk.section for other in candidates[:place]):
                score = candidates[min(place, len(candidates)) - 1].score
                candidates[:] = [other for other in candidates if other.chunk != chunk]
                candidates.insert(place, Candidate(chunk, score))
