"""Small PDFs that are drawn in awkward ways, each with what its text must and must not hold.

    python benchmarks/cases.py FOLDER

FOLDER holds `pdfs/` and `cases.jsonl`. White space and the bars between cells do not count.
"""

import json
import re
import sys
from pathlib import Path

from reactcli.readers.reader import Reader


def squeezed(text):
    return re.sub(r"[\s|]", "", text)


def passes(case, text):
    wanted = ([one] if isinstance(one, str) else one for one in case.get("has", ()))
    rows = ([cell.strip() for cell in line.split("|")] for line in text.splitlines())
    return (
        all(any(squeezed(one) in squeezed(text) for one in choices) for choices in wanted)
        and not any(squeezed(one) in squeezed(text) for one in case.get("lacks", ()))
        and (not case.get("row") or case["row"] in rows)
    )


if __name__ == "__main__":
    folder, passed = Path(sys.argv[1]), 0
    cases = [json.loads(line) for line in (folder / "cases.jsonl").read_text("utf-8").splitlines()]
    with Reader(600) as reader:
        for case in cases:
            read = reader.read(
                folder / "pdfs" / case["file"], None, "auto", lambda *_: 0, lambda: 0
            )
            if passes(case, read.pages[case["page"] - 1].text):
                passed += 1
            else:
                print("Failed:", case["kind"])
    print(f"{passed} of {len(cases)}")
