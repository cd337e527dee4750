"""How often the citation check flags true figures, and how often it catches changed ones.

    python benchmarks/citations.py LIBRARY...

A sentence or table row with a figure is drawn from a page, and restated with that figure written
another way: regrouped, rounded, rescaled or with its sign changed in form. Its copy has one digit
of the figure changed. The evidence is five search results, as in a run, with the source among them.
"""

import random
import re
import sys
from collections import Counter
from decimal import ROUND_HALF_UP, Decimal

from reactcli import Library
from reactcli.agent.citations import check
from reactcli.agent.evidence import Evidence
from reactcli.passages import CELL, sentences
from reactcli.retrieval import widen

EACH = 80
SEED = 1
NUMBER = re.compile(
    r"(?<![\w.,’'‘/-])(?:\d{1,3}(?:,\d{3})+|[1-9]\d+|\d(?=\.\d))(?:\.\d+)?(?![\d/-]|[.,]\d)"
)


def restated(rng, written, after, in_millions):
    """The way of writing, the figure so written, and the unit that follows it."""
    value = Decimal(written.replace(",", ""))
    ways = [("as written", written, "")]
    if "," in written:
        ways.append(("no separators", str(value), ""))
    if "." in written:
        ways.append(("trailing zero", f"{written}0", ""))
    if re.search(r"\.\d\d", written) and value > 1:
        ways.append(("rounded", f"{value.quantize(Decimal('0.1'), ROUND_HALF_UP):,}", ""))
    if in_millions and "," in written and not after.startswith("%"):
        billions = (value / 1000).quantize(Decimal("0.1"), ROUND_HALF_UP)
        ways = [
            ("table in millions", written, " million"),
            ("as billions", str(billions), " billion"),
        ]
    return rng.choice(ways[1:] or ways)


def changed(rng, figure):
    at = rng.choice([i for i, char in enumerate(figure.rstrip("0") or figure) if char.isdigit()])
    return figure[:at] + rng.choice([d for d in "123456789" if d != figure[at]]) + figure[at + 1 :]


def statements(library, rng):
    documents = library.documents()
    while True:
        document = rng.choice(documents)
        [page] = library.pages(document.path, rng.randint(1, document.pages))
        spans = [s for s in sentences(page.text[: page.body[1]]) if 30 < s[1] - s[0] < 400]
        span = rng.choice(spans or [(0, 0)])
        text = re.sub(r"\[.*?\]|[\"“”]", "", page.text[slice(*span)])
        if not (numbers := list(NUMBER.finditer(text))):
            continue
        source = widen.passage(document, page, *widen.widen(page, *span))
        number, is_row = rng.choice(numbers), CELL in text
        before, after = text[: number.start()], text[number.end() :]
        in_millions = is_row and "in millions" in (source.header + source.text).lower()
        way, figure, unit = restated(rng, number[0], after, in_millions)
        if is_row and CELL in before:
            before = f"{text.split(CELL)[0]} was {'-' * before.endswith(('(', '△'))}"
            after = after.split("|")[0].replace(")", "")
        others = library.search(text, 4, documents=document.path, mode="keyword")
        evidence = Evidence([source, *(hit.passage for hit in others)])
        yield (
            way,
            evidence,
            *(f"{before}{f}{unit}{after} [1]" for f in (figure, changed(rng, figure))),
        )


if __name__ == "__main__":
    counts, ways = Counter(), Counter()
    for name in sys.argv[1:]:
        drawn = statements(Library.open(name), random.Random(f"{SEED} {name}"))
        for _, (way, evidence, true, false) in zip(range(EACH), drawn, strict=False):
            ways[way] += 1
            counts["true flagged"] += bool(check(true, "", evidence).unsupported)
            counts["changed flagged"] += bool(check(false, "", evidence).unsupported)
    print(f"{ways.total()} statements: {dict(counts)}\n{dict(ways)}")
