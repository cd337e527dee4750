"""Processor time to read a page, beside that of another version of reactcli.

    python benchmarks/reading.py OTHER_CHECKOUT FILE.pdf...

Each file is read by both in turn, without OCR. The time is that of the workers and their parent.
"""

import os
import subprocess
import sys
from pathlib import Path

READ = """
import os, sys
from pathlib import Path
from reactcli.readers.reader import Reader
started = sum(os.times()[:4])
with Reader(600) as reader:
    content = reader.read(Path(sys.argv[1]), None, "never", lambda *_: None, lambda: None)
print(len(content.pages), sum(os.times()[:4]) - started)
"""


def timed(checkout, file):
    env = os.environ | {"PYTHONPATH": str(checkout)}
    pages, seconds = subprocess.check_output([sys.executable, "-Pc", READ, file], env=env).split()
    return int(pages), float(seconds)


if __name__ == "__main__":
    other, *files = sys.argv[1:]
    rows = []
    for file in files:
        (pages, theirs), (_, ours) = timed(other, file), timed(Path(__file__).parents[1], file)
        rows.append((pages, theirs, ours))
        print(f"{Path(file).name}: {pages} pages, {theirs:.1f} s and {ours:.1f} s here", flush=True)
    pages, theirs, ours = map(sum, zip(*rows, strict=True))
    print(
        f"{pages} pages: {1000 * theirs / pages:.1f} ms a page there and "
        f"{1000 * ours / pages:.1f} ms here, {ours / theirs:.2f} times as much"
    )
