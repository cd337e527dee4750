"""Hits cut down to the sentences that matter, for a model that reads 25 tokens a second."""

from reactcli.document.passages import Passage
from reactcli.document.sentences import Span
from reactcli.document.words import contains, stems
from reactcli.retrieval.hybrid import Rerank
from reactcli.retrieval.query import focus
from reactcli.retrieval.retriever import Hit

MAX_SENTENCES = 20
FIRST, LATER, TOTAL = 560, 330, 1000
"""Characters for the best passage, for each other one, and for all."""
MARGIN = 3.5
"""A passage this far below the best, in logits, stays only if it is named."""
UNSCORED = -12.0
OPENING = 5.0
"""A named section grows towards its opening, which says what its subject is."""


def condense(query: str, hits: list[Hit], most: int, rerank: Rerank) -> tuple[list[Passage], float]:
    """The passages to read, and the cross-encoder's logit for the best sentence."""
    asked = focus(query)
    wanted = stems(asked)
    passages = [hit.surroundings for hit in hits]
    pieces = [(p, span) for p in passages for span in p.pieces if not _is_title(p, span)]
    pieces.sort(key=lambda piece: -len(wanted & stems(piece[0].text[slice(*piece[1])])))
    pieces = pieces[:MAX_SENTENCES]
    logits = rerank(asked, [f"{p.section}\n{p.text[slice(*span)]}" for p, span in pieces])
    scores: dict[Passage, dict[Span, float]] = {passage: {} for passage in passages}
    for (passage, span), logit in zip(pieces, logits, strict=True):
        scores[passage][span] = logit
    chunk = {hit.surroundings: hit.confidence for hit in hits if hit.confidence is not None}
    merit = {
        passage: (max(spans.values()) + chunk.get(passage, max(spans.values()))) / 2
        for passage, spans in scores.items()
        if spans
    }
    if not merit:
        return passages[:most], UNSCORED
    best, *others = sorted(merit, key=lambda passage: -merit[passage])
    kept = [_cut(best, scores[best], FIRST)]
    named = [p for p in others if p.section != best.section and _is_named(p, asked, best.text)]
    close = [p for p in others if merit[p] > merit[best] - MARGIN]
    for passage in dict.fromkeys([*named, *close]):
        short = _cut(passage, scores[passage], LATER, opening=passage in named)
        key = passage.text[slice(*max(scores[passage], key=scores[passage].__getitem__))]
        new = not any(key in other.text for other in kept)
        if new and len(kept) < most and sum(len(p.text) for p in (*kept, short)) <= TOTAL:
            kept.append(short)
    return kept, max(logits)


def _is_title(passage: Passage, span: Span) -> bool:
    return passage.text[slice(*span)] in passage.section


def _is_named(passage: Passage, *texts: str) -> bool:
    title = passage.section.partition(" (")[0]
    return len(title) > 3 and any(contains(title, text) for text in texts)


def _cut(passage: Passage, scores: dict[Span, float], room: int, opening: bool = False) -> Passage:
    """The best sentence or row, grown towards its better neighbours while there is room."""
    spans = [span for span in passage.pieces if not _is_title(passage, span)]
    best = max(scores, key=scores.__getitem__)
    line = passage.text.count("\n", 0, best[0])
    if not passage.has_table and best[1] - best[0] > 60:  # prose keeps to its paragraph
        spans = [span for span in spans if passage.text.count("\n", 0, span[0]) == line]
    first = last = spans.index(best)
    while True:
        worth: dict[Span, float] = {}
        if first and spans[last][1] - spans[first - 1][0] <= room:
            worth[first - 1, last] = scores.get(spans[first - 1], UNSCORED) + OPENING * opening
        if spans[last + 1 :] and spans[last + 1][1] - spans[first][0] <= room:
            worth[first, last + 1] = scores.get(spans[last + 1], UNSCORED)
        if not worth:
            break
        first, last = max(worth, key=worth.__getitem__)
    return passage.cut(spans[first][0], spans[last][1])
