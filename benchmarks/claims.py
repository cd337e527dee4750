"""The accuracy of `verify` on 30 model-labelled claims about the English sample, ten a verdict.

python benchmarks/claims.py [MODEL]
"""

import json
import sys
from collections import Counter
from pathlib import Path

from reactcli import AgentRunner, Library

SAMPLES = Path(__file__).parent.parent / "sample_docs"

if __name__ == "__main__":
    library = Library.open("claims")
    library.ingest(SAMPLES / "harbour-report.pdf")
    agent = AgentRunner.from_library(library, sys.argv[1] if sys.argv[1:] else "local")
    given = Counter()
    for entry in map(json.loads, (SAMPLES / "claims.jsonl").read_text().splitlines()):
        given[entry["verdict"], agent.verify(entry["claim"]).verdict] += 1
    for (label, verdict), count in sorted(given.items()):
        print(f"labelled {label}, judged {verdict}: {count}")
    print(f"Right: {sum(n for (a, b), n in given.items() if a == b)} of {given.total()}")
