"""How a brief ends: with what was not found, and where two documents disagree."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import combinations

from reactcli.agent.citation_marks import MARK
from reactcli.agent.citations import check
from reactcli.agent.evidence import Evidence
from reactcli.agent.steps import Citation
from reactcli.checking.findings import Finding, Verdict
from reactcli.checking.owners import name_words
from reactcli.jobs.brief.figures import rests_on
from reactcli.jobs.brief.lines import Block, Line, cite, copied, heading, one_line
from reactcli.jobs.brief.research import Answer, Desk

MAX_DIFFERENCES = 3


def closing(desk: Desk, answers: list[Answer], names: Mapping[str, str]) -> list[Block]:
    """`names` has each document's, by its path."""
    say = partial(desk.prompts, korean=desk.language == "Korean")
    silent: dict[str, list[str]] = {}
    for answer in answers:
        if not answer.text:
            silent.setdefault(one_line(answer.question), []).append(names[answer.document.path])
    gaps = [
        Line(say("brief.gap", question=question, documents=documents), before="- ", after="\n")
        for question, documents in silent.items()
    ]
    blocks = [heading(say("brief.gaps")), gaps or [Line(say("brief.no_gap"))]]
    if len(desk.documents) > 1:
        found = list({line.text: line for line in _differences(desk, answers, names)}.values())
        listed = found[:MAX_DIFFERENCES] or [Line(say("brief.no_difference"))]
        blocks += [heading(say("brief.differences")), listed]
    return blocks


def findings_of(answer: Answer, evidence: Evidence) -> list[Finding]:
    checked = check(MARK.sub("", answer.text), answer.question, evidence)
    return [found for claim in checked.claims for found in claim.findings]


def _differences(desk: Desk, answers: list[Answer], names: Mapping[str, str]) -> Iterator[Line]:
    """What one confirms and another contradicts, unless it names the first one's owner alone."""
    for ours, theirs in combinations((answer for answer in answers if answer.text), 2):
        said = f"{ours.question} {ours.text}"
        owners = [name_words(said, [one.document.name]) for one in (ours, theirs)]
        if ours.question != theirs.question or owners[0] - owners[1]:
            continue
        own, other = (findings_of(ours, desk.evidence_of([one.document])) for one in (ours, theirs))
        confirmed = {found.figure: found for found in own if found.verdict is Verdict.CONFIRMED}
        for found in other:
            if found.verdict is Verdict.CONTRADICTED and found.figure in confirmed:
                sides = [_side(f, desk.task.evidence) for f in (confirmed[found.figure], found)]
                if sides[0] and sides[1] and sides[0][0] != sides[1][0]:
                    both = [side for side in sides if side]
                    text = " ".join(f"{names[cited.path]}: {words}" for words, cited in both)
                    citations = [cited for _, cited in both]
                    yield Line(text, citations, [copied(text, citations[0])], "- ", "\n")


def _side(found: Finding, evidence: Evidence) -> tuple[str, Citation] | None:
    """What its source says, in the source's own words."""
    for source in rests_on([found], evidence)[:1] if not found.worked_out else ():
        if source.in_table:
            cited = cite(evidence.add(source.passage), source.passage, *source.fact.line)
            return one_line(f"{source.name} = {source.shown}."), cited
    for number, passage in enumerate(evidence.passages, 1):
        if found.quote and passage.path == found.path and found.quote in passage.text:
            start = passage.text.index(found.quote)
            return f"“{one_line(found.quote)}”", cite(
                number, passage, start, start + len(found.quote)
            )
    return None
