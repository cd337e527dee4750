"""How often `check` confirms, and contradicts, true claims and false ones.

    python benchmarks/checking.py OUT SET/claims.jsonl... [--model M] [--tuned] [--show]

A line has `claim`, `true` and `file`. The file is in the library that `set` names, or else in the
one named as the set's folder. OUT keeps each result, so a stopped run resumes; use a new OUT for
new code or another model. Every third file by name, or every third claim of a set with one file, is
put aside: `--tuned` leaves those out, and `--show` prints the misses among the others.
"""

import argparse
import json
import time
from collections import Counter
from functools import cache
from pathlib import Path

from reactcli import Library

opened = cache(Library.open)


def read(path):
    lines = path.read_text("utf-8").splitlines() if path.exists() else []
    return list(map(json.loads, lines))


def entries(path, tuned):
    every = read(path)
    files = sorted({entry["file"] for entry in every})
    for at, entry in enumerate(every):
        is_aside = entry["file"] in files[2::3] if len(files) > 2 else at % 3 == 2
        if not (tuned and is_aside):
            yield {"set": path.parent.name} | entry | {"aside": is_aside}


def checked(entry, model):
    """The worst verdict on its sentences counts."""
    started = time.perf_counter()
    memo = opened(entry["set"]).check(entry["claim"], documents=entry["file"], model=model)
    verdicts = (claim.verdict for claim in memo.claims)
    return entry | {
        "verdict": max(verdicts, key=lambda verdict: verdict.rank, default="skipped"),
        "findings": [
            f"{f.figure}: {f.verdict} by {f.by}. {f.reason} {f.where} {f.quote or ''}"
            for f in memo.findings
        ],
        "seconds": time.perf_counter() - started,
    }


def report(name, results, showing):
    for part, chosen in (("all", results), ("aside", [one for one in results if one["aside"]])):
        totals = Counter(one["true"] for one in chosen)
        counts = Counter((one["true"], one["verdict"]) for one in chosen)
        shares = (
            f"{str(true).lower()} {verdict} {counts[true, verdict]}/{totals[true]}"
            for verdict in ("confirmed", "contradicted")
            for true in (True, False)
        )
        print(f"{name:<9}{part:<7}{', '.join(shares)}", flush=True)
    for one in results:
        if showing and not one["aside"] and one["true"] != (one["verdict"] == "confirmed"):
            print(one["id"], one["true"], one["claim"], *one["findings"], sep="\n  ")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("out", type=Path)
    parser.add_argument("sets", nargs="+", type=Path)
    parser.add_argument("--model")
    for flag in ("--tuned", "--show"):
        parser.add_argument(flag, action="store_true")
    given = parser.parse_args()
    given.out.mkdir(parents=True, exist_ok=True)
    for path in given.sets:
        kept = given.out / f"{path.parent.name}.jsonl"
        done = {one["id"] for one in read(kept)}
        for entry in entries(path, given.tuned):
            if entry["id"] not in done:
                result = json.dumps(checked(entry, given.model), ensure_ascii=False)
                with kept.open("a", encoding="utf-8") as file:
                    print(result, file=file)
        report(path.parent.name, read(kept), given.show)


if __name__ == "__main__":
    main()
