"""Page hit@5 with each signal taken out in turn.

    python benchmarks/signals.py [--aside | --tuned] [--whole] LIBRARY=QUESTIONS.jsonl...

The libraries must be ingested. Every third file of a set by name, or of a set with one file every
third question, is put aside from tuning; the flags score either part alone.
"""

import sys
from functools import cache
from pathlib import Path

from reactcli import Library
from reactcli.evaluation.measures import Record
from reactcli.evaluation.questions import read_questions
from reactcli.retrieval import ranking, retriever


def questions(path):
    found = [q for q in read_questions(Path(path)) if q.pages and not q.unanswerable]
    files = sorted({question.file for question in found})
    aside = [q for q in found if q.file in files[2::3]] if files[2:] else found[2::3]
    if "--aside" in sys.argv:
        return aside
    return [q for q in found if q not in aside] if "--tuned" in sys.argv else found


def hits(library, asked, whole):
    count = 0
    for question in asked:
        name = library.document(question.file).name
        found = library.search(question.question, documents=None if whole else name)
        count += Record(question, [hit.page * (hit.document == name) for hit in found]).hit
    return count


def remembering():
    """Each signal and each model is run once a question, whatever the weights."""
    model = retriever.reranker()
    score = cache(lambda query, text: type(model).score(model, query, [text])[0])
    model.score = lambda query, texts: [score(query, text) for text in texts]
    retriever.Query.of = cache_query(retriever.Query.of)
    for signal, weight in list(ranking.SIGNALS.items()):
        kept = cache(signal)
        setattr(ranking.signals, signal.__name__, kept)
        ranking.SIGNALS[kept] = weight
        del ranking.SIGNALS[signal]


def cache_query(make):
    known = {}

    def of(catalog, text, documents, *rest):
        key = catalog.path, text, tuple(document.id for document in documents)
        return known.get(key) or known.setdefault(key, make(catalog, text, documents, *rest))

    return of


def sets():
    for name, path in (given.split("=") for given in sys.argv[1:] if "=" in given):
        yield f"{name}/{Path(path).stem}"[:14], Library.open(name), questions(path)


if __name__ == "__main__":
    remembering()
    chosen, whole = list(sets()), "--whole" in sys.argv

    def row(title):
        counts = (hits(library, asked, whole) for _, library, asked in chosen)
        print(f"{title:<18}", *(f"{count:>14}" for count in counts), flush=True)

    print(f"{'':<18}", *(f"{name:>14}" for name, *_ in chosen))
    print(f"{'questions':<18}", *(f"{len(asked):>14}" for *_, asked in chosen))
    row("all")
    for signal in list(ranking.SIGNALS):
        weight = ranking.SIGNALS.pop(signal)
        row(f"- {signal.__name__}")
        ranking.SIGNALS[signal] = weight
    ranking.RERANKER = 0
    row("- reranker")
