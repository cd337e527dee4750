"""Whole commands in turn: this checkout, the last release, the classic pipeline and LlamaIndex.

    python -m benchmarks.speed FOLDER [--rounds 3] [--no-warm-up]

FOLDER holds an annual report and a paper. Run it on an idle machine. The release and the peers are
installed under benchmarks/, and a warm-up fetches every model first.
"""

import argparse
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from benchmarks import installs
from benchmarks.installs import HERE, at_home, reactcli, spread, timed

QUESTIONS = [
    "How many employees does the company have?",
    "What was the net income in the latest year?",
    "Which benchmarks does the paper evaluate on?",
]
BARE = """
import time
from reactcli import Library
store = Library.open().store
sql = "SELECT digest, substr(text, start + 1, end - start) FROM chunks JOIN pages p ON p.id = page"
texts = list(store.recipe().to_embed(dict(map(tuple, store.catalog.rows(sql)))).values())
store.embedder().embed(["load"] * 100)
started = time.monotonic()
store.embedder().embed(texts)
print(time.monotonic() - started)
"""
RATIOS = [
    ("ingest, release", "ingest, ours"),
    ("ingest, classic", "ingest, ours"),
    ("ingest, llamaindex", "ingest, ours"),
    ("ingest, ours", "bare embedder"),
    ("search, release", "search, ours"),
    ("ask, release", "ask, ours"),
]


def one_round(pythons, folder, question, scratch):
    for name, python in pythons.items():
        yield f"ingest, {name}", reactcli(python, scratch / name, "ingest", folder)
    bare = subprocess.check_output([sys.executable, "-c", BARE], env=at_home(scratch / "ours"))
    yield "bare embedder", (float(bare), 0)
    for name in ("classic", "llamaindex"):
        peer = installs.peers(), HERE / "peer.py", name, folder, scratch / name
        yield f"ingest, {name}", timed(*peer)
    for query in QUESTIONS:
        for name, python in pythons.items():
            yield f"search, {name}", reactcli(python, scratch / name, "search", query)
    for name, python in pythons.items():
        yield f"ask, {name}", reactcli(python, scratch / name, "ask", question, "--model", "local")


def warm_up(pythons, scratch):
    subprocess.check_call([installs.peers(), "-c", "import peer; peer.stock()"], cwd=HERE)
    sample = HERE.parent / "sample_docs/harbour-report.pdf"
    for name, python in pythons.items():
        question = "Who chairs the board?", "--pdf", sample, "--model", "local"
        reactcli(python, scratch / name, "ask", *question)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--warm-up", action=argparse.BooleanOptionalAction, default=True)
    given = parser.parse_args()
    pythons = {"release": installs.release(), "ours": sys.executable}
    seconds, memory = defaultdict(list), defaultdict(float)
    if given.warm_up:
        with tempfile.TemporaryDirectory() as scratch:
            warm_up(pythons, Path(scratch))
    for number in range(given.rounds):
        question = QUESTIONS[number % len(QUESTIONS)]
        with tempfile.TemporaryDirectory() as scratch:
            for name, (taken, peak) in one_round(pythons, given.folder, question, Path(scratch)):
                print(f"  {name}: {taken:.2f} s", file=sys.stderr, flush=True)
                seconds[name].append(taken)
                memory[name] = max(memory[name], peak)
    for name, times in seconds.items():
        print(f"{name:<20}{spread(times)} s, {memory[name]:.0f} MB")
    for top, bottom in RATIOS:
        pairs = zip(seconds[top], seconds[bottom], strict=True)
        print(f"{top} / {bottom}: {spread([theirs / ours for theirs, ours in pairs])}")


if __name__ == "__main__":
    main()
