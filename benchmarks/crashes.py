"""Kill ingests, updates and removals at random moments, and run writers side by side.

python -m benchmarks.crashes [KILLS [SEED]]
"""

import json
import os
import random
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from itertools import count
from pathlib import Path

from reactcli import Library
from tests.pdfs import filler, pdf
from tests.server import ModelServer, act, final

PAGES = 20
"""At 100 characters a chunk, a document is over 1,000 vectors, so each write makes Chroma flush."""
RECIPE = ["--embedder", "openai:e", "--chunk-size", "100", "--chunk-overlap", "0"]


def start(*arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-m", "reactcli", *map(str, arguments)]
    return subprocess.Popen(command, encoding="utf-8", **pipes)


def edition(path, mark, sentences=80):
    return pdf(path, *(f"Edition {mark}. {filler(f'{mark} {n}', sentences)}" for n in range(PAGES)))


def is_writing(library):
    with closing(sqlite3.connect(library.store.catalog.path)) as db:
        return db.execute("SELECT value FROM meta WHERE name = 'dirty'").fetchone() == (1,)


def kills(folder, url, rounds, seed=6):
    rng, counts, expected = random.Random(seed), Counter(lost=0), {}
    options = {"embedder": "openai:e", "embed_url": url, "chunk_size": 100, "chunk_overlap": 0}
    library, keep = Library.open("killed", **options), edition(folder / "keep.pdf", "keep", 4)
    library.ingest(keep)
    path, held, seconds = folder / "target.pdf", None, 3.0
    for number in count():
        if counts["kills"] == rounds:
            break
        job = ("ingest", "update", "remove")[number % 3]
        wanted = None if job == "remove" else job
        command = ["remove", path] if job == "remove" else ["ingest", edition(path, wanted)]
        process, began = start(*command, "--library", "killed"), time.monotonic()
        if number % 2 == 0:  # every other kill waits for a write to Chroma
            while process.poll() is None and not is_writing(library):
                time.sleep(0.002)
            seconds = time.monotonic() - began if wanted else seconds
        time.sleep(rng.uniform(0, 0.3 if number % 2 == 0 else seconds * (1 if wanted else 0.3)))
        counts["kills"] += process.poll() is None
        process.kill()
        process.communicate()
        counts["during a write to Chroma"] += is_writing(library)

        whole = editions(library, "keep") == {"keep"} and editions(library, "target") in (
            {held} - {None},
            {wanted} - {None},
        )
        if not wanted and editions(library, "target"):
            library.remove("target")
        files = [keep, path] if wanted else [keep]
        library.ingest(files)
        if job not in expected:
            clean = Library.open(f"clean-{job}", **options)
            clean.ingest(files)
            expected[job] = results(clean)
        counts["lost"] += not whole or results(library) != expected[job]
        held = wanted
    return dict(counts)


def editions(library, name):
    if not any(name in document.name for document in library.documents()):
        return set()
    pages = library.pages(name)
    return {page.text.split()[1][:-1] for page in pages} if len(pages) == PAGES else {"torn"}


def results(library):
    """The documents, and for some of their chunks what keywords and vectors find."""
    documents = library.documents()
    found = [(d.name, d.chunks, d.pending) for d in documents]
    for document in documents:
        for page in library.pages(document.name)[::10]:
            chunk = library.search(page.text[-90:], 1, mode="keyword", documents=document.name)[0]
            found += [chunk.text, library.search(chunk.text, 1, mode="vector")[0].score]
    return found


def writers(folder, server):
    start("ingest", edition(folder / "first.pdf", "first"), *RECIPE).communicate()
    chat = start("chat", "--json", "--no-rerank")

    def turn(query):
        server.script(act("doc_search", query), final("Seen."))
        print("Look", file=chat.stdin, flush=True)
        return json.loads(chat.stdout.readline())

    errors = "error" in turn("river")
    marks = ["alpha", "bravo", "delta", "gamma"]
    ingests = [start("ingest", edition(folder / f"{mark}.pdf", mark)) for mark in marks]
    library = Library.open()
    while any(process.poll() is None for process in ingests):
        errors += not library.search("stone", mode="vector")  # a chat this small opens no Chroma
        reply = turn("stone")
        errors += "error" in reply or reply["steps"][0]["failed"]
        time.sleep(0.5)
    errors += sum(process.wait() != 0 for process in ingests)
    lost = sum(f"{m}.pdf" not in turn(f"Edition {m}")["steps"][0]["observation"] for m in marks)
    chat.communicate()
    lost += sum(document.pending for document in library.documents())
    lost += any(score < 0.999 for score in results(library) if isinstance(score, float))
    return {"writers": len(ingests), "errors": errors, "lost": lost}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, ModelServer() as models:
        os.environ.update(
            REACTCLI_HOME=f"{scratch}/home", REACTCLI_MODEL="openai:m", OPENAI_BASE_URL=models.url
        )
        print(kills(Path(scratch), models.url, *map(int, sys.argv[1:] or [50])))
        print(writers(Path(scratch), models))
