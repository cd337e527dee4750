"""A checked answer, on stdout."""

from pathlib import Path

from reactcli.agent.steps import Citation, Response, Usage
from reactcli.cli import output
from reactcli.document.passages import place

MAX_QUOTE = 600
ENDINGS = {
    "step_limit": "The step limit was reached, so this rests on the evidence gathered so far.",
    "needs_input": "The agent needs to know more. Ask again with that detail.",
}


def print_response(response: Response, as_json: bool, usage: bool) -> int:
    """Gives the exit code."""
    if as_json:
        output.emit(response.to_dict())
        return exit_code(response)
    if response.verdict and not response.answer.startswith(response.verdict):
        output.say((response.verdict, "bold"))
    output.say((response.answer, "bold"))
    if response.unsupported:
        output.say((f"Unsupported by the evidence: {'; '.join(response.unsupported)}", "bold red"))
    if response.votes:
        tally = "; ".join(f"{answer}: {count}" for answer, count in response.votes.items())
        output.say((f"Votes: {tally}", "dim"))
    print_sources(response.citations)
    if response.status in ENDINGS:
        split = response.votes and response.status == "step_limit"
        output.note("No answer had a majority." if split else ENDINGS[response.status], "yellow")
    if usage:
        output.note(describe_usage(response.usage))
    return exit_code(response)


def exit_code(response: Response) -> int:
    return 0 if response.status == "answered" else 3


def print_sources(citations: list[Citation]) -> None:
    if citations:
        output.say(("\nSources", "bold"))
    for citation in citations:
        path = Path(citation.path)
        link = f" link {path.as_uri()}#page={citation.page}" if path.is_absolute() else ""
        where = place(citation.document, citation.page, citation.page_label)
        matched = "  (matched by code)" if citation.by == "code" else ""
        output.say(f"[{citation.id}] ", (where, f"cyan{link}"), (matched, "dim"))
        if citation.header:
            output.say(("    " + citation.header.replace("\n", "\n    "), "dim"))
        quote = citation.quote[:MAX_QUOTE] + "…" * (len(citation.quote) > MAX_QUOTE)
        output.say(("    " + quote.replace("\n", "\n    "), "italic"))


def describe_usage(usage: Usage) -> str:
    cost = "" if usage.cost is None else f", ${usage.cost:.4f}"
    return (
        f"{usage.model_calls} model calls, {usage.input_tokens} tokens in, "
        f"{usage.output_tokens} out, {usage.seconds:.1f} s{cost}"
    )
