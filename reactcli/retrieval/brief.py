"""Hits cut down to the sentences that matter, for a model that reads 25 tokens a second."""

from dataclasses import replace

from reactcli.passages import CELL, Passage, sentences
from reactcli.retrieval.hybrid import Rerank
from reactcli.retrieval.query import focus
from reactcli.retrieval.retriever import Hit
from reactcli.retrieval.widen import table_header
from reactcli.words import contains, stems

MAX_SENTENCES = 20
FIRST, LATER, TOTAL = 560, 330, 1000
"""Characters for the best passage, for each other one, and for all."""
MARGIN = 3.5
"""A passage this far below the best, in logits, stays only if it is named."""

Span = tuple[int, int]


def condense(query: str, hits: list[Hit], most: int, rerank: Rerank) -> tuple[list[Passage], float]:
    """The passages to read, and the cross-encoder's logit for the best sentence."""
    asked = focus(query)
    wanted = stems(asked)
    passages = [hit.surroundings for hit in hits]
    pieces = [(p, span) for p in passages for span in sentences(p.text) if not _is_title(p, span)]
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
        return passages[:most], -10.0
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
    spans = [span for span in sentences(passage.text) if not _is_title(passage, span)]
    first = last = spans.index(max(scores, key=scores.__getitem__))
    while True:
        options = [
            (a, b) for a, b in ((first - 1, last), (first, last + 1)) if a >= 0 and b < len(spans)
        ]
        options = [(a, b) for a, b in options if spans[b][1] - spans[a][0] <= room]
        if not options:
            break
        first, last = max(
            options,
            key=lambda o: (
                scores.get(spans[o[0] if o[0] < first else o[1]], -12)
                + 5 * opening * (o[0] < first)
            ),
        )
    start, end = spans[first][0], spans[last][1]
    in_table = CELL in passage.text[start:end]
    header = passage.header or table_header(passage.text, start) if in_table else ""
    return replace(passage, text=passage.text[start:end], header=header)
