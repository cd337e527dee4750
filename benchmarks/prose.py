"""Whether prose is read no worse than by a plain extractor.

    python benchmarks/prose.py FOLDER... [--show]

Of the runs of five plain words on a line of `pdftotext -raw`, the share that a page keeps in order.
A page counts if it has 20 runs, and passes with 97%. The extractor reads across a table's wrapped
headers, which we read down, so "running text" counts only runs with no capital. Every third file
by name is put aside: only its totals are shown. `--show` prints what the other files' pages lost.
"""

import argparse
import re
import subprocess
from collections import Counter, defaultdict
from pathlib import Path

from reactcli.errors import ReadError
from reactcli.readers.reader import Reader

RUN, MIN_RUNS, KEPT = 5, 20, 0.97
PLAIN = re.compile(r"[A-Za-z]+|[가-힣]+")


def runs(text):
    """A line's first and last word may be parts of a broken one."""
    for words in (line.split()[1:-1] for line in text.splitlines()):
        found = (words[at : at + RUN] for at in range(len(words) - RUN + 1))
        yield from (run for run in found if all(map(PLAIN.fullmatch, run)))


def running(text):
    return [run for run in runs(text) if "".join(run) == "".join(run).lower()]


def lost(wanted, ours):
    """Spaces and the bars between cells do not count, since the two put them in differently."""
    squeezed = re.sub(r"[\s|]", "", ours)
    return [" ".join(run) for run in wanted if "".join(run) not in squeezed]


def score(file, reader, is_shown):
    counts = defaultdict(Counter)
    pages = reader.read(file, None, "never", lambda *_: None, lambda: None).pages
    done = subprocess.run(["pdftotext", "-raw", file, "-"], capture_output=True, check=False)
    for page, plain in zip(pages, done.stdout.decode(errors="replace").split("\f"), strict=False):
        for kind, wanted in (("all runs", list(runs(plain))), ("running text", running(plain))):
            if len(wanted) < MIN_RUNS:
                continue
            missing = lost(wanted, page.text)
            fails = len(missing) > (1 - KEPT) * len(wanted)
            counts[kind].update(pages=1, passed=not fails, runs=len(wanted), lost=len(missing))
            if fails and is_shown:
                print(f"{file} {page.number}, {kind}: {missing[::4][:3]}", flush=True)
    return counts


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--show", action="store_true")
    arguments, totals = parser.parse_args(), defaultdict(Counter)
    files = sorted(file for folder in arguments.folders for file in folder.rglob("*.pdf"))
    with Reader(600) as reader:
        for at, file in enumerate(files):
            try:
                counts = score(file, reader, arguments.show and at % 3 != 2)
            except ReadError as error:
                print(f"{file.name}: {error}")
                continue
            for part in ("all", "aside") if at % 3 == 2 else ("all",):
                for kind, own in counts.items():
                    totals[kind, part].update(own)
    for (kind, part), own in sorted(totals.items()):
        share, kept = own["passed"] / own["pages"], 1 - own["lost"] / own["runs"]
        print(
            f"{kind}, {part}: {own['passed']}/{own['pages']} pages, {share:.2%}; {kept:.2%} of runs"
        )
