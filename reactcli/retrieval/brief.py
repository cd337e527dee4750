"""Hits cut down to what matters, for a model that reads 30 tokens a second."""

from statistics import mean, pstdev

from reactcli.document.blocks import Block
from reactcli.document.periods import without_periods
from reactcli.facts.matcher import LabelMatcher
from reactcli.facts.passages import Passage
from reactcli.language.sentences import Span
from reactcli.language.words import UNSPACED_CHARACTER, contains, stems
from reactcli.retrieval.query import question
from reactcli.retrieval.ranking import Rerank
from reactcli.retrieval.retriever import Hit

MAX_SENTENCES, MAX_TABLES = 20, 3
FIRST, LATER, TOTAL = 520, 330, 950
"""Letters for the best passage, for each other one, and for all."""
BESIDE_TABLES = 0.4
"""The share of those that prose keeps when the best hit is a table."""
MARGIN = 0.9
"""A passage so many standard deviations below the best stays only if it is named."""
UNSCORED, OPENING = -2.0, 1.2
"""A named section grows towards its opening, which says what its subject is."""


def condense(query: str, hits: list[Hit], most: int, score: Rerank) -> list[Passage]:
    """Whole tables, and the best sentences of prose."""
    tables = _tables(LabelMatcher(without_periods(query)), hits)
    leads = bool(tables) and hits[0].page == tables[0].page
    prose = _prose(question(query), hits, score, BESIDE_TABLES if leads else 1)[:most]
    return [*tables, *prose[:1]] if leads else [*prose, *tables[: 2 if tables[1:] else 1]]


def _tables(asked: LabelMatcher, hits: list[Hit]) -> list[Passage]:
    """Those with a row or a title that the query names."""

    def is_named(block: Block) -> bool:
        assert block.table
        texts = [*block.table.caption.split(" / "), *(slot.text for slot in block.table.slots)]
        return any(asked.label_overlap(without_periods(text)).covered >= 0.5 for text in texts)

    found = [
        passage.cut(block.start, block.end)
        for hit in hits
        for passage in (hit.passage, *hit.also)
        for block in passage.blocks
        if _is_of_figures(block) and (hit is hits[0] or is_named(block))
    ]
    wholes = (
        t
        for t in found
        if not any(t.text in other.text and t.text != other.text for other in found)
    )
    return list({table.text: table for table in wholes}.values())[:MAX_TABLES]


def _is_of_figures(block: Block) -> bool:
    """A table of words is read as prose, a row for a sentence."""
    return bool(block.table and block.table.is_of_figures)


def _size(text: str) -> int:
    """A syllable of Hangul costs a model as much as several letters."""
    return len(text) + len(UNSPACED_CHARACTER.findall(text))


def _sentences(passage: Passage) -> list[Span]:
    tables = [block for block in passage.blocks if _is_of_figures(block)]
    return [
        (start, end)
        for start, end in passage.pieces
        if passage.text[start:end] not in passage.section
        and not any(table.start <= start < table.end for table in tables)
    ]


def _prose(asked: str, hits: list[Hit], score: Rerank, share: float) -> list[Passage]:
    wanted = stems(asked)
    rivals = (passage for hit in hits for passage in hit.also)
    passages = list(dict.fromkeys([*(hit.surroundings for hit in hits), *rivals]))
    shared = {
        (p, span): len(wanted & stems(p.text[slice(*span)]))
        for p in passages
        for span in _sentences(p)
    }
    pieces = sorted(shared, key=lambda piece: -shared[piece])[:MAX_SENTENCES]
    if not pieces:
        return []
    fits = _standard(score(asked, [f"{p.section}\n{p.text[slice(*span)]}" for p, span in pieces]))
    worded = _standard([shared[piece] for piece in pieces])
    scores: dict[Passage, dict[Span, float]] = {}
    for (passage, span), fit, words in zip(pieces, fits, worded, strict=True):
        scores.setdefault(passage, {})[span] = 0.7 * fit + 0.3 * words
    merit = {p: max(spans.values()) - 0.15 * passages.index(p) for p, spans in scores.items()}
    best, *others = sorted(merit, key=lambda passage: -merit[passage])
    kept = [_cut(best, scores[best], FIRST * share)]
    named = [p for p in others if p.section != best.section and _is_named(p, asked, best.text)]
    close = [p for p in others if merit[p] > merit[best] - MARGIN]
    for passage in dict.fromkeys([*named, *close]):
        short = _cut(passage, scores[passage], LATER * share, opening=passage in named)
        key = passage.text[slice(*max(scores[passage], key=scores[passage].__getitem__))]
        new = not any(key in other.text for other in kept)
        if new and sum(_size(p.text) for p in (*kept, short)) <= TOTAL * share:
            kept.append(short)
    return kept


def _standard(scores: list[float] | list[int]) -> list[float]:
    """So that any model's scores can stand beside any other's."""
    middle, spread = mean(scores), pstdev(scores) or 1
    return [(score - middle) / spread for score in scores]


def _is_named(passage: Passage, *texts: str) -> bool:
    title = passage.section.partition(" (")[0]
    return len(title) > 3 and any(contains(title, text) for text in texts)


def _cut(
    passage: Passage, scores: dict[Span, float], room: float, opening: bool = False
) -> Passage:
    """The best sentence, grown towards its better neighbours in its paragraph, as room allows."""
    spans, best = _sentences(passage), max(scores, key=scores.__getitem__)
    line = passage.text.count("\n", 0, best[0])
    if best[1] - best[0] > 60:
        spans = [span for span in spans if passage.text.count("\n", 0, span[0]) == line]
    first = last = spans.index(best)

    def fits(start: int, end: int) -> bool:
        return (
            start >= 0
            and end < len(spans)
            and _size(passage.text[spans[start][0] : spans[end][1]]) <= room
        )

    while True:
        worth: dict[Span, float] = {}
        if fits(first - 1, last):
            worth[first - 1, last] = scores.get(spans[first - 1], UNSCORED) + OPENING * opening
        if fits(first, last + 1):
            worth[first, last + 1] = scores.get(spans[last + 1], UNSCORED)
        if not worth:
            return passage.cut(spans[first][0], spans[last][1])
        first, last = max(worth, key=worth.__getitem__)
