"""The public Library: its documents, and the jobs that run over them."""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reactcli.api.holdings import Holdings, listed
from reactcli.errors import UsageError
from reactcli.library.documents import select
from reactcli.settings import Settings

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

    from reactcli.checking.findings import Memo
    from reactcli.jobs.diff.changes import Comparison
    from reactcli.jobs.extract.results import Extraction
    from reactcli.library.embedding import Progress


log = logging.getLogger("reactcli")


class Library(Holdings):
    """A collection of documents. Its text is stored, so that answers do not need the files."""

    @classmethod
    def open(cls, name: str | None = None, **settings: Any) -> "Library":
        """Open or create a library. Keywords are settings, such as `embedder` or `chroma_url`."""
        return cls(Settings.load(library=name, **settings))

    def check(
        self,
        memo: str | Path,
        *,
        documents: str | Iterable[str] | None = None,
        password: str | None = None,
        figures_only: bool = False,
        model: "str | BaseChatModel | None" = None,
        progress: "Progress" = lambda *_: None,
    ) -> "Memo":
        """Check every sentence against its source. A string is the text, and a Path its file.

        A chat model runs only if `model` names one. It looks for proofs of what is left open.
        """
        from reactcli.checking.judges import Judges
        from reactcli.jobs.memo import own_drafts
        from reactcli.jobs.memo.memo_check import MemoCheck
        from reactcli.jobs.memo.reading import read_memo
        from reactcli.models.entailment import relation_or_refusal

        prove = None
        if model is not None:
            from reactcli.api.proving import Prover

            if figures_only:
                raise UsageError("--model settles whole sentences. Leave out it or --figures-only.")
            prove = Prover(self, model)
        library, catalog = self.store.documents(), self.store.catalog
        allowed = select(library, listed(documents))
        text, page = read_memo(memo, self.settings, password)
        drafts = own_drafts.same_file(memo, library) if isinstance(memo, Path) else []
        if not documents or len(allowed) > 1:  # one that is named alone is the user's own choice
            drafts += own_drafts.same_text(text, allowed, catalog)
        if left_out := [document.name for document in allowed if document in drafts]:
            log.info("Not used as a source, being a draft of the memo: %s.", ", ".join(left_out))
        library, allowed = ([d for d in each if d not in drafts] for each in (library, allowed))
        if not allowed:
            raise UsageError(
                "The only document is the memo itself. Ingest the reports it draws on."
            )
        judges = Judges(self.meanings, relation_or_refusal)
        with catalog.snapshot():
            job = MemoCheck(text, page, self.store, library, allowed, judges, progress)
            return job.figures() if figures_only else job.sentences(prove)

    def extract(
        self,
        fields: str | Iterable[str],
        *,
        periods: str | int | Iterable[str | int] | None = None,
        documents: str | Iterable[str] | None = None,
        model: "str | BaseChatModel | bool | None" = None,
        fresh: bool = False,
        progress: "Progress" = lambda *_: None,
    ) -> "Extraction":
        """Named figures from each document. `model=False` leaves out what code cannot decide."""
        from reactcli.jobs.extract.extraction import extract
        from reactcli.jobs.extract.fields import parse_fields, parse_period
        from reactcli.jobs.extract.lookups import Report
        from reactcli.retrieval.fact_index import FactIndex

        chosen = select(self.store.documents(), listed(documents))
        wanted = parse_fields(listed(fields))
        typed = listed(str(periods) if isinstance(periods, int) else periods)
        dates = [parse_period(period) for period in dict.fromkeys(typed)]
        helper = None
        if model is not False:
            from reactcli.api.extracting import ModelHelper

            helper = ModelHelper(self, None if model is True else model, fresh)
        index = FactIndex(self.store.catalog, chosen)
        reports = [Report(index, document, self.meanings) for document in chosen]
        return extract(reports, wanted, dates, helper, progress)

    def diff(self, old: str, new: str, section: str | None = None) -> "Comparison":
        """What was added, removed, reworded and restated, in all or under one heading."""
        from reactcli.jobs.diff.comparison import compare

        return compare(self.store.catalog, self.document(old), self.document(new), section)
