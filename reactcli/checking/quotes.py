"""The sentences of some passages that may say what a statement says, likeliest first."""

import math
from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property

from reactcli.checking.findings import WORDS, Finding, Verdict
from reactcli.document.bibliography import is_bibliography
from reactcli.document.blocks import ITEM, Kind, block_at
from reactcli.document.cells import Cell, cells
from reactcli.document.tables import Table
from reactcli.facts.matcher import Embed
from reactcli.facts.passages import Passage
from reactcli.language.logic import topic
from reactcli.language.sentences import Span
from reactcli.language.wording import wording
from reactcli.language.words import language

EMBEDDED = 12
"""Sentences that the embedder reads, of those that share most words with the statement."""
REACH = 2
"""Sentences on each side of a quote that may be read with it."""
MAX_CAPTION = 200
_LEADS_IN = (":", "：")
MAX_CHARACTERS = 1200
"""Of what the entailment model reads at once. More would pass its 512 tokens."""


@dataclass(frozen=True)
class Quote:
    passage: Passage
    spans: tuple[Span, ...]
    """Sentences that follow each other, or a list's lead-in and one of its items."""
    anchor: int | None = field(default=None, compare=False)
    """Where its main sentence starts, if that is not the last."""

    @cached_property
    def text(self) -> str:
        return " ".join(self.passage.text[start:end] for start, end in self.spans)

    @property
    def sentences(self) -> list[str]:
        """A list's item is one sentence with its lead-in."""
        texts = [self.passage.text[start:end] for start, end in self.spans]
        lead_in = next((text for text in texts if text.rstrip().endswith(_LEADS_IN)), "")
        at = texts.index(lead_in) if lead_in else len(texts)
        return texts[: at + 1] + [f"{lead_in} {text}" for text in texts[at + 1 :]]

    @property
    def around(self) -> str:
        """What may name its subjects: its file, its heading and the text before it."""
        return f"{self.passage.document} {self.passage.title} {self.heading} {self.before}"

    @property
    def printed(self) -> str:
        """One unbroken piece of the page."""
        return self.passage.text[self.spans[0][0] : self.spans[-1][1]]

    @cached_property
    def words(self) -> frozenset[str]:
        return wording(self.text).words

    @property
    def kind(self) -> Kind | None:
        block = block_at(self.passage.blocks, self.spans[-1][0])
        return block and block.kind

    @property
    def scope(self) -> str:
        block = block_at(self.passage.blocks, self.spans[-1][0])
        return block.scope if block else ""

    @property
    def clause(self) -> str | None:
        """That of the sentence which it was chosen for."""
        return self.passage.clause_at(self.spans[-1][0] if self.anchor is None else self.anchor)

    @cached_property
    def heading(self) -> str:
        passage, start = self.passage, self.spans[0][0]
        above = [b for b in passage.blocks if b.kind is Kind.HEADING and b.end <= start]
        return passage.text[above[-1].start : above[-1].end] if above else passage.section

    @cached_property
    def before(self) -> str:
        """What leads up to it under its heading, where the names behind its pronouns stand."""
        passage, start = self.passage, self.spans[0][0]
        ends = [b.end for b in passage.blocks if b.kind is Kind.HEADING and b.end <= start]
        return passage.text[max(ends, default=0) : start]

    @property
    def earlier(self) -> list[str]:
        """The same, by sentence."""
        start = self.spans[0][0]
        reach = range(start - len(self.before), start)
        return [self.passage.text[a:b] for a, b in self.passage.pieces if a in reach]

    @cached_property
    def _table(self) -> Table | None:
        block = block_at(self.passage.blocks, self.spans[-1][0])
        return block.table if block else None

    @property
    def is_row(self) -> bool:
        return self._table is not None

    @cached_property
    def told(self) -> str:
        """As a model can read it alone: a row with its headers."""
        if not self._table:
            return self.text
        own = [
            c
            for c in cells(self._table)
            if c.start is not None and c.start in range(*self.spans[-1])
        ]
        return row_in_words(own, self._table.caption)

    def finding(self, verdict: Verdict, reason: str) -> Finding:
        passage = self.passage
        return Finding(
            "",
            verdict,
            reason,
            document=passage.document,
            page=passage.page,
            quote=self.printed,
            page_label=passage.page_label,
            path=passage.path,
            pictured=self.kind is Kind.PICTURE,
            clause=self.clause,
            scope=self.scope or None,
            kind=WORDS,
        )

    def widened(self, wanted: Set[str]) -> "Quote":
        """With the sentences around it that have more of these words, and those in between.

        It stops at a heading, a table or another clause.
        """
        passage, spans = self.passage, list(self.spans)
        pieces, prose = passage.pieces, _prose(passage)
        clause = passage.clause_at(spans[0][0]) or ""
        before = [span for span in reversed(pieces) if span[1] <= spans[0][0]]
        after = [span for span in pieces if span[0] >= spans[-1][1]]
        missing = wanted - self.words
        for side in (before, after):
            passed = []
            for span in side[:REACH]:
                passed.append(span)
                size = sum(end - start for start, end in (*spans, *passed))
                is_in_clause = (passage.clause_at(span[0]) or "").startswith(clause)
                if span not in prose or not is_in_clause or size > MAX_CHARACTERS:
                    break
                if found := missing & wording(passage.text[slice(*span)]).words:
                    spans, passed, missing = spans + passed, [], missing - found
        return Quote(passage, tuple(sorted(spans)), self.spans[-1][0])


