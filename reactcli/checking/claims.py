"""A sentence's verdict: the rulings on its figures, weighed with what its words say."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from reactcli.checking.cell_words import unshown
from reactcli.checking.figure_judge import RARE
from reactcli.checking.findings import FIGURE, WORDS, Claim, Finding, Verdict
from reactcli.checking.judges import Judges
from reactcli.checking.quotes import Quote
from reactcli.checking.rulings import Ruling
from reactcli.checking.statements import Sentence, Statement, is_bare
from reactcli.checking.table_judge import in_tables
from reactcli.checking.trends import trend
from reactcli.checking.word_judge import WordJudge
from reactcli.facts import amounts
from reactcli.facts.numbers import YEAR
from reactcli.facts.passages import Passage
from reactcli.facts.sources import Source
from reactcli.language.logic import TURNING
from reactcli.language.wording import core, wording

Search = Callable[[Statement], Sequence[Passage]]


def check_sentence(
    text: str, sentence: Sentence, rulings: Sequence[Ruling], search: Search, judges: Judges
) -> Claim:
    """`text` holds the sentence. `search` is called only for what its figures do not settle."""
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
        self._figures = {ruling: ruling.finding(text) for ruling in rulings}
        self._open = [ruling for ruling in rulings if ruling.verdict is not Verdict.CONFIRMED]
        self._is_traced = bool(rulings) and not self._open and all(r.sources for r in rulings)

    def findings(self) -> list[Finding]:
        """One for each figure, and one for the words where those do not tell it all."""
        beyond = ""
        is_reply = self._statement.asked and is_bare(self._statement.text, len(self._rulings))
        if self._is_traced and (is_reply or any(map(_is_of_cells, self._rulings))):
            beyond = unshown(self._statement, self._rulings, self._judges)
            if not beyond:
                return list(self._figures.values())
            if is_reply:  # the figure is all that it says
                doubted = self._figures.values()
                return [replace(one, verdict=Verdict.UNPLACED, reason=beyond) for one in doubted]
        words = [
            replace(one, figure=self._text[slice(*self._statement.span)]) for one in self._words()
        ]
        if not self._rulings:
            return words
        if words[0].verdict is Verdict.CONFIRMED:
            return self._proved(words)
        figures = [self._doubted(ruling, words[0]) for ruling in self._rulings]
        if any(figure.verdict is Verdict.CONTRADICTED for figure in figures):
            return figures
        if words[0].verdict is Verdict.CONTRADICTED:
            return [*figures, *words]
        if self._open:
            return figures
        if beyond or words[0].verdict is Verdict.NOT_FOUND:
            reason = beyond or "Its figures are right, and the source may not say the rest."
            rest = replace(figures[0], figure=words[0].figure, start=words[0].start, kind=WORDS)
            words = [replace(rest, verdict=Verdict.UNPLACED, reason=reason, worked_out=False)]
        return [*figures, *words]

    def _words(self) -> list[Finding]:
        """The statement as a whole, against tables and then against prose."""
        statement, judges = self._statement, self._judges
        sources = [source for ruling in self._rulings for source in ruling.sources]
        passages = list(dict.fromkeys([*self._search(statement), *(s.passage for s in sources)]))
        tabled = None if self._rulings else trend(statement, passages, judges)
        tabled = tabled or in_tables(statement, passages, judges)
        if tabled and tabled.verdict is Verdict.CONFIRMED:
            return [tabled]
        in_prose = [s for s in sources if not s.in_table] if self._is_traced else []
        found = WordJudge(
            statement,
            passages,
            judges,
            figures=[ruling.claim for ruling in self._open if ruling.claim.quantity.unit != YEAR],
            seconded=[Quote(source.passage, (source.fact.line,)) for source in in_prose],
            dated=self._is_traced,
        ).findings()
        if not tabled or found[0].verdict is Verdict.CONFIRMED:
            return found
        is_telling = tabled.verdict is Verdict.CONTRADICTED or found[0].verdict is Verdict.NOT_FOUND
        return [tabled] if is_telling else found

    def _proved(self, words: list[Finding]) -> list[Finding]:
        """The proof of the words has the figures too, unless a figure's own source is against it.

        Only a row overrules that, since it has each figure in its column.
        """
        proof, figures = words[0], []
        is_row = proof.row is not None or proof.column is not None
        for ruling, found in self._figures.items():
            if found.verdict is Verdict.CONFIRMED:
                figures.append(found)
            elif ruling.is_firm or (found.verdict is Verdict.CONTRADICTED and not is_row):
                figures.append(self._doubted(ruling, proof))
            else:
                figures.append(_as_figure(proof, found))
        shown = {figure.quote for figure in figures}
        return [*figures, *(one for one in words if one.quote not in shown)]

    def _doubted(self, ruling: Ruling, words: Finding) -> Finding:
        """A cross stands only if the statement is about the very figure that differs."""
        found, is_denied = self._figures[ruling], words.verdict is Verdict.CONTRADICTED
        if is_denied and found.verdict is Verdict.NOT_FOUND:
            return _as_figure(words, found)
        if found.verdict is not Verdict.CONTRADICTED or not ruling.sources:
            return found
        if is_denied and found.quote and found.quote in (words.quote or ""):
            return found
        if words.verdict is not Verdict.CONFIRMED and self._is_about(ruling):
            return found
        reason = f"{found.reason} That may not be what is meant."
        return replace(found, verdict=Verdict.UNPLACED, reason=reason)

    def _is_about(self, ruling: Ruling) -> bool:
        """Whether the statement's words mean the figure that differs, and not one that agrees."""
        rival, said = ruling.source, self._statement.whole
        agreeing = [
            s for s in ruling.others if ruling.is_matched and rival and not s.is_beside(rival)
        ]
        if any(_is_named(source, said) for source in agreeing):
            return False
        # So many digits in that row, or in a wrong row of its table, were copied from there.
        is_copied = ruling.is_matched and amounts.digits(ruling.claim.quantity) >= RARE
        if (
            is_copied
            and rival
            and rival.in_table
            and not any(kind.search(said) for kind in TURNING)
        ):
            is_beside = all(source.shares_table(rival) for source in agreeing)
            if (ruling.is_firm and not agreeing) or (is_beside and _is_named(rival, said)):
                return True
        meant = replace(ruling, others=()) if agreeing else ruling
        rulings = [meant if one is ruling else one for one in self._rulings if one.sources]
        return not unshown(self._statement, rulings, self._judges)


def _is_named(source: Source, text: str) -> bool:
    """The text has every word of its row's label."""
    return source.in_table and wording(core(source.fact.label)).words <= wording(text).words


def _as_figure(words: Finding, figure: Finding) -> Finding:
    return replace(words, figure=figure.figure, start=figure.start, kind=FIGURE)


def _is_of_cells(ruling: Ruling) -> bool:
    """It rests on a table or a sum, and so on no sentence that could be quoted for it."""
    return len(ruling.sources) > 1 or ruling.sources[0].fact.row is not None
