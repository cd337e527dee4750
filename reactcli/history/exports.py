"""Runs as Markdown, as a spreadsheet, and as examples for fine-tuning."""

import csv
import json
import re
from collections.abc import Iterable, Sequence

from reactcli.agent import transcript
from reactcli.agent.steps import FINAL, Response
from reactcli.document.passages import place
from reactcli.document.words import plain
from reactcli.history.log import Run
from reactcli.reports.sheets import as_csv
from reactcli.templates import Prompts

COLUMNS = ("document", "question", "answer", "status", "pages", "quotes", "unsupported")
ROLES = {"human": "user", "ai": "assistant"}


def row(response: Response, document: str | None = None) -> list[str]:
    cited = response.citations
    names = list(dict.fromkeys(citation.document for citation in cited))
    pages = [f"{c.document}: {c.page}" if names[1:] else str(c.page) for c in cited]
    return [
        document or "; ".join(names),
        response.question,
        response.answer,
        response.status,
        "; ".join(dict.fromkeys(pages)),
        "\n".join(f"[{citation.id}] {citation.quote}" for citation in cited),
        "; ".join(response.unsupported),
    ]


def spreadsheet(rows: Iterable[Sequence[str]]) -> bytes:
    return as_csv([COLUMNS, *rows], csv.QUOTE_ALL)


def markdown(runs: list[Run]) -> bytes:
    parts = []
    for response in (run.response for run in runs):
        parts += [f"## {_escaped(' '.join(response.question.split()))}", _escaped(response.answer)]
        if response.unsupported:
            parts += [
                f"**Unsupported by the evidence:** {_escaped('; '.join(response.unsupported))}"
            ]
        for c in response.citations:
            parts += [f"**[{c.id}]** {_escaped(place(c.document, c.page, c.page_label))}"]
            parts += ["> " + _escaped(c.quote).replace("\n", "  \n> ")]
        parts += [f"*{_escaped(f'{response.status}, {response.model}, run {response.run}')}*"]
    return ("\n\n".join(parts) + "\n").encode()


def _escaped(text: str) -> str:
    """No HTML, link, image or heading can come of it."""
    text = re.sub(
        r"[\\`*]|(?<!\w)_|_(?!\w)|(?<=\])[(:]|^[#=~]", r"\\\g<0>", plain(text), flags=re.M
    )
    return text.replace("&", "&amp;").replace("<", "&lt;")


def is_good(run: Run) -> bool:
    """Answered with nothing unsupported, not known to be wrong, and resting on its own steps."""
    response = run.response
    seen = {number for step in response.steps for number in step.passages}
    return (
        response.status == "answered"
        and not response.unsupported
        and run.correct is not False
        and bool(run.system)
        and all(citation.id in seen for citation in response.citations)
    )


def finetune(runs: list[Run]) -> bytes:
    """OpenAI's chat format, in the `json` protocol. Steps that went wrong are not taught."""
    prompts, lines = Prompts(), []
    for run in filter(is_good, runs):
        response = run.response
        asked = prompts("turn.question", question=response.question, claim=bool(response.verdict))
        marks = "".join(f" [{c.id}]" for c in response.citations if c.by == "code")
        answer = transcript.reply_text(response.thought, FINAL, response.answer + marks, prompts)
        steps = transcript.as_text([step for step in response.steps if not step.failed], prompts)
        turns = [("system", run.system), ("user", asked)]
        turns += [(ROLES[step.type], str(step.content)) for step in steps] + [("assistant", answer)]
        messages = [{"role": role, "content": content} for role, content in turns]
        lines.append(json.dumps({"messages": messages}, ensure_ascii=False) + "\n")
    return "".join(lines).encode()
