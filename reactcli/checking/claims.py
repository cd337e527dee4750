"""A sentence's verdict: its figures' rulings, weighed with what its words say."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from reactcli.checking.cell_words import unshown
from reactcli.checking.findings import FIGURE, WORDS, Claim, Finding, Verdict
from reactcli.checking.judges import Judges
from reactcli.checking.quotes import Quote
from reactcli.checking.rulings import Ruling
from reactcli.checking.statements import Sentence, Statement
from reactcli.checking.table_judge import TableJudge
from reactcli.checking.table_reading import bag, sheets
from reactcli.checking.word_judge import WordJudge
from reactcli.facts.numbers import YEAR
from reactcli.facts.passages import Passage
from reactcli.language.wording import wording

TABLES = 3
"""Those that are tried for a statement, of the ones that have most of its words."""

Search = Callable[[Statement], Sequence[Passage]]


def check_sentence(
    text: str, sentence: Sentence, rulings: Sequence[Ruling], search: Search, judges: Judges
) -> Claim:
    """`text` holds the sentence. `search` is called only where figures do not settle a statement."""
    findings: list[Finding] = []
    start, end = sentence.span
    left = [ruling for ruling in rulings if start < ruling.claim.span[1] <= end]
    for statement in sentence.statements:
        own = [ruling for ruling in left if ruling.claim.span[0] < statement.span[1]]
        left = left[len(own) :]
        findings += _Weighing(text, statement, own, search, judges).findings()
    findings += [ruling.finding(text) for ruling in left]
    return Claim(text[start:end], findings, start)


class _Weighing:
    def __init__(
        self, text: str, statement: Statement, rulings: list[Ruling], search: Search, judges: Judges
    ) -> None:
        self._text, self._statement, self._rulings = text, statement, rulings
        self._search, self._judges = search, judges
        self._figures = [ruling.finding(text) for ruling in rulings]
        self._open = [r for r in rulings if r.verdict is not Verdict.CONFIRMED]

    def findings(self) -> list[Finding]:
        beyond = ""
        is_traced = bool(self._rulings) and all(ruling.sources for ruling in self._rulings)
        if is_traced and not self._open and self._is_bare:
            return self._figures  # they were judged with the question's words
        if is_traced and not self._open and any(map(_is_of_cells, self._rulings)):
            beyond = unshown(self._statement, self._rulings, self._judges)
            if not beyond:
                return self._figures
        words = self._words()
        if words[0].verdict is Verdict.CONFIRMED:
            return self._proved(words)
        figures = [
            self._doubted(*pair, words[0])
            for pair in zip(self._rulings, self._figures, strict=True)
        ]
        if not figures:
            return words
        if words[0].verdict is Verdict.CONTRADICTED and not beyond:
            is_said = any(figure.verdict is Verdict.CONTRADICTED for figure in figures)
            return figures if is_said else [*figures, *words]
        if self._open:
            return figures
        nearest = replace(figures[0], figure=words[0].figure, start=words[0].start, kind=WORDS)
        reason = beyond or "Its figures are right, and the source may not say the rest."
        return [
            *figures,
            replace(nearest, verdict=Verdict.UNPLACED, reason=reason, worked_out=False),
        ]

    @property
    def _is_bare(self) -> bool:
        """It is a reply that gives a figure and says nothing else."""
        return bool(self._statement.asked) and len(wording(self._statement.text).words) <= 2 * len(
            self._rulings
        )

    def _words(self) -> list[Finding]:
        sources = [source for ruling in self._rulings for source in ruling.sources]
        passages = list(
            dict.fromkeys([*self._search(self._statement), *(s.passage for s in sources)])
        )
        said = bag(self._statement.whole)
        tables = [sheet for sheet in sheets(passages) if sheet.values & said]
        tables.sort(
            key=lambda sheet: -len(said & (sheet.values | bag(" ".join(sheet.headers.values()))))
        )
        in_tables = (
            TableJudge(self._statement, s, self._judges).finding() for s in tables[:TABLES]
        )
        tabled = min(filter(None, in_tables), key=lambda one: one.verdict.rank, default=None)
        if tabled and tabled.verdict is Verdict.CONFIRMED:
            found = [tabled]
        else:
            traced = [s for r in self._rulings if r not in self._open for s in r.sources]
            seconded = [Quote(s.passage, (s.fact.line,)) for s in traced if not s.in_table]
            figures = [r.claim for r in self._open if r.claim.quantity.unit != YEAR]
            is_proved = bool(self._rulings) and not self._open
            found = WordJudge(
                self._statement, passages, self._judges, figures, seconded * is_proved, is_proved
            ).findings()
            if tabled and found[0].verdict is not Verdict.CONFIRMED:
                found = [tabled]
            elif (
                tables
                and found[0].verdict is Verdict.NOT_FOUND
                and len(said & tables[0].values) > 1
            ):
                found = [TableJudge(self._statement, tables[0], self._judges).nearest()]
        return [replace(one, figure=self._text[slice(*self._statement.span)]) for one in found]

    def _proved(self, words: list[Finding]) -> list[Finding]:
        """The proof of the words has the figures too, unless a figure's own source is against it."""
        figures = []
        for ruling, found in zip(self._rulings, self._figures, strict=True):
            if ruling.is_firm or (found.verdict is Verdict.CONTRADICTED and not _is_row(words[0])):
                figures.append(self._doubted(ruling, found, words[0]))
            elif found.verdict is Verdict.CONFIRMED:
                figures.append(found)
            else:
                figures.append(
                    replace(words[0], figure=found.figure, start=found.start, kind=FIGURE)
                )
        shown = {figure.quote for figure in figures}
        return [*figures, *(one for one in words if one.quote not in shown)]

    def _doubted(self, ruling: Ruling, found: Finding, words: Finding) -> Finding:
        """A cross stands only if the statement is about the very figure that differs."""
        if found.verdict is Verdict.NOT_FOUND and words.verdict is Verdict.CONTRADICTED:
            return replace(words, figure=found.figure, start=found.start, kind=FIGURE)
        if found.verdict is not Verdict.CONTRADICTED or not ruling.sources:
            return found
        if (
            words.verdict is Verdict.CONTRADICTED
            and found.quote
            and found.quote in (words.quote or "")
        ):
            return found
        if words.verdict is not Verdict.CONFIRMED and self._is_about(ruling):
            return found
        reason = f"{found.reason} That may not be what is meant."
        return replace(found, verdict=Verdict.UNPLACED, reason=reason)

    def _is_about(self, ruling: Ruling) -> bool:
        """Its words are shown by the figure that differs, and not as well by one that agrees."""

        def shows(meant: Ruling) -> bool:
            rulings = [meant if one is ruling else one for one in self._rulings if one.sources]
            return not unshown(self._statement, rulings, self._judges)

        agreeing = [s for s in ruling.others if ruling.source and not s.is_beside(ruling.source)]
        if len(agreeing) != 1 or not ruling.is_matched:
            return shows(ruling)
        return shows(replace(ruling, others=())) and not shows(
            replace(ruling, source=agreeing[0], others=())
        )


def _is_row(words: Finding) -> bool:
    """It was proved from a table's cells, each in its column."""
    return words.row is not None or words.column is not None


def _is_of_cells(ruling: Ruling) -> bool:
    """It rests on a table or a sum, and so on no sentence that could be quoted for it."""
    return len(ruling.sources) > 1 or ruling.sources[0].fact.row is not None
