"""Runs as Markdown and as a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Sequence

from reactcli.agent.citation_marks import legend, reasons, shown
from reactcli.agent.steps import Response
from reactcli.history.log import Run
from reactcli.language.words import plain
from reactcli.reports.sheets import Workbook, as_csv

COLUMNS = {"document": 28, "question": 40, "answer": 60, "status": 11, "pages": 10, "quotes": 70}
COLUMNS |= {"unsupported": 20}


def row(response: Response, document: str | None = None) -> list[str]:
    cited = response.citations
    names = list(dict.fromkeys(citation.document for citation in cited))
    pages = [f"{c.document}: {c.page}" if names[1:] else str(c.page) for c in cited]
    return [
        document or "; ".join(names),
        response.question,
        shown(response),
        response.status,
        "; ".join(dict.fromkeys(pages)),
        "\n".join(
            f"[{n}] {c.quote}" + f" ({c.cell})" * bool(c.cell) for n, c in enumerate(cited, 1)
        ),
        "; ".join(response.unsupported),
    ]


def spreadsheet(rows: Iterable[Sequence[str]], kind: str = "csv") -> bytes:
    if kind == "csv":
        return as_csv([list(COLUMNS), *rows], csv.QUOTE_ALL)
    book = Workbook()
    book.add_list("Answers", COLUMNS, rows)
    return book.close()


def markdown(runs: list[Run]) -> bytes:
    parts = []
    for response in (run.response for run in runs):
        parts += [
            f"## {_escaped(' '.join(response.question.split()))}",
            _with_headings(shown(response)),
        ]
        parts += filter(None, [legend(response)])
        if response.unsupported:
            parts += [
                f"**Unsupported by the evidence:** {_escaped('; '.join(response.unsupported))}"
            ]
            parts += [f"- {_escaped(reason)}" for reason in reasons(response)]
        for number, c in enumerate(response.citations, 1):
            parts += [f"**[{number}]** {_escaped(c.where)}"]
            parts += ["> " + _escaped(f"{c.header}\n{c.quote}".strip()).replace("\n", "  \n> ")]
            parts += [_escaped(c.cell)] if c.cell else []
        parts += [f"*{_escaped(f'{response.status}, {response.model}, run {response.run}')}*"]
    return ("\n\n".join(parts) + "\n").encode()


def _with_headings(answer: str) -> str:
    """A brief's or a summary's own headings stay, one level below the question's."""
    return re.sub(r"^\\## ", "### ", _escaped(answer), flags=re.MULTILINE)


def _escaped(text: str) -> str:
    """No HTML, link, image or heading can come of it."""
    text = re.sub(
        r"[\\`*]|(?<!\w)_|_(?!\w)|(?<=\])[(:]|^[#=~]", r"\\\g<0>", plain(text), flags=re.M
    )
    return text.replace("&", "&amp;").replace("<", "&lt;")
