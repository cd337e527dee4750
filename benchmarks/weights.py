"""Fits the weights of search, and scores each set with weights that were fitted without it.

    python benchmarks/weights.py LIBRARY=QUESTIONS.jsonl...

The libraries must be ingested. Every third file of a set by name, or of a set with one file every
third question, is never used for fitting. The last line has the weights for `ranking.py`: the mean
of those fits, which is steadier than any one of them.
"""

import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from reactcli import Library
from reactcli.evaluation.measures import ALL_PAGES_KINDS, Record
from reactcli.evaluation.questions import read_questions
from reactcli.library.catalog.schema import number
from reactcli.retrieval import ranking, retriever

NAMES = [*(signal.__name__ for signal in ranking.SIGNALS), "reranker"]
RESULTS, POOL = 5, 60
SOFTNESS = 0.05
"""A page that leads the fifth by this share of its score counts as three quarters of a hit."""
PULL = 0.002
"""Towards a weight of 1, so that a signal which seldom votes is not fitted to one question."""
KEPT = ("named_places", "other_documents")
"""A page that the user names must come first, and one document has no others."""


class Case(NamedTuple):
    votes: np.ndarray
    """By page and signal."""
    gold: np.ndarray
    needs_all: bool


def questions(path):
    """Those for fitting, and those put aside."""
    found = [q for q in read_questions(Path(path)) if q.pages and not q.unanswerable]
    files = sorted({question.file for question in found})
    aside = [q for q in found if q.file in files[2::3]] if files[2:] else found[2::3]
    return [q for q in found if q not in aside], aside


def search(library, question):
    return library.search(
        question.question, RESULTS, documents=library.document(question.file).name
    )


def case(library, question):
    """What each signal said in a real search."""
    said, add = [], ranking.Tally.add

    def listening(tally, ranked, weight):
        said.append(ranked)
        add(tally, ranked, weight)

    ranking.Tally.add = listening
    search(library, question)
    ranking.Tally.add = add
    votes = {page: np.zeros(len(NAMES)) for page in question.pages}
    for column, ranked in enumerate(said):
        for at, page in enumerate(dict.fromkeys(number(place.page) for place in ranked.places)):
            votes.setdefault(page, np.zeros(len(NAMES)))[column] = ranked.strength * ranking.vote(
                at
            )
    others = sorted(votes.keys() - set(question.pages), key=lambda page: -votes[page].sum())
    pages = [*question.pages, *others][:POOL]
    padding = [np.zeros(len(NAMES))] * (POOL - len(pages))
    needs_all = question.kind.lower().startswith(ALL_PAGES_KINDS)
    gold = np.arange(POOL) < len(question.pages)
    return Case(np.array([votes[page] for page in pages] + padding), gold, needs_all)


def soft_hits(weights, cases):
    """Hit@5, made smooth so that a small change of a weight shows."""
    scores = cases.votes @ weights
    best = np.where(cases.gold, scores, -np.inf).max(1)
    worst = np.where(cases.gold, scores, np.inf).min(1)
    rivals = -np.sort(-np.where(cases.gold, -np.inf, scores), 1)
    places = np.where(cases.needs_all, RESULTS - cases.gold.sum(1), RESULTS - 1)
    rival = rivals[np.arange(len(scores)), places]
    lead = (np.where(cases.needs_all, worst, best) - rival) / (rival + 1e-3)
    return np.mean(1 / (1 + np.exp(-np.clip(lead / SOFTNESS, -30, 30))))


def fit(sets):
    """One weight at a time. Each set counts alike."""
    now = [*ranking.SIGNALS.values(), ranking.RERANKER]
    weights = np.array([w if name in KEPT else 1.0 for name, w in zip(NAMES, now, strict=True)])

    def merit(tried):
        return np.mean([soft_hits(tried, cases) for cases in sets]) - PULL * sum(np.log(tried) ** 2)

    for step in (2, 2, 1.4, 1.4, 1.2, 1.2):
        for at in (at for at, name in enumerate(NAMES) if name not in KEPT):
            changed = np.arange(len(NAMES)) == at
            tries = [np.where(changed, weights * by, weights) for by in (1, step, 1 / step)]
            weights = max(tries, key=merit)
    return weights.round(1)


def use(weights):
    ranking.SIGNALS.update(zip(ranking.SIGNALS, weights, strict=False))
    ranking.RERANKER = weights[-1]


def remembering():
    """The reranker reads each text once, whatever the weights."""
    model, known = retriever.reranker(), {}

    def score(query, texts):
        new = [text for text in texts if (query, text) not in known]
        known.update(
            zip(((query, t) for t in new), type(model).score(model, query, new), strict=True)
        )
        return [known[query, text] for text in texts]

    model.score = score


if __name__ == "__main__":
    remembering()
    opened, sets, fits = cache(Library.open), {}, []
    for name, path in (given.split("=") for given in sys.argv[1:]):
        fitting, aside = questions(path)
        cases = [case(opened(name), question) for question in fitting]
        stacked = Case(*map(np.array, zip(*cases, strict=True)))
        sets[f"{name}/{Path(path).stem}"] = opened(name), fitting, aside, stacked
    for title, (library, fitting, aside, _) in sets.items():
        fits.append(fit([others[-1] for name, others in sets.items() if name != title]))
        use(fits[-1])
        hits = [Record(q, [hit.page for hit in search(library, q)]).hit for q in fitting + aside]
        apart = sum(hits[len(fitting) :])
        print(
            f"{title:<20} left out: {sum(hits)}/{len(hits)}, aside {apart}/{len(aside)}", flush=True
        )
    print(dict(zip(NAMES, np.exp(np.log(fits).mean(0)).round(1).tolist(), strict=True)))
