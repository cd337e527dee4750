"""How many named figures `extract` gets right.

    python benchmarks/fields.py LIBRARY FIELDS.jsonl [--model] [--aside | --tuned]

A line has `file`, `field`, `period` and `values`, of which any is right within 0.1%. With none, the
report does not give the figure. Every third file by name is put aside from tuning.
"""

import json
import sys
import time
from collections import Counter
from pathlib import Path

from reactcli import Library

if __name__ == "__main__":
    library = Library.open(sys.argv[1])
    entries = [json.loads(line) for line in Path(sys.argv[2]).read_text().splitlines()]
    aside = sorted({entry["file"] for entry in entries})[2::3]
    if {"--aside", "--tuned"} & set(sys.argv):
        entries = [e for e in entries if (e["file"] in aside) == ("--aside" in sys.argv)]
    counts, started = Counter(), time.monotonic()
    for entry in entries:
        asked = {"periods": entry["period"], "documents": entry["file"]}
        [found] = library.extract(entry["field"], model="--model" in sys.argv, **asked).results
        value, values = found.value, entry["values"]
        right = not values and found.status == "not_found"
        right |= value is not None and any(abs(value - v) <= abs(v) / 1000 for v in values)
        outcome = "right" if right else "wrong" if found.status == "found" else "empty"
        counts[outcome] += 1
        if not right:
            where = found.note or f"{value} in {found.row}, {found.column}, page {found.page}"
            print(outcome, entry["file"], f"{entry['field']}: {where}", flush=True)
    print(dict(counts), f"of {len(entries)} in {time.monotonic() - started:.0f} s")
