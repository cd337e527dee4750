"""The figures of a text, each with its ruling."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby

from reactcli.checking import derived
from reactcli.checking.findings import Verdict
from reactcli.checking.judge import Judge
from reactcli.checking.likeness import Embed, Likeness, name_words
from reactcli.checking.sources import Ruling, Source, sources_in
from reactcli.document.blocks import Page
from reactcli.document.clauses import YEAR
from reactcli.document.figures import Figure
from reactcli.document.figuring import figures
from reactcli.document.passages import Passage
from reactcli.document.quantities import quantities

Lookup = Callable[[Figure, list[Figure]], Sequence[Passage]]
"""Where to look for a figure, given with all those of its sentence or row."""


def claims_in(page: Page, heading: str = "") -> list[list[Figure]]:
    """By sentence or row. Beside other figures, a year only says when."""
    found = sorted(
        figures(page.text, page.blocks, heading), key=lambda figure: (figure.line, figure.span)
    )
    lines = [list(group) for _, group in groupby(found, lambda figure: figure.line)]
    dated = [[f for f in line if f.quantity.unit != YEAR] or line for line in lines]
    return [kept for line in dated if (kept := [f for f in line if not _is_header(f)])]


def _is_header(figure: Figure) -> bool:
    return figure.quantity.unit == YEAR and figure.box is None and "|" in figure.sentence


def check(claims: list[list[Figure]], lookup: Lookup, embed: Embed | None) -> list[list[Ruling]]:
    lines = [_Line(line, lookup, embed) for line in claims]
    for at, line in enumerate(lines):
        around = [*lines[max(0, at - 3) : at], *lines[at + 1 : at + 3]]
        line.derive([ruling for other in around for ruling in other.rulings])
    return [[r for r in line.rulings if not _is_label(r, line.rulings)] for line in lines]


class _Line:
    def __init__(self, claims: list[Figure], lookup: Lookup, embed: Embed | None) -> None:
        pages = [lookup(claim, claims) for claim in claims]
        self._sources = [[s for passage in found for s in sources_in(passage)] for found in pages]
        said = " ".join(f"{claim.context} {claim.setting}" for claim in claims)
        documents = (passage.document for found in pages for passage in found)
        names = name_words(f"{claims[0].sentence} {said}", documents)
        self._likeness = [Likeness(claim, names, embed) for claim in claims]
        self.rulings = [self._rule(n, claim, []) for n, claim in enumerate(claims)]
        if claims[1:]:  # a figure that is placed tells which row the others are from
            for n in sorted(range(len(claims)), key=lambda n: claims[n].is_change):
                if beside := self._beside(n):
                    self.rulings[n] = self._rule(n, claims[n], beside)

    def _beside(self, n: int) -> list[Source]:
        placed = [
            r for m, r in enumerate(self.rulings) if m != n and r.verdict is Verdict.CONFIRMED
        ]
        return [source for ruling in placed for source in ruling.sources]

    def _rule(self, n: int, claim: Figure, beside: list[Source]) -> Ruling:
        return Judge(claim, self._sources[n], self._likeness[n], beside).rule()

    def derive(self, around: list[Ruling]) -> None:
        for n, ruling in enumerate(self.rulings):
            claim = ruling.claim
            if ruling.verdict is Verdict.CONFIRMED or claim.quantity.unit == YEAR:
                continue
            own, near = (
                derived.operands([r for r in rulings if r is not ruling and _is_level(r)])
                for rulings in (self.rulings, [*around, *self.rulings])
            )
            worked = derived.from_figures(claim, own, True)
            if not worked and not (ruling.verdict is Verdict.CONTRADICTED and ruling.others):
                worked = derived.from_rows(claim, self._sources[n], self._likeness[n])
            if not worked and ruling.verdict is Verdict.NOT_FOUND and near != own:
                worked = derived.from_figures(claim, near, False)
            if worked and not (worked.verdict is ruling.verdict is Verdict.UNPLACED):
                self.rulings[n] = worked


def _is_level(ruling: Ruling) -> bool:
    return ruling.claim.quantity.unit != YEAR


def _is_label(ruling: Ruling, line: list[Ruling]) -> bool:
    """It is part of the name of another figure's row, as in "aged 80 and over"."""
    placed = [
        r.source.figure for r in line if r is not ruling and r.source and not r.verdict.is_fault
    ]
    said = " ".join(
        f"{figure.label} {figure.context} {figure.setting}" for figure in placed if figure.row
    )
    claimed = replace(ruling.claim.quantity, start=0)
    return any((q.size, q.unit) == (claimed.size, claimed.unit) for q in quantities(said))
