"""A checked answer, on stdout."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from reactcli.agent import citation_marks
from reactcli.agent.steps import By, Citation, Response, Status, Usage
from reactcli.cli import output
from reactcli.cli.check import STYLES
from reactcli.errors import UsageError
from reactcli.language.sentences import clipped
from reactcli.machine import has_screen

if TYPE_CHECKING:
    from reactcli.api.library import Library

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
    pieces = citation_marks.pieces(response)
    output.markdown(
        citation_marks.shown(response), {text: STYLES[f.verdict] for text, f in pieces if f}
    )
    for found in response.findings:
        if (found.worked_out or found.pictured) and not found.verdict.is_fault:
            output.indented((f"{found.figure}: " * found.pictured + found.reason, "dim"))
    if legend := citation_marks.legend(response):
        output.say((legend, "dim"))
    if response.unsupported:
        output.say((f"Unsupported by the evidence: {'; '.join(response.unsupported)}", "red"))
        for reason in citation_marks.reasons(response):
            output.indented((reason, "red"))
    if response.reward is not None:
        output.say((f"Reward: {response.reward:.3g}", "dim"))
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


def exit_code(response: Response) -> int:
    return 0 if response.status == Status.ANSWERED else 3


def print_sources(citations: list[Citation]) -> None:
    if citations:
        output.say(("\nSources", "bold"))
    for number, citation in enumerate(citations, 1):
        path = Path(citation.path)
        link = f" link {path.as_uri()}#page={citation.page}" if path.is_absolute() else ""
        matched = "  (matched by code)" * (citation.by == By.CODE)
        matched += "  (a picture)" * citation.pictured
        output.say(f"[{number}] ", (citation.where, f"cyan{link}"), (matched, "dim"))
        if citation.header:
            output.indented((citation.header, "dim"))
        output.indented(clipped(citation.quote, between="\n"))
        if citation.cell:
            output.indented((citation.cell, "dim"))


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


def show_source(library: "Library", cited: Citation, password: str | None) -> str:
    """Draw its marked page, open that if there is a screen, and give the picture's path.

    A file that has no pages to draw gives its own.
    """
    import webbrowser

    if (document := library.source_of(cited)) and not document.is_drawable:
        return document.path
    picture = library.draw_citation(cited, password)
    assert document  # or there would be no picture
    path = library.store.copies.keep_picture(document, cited.page, picture)
    if sys.stdin.isatty() and has_screen():
        webbrowser.open(path.as_uri())
    return str(path)
