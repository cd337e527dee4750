"""Time and memory of whole commands, at a usual size and at ten times that.

    python -m benchmarks.growth

The documents are invented. A loopback server stands in for the embedder, and the check leaves out
the entailment model: each costs the same for every text, and would hide how the rest grows.
"""

import random
import sys
import tempfile
from pathlib import Path

from benchmarks.installs import reactcli, timed
from tests.pdfs import pdf
from tests.server import ModelServer

WITHOUT_ENTAILMENT = """
from reactcli.cli.main import main
from reactcli.models import entailment
entailment.relation = lambda premise, hypothesis: entailment.Relation.ENTAILS
main()
"""


def name(rng):
    return "".join(rng.choice("bdfgklmnprstv") + rng.choice("aeiou") for _ in range(4)).title()


def sentence(rng):
    return f"The {name(rng)} depot shipped {rng.randrange(1000, 99_999):,} crates to {name(rng)}."


def table(path, rows):
    path.write_text("Depot,2023,2024\n" + "".join(f"{a},{b},{c}\n" for a, b, c in rows))
    return path


def jobs(folder, url, times):
    """Each job's name, its seconds and its memory."""
    rng, home = random.Random(1), folder / "home"
    pages = [[sentence(rng) for _ in range(30)] for _ in range(300 * times)]
    report = pdf(folder / "report.pdf", *map(" ".join, pages))
    embedder = "--embedder", "openai:stand-in", "--base-url", url
    yield f"ingest, {len(pages)} pages", reactcli(sys.executable, home, "ingest", report, *embedder)

    said = [rng.choice(rng.choice(pages[:300])) for _ in range(100 * times)]
    (memo := folder / "memo.txt").write_text("\n\n".join(said))
    source = pdf(folder / "source.pdf", *map(" ".join, pages[:300]))
    library = "--library", "source"
    reactcli(sys.executable, home, "ingest", source, *embedder, *library)
    check = sys.executable, "-c", WITHOUT_ENTAILMENT, "check", memo, *library
    yield f"check, {len(said)} sentences", timed(*check, home=home)

    old = [(name(rng), rng.randrange(9999), rng.randrange(9999)) for _ in range(500 * times)]
    new = [(a, b, c + 1) if rng.random() < 0.2 else (a, b, c) for a, b, c in old]
    files = table(folder / "old.csv", old), table(folder / "new.csv", new)
    library = "--library", "tables"
    reactcli(sys.executable, home, "ingest", *files, *embedder, *library)
    yield f"diff, {len(old)} rows", reactcli(sys.executable, home, "diff", "old", "new", *library)


if __name__ == "__main__":
    with ModelServer() as server:
        for times in (1, 10):
            with tempfile.TemporaryDirectory() as scratch:
                for job, (seconds, megabytes) in jobs(Path(scratch), server.url, times):
                    print(f"{job}: {seconds:.1f} s, {megabytes:.0f} MB", flush=True)
