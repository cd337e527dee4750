"""diff: what changed between two documents."""

from reactcli.agent.evidence import defuse
from reactcli.agent.steps import Task
from reactcli.agent.toolbox import Result, Tool
from reactcli.checking.givens import Counted
from reactcli.facts.passages import Passage
from reactcli.jobs.diff.changes import Kind, Side
from reactcli.jobs.diff.comparison import compare
from reactcli.language.words import stems
from reactcli.library.documents import Document
from reactcli.retrieval.widen import passage
from reactcli.tools.base import Input, Shelf, built_in

SHOWN, MAX_TEXT = 25, 500


class Pair(Input):
    old: str
    new: str
    section: str | None = None


def diff(shelf: Shelf) -> Tool:
    def place(document: Document, side: Side) -> Passage:
        """The sentences or rows of its page that hold it."""
        [page], words = (
            shelf.store.catalog.pages(document.id, side.page, side.page),
            stems(side.text),
        )
        held = [
            span
            for span in page.pieces
            if len(t := page.text[slice(*span)]) > 15 and t in side.text
        ]
        best = max(page.pieces, key=lambda span: len(words & stems(page.text[slice(*span)])))
        return passage(document, page, min(held or [best])[0], max(held or [best])[1])

    def run(given: Pair, task: Task) -> Result:
        documents = shelf.one(given.old), shelf.one(given.new)
        compared = compare(shelf.store.catalog, *documents, given.section)
        order = [Kind.RESTATED, Kind.ADDED, Kind.REMOVED, Kind.CHANGED]
        listed = []
        for change in sorted(compared.changes, key=lambda change: order.index(change.kind))[:SHOWN]:
            sides = [
                (
                    which,
                    task.evidence.add(place(document, side)),
                    side.page,
                    " ".join(defuse(side.text).split())[:MAX_TEXT],
                )
                for which, document, side in zip(
                    ("old", "new"), documents, (change.old, change.new), strict=True
                )
                if side
            ]
            listed.append((change.kind, defuse(change.section), sides))
        counts = [sum(change.kind is kind for change in compared.changes) for kind in Kind]
        text = shelf.prompts(
            "observations.changes",
            summary=compared.summary,
            listed=listed,
            more=sum(counts) - len(listed),
        )
        ids = dict.fromkeys(side[1] for *_, sides in listed for side in sides)
        return Result(text, tuple(ids), givens=(Counted((*counts, sum(counts))),))

    return built_in("diff", shelf.prompts, Pair, run, is_overview=True)
