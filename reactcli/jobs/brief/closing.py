"""How a brief ends: with what was not found, and where two documents disagree."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import combinations

from reactcli.agent.evidence import Evidence
from reactcli.agent.steps import Citation
from reactcli.checking.findings import Finding, Verdict
from reactcli.checking.owners import name_words
from reactcli.jobs.brief.figures import rests_on
from reactcli.jobs.brief.lines import Block, Line, copied, heading, one_line, words_in
from reactcli.jobs.brief.research import Answer, Desk
from reactcli.language.words import terms
from reactcli.library.documents import Document


def closing(
    desk: Desk, answers: list[Answer], names: Mapping[str, str], room: float
) -> list[Block]:
    """In about `room` words. `names` has each document's, by its path."""
    say = partial(desk.prompts, korean=desk.is_korean)
    silent: dict[str, list[str]] = {}
    for answer in answers:
        if not answer.text:
            silent.setdefault(_ended(one_line(answer.question)), []).append(
                names[answer.document.path]
            )
    gaps = [
        Line(say("brief.gap", question=question, documents=documents), before="- ", after="\n")
        for question, documents in silent.items()
    ]
    lists = {"gap": gaps}
    if len(desk.documents) > 1:
        found = {line.text: line for line in _differences(desk, answers, names)}
        lists["difference"] = list(found.values())
    shown = {kind: list(lines) for kind, lines in lists.items()}
    while words_in(shown.values()) > room and len(longest := max(shown.values(), key=len)) > 1:
        longest.pop()
    blocks = []
    for kind, lines in shown.items():
        if more := len(lists[kind]) - len(lines):
            lines.append(Line(say("brief.more", count=more), before="- "))
        blocks += [heading(say(f"brief.{kind}s")), lines or [Line(say(f"brief.no_{kind}"))]]
    return blocks


def _ended(question: str) -> str:
    """With no plan, the topic itself was asked."""
    return f"{question}." if question[-1].isalnum() else question


def _differences(desk: Desk, answers: list[Answer], names: Mapping[str, str]) -> Iterator[Line]:
    """What one confirms and another contradicts, unless it names the first one's owner alone.

    A row does not say whose it is, and two companies' accounts differ without disagreeing. So those
    are compared only within a series of reports.
    """
    for ours, theirs in combinations((answer for answer in answers if answer.text), 2):
        said = f"{ours.question} {ours.text}"
        owners = [name_words(said, [one.document.name]) for one in (ours, theirs)]
        if ours.planned != theirs.planned or owners[0] - owners[1]:
            continue
        is_one_series = _series(ours.document) == _series(theirs.document)
        if (
            ours.document.profile.statements
            and theirs.document.profile.statements
            and not is_one_series
        ):
            continue
        own, other = (desk.findings(ours, one.document) for one in (ours, theirs))
        stated = (found for found in own if not found.worked_out)
        confirmed = {found.figure: found for found in stated if found.verdict is Verdict.CONFIRMED}
        for found in (found for found in other if is_one_series or not found.row):
            if found.verdict is Verdict.CONTRADICTED and found.figure in confirmed:
                sides = [_side(f, desk.task.evidence) for f in (confirmed[found.figure], found)]
                if sides[0] and sides[1] and sides[0][0] != sides[1][0]:
                    both = [side for side in sides if side]
                    text = " ".join(f"{names[cited.path]}: {words}" for words, cited in both)
                    citations = [cited for _, cited in both]
                    yield Line(text, citations, [copied(text, citations[0])], "- ", "\n")


def _series(document: Document) -> set[str]:
    """The words of its file name, which the next year's report shares."""
    return {word for word in terms(document.name.rpartition(".")[0]) if word.isalpha() and word[1:]}


def _side(found: Finding, evidence: Evidence) -> tuple[str, Citation] | None:
    """What its source says, in the source's own words."""
    for source in rests_on([found], evidence)[:1] if not found.worked_out else ():
        if source.in_table:
            cited = Citation.of(evidence.add(source.passage), source.passage, *source.fact.line)
            return one_line(f"{source.name} = {source.shown}."), cited
    for number, passage in enumerate(evidence.passages, 1):
        if found.quote and passage.path == found.path and found.quote in passage.text:
            start = passage.text.index(found.quote)
            return f"“{one_line(found.quote)}”", Citation.of(
                number, passage, start, start + len(found.quote)
            )
    return None
