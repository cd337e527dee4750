"""A brief's lines, each with its sources and its findings, and the answer that they make."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from reactcli.agent.citation_marks import MARK
from reactcli.agent.citations import Checked
from reactcli.agent.evidence import Evidence, defuse
from reactcli.agent.steps import Citation
from reactcli.checking.findings import FIGURE, WORDS, Claim, Finding, Verdict


@dataclass(frozen=True)
class Line:
    """A sentence, a table's row, a heading or a list's item."""

    text: str
    citations: list[Citation] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    """With their places in `text`."""
    before: str = ""
    after: str = ""
    """Markdown around it."""

    @property
    def is_confirmed(self) -> bool:
        return all(found.verdict is Verdict.CONFIRMED for found in self.findings)


Block = list[Line]
"""The sentences of a paragraph, or the lines of a table or a list."""


def heading(text: str) -> Block:
    return [Line(text, before="## ")]


def words_in(blocks: Iterable[Block]) -> int:
    words = (word for block in blocks for line in block for word in MARK.sub("", line.text).split())
    return sum(any(map(str.isalnum, word)) for word in words)


def one_line(text: str) -> str:
    """A document's words, which can be taken neither for a source's number nor for a table."""
    return " ".join(defuse(text).replace("|", "/").split())


def copied(text: str, cited: Citation, facts: tuple[str, ...] = ()) -> Finding:
    """Of what code has copied from a page."""
    where = cited.document, cited.page, cited.quote, cited.row
    found = Finding(text, Verdict.CONFIRMED, "Code copied it from the source.", *where)
    found = replace(found, page_label=cited.page_label, path=cited.path, clause=cited.clause)
    return replace(found, facts=facts, kind=WORDS)


def assembled(blocks: list[Block], evidence: Evidence, works: Mapping[str, str]) -> Checked:
    """Each quote gets an id of its own, so that a footnote shows just what its sentence rests on.

    `works` has, by its path, how a paper is cited in the text.
    """
    numbered: dict[Citation, Citation] = {}
    answer, claims = "", list[Claim]()
    for block in filter(None, blocks):
        answer = f"{answer.rstrip()}\n\n" if answer else ""
        for line in block:
            for cited in line.citations:
                if cited not in numbered:
                    evidence.passages.append(evidence.passages[cited.id - 1])
                    numbered[cited] = replace(cited, id=len(evidence.passages))
            answer += line.before
            text, start = with_authors(line, works), len(answer)
            if line.findings:
                moved = [replace(found, start=found.start + start) for found in line.findings]
                claims.append(Claim(text, moved, start))
            marks = "".join(f"[{numbered[cited].id}]" for cited in dict.fromkeys(line.citations))
            answer += f"{text} {marks}".rstrip() + (line.after or " ")
    figures = [found for claim in claims for found in claim.findings if found.kind == FIGURE]
    return Checked(answer.rstrip(), list(numbered.values()), figures, {}, claims)


def with_authors(line: Line, works: Mapping[str, str]) -> str:
    cited = dict.fromkeys(works.get(one.path, "") for one in line.citations)
    if not (named := [work for work in cited if work not in line.text]):
        return line.text
    said = line.text.removesuffix(".")
    return f"{said} ({'; '.join(named)}){line.text[len(said) :]}"
