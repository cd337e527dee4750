"""An answer as a person reads it: sources counted from 1, and each fault marked at its figure."""

from reactcli.agent.marks import renumbered
from reactcli.agent.steps import Response
from reactcli.checking.findings import Finding, marked

FAULT = " ✗"


def pieces(response: Response) -> list[tuple[str, Finding | None]]:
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
