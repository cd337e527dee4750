"""A checked answer, on stdout."""

from pathlib import Path

from reactcli.agent import showing
from reactcli.agent.steps import By, Citation, Response, Status, Usage
from reactcli.checking.findings import Finding
from reactcli.cli import output
from reactcli.cli.check import STYLES
from reactcli.document.passages import place
from reactcli.errors import UsageError

MAX_QUOTE = 600
ENDINGS = {
    Status.STEP_LIMIT: "The step limit was reached, so this rests on the evidence gathered so far.",
    Status.NEEDS_INPUT: "The agent needs to know more. Ask again with that detail.",
}


def print_response(response: Response, as_json: bool, usage: bool) -> int:
    """Gives the exit code."""
    if as_json:
        output.emit(response.to_dict())
        return exit_code(response)
    if response.verdict and not response.answer.startswith(response.verdict):
        output.say((response.verdict, "bold"))
    output.say(*((text, _style(finding)) for text, finding in showing.pieces(response)))
    if response.unsupported:
        output.say((f"Unsupported by the evidence: {'; '.join(response.unsupported)}", "bold red"))
        for reason in showing.reasons(response):
            output.indented(reason, "red")
    if response.votes:
        tally = "; ".join(f"{answer}: {count}" for answer, count in response.votes.items())
        output.say((f"Votes: {tally}", "dim"))
    print_sources(response.citations)
    if response.status in ENDINGS:
        split = response.votes and response.status == Status.STEP_LIMIT
        output.note("No answer had a majority." if split else ENDINGS[response.status], "yellow")
    if usage:
        output.note(describe_usage(response.usage))
    return exit_code(response)


def _style(finding: Finding | None) -> str:
    return STYLES[finding.verdict] if finding else ""


def exit_code(response: Response) -> int:
    return 0 if response.status == Status.ANSWERED else 3


def print_sources(citations: list[Citation]) -> None:
    if citations:
        output.say(("\nSources", "bold"))
    for number, citation in enumerate(citations, 1):
        path = Path(citation.path)
        link = f" link {path.as_uri()}#page={citation.page}" if path.is_absolute() else ""
        where = place(citation.document, citation.page, citation.page_label)
        matched = "  (matched by code)" if citation.by == By.CODE else ""
        output.say(f"[{number}] ", (where, f"cyan{link}"), (matched, "dim"))
        if citation.header:
            output.indented(citation.header, "dim")
        output.indented(
            citation.quote[:MAX_QUOTE] + "…" * (len(citation.quote) > MAX_QUOTE), "italic"
        )
        if citation.cell:
            output.indented(citation.cell, "dim")


def source(response: Response | None, typed: str) -> Citation:
    """The one that was shown under this number. With none, the first."""
    shown = {str(n): cited for n, cited in enumerate(response.citations if response else (), 1)}
    if not (found := shown.get(typed.strip("[] ") or "1")):
        raise UsageError(f"Give a source's number. The answer has: {', '.join(shown) or 'none'}.")
    return found


def describe_usage(usage: Usage) -> str:
    cost = "" if usage.cost is None else f", ${usage.cost:.4f}"
    return (
        f"{usage.model_calls} model calls, {usage.input_tokens} tokens in, "
        f"{usage.output_tokens} out, {usage.seconds:.1f} s{cost}"
    )
