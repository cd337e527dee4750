"""Every sentence of a memo, against the documents that it is about."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from reactcli.checking import statements
from reactcli.checking.claims import check_sentence
from reactcli.checking.findings import WORDS, Claim, Memo, Skipped, Verdict
from reactcli.checking.judges import Judges
from reactcli.checking.proofs import Proof, may_be_proved, needs_sum, with_proof
from reactcli.checking.rulings import Ruling
from reactcli.checking.statements import Sentence, Statement
from reactcli.document.blocks import Page
from reactcli.document.periods import periods
from reactcli.errors import UsageError
from reactcli.facts.passages import Passage
from reactcli.jobs.memo.subjects import About, Subjects, for_period
from reactcli.jobs.memo.tracing import figure_rulings
from reactcli.library.documents import Document
from reactcli.library.embedding import Progress
from reactcli.library.store import Store
from reactcli.machine import cores
from reactcli.retrieval.retriever import Retriever

MAX_CLAIMS = 5000
HITS = 6

Prove = Callable[[str, list[Document], bool], Proof | None]


class MemoCheck:
    def __init__(
        self,
        text: str,
        page: Page,
        store: Store,
        library: list[Document],
        allowed: list[Document],
        judges: Judges,
        progress: Progress,
    ) -> None:
        """`page` is the text as blocks. It may name any of `library`, and rests on `allowed`."""
        self._text, self._page, self._allowed = text, page, allowed
        self._catalog, self._retriever = store.catalog, Retriever(store)
        self._judges, self._progress = judges, progress
        self._about = About(page, Subjects(store.catalog, library), allowed)

    def figures(self) -> Memo:
        claims = []
        for line in self._rulings():
            start, end = line[0].claim.line
            findings = [ruling.finding(self._text) for ruling in line]
            claims.append(Claim(self._text[start:end].strip(), findings, start))
        return Memo(self._text, claims, figures_only=True, blocks=self._page.blocks)

    def sentences(self, prove: Prove | None) -> Memo:
        sentences, skipped = statements.read(self._page)
        if len(sentences) > MAX_CLAIMS:
            raise UsageError(
                f"It holds {len(sentences)} sentences, and the limit is {MAX_CLAIMS}. Split it."
            )
        rulings = [ruling for line in self._rulings() for ruling in line]
        claims = []
        pool = ThreadPoolExecutor(cores())
        try:
            for checked in pool.map(lambda sentence: self._claim(sentence, rulings), sentences):
                claims.append(checked)
                self._progress("Checking sentences", len(claims), len(sentences))
        finally:
            pool.shutdown(cancel_futures=True)
        if prove:
            self._settle(claims, sentences, rulings, prove)
        no_claims = [Skipped(self._text[a:b], a) for a, b in skipped]
        return Memo(self._text, claims, no_claims, blocks=self._page.blocks)

    def _settle(
        self, claims: list[Claim], sentences: list[Sentence], rulings: list[Ruling], prove: Prove
    ) -> None:
        waiting = [at for at, claim in enumerate(claims) if may_be_proved(claim, rulings)]
        for done, at in enumerate(waiting):
            self._progress("Asking the model", done, len(waiting))
            sentence, subject = sentences[at], self._about.at(claims[at].start)
            if subject.stranger:
                continue
            documents = list(subject.documents or self._allowed)
            if proof := prove(sentence.text, documents, needs_sum(claims[at], sentence, rulings)):
                claims[at] = with_proof(
                    claims[at], self._text, sentence, rulings, proof, self._judges
                )

    def _rulings(self) -> list[list[Ruling]]:
        about, allowed, embed = self._about, self._allowed, self._judges.embed
        return figure_rulings(self._page, self._catalog, about, allowed, embed, self._progress)

    def _claim(self, sentence: Sentence, rulings: list[Ruling]) -> Claim:
        checked = check_sentence(self._text, sentence, rulings, self._search, self._judges)
        subject = self._about.at(sentence.span[0])
        if not subject.stranger:
            return checked
        findings = [
            replace(found, reason=subject.missing)
            if found.kind == WORDS and found.verdict is Verdict.NOT_FOUND
            else found
            for found in checked.findings
        ]
        return replace(checked, findings=findings)

    def _search(self, statement: Statement) -> list[Passage]:
        subject = self._about.words(statement.span[0], statement.text)
        if subject.stranger:
            return []
        documents = list(subject.documents or self._allowed)
        if dated := periods(statement.whole):
            documents = for_period(documents, dated[0].period)
        hits = self._retriever.search(
            statement.whole, documents, HITS, "hybrid", None, rerank=False
        )
        return [one for hit in hits for one in (hit.surroundings, *hit.also, *hit.overleaf)]
