"""How often `check` confirms, and contradicts, true claims and false ones.

    python benchmarks/checking.py SET/claims.jsonl... [--save FILE]

A line has `claim`, `true` and `file`. The file is in the library that `set` names, or else in the
one named as the set's folder. Every third file by name, or every third claim of a set with one
file, is put aside: only its totals are shown. `--save` keeps the other claims' findings.
"""

import argparse
import json
from collections import Counter
from functools import cache
from pathlib import Path

from reactcli import Library

opened = cache(Library.open)


def verdict(entry, folder):
    """The worst of its findings, and the findings."""
    library = opened(entry.get("set", folder))
    findings = library.check(entry["claim"], documents=entry["file"]).findings
    verdicts = [finding.verdict for finding in findings]
    worst = max(verdicts, key=lambda verdict: verdict.rank, default="unchecked")
    return str(worst), findings


def score(path, saved):
    entries = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    files = sorted({entry["file"] for entry in entries})
    counts = Counter()
    for at, entry in enumerate(entries):
        is_aside = entry["file"] in files[2::3] if len(files) > 2 else at % 3 == 2
        worst, findings = verdict(entry, path.parent.name)
        for part in ["all", "aside"] if is_aside else ["all"]:
            counts.update([(part, entry["true"]), (part, entry["true"], worst)])
        if not is_aside:
            reasons = [f"{f.figure}: {f.verdict}, page {f.page}. {f.reason}" for f in findings]
            kept = {name: entry[name] for name in ("id", "claim", "true", "file")}
            saved.append(kept | {"set": path.parent.name, "verdict": worst, "findings": reasons})
    for part in ("all", "aside"):
        shares = (
            f"{str(true).lower()} {name} {counts[part, true, name]}/{counts[part, true]}"
            for name in ("confirmed", "contradicted")
            for true in (True, False)
        )
        print(f"{path.parent.name:<9}{part:<7}{', '.join(shares)}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("sets", nargs="+", type=Path)
    parser.add_argument("--save", type=Path)
    arguments, saved = parser.parse_args(), []
    for path in arguments.sets:
        score(path, saved)
    if arguments.save:
        arguments.save.write_text("".join(json.dumps(e, ensure_ascii=False) + "\n" for e in saved))
