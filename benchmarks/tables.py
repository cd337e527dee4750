"""Table extraction on ICDAR 2013, beside pdfplumber and camelot with their defaults.

    python -m benchmarks.tables FOLDER [PEERS_PYTHON]

FOLDER holds `pdfs/`, the true cells in `tables.jsonl`, and the set's own `score.py`. PEERS_PYTHON
has pdfplumber and camelot-py. Every third file was put aside while the reader was tuned.
"""

import json
import runpy
import subprocess
import sys
import time
from pathlib import Path

PEERS = ("pdfplumber", "camelot lattice", "camelot stream")


def ours(paths):
    from reactcli.document.extracts import tables_of
    from reactcli.readers.reader import Reader

    with Reader(60) as reader:
        for path in paths:
            content = reader.read(path, None, "never", lambda *_: None, lambda: None)
            for table in tables_of(path.name, content.pages):
                yield table.to_dict() | {"file": path.name}


def peer_grids(name, path):
    if name == "pdfplumber":
        import pdfplumber

        with pdfplumber.open(path) as document:
            return [(p.page_number, rows) for p in document.pages for rows in p.extract_tables()]
    import camelot

    tables = camelot.read_pdf(str(path), pages="all", flavor=name.split()[1])
    return [(int(table.page), table.data) for table in tables]


def peer(name, paths):
    for path in paths:
        for page, rows in peer_grids(name, path):
            cells = [
                {"text": text, "row": row, "column": column}
                for row, line in enumerate(rows)
                for column, text in enumerate(line)
                if text
            ]
            yield {"file": path.name, "page": page, "cells": cells}


def main(folder, python=None):
    paths, score = sorted(folder.glob("pdfs/*.pdf")), runpy.run_path(folder / "score.py")["score"]
    truth = [json.loads(line) for line in (folder / "tables.jsonl").read_text("utf-8").splitlines()]
    aside = {path.name for path in paths[2::3]}
    for name in ("reactcli", *(PEERS if python else ())):
        started = time.monotonic()
        if name == "reactcli":
            found = list(ours(paths))
        else:
            found = json.loads(subprocess.check_output([python, __file__, "--peer", name, *paths]))
        scores = [
            score([table for table in truth if (table["file"] in aside) in parts], found)
            for parts in ((False,), (True,), (False, True))
        ]
        print(
            f"{name}: F1 {scores[0][2]:.3f} tuned on, {scores[1][2]:.3f} put aside; on all,",
            "precision {:.3f}, recall {:.3f}, F1 {:.3f};".format(*scores[2]),
            f"{time.monotonic() - started:.0f} s",
        )


if __name__ == "__main__":
    if sys.argv[1] == "--peer":
        print(json.dumps(list(peer(sys.argv[2], list(map(Path, sys.argv[3:]))))))
    else:
        main(Path(sys.argv[1]), *sys.argv[2:])
