"""The passage ids in an answer, such as [3], and the numbers that a reader sees in their place."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from reactcli.agent.steps import Response
from reactcli.checking.findings import WORDS, Claim, Finding, Verdict, marked

MARK = re.compile(
    r" ?[\[【]\^?(?:(?i:passages?|sources?|id):? ?)?(\d{1,6}(?: ?[,;–-] ?\d{1,6})*)"
    r"(?:,? (?:pp?\.|pages?) ?[\d–-]+)?[\]】]"
)
MAX_RANGE = 50
FAULT, DOUBT = " ✗", "(?)"


def cited_ids(text: str) -> list[int]:
    ids: list[int] = []
    for mark in MARK.findall(text):
        for first, last in re.findall(r"(\d+)(?: ?[–-] ?(\d+))?", mark):
            span = range(int(first), int(last or first) + 1)
            ids += span if 0 < len(span) <= MAX_RANGE else (int(first), int(last))
    return list(dict.fromkeys(ids))


def blanked(text: str) -> str:
    """With spaces in place of its ids, so that all else keeps its place."""
    return MARK.sub(lambda mark: " " * len(mark[0]), text)


def rewritten(text: str, new: Callable[[int], object]) -> str:
    """With each id as `new` gives it. None takes it out."""

    def mark(match: re.Match[str]) -> str:
        ids = cited_ids(match[0])
        named = [name for name in map(new, ids) if name is not None]
        if named == ids:
            return match[0]
        return " " * bool(named and match[0][0] == " ") + "".join(f"[{name}]" for name in named)

    return MARK.sub(mark, text)


def renumbered(text: str, ids: Iterable[int]) -> str:
    """Sources count from 1, in the order of `ids`."""
    numbers = {cited: number for number, cited in enumerate(ids, 1)}
    return rewritten(text, lambda cited: numbers.get(cited, cited if cited > len(numbers) else "?"))


def pieces(response: Response) -> list[tuple[str, Finding | None]]:
    """An answer as a person reads it: sources counted from 1, each wrong figure marked, and a mark
    after each other sentence that is not confirmed."""
    ids = [citation.id for citation in response.citations]
    ends = [
        replace(doubt, figure="", start=claim.end)
        for claim, doubt in _doubts(response)
        if claim.start >= 0
    ]
    found: list[tuple[str, Finding | None]] = []
    for text, finding in marked(response.answer, [*response.findings, *ends]):
        if not finding:
            found.append((renumbered(text, ids), None))
        elif text:
            found.append((text + FAULT * finding.verdict.is_fault, finding))
        else:
            found += [(" ", None), (FAULT.strip() if finding.verdict.is_fault else DOUBT, finding)]
    return found


def _doubts(response: Response) -> list[tuple[Claim, Finding]]:
    """Each claim that is not confirmed, with its worst finding, unless that is a wrong figure."""
    worst = ((c, max(c.findings, key=lambda f: f.verdict.rank)) for c in response.claims)
    return [
        (claim, found)
        for claim, found in worst
        if found.verdict is Verdict.UNPLACED or (found.verdict.is_fault and found.kind == WORDS)
    ]


def shown(response: Response) -> str:
    return "".join(text for text, _ in pieces(response))


def reasons(response: Response) -> list[str]:
    words = (found for claim in response.claims for found in claim.findings if found.kind == WORDS)
    faults = (finding for finding in (*response.findings, *words) if finding.verdict.is_fault)
    return list(dict.fromkeys(f"{finding.figure}: {finding.reason}" for finding in faults))


def legend(response: Response) -> str:
    """What its marks of doubt mean, if it has any."""
    doubts = [claim for claim, found in _doubts(response) if found.verdict is Verdict.UNPLACED]
    if any(claim.start >= 0 for claim in doubts):
        return f"{DOUBT} The check could not confirm this. Compare it with the sources."
    return "The check could not confirm the claim itself. Compare it with the sources." * bool(
        doubts
    )
