"""The passage ids in an answer, such as [3], and the numbers that a reader sees in their place."""

import re
from collections.abc import Callable, Iterable

from reactcli.agent.steps import Response
from reactcli.checking.findings import Finding, marked

MARK = re.compile(
    r" ?[\[【]\^?(?:(?i:passages?|sources?|id):? ?)?(\d{1,6}(?: ?[,;–-] ?\d{1,6})*)"
    r"(?:,? (?:pp?\.|pages?) ?[\d–-]+)?[\]】]"
)
MAX_RANGE = 50
FAULT = " ✗"


def cited_ids(text: str) -> list[int]:
    ids: list[int] = []
    for mark in MARK.findall(text):
        for first, last in re.findall(r"(\d+)(?: ?[–-] ?(\d+))?", mark):
            span = range(int(first), int(last or first) + 1)
            ids += span if 0 < len(span) <= MAX_RANGE else (int(first), int(last))
    return list(dict.fromkeys(ids))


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
    """An answer as a person reads it: sources counted from 1, and each fault marked."""
    ids = [citation.id for citation in response.citations]
    return [
        (text + FAULT * found.verdict.is_fault if found else renumbered(text, ids), found)
        for text, found in marked(response.answer, response.findings)
    ]


def shown(response: Response) -> str:
    return "".join(text for text, _ in pieces(response))


def reasons(response: Response) -> list[str]:
    faults = (finding for finding in response.findings if finding.verdict.is_fault)
    return list(dict.fromkeys(f"{finding.figure}: {finding.reason}" for finding in faults))
