"""The signals. Each takes a query and ranks places by itself, knowing nothing of the others."""

from collections import defaultdict
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from reactcli import language
from reactcli.document import citing, scopes
from reactcli.document.numbering import opening_number
from reactcli.facts.matcher import label_key
from reactcli.language import glossary
from reactcli.language.words import keywords, stem, stems
from reactcli.library.catalog import clause_index
from reactcli.library.catalog.keywords import Keywords
from reactcli.library.catalog.schema import SHIFT
from reactcli.retrieval import landmarks, named_headings, widen
from reactcli.retrieval.query import Query

PICTURES = stems(" ".join(language.listed(lambda lexicon: lexicon.charts)))
FEW_PLACES = 3
OPENING = 35
"""Characters into a clause: past the overlap with the chunk before."""


class Place(NamedTuple):
    page: int
    """Its id."""
    start: int | None = None
    """Where on the page, if the signal can tell."""


class Ranked(NamedTuple):
    places: list[Place]
    strength: float = 1
    """How far the signal applies to this query, up to 1."""


Signal = Callable[[Query], Ranked]


def _chunks(query: Query, ranked: list[int]) -> list[Place]:
    found = {chunk.id: chunk for chunk in query.catalog.chunks("id", ranked)}
    return [Place(c.page, (c.start + c.end) // 2) for n in ranked if (c := found.get(n))]


def _worded(query: Query) -> float:
    """Keywords say little of a query in another language, unless they are all there is."""
    return min(1, query.known / 0.8) ** 3 if query.meanings else 1


def page_words(query: Query) -> Ranked:
    ranked = query.index.rank("page_words", query.words, query.depth)
    return Ranked(list(map(Place, ranked)), _worded(query))


def chunk_words(query: Query) -> Ranked:
    return Ranked(_chunks(query, query.best_worded), _worded(query))


def other_words(query: Query) -> Ranked:
    """A question may have two halves: by the words that the best chunk lacks."""
    for chunk in query.catalog.chunks("id", query.best_worded[:1]):
        text = query.catalog.page(chunk.page).text[chunk.start : chunk.end]
        found = stems(f"{chunk.section} {text}")
        rest = [word for word in keywords(query.question) if stem(word) not in found]
        if len(rest) > 1:
            ranked = query.index.rank("chunk_words", rest, FEW_PLACES)
            return Ranked(_chunks(query, ranked), _worded(query))
    return Ranked([])


def vectors(query: Query) -> Ranked:
    return Ranked(_chunks(query, query.nearest[: query.depth]))


def passages(query: Query) -> Ranked:
    """As `vectors`, with each chunk read together with its neighbours."""
    if not query.meanings:
        return Ranked([])
    ranked = query.meanings.in_context(query.question, query.nearest, query.documents)
    return Ranked(_chunks(query, ranked[: query.depth]))


def other_documents(query: Query) -> Ranked:
    """A name can mislead, so the documents that it does not name keep a chance."""
    if isinstance(query.elsewhere, bool):
        return Ranked([])
    ranked = Keywords(query.catalog, query.elsewhere).rank("page_words", query.words, query.depth)
    return Ranked(list(map(Place, ranked)))


def rows(query: Query) -> Ranked:
    """Pages with rows that the query names in full, and the more of them the better."""
    named: dict[int, dict[str, tuple[float, int]]] = defaultdict(dict)
    for page, label, setting, start in query.index.rows(query.words, 3 * query.depth):
        overlap = query.matcher.label_overlap(label, setting)
        if overlap.covered > 0.5:
            known = named[page].get(label_key(label), (0, 0))
            named[page][label_key(label)] = max((overlap.total, start or 0), known)
    best = {page: sorted(found.values())[-3:] for page, found in named.items()}
    scores = {page: sum(worth for worth, _ in found) for page, found in best.items()}
    places = [Place(page, best[page][-1][1]) for page in sorted(scores, key=lambda p: -scores[p])]
    return Ranked(places, min(1, max(scores.values(), default=0) / 3))


def heading_words(query: Query) -> Ranked:
    found = [
        h for h in named_headings.named(query.catalog, query.index, query.text) if h.cover >= 0.5
    ]
    return Ranked([Place(h.page, h.start) for h in found], found[0].cover if found else 0)


def named_places(query: Query) -> Ranked:
    """The clause, page or figure that it gives by number, or a heading that is all it says."""
    captions = [
        c for d in query.few for c in landmarks.captions_named(query.catalog, d, query.text)
    ]
    pages = [p for d in query.few for p in landmarks.pages_named(query.catalog, d, query.text)]
    found = (
        named_headings.named(query.catalog, query.index, query.text)[:1]
        if len(query.words) < 12
        else []
    )
    captions += ((heading.page, heading.start) for heading in found if heading.exact)
    cited = [place for d in query.few for place in _clauses_named(query, d.id, query.text)]
    return Ranked([*cited, *(Place(*caption) for caption in captions), *map(Place, pages)])


def _clauses_named(query: Query, document: int, text: str) -> list[Place]:
    return [
        Place((document << SHIFT) + start.page, start.start + OPENING)
        for wanted in islice(citing.mentions(text), 3)
        for start in clause_index.starts(query.catalog, document, wanted)[:2]
    ]


def charts(query: Query) -> Ranked:
    """It speaks of a chart or a picture: pages that have one, those with its words first."""
    if not query.stems & PICTURES:
        return Ranked([])
    pages = [page for document in query.few for page in query.catalog.illustrated(document.id)]
    worded = query.index.rank("page_words", query.words, query.depth) if pages else []
    return Ranked([Place(page) for page in dict.fromkeys([*worded, *pages]) if page in pages])


def statements(query: Query) -> Ranked:
    """The primary statements that it names, or that give the lines or the ratio that it names."""
    named = [line for one in glossary.named_in(query.text) for line in one.lines]
    kinds = [*glossary.statements_in(query.text), *(line.statements[0] for line in named)]
    is_company = scopes.asked(query.text) == scopes.COMPANY
    places = []
    for kind in dict.fromkeys(kinds):
        for document in query.few:
            tables = [t for t in document.profile.statements if t.kind == kind]
            own = [t for t in tables if (t.scope == scopes.COMPANY) == is_company] or tables
            places += [Place((document.id << SHIFT) + t.page, t.start) for t in own[:1]]
    return Ranked(places)


def named_sections(query: Query) -> Ranked:
    """A passage that fits the query may name the clause or section with the rest of the answer."""
    ranked = query.best_worded[:1] if query.few else []
    places = []
    for chunk in query.catalog.chunks("id", ranked):
        page = query.catalog.page(chunk.page)
        text = page.text[slice(*widen.lines(page, chunk.start, chunk.end))]
        opening = opening_number(text)  # its own number
        places += _clauses_named(query, chunk.page >> SHIFT, text[opening.end if opening else 0 :])
        places += [
            Place(heading.page, heading.start)
            for heading in named_headings.referred_to(query.catalog, query.index, text)
            if heading.text not in chunk.section and heading.page >> SHIFT == chunk.page >> SHIFT
        ]
    return Ranked(places[:2])
