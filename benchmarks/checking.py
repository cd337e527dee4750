"""How often the checker flags true claims and false ones, by kind.

    python benchmarks/checking.py CLAIMS.jsonl [--aside | --tuned] [--misses]

A line has `claim`, `true`, `kind`, `file`, `pages`, and in `set` the library that holds the file.
Each claim is checked twice: as an answer that cites its pages, and as a memo against its file.
Every third file by name is put aside from tuning; the flags score either part alone.
"""

import json
import sys
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

from reactcli import Library
from reactcli.agent.citations import check
from reactcli.agent.evidence import Evidence
from reactcli.retrieval.widen import passage

opened = cache(Library.open)


def outcomes(entry):
    """Whether it is flagged in an answer and confirmed in a memo, each with its findings."""
    library = opened(entry["set"])
    document = library.document(entry["file"])
    pages = [library.pages(document.name, number)[0] for number in entry["pages"]]
    passages = [passage(document, page, 0, len(page.text)) for page in pages]
    marks = "".join(f"[{n + 1}]" for n in range(len(passages)))
    answer = check(f"{entry['claim']} {marks}", "", Evidence(passages, embed=library.meanings))
    found = library.check(entry["claim"], documents=document.name).findings
    confirmed = bool(found) and all(finding.verdict == "confirmed" for finding in found)
    return (bool(answer.unsupported), answer.findings), (confirmed, found)


if __name__ == "__main__":
    entries = [json.loads(line) for line in Path(sys.argv[1]).read_text().splitlines()]
    aside = sorted({entry["file"] for entry in entries})[2::3]
    if {"--aside", "--tuned"} & set(sys.argv):
        entries = [e for e in entries if (e["file"] in aside) == ("--aside" in sys.argv)]
    counts = defaultdict(Counter)
    for entry in entries:
        (flagged, in_answer), (confirmed, in_memo) = outcomes(entry)
        for kind in (entry["kind"], f"all {entry['true']}"):
            counts[not entry["true"], kind].update(of=1, flagged=flagged, confirmed=confirmed)
        misses = {"answer": (flagged == entry["true"], in_answer)}
        misses["memo"] = confirmed != entry["true"], in_memo
        for where, (missed, findings) in misses.items():
            if missed and "--misses" in sys.argv:
                print(
                    f"{entry['id']} {entry['kind']} {entry['pages']} in {where}: {entry['claim']}"
                )
                for f in findings:
                    print(f"    {f.figure}: {f.verdict} p{f.page} {f.reason[:200]}")
    print(f"{'kind':<15}{'claims':>7}{'flagged':>9}{'confirmed':>11}")
    for (_, kind), count in sorted(counts.items()):
        print(f"{kind:<15}{count['of']:>7}{count['flagged']:>9}{count['confirmed']:>11}")
