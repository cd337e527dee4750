"""A clause by its number, whole, over as many pages as it takes."""

from collections.abc import Iterator
from itertools import takewhile

from reactcli.document import citing
from reactcli.document.blocks import block_at
from reactcli.errors import ReactError, UsageError
from reactcli.facts.passages import Passage
from reactcli.library.catalog import Catalog, clause_index
from reactcli.library.catalog.clause_index import Start
from reactcli.library.documents import Document
from reactcli.readers.flow.counting import spelled
from reactcli.retrieval.widen import passage


def clause(catalog: Catalog, document: Document, typed: str) -> tuple[str, list[Passage]]:
    """Its name as a citation writes it, and its text on each page. A number may be used twice."""
    wanted = citing.reference(typed)
    if not wanted.key:
        raise UsageError(f"{typed!r} is no clause. Write its number, as in 33(1), 8.2 or 제5조.")
    if starts := clause_index.starts(catalog, document.id, wanted):
        found = [part for start in starts for part in _parts(catalog, document, start)]
        return _name(catalog, document, starts[0]), found
    # An item may be run in with its clause's other words.
    outer, _, item = wanted.key.rpartition(".")
    marks = (
        f"({item})",
        spelled(int(item), "①") if item.isdecimal() and len(item) < 3 else f" {item}) ",
    )
    for start in clause_index.starts(catalog, document.id, wanted._replace(key=outer)):
        parts = list(_parts(catalog, document, start))
        if any(mark in part.text for part in parts for mark in marks if not mark.isdecimal()):
            return _name(catalog, document, start), parts
    ends = [
        _name(catalog, document, end) for end in clause_index.first_and_last(catalog, document.id)
    ]
    way_out = (
        f"Its clauses run from {ends[0]} to {ends[-1]}" if ends else "It has no numbered clauses"
    )
    raise ReactError(
        f"{document.name} has no clause {typed}. {way_out}; the outline lists its parts."
    )


def _path(catalog: Catalog, document: Document, start: Start) -> citing.Path:
    [page] = catalog.pages(document.id, start.page, start.page)
    block = block_at(page.flow, start.start)
    return block.clause[: start.depth] if block else ()


def _name(catalog: Catalog, document: Document, start: Start) -> str:
    return citing.written(_path(catalog, document, start))


def _parts(catalog: Catalog, document: Document, start: Start) -> Iterator[Passage]:
    """A stray heading or a footnote may stand inside it, and belong to no clause."""
    path = _path(catalog, document, start)
    for number in range(start.page, document.pages + 1):
        [page] = catalog.pages(document.id, number, number)
        rest = [block for block in page.flow if number > start.page or block.start >= start.start]
        before_next = list(takewhile(lambda b: b.clause[: start.depth] in (path, ()), rest))
        own = [block for block in before_next if block.clause]
        if own:
            yield passage(document, page, own[0].start, own[-1].end)
        if len(before_next) < len(rest) or (rest and not own):
            return
