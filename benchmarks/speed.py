"""reactcli beside the classic pipeline and LlamaIndex, interleaved, on the same PDFs and model.

    python -m benchmarks.speed FOLDER REPORT.pdf [--rounds 3]

FOLDER holds the PDFs to ingest, and REPORT.pdf is the new file for `ask --pdf`. The peers are
installed into benchmarks/.peers. Memory is the peak of the largest process. Needs Linux or macOS.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
import uuid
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
DOWNLOADS = """
from reactcli.models.embedders import load_embedder
from reactcli.retrieval.retriever import reranker
load_embedder("local:granite", None, 0), reranker()
"""
RATIOS = [
    ("classic, FastEmbed", "ingest"),
    ("llamaindex, FastEmbed", "ingest"),
    ("classic, our embedder", "ingest"),
    ("llamaindex, our embedder", "ingest"),
    ("ingest", "bare embedder"),
    ("ask --pdf, first observation", "classic, first result"),
    *((name, "import") for name in ("--help", "list", "ingest, unchanged", "search")),
]


def timed(*command):
    """Seconds, and the peak memory in MB."""
    started = time.monotonic()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return time.monotonic() - started, usage.ru_maxrss / unit


def stolen():
    """Core seconds that a virtual machine's host has given to others, where Linux tells."""
    stat = Path("/proc/stat")
    return int(stat.read_text().split()[8]) / 100 if stat.exists() else 0


def first_observation(report):
    """Until a model that takes no time is handed the result of its search."""
    with ModelServer() as server:
        arrived = []
        server.script(act("doc_search", "What was the total revenue?"))
        server.otherwise = lambda body: arrived.append(time.monotonic()) or final("Done.")
        started = time.monotonic()
        model = "--model", "openai:m", "--base-url", server.url
        _, memory = timed(
            *OURS, "ask", "Revenue?", "--pdf", report, "--library", uuid.uuid4().hex, *model
        )
        return arrived[0] - started, memory


def one_round(folder, report, scratch):
    def peer(name, pdfs, *python):
        return timed(PEERS, HERE / "peer.py", name, pdfs, tempfile.mkdtemp(dir=scratch), *python)

    os.environ["REACTCLI_HOME"] = f"{scratch}/home"
    yield "ingest", timed(*OURS, "ingest", folder)
    yield "bare embedder", (float(subprocess.check_output([sys.executable, "-c", BARE])), 0)
    for name in ("classic", "llamaindex"):
        yield f"{name}, FastEmbed", peer(name, folder)
        yield f"{name}, our embedder", peer(name, folder, sys.executable)
    alone = Path(shutil.copy(report, tempfile.mkdtemp(dir=scratch))).parent
    yield "classic, first result", peer("classic", alone)
    for _ in range(3):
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
    parser.add_argument("report", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    if not PEERS.exists():
        subprocess.check_call([sys.executable, "-m", "venv", HERE / ".peers"])
        subprocess.check_call([PEERS, "-m", "pip", "install", "-qr", HERE / "peers.txt"])
    subprocess.check_call([PEERS, "-c", "import peer; peer.stock()"], cwd=HERE)  # its download
    subprocess.check_call([sys.executable, "-c", DOWNLOADS])
    seconds, memory = defaultdict(list), defaultdict(float)
    for _ in range(arguments.rounds):
        with tempfile.TemporaryDirectory() as scratch:
            before = stolen()
            for name, (taken, peak) in one_round(arguments.folder, arguments.report, scratch):
                lost, before = stolen() - before, stolen()
                print(f"  {name}: {taken:.2f} s, {lost:.0f} s stolen", file=sys.stderr)
                seconds[name].append(taken)
                memory[name] = max(memory[name], peak)
    for name, times in seconds.items():
        spread = f"{min(times):.2f} to {max(times):.2f}, {len(times)} runs"
        print(f"{name:<30}{median(times):8.2f} s ({spread}){memory[name]:7.0f} MB")
    for top, bottom in RATIOS:
        print(f"{top} / {bottom}: {median(seconds[top]) / median(seconds[bottom]):.2f}")


if __name__ == "__main__":
    main()
