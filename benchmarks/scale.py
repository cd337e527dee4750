"""Search in a large library: copies of a real one's text, with synthetic vectors.

    python -m benchmarks.scale LIBRARY QUESTIONS.jsonl [PAGES...]

Each copy's vectors are the real ones plus noise. The copies go into the library LIBRARY-scaled,
which a later run reuses. A search is the agent's `doc_search`, as `chat` runs it.
"""

import resource
import sys
import time
import uuid
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from reactcli import Library, Task
from reactcli.document.blocks import Content
from reactcli.evaluation.questions import read_questions
from reactcli.library import chunking
from reactcli.library.catalog import vectors
from reactcli.library.catalog.schema import id_range
from reactcli.retrieval.retriever import reranker
from reactcli.templates import Prompts
from reactcli.tools.base import Shelf
from reactcli.tools.doc_search import doc_search

NOISE = 0.02
"""For each of 384 numbers, which leaves a copy at a cosine of about 0.93 from its original."""


def copy(source, document, target):
    pages, name = source.pages(document.id), uuid.uuid4().hex
    content = Content(pages, document.title, document.language, [], [], document.reader)
    chunks = range(id_range(document.id)[0], id_range(document.id)[0] + document.chunks)
    rows = np.stack([row for _, row in sorted(vectors.stored_vectors(source, chunks).items())])
    rows = rows + np.random.default_rng().normal(0, NOISE, rows.shape)
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    with target.transaction() as db:
        new = target.add(name, content, list(chunking.split(pages, 300, 30)), "auto")
        target.link(f"/{name[:8]}/{document.name}", new, "")
        for chunk, row in enumerate(rows.astype("<f4"), id_range(new)[0]):
            digest = uuid.uuid4().bytes
            db.execute("UPDATE chunks SET digest = ? WHERE id = ?", [digest, chunk])
            db.execute("INSERT INTO vectors VALUES (?, ?)", [digest, row.tobytes()])


def grow(source, store, pages):
    store.adopt(source.store.recipe())
    present = store.documents()
    count, started = sum(document.pages for document in present), time.monotonic()
    for document in islice(cycle(source.documents()), len(present), None):
        if count >= pages:
            break
        copy(source.store.catalog, document, store.catalog)
        count += document.pages
    store.index.sync()
    folder = store.catalog.path.parent
    size = sum(path.stat().st_size for path in folder.rglob("*")) / 1e6
    print(
        f"{count} pages, {sum(d.chunks for d in store.documents())} chunks: "
        f"grown in {time.monotonic() - started:.0f} s, {size:.0f} MB on disk "
        f"(catalog {store.catalog.path.stat().st_size / 1e6:.0f}), "
        f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB"
    )


def search(library, questions):
    model, reranking, prompts = reranker(), [], Prompts()

    def timed_score(*given):
        started = time.monotonic()
        scores = type(model).score(model, *given)
        reranking[-1] += time.monotonic() - started
        return scores

    model.score = timed_score
    path_of = {Path(document.path).name: document.path for document in library.documents()}
    for label in ("one document", "whole library"):
        rest, reranking[:] = [], []
        for question in [questions[-1], *questions]:  # the first loads the models and the index
            names = (path_of[question.file],) if label == "one document" else ()
            tool = doc_search(Shelf(library.store, names, prompts), library.retriever, 5)
            reranking.append(0)
            started = time.monotonic()
            tool.run({"query": question.question}, Task(question.question, 1))
            rest.append(time.monotonic() - started - reranking[-1])
        for part, seconds in (("search", rest), ("reranker", reranking)):
            middle, p95 = np.percentile(seconds[1:], [50, 95]) * 1000
            print(f"  {label}, {part}: median {middle:.0f} ms, p95 {p95:.0f} ms")


if __name__ == "__main__":
    name, asked, *sizes = sys.argv[1:]
    scaled = Library.open(f"{name}-scaled")
    for size in map(int, sizes or (5000, 50_000)):
        grow(Library.open(name), scaled.store, size)
        search(scaled, read_questions(Path(asked)))
