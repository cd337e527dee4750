"""reactcli beside the classic pipeline and LlamaIndex, interleaved, on the same PDFs and model.

    python -m benchmarks.speed FOLDER [--rounds 3]

FOLDER holds the PDFs to ingest. Its first, by name, is also the report for `ask --pdf`, so if it
is the only one, the classic pipeline's time to a first result comes from the same run. The peers
are installed into benchmarks/.peers. Needs Linux or macOS.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from tests.server import ModelServer, act, final

HERE = Path(__file__).parent
PEERS = HERE / ".peers/bin/python"
OURS = [sys.executable, "-m", "reactcli"]
IMPORT = "import chromadb, langchain_openai, langchain_classic.agents"
BARE = """
import time
from reactcli import Library
store = Library.open().store
sql = "SELECT substr(text, start + 1, end - start) FROM chunks JOIN pages ON pages.id = page"
texts, embedder = [row[0] for row in store.catalog.rows(sql)], store.embedder()
started = time.monotonic()
embedder.embed(texts)
print(time.monotonic() - started)
"""
RATIOS = [
    ("classic, FastEmbed", "ingest"),
    ("llamaindex, FastEmbed", "ingest"),
    ("ingest", "bare embedder"),
    ("ask --pdf, first observation", "classic, first result"),
    *((name, "import") for name in ("--help", "list", "ingest, unchanged", "search")),
]


def timed(*command):
    """Seconds, and the peak memory in MB of the largest process."""
    started = time.monotonic()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return time.monotonic() - started, usage.ru_maxrss / (
        2**20 if sys.platform == "darwin" else 1024
    )


def first_observation(report):
    """Until a model that takes no time is handed the result of its search."""
    with ModelServer() as server:
        arrived = []
        server.script(act("doc_search", "What was the total revenue?"))
        server.otherwise = lambda body: arrived.append(time.monotonic()) or final("Done.")
        started = time.monotonic()
        model = "--model", "openai:m", "--base-url", server.url
        _, memory = timed(*OURS, "ask", "Revenue?", "--pdf", report, "--library", "new", *model)
        return arrived[0] - started, memory


def one_round(folder, scratch):
    os.environ["REACTCLI_HOME"] = f"{scratch}/home"
    report, *others = sorted(folder.glob("*.pdf"))
    yield "ingest", timed(*OURS, "ingest", folder)
    for peer in ("classic", "llamaindex"):
        stock = timed(PEERS, HERE / "peer.py", peer, folder, f"{scratch}/{peer}")
        yield f"{peer}, FastEmbed", stock
        borrowing = PEERS, HERE / "peer.py", peer, folder, f"{scratch}/{peer}2", sys.executable
        yield f"{peer}, our embedder", timed(*borrowing)
        if peer == "classic":
            shutil.copy(report, scratch)
            alone = PEERS, HERE / "peer.py", peer, scratch, f"{scratch}/alone"
            yield "classic, first result", timed(*alone) if others else stock
    yield "bare embedder", (float(subprocess.check_output([sys.executable, "-c", BARE])), 0)
    yield "ask --pdf, first observation", first_observation(report)
    for _ in range(3):
        yield "import", timed(sys.executable, "-c", IMPORT)
        yield "--help", timed(*OURS, "--help")
        yield "list", timed(*OURS, "list")
        yield "ingest, unchanged", timed(*OURS, "ingest", folder)
        yield "search", timed(*OURS, "search", "What was the total revenue?")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    if not PEERS.exists():
        subprocess.check_call([sys.executable, "-m", "venv", HERE / ".peers"])
        subprocess.check_call([PEERS, "-m", "pip", "install", "-qr", HERE / "peers.txt"])
    subprocess.check_call([PEERS, "-c", "import peer; peer.stock()"], cwd=HERE)  # its download
    seconds, memory = defaultdict(list), defaultdict(float)
    for _ in range(arguments.rounds):
        with tempfile.TemporaryDirectory() as scratch:
            for name, (taken, peak) in one_round(arguments.folder, scratch):
                seconds[name].append(taken)
                memory[name] = max(memory[name], peak)
    for name, times in seconds.items():
        spread = f"{min(times):.2f} to {max(times):.2f}, {len(times)} runs"
        print(f"{name:<30}{median(times):8.2f} s ({spread}){memory[name]:7.0f} MB")
    for top, bottom in RATIOS:
        print(f"{top} / {bottom}: {median(seconds[top]) / median(seconds[bottom]):.2f}")


if __name__ == "__main__":
    main()
