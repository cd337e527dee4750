"""summarize: every page goes to the model, a part at a time; then the parts are joined."""

import hashlib
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from langchain_core.messages import HumanMessage

from reactcli.agent.citation_marks import blanked, cited_ids, rewritten
from reactcli.agent.citations import check
from reactcli.agent.evidence import Evidence, defuse
from reactcli.agent.parser import prose
from reactcli.agent.protocols.transcript import shorten
from reactcli.agent.steps import Task
from reactcli.agent.toolbox import Result, Tool
from reactcli.document.blocks import Page
from reactcli.errors import ModelError, ReactError, TooLargeError
from reactcli.facts.passages import Passage
from reactcli.language.sentences import finished, sentences
from reactcli.library.documents import Document
from reactcli.library.paging import choose_pages
from reactcli.models.chat import MIN_CONTEXT, ChatModel, Request, estimate_tokens
from reactcli.models.replies import Reply
from reactcli.retrieval.widen import passage
from reactcli.tools.base import Input, Shelf, built_in

PIECE = 1200
"""Characters a passage, so that even the smallest context takes one."""


class Subject(Input):
    document: str | None = None
    about: str | None = None


@dataclass(frozen=True)
class Summarizer:
    shelf: Shelf
    model: ChatModel
    call: Callable[[Task, Request], Reply]
    doing: Callable[[str], None]
    lang: str | None

    def summarize(
        self,
        task: Task,
        document: Document,
        about: str | None,
        pages: str | None = None,
        words: int | None = None,
    ) -> tuple[str, Evidence]:
        """The summary with passage ids, and the passages that they stand for."""
        if not self.model.profile.knows(document.language):
            raise ReactError(
                f"{self.model.name} cannot read {document.language}, which {document.name} is in. "
                "Use --model local, or a stronger one."
            )
        chosen = choose_pages(self.shelf.store.catalog, document, pages)
        evidence = Evidence([piece for page in chosen for piece in _pieces(document, page)])
        if not evidence.passages:
            raise ReactError("Those pages have no text. Choose others.")
        while True:
            context = self.model.context
            try:
                summary = self._reduce(task, document, about, evidence, words)
                return _cited(summary, evidence), evidence
            except TooLargeError:
                if context == MIN_CONTEXT:
                    raise

    def mend(
        self, task: Task, document: Document, summary: str, faults: str, evidence: Evidence
    ) -> str:
        """One more try, with the reasons and the passages that the summary cites."""
        sources = check(summary, "", evidence).citations
        values = {"summary": summary, "faults": faults, "sources": sources}
        prompt = self.shelf.prompts("summarize.mend", **values)
        try:
            tokens = max(300, estimate_tokens(summary))
            return _cited(self._say(task, document, prompt, tokens), evidence)
        except ModelError:
            return summary

    def _reduce(
        self,
        task: Task,
        document: Document,
        about: str | None,
        evidence: Evidence,
        words: int | None,
    ) -> str:
        prompts, small = self.shelf.prompts, self.model.profile.small
        room = self.model.context * 5 // 8 - estimate_tokens(about or "")
        texts = [
            defuse(piece.read) if small else evidence.show(number)
            for number, piece in enumerate(evidence.passages, 1)
        ]
        values: dict[str, object] = {
            "about": about,
            "cite": not small,
            "language": self.lang or document.language,
        }
        usual = min(300, room // 20)
        for stage in ("part", *["whole"] * 20):
            groups, texts = _grouped(texts, room), []
            values["words"] = length = words if words and len(groups) == 1 else usual
            tokens = 3 * length if words and len(groups) == 1 else 300
            for number, group in enumerate(groups, 1):
                verb = "Summarising" if stage == "part" else "Joining the summaries of"
                self.doing(f"{verb} {document.name}: part {number} of {len(groups)}")
                prompt = prompts(f"summarize.{stage}", texts=group, **values)
                said = self._say(task, document, prompt, tokens)
                texts.append(shorten(said, room // 3, prompts) if groups[1:] else said)
            if len(texts) == 1:
                break
        return texts[0]

    def _say(self, task: Task, document: Document, prompt: str, tokens: int) -> str:
        """Each call is cached, so a summary that was interrupted goes on where it stopped."""
        catalog = self.shelf.store.catalog
        server = "" if self.model.in_process else self.model.server
        key = hashlib.sha256(f"{self.model.name}\n{server}\n{prompt}".encode()).hexdigest()
        if known := catalog.summary(document.id, key):
            return known
        reply = self.call(task, Request([HumanMessage(prompt)], max_tokens=tokens))
        text = prose(reply.text)
        if not text:
            raise ModelError(f"{self.model.name} gave an empty summary. Run the command again.")
        if reply.cut:
            text = f"{finished(text).removesuffix(' …')} …"
        catalog.keep_summary(document.id, key, text)
        return text


def within(summary: str, words: int) -> str:
    """Its first sentences, as many as come to at most a fifth over the length."""
    text = blanked(summary)
    starts = [start for start, _ in sentences(text)][1:]
    fitting = (
        end for end in [len(summary), *reversed(starts)] if len(text[:end].split()) <= 1.2 * words
    )
    return summary[: next(fitting, starts[0] if starts else None)].rstrip()


def _pieces(document: Document, page: Page) -> Iterator[Passage]:
    start, end = page.body
    stops = [stop for _, stop in page.pieces if stop <= end]
    while page.text[start:end].strip():
        stop = max(
            (s for s in stops if start < s <= start + PIECE), default=min(end, start + PIECE)
        )
        yield passage(document, page, start, stop)
        start = stop


def _grouped(texts: list[str], room: int) -> list[list[str]]:
    groups: list[list[str]] = []
    used = 0
    for text in texts:
        used += estimate_tokens(text)
        if not groups or used > room:
            groups.append([])
            used = estimate_tokens(text)
        groups[-1].append(text)
    return groups


def _cited(summary: str, evidence: Evidence) -> str:
    """Where the model cited nothing, each sentence gets the passage that matches it best."""
    if cited_ids(summary):
        return summary
    for start, end in reversed(sentences(summary)):
        found = check(summary[start:end], "", evidence).citations
        summary = summary[:end] + "".join(f" [{c.id}]" for c in found) + summary[end:]
    return summary


def _only(whole: Passage, quote: str) -> Passage:
    start = whole.text.index(quote)
    return whole.cut(start, start + len(quote))


def summarize(summarizer: Summarizer) -> Tool:
    def run(given: Subject, task: Task) -> Result:
        document = summarizer.shelf.one(given.document)
        text, own = summarizer.summarize(task, document, given.about)
        quoted = {
            c.id: _only(own.passages[c.id - 1], c.quote)
            for c in check(text, "", own, attribute=False).citations
        }
        ids, shown = summarizer.shelf.numbered(task, list(quoted.values()))
        parts = re.split(r"(\[\d+\])", rewritten(text, lambda n: str(n) if n in quoted else None))
        text = "".join(
            f"[{task.evidence.add(quoted[int(part[1:-1])])}]" if at % 2 else defuse(part)
            for at, part in enumerate(parts)
        )
        values = {"name": defuse(document.name), "summary": text, "passages": shown}
        return Result(summarizer.shelf.prompts("observations.summary", **values), ids)

    return built_in("summarize", summarizer.shelf.prompts, Subject, run)