def row_in_words(row: Sequence[Cell], caption: str) -> str:
    said = " and ".join(f"the {' '.join(cell.above) or 'name'} is {cell.text}" for cell in row)
    return f"{caption[-MAX_CAPTION:]}. In one case, {said}.".lstrip(". ")


def _prose(passage: Passage) -> list[Span]:
    """Its sentences, without headings and tables."""

    def is_prose(span: Span) -> bool:
        block = block_at(passage.blocks, span[1] - 1)
        return not (block and (block.kind is Kind.HEADING or block.table))

    return list(filter(is_prose, passage.pieces))


def quotes_in(passage: Passage) -> list[Quote]:
    """Each sentence. An item of a list comes with its lead-in, without which it says nothing."""
    found, lead_in = [], None
    for span in _prose(passage):
        text = passage.text[slice(*span)]
        is_item = bool(ITEM.match(text)) or text[0].islower()
        if lead_in and is_item:  # paragraph 2 is no item of the list in paragraph 1
            above, own = (passage.clause_at(at) or "" for at in (lead_in[1] - 1, span[0]))
            is_item = own.startswith(above)
        found.append(Quote(passage, (lead_in, span) if lead_in and is_item else (span,)))
        if text.rstrip().endswith(_LEADS_IN):
            lead_in = span
        elif not is_item:
            lead_in = None
    return [quote for quote in found if not is_bibliography(quote.heading)]


def ranked(text: str, given: str, passages: Sequence[Passage], embed: Embed | None) -> list[Quote]:
    """By the rarer words that they share with the text, and by their meaning.

    `given` is what its sentence says before it, whose words count half.
    """
    unique = {(q.passage.path, q.text): q for p in reversed(passages) for q in quotes_in(p)}
    quotes = list(unique.values())[::-1]
    wanted = dict.fromkeys(topic(given), 0.5) | dict.fromkeys(topic(text), 1)
    counts = Counter(word for quote in quotes for word in quote.words & wanted.keys())
    weights = {w: n * math.log(1 + len(quotes) / counts.get(w, 1)) for w, n in wanted.items()}
    whole = sum(weights.values()) or 1
    scores = {quote: sum(weights.get(word, 0) for word in quote.words) / whole for quote in quotes}
    quotes.sort(key=lambda quote: -scores[quote])
    is_foreign = any(language(passage.text) != language(text) for passage in passages[:1])
    read = quotes[: EMBEDDED * (4 if is_foreign else 1)]
    if embed and read:
        vectors = embed([given + text, *(quote.text for quote in read)])
        for quote, cosine in zip(read, vectors[1:] @ vectors[0], strict=True):
            scores[quote] += 2 * float(cosine)
    return sorted(quotes, key=lambda quote: -scores[quote])
