"""Hybrid ranking: a weighted sum of the signals' votes, by reciprocal rank."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache

from reactcli.document import bibliography, scopes
from reactcli.document.blocks import block_at
from reactcli.language.words import stems
from reactcli.library.catalog import Chunk
from reactcli.retrieval import signals
from reactcli.retrieval.query import Query
from reactcli.retrieval.signals import Place, Ranked, Signal

SIGNALS: dict[Signal, float] = {
    signals.vectors: 0.5,
    signals.passages: 0.5,
    signals.chunk_words: 0.7,
    signals.page_words: 0.7,
    signals.other_words: 0.6,
    signals.rows: 1.3,
    signals.heading_words: 0.7,
    signals.charts: 1.2,
    signals.statements: 2.1,
    signals.named_sections: 1.4,
    signals.named_places: 8.0,
    signals.other_documents: 0.5,
}
RERANKER = 0.9
"""The weights, fitted by `benchmarks/weights.py`. A signal's first place earns all of its own."""
HALF_VOTE = 10
"""The rank that earns half."""
SAME_PAGE = 0.6
"""The share of its own votes that a page's second or later chunk keeps."""
OTHER_SCOPE = 0.5
"""What the parent company's own accounts keep, or the group's if those are asked for."""
BIBLIOGRAPHY = 0.5
"""What a list of references keeps, unless it is asked for."""
DEPTH = 60
"""Rows that each signal ranks."""
PAGES, OTHER_CHUNKS = 20, 4
"""The candidates: each good page's best chunk, and the best other chunks."""
RERANKED_PAGES, RERANKED_OTHERS = 10, 2
"""Those of them that the reranker reads. Its vote seldom lifts a later one into the results."""
THREADS = ThreadPoolExecutor()
"""They are outside the search's snapshot, so the index is free to rebuild itself there."""

Rerank = Callable[[str, Sequence[str]], list[float]]


@dataclass
class Candidate:
    chunk: Chunk
    score: float
    confidence: float | None = None
    """The reranker's logit."""


def vote(rank: int) -> float:
    return HALF_VOTE / (HALF_VOTE + rank)


def ranked_by_each(query: Query) -> dict[Signal, Ranked]:
    """The signals that wait for the embedder run beside those that wait for the catalog."""
    by_meaning = [signal for signal in (signals.vectors, signals.passages) if signal in SIGNALS]
    waiting = THREADS.submit(lambda: {signal: signal(query) for signal in by_meaning})
    found = {signal: signal(query) for signal in SIGNALS if signal not in by_meaning}
    found |= waiting.result()
    return {signal: found[signal] for signal in SIGNALS}


def rank(query: Query, rerank: Rerank | None, k: int) -> list[Candidate]:
    """Each good page's best chunk with the page's votes, and other chunks with their own."""
    rankings = ranked_by_each(query)
    tally = Tally(query)
    for signal, ranked in rankings.items():
        tally.add(ranked, SIGNALS[signal])
    firsts, others = tally.candidates(max(PAGES, k), max(OTHER_CHUNKS, k))
    logits: dict[Chunk, float] = {}
    if rerank:
        read = [one.chunk for one in firsts[:RERANKED_PAGES] + others[:RERANKED_OTHERS]]
        logits = dict(zip(read, rerank(query.question, list(map(tally.text, read))), strict=True))
        read.sort(key=lambda chunk: -logits[chunk])
        tally.add(Ranked([Place(c.page, (c.start + c.end) // 2) for c in read]), RERANKER)
        firsts, others = tally.candidates(max(PAGES, k), max(OTHER_CHUNKS, k))
    found = [
        Candidate(c.chunk, c.score * tally.weight(c.chunk), logits.get(c.chunk))
        for c in firsts + others
    ]
    return sorted(found, key=lambda candidate: -candidate.score)


class Tally:
    def __init__(self, query: Query) -> None:
        self._query = query
        self._pages: dict[int, float] = defaultdict(float)
        self._places: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))
        self._page = cache(query.catalog.page)
        self._chunks = cache(lambda page: query.catalog.chunks("page", [page]))

    def add(self, ranked: Ranked, weight: float) -> None:
        weight *= ranked.strength
        for at, page in enumerate(dict.fromkeys(place.page for place in ranked.places)):
            self._pages[page] += weight * vote(at)
        for at, (page, start) in enumerate(ranked.places):
            if start is not None:
                self._places[page][start] += weight * vote(at)

    def text(self, chunk: Chunk) -> str:
        return f"{chunk.section}\n{self._page(chunk.page).text[chunk.start : chunk.end]}"

    def weight(self, chunk: Chunk) -> float:
        if bibliography.is_bibliography(chunk.section):
            return 1 if bibliography.is_asked_for(self._query.text) else BIBLIOGRAPHY
        block = block_at(self._page(chunk.page).blocks, chunk.end - 1)
        unwanted = (
            scopes.GROUP if scopes.asked(self._query.text) == scopes.COMPANY else scopes.COMPANY
        )
        return OTHER_SCOPE if block and block.scope == unwanted else 1

    def candidates(self, pages: int, chunks: int) -> tuple[list[Candidate], list[Candidate]]:
        firsts: list[Candidate] = []
        others: list[Candidate] = []
        for page in sorted(self._pages, key=lambda page: -self._pages[page])[:pages]:
            if not (own := self._chunks(page)):
                continue
            votes: dict[Chunk, float] = defaultdict(float)
            for start, worth in self._places[page].items():
                votes[next((chunk for chunk in own if chunk.end > start), own[-1])] += worth
            if votes:
                best = max(votes, key=votes.__getitem__)
            else:
                best = max(own, key=lambda chunk: len(self._query.stems & stems(self.text(chunk))))
            firsts.append(Candidate(best, self._pages[page]))
            others += (Candidate(c, SAME_PAGE * worth) for c, worth in votes.items() if c != best)
        return firsts, sorted(others, key=lambda candidate: -candidate.score)[:chunks]
