"""Answers, summaries and briefs in Word: Markdown becomes styles, and each source a footnote."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from docx.enum.text import WD_COLOR_INDEX
from markdown_it.tree import SyntaxTreeNode

from reactcli.agent import citation_marks
from reactcli.agent.citation_marks import DOUBT, FAULT, MARK, cited_ids
from reactcli.agent.steps import Citation, Response, Status
from reactcli.language.sentences import clipped
from reactcli.reports.inert_markdown import PARSER
from reactcli.reports.word.new_file import NewFile, write

MARKS = (DOUBT, FAULT.strip())


def render(responses: Sequence[Response], documents: Sequence[str | None] = ()) -> bytes:
    """`documents` are those of a grid's answers."""
    file = NewFile(responses[0].question, " ".join(one.answer for one in responses))
    for response, document in zip_longest(responses, documents):
        question = " ".join(response.question.split())
        is_grid = document and len(set(documents)) > 1
        file.paragraph(f"{document}: {question}" if is_grid else question, "Heading 1")
        _Answer(file, response).write()
    return file.close()


def source(cited: Citation) -> str:
    picture = " (a picture)" * cited.pictured
    return f"{cited.where}{picture}: “{clipped(cited.quote)}” {cited.cell}".strip()


class _Answer:
    def __init__(self, file: NewFile, response: Response) -> None:
        self._file, self._response = file, response
        self._sources = dict(enumerate(response.citations, 1))
        self._unused = dict(self._sources)
        self._last: Any = None

    def write(self) -> None:
        response = self._response
        if response.verdict and not response.answer.startswith(response.verdict):
            write(self._file.paragraph(), response.verdict).bold = True
        self._blocks(SyntaxTreeNode(PARSER.parse(citation_marks.shown(response))))
        for cited in list(self._unused.values()):  # code matched them to the whole answer
            self._footnote(self._last or self._file.paragraph(), cited)
        remarks = [citation_marks.legend(response)]
        if response.unsupported:
            remarks += [f"Unsupported by the evidence: {'; '.join(response.unsupported)}"]
            remarks += citation_marks.reasons(response)
        if response.status not in (Status.ANSWERED, Status.NOT_FOUND):
            remarks += [f"The run ended as {response.status}."]
        for remark in filter(None, remarks):
            write(self._file.paragraph(), remark).italic = True

    def _blocks(self, parent: SyntaxTreeNode, style: str | None = None, label: str = "") -> None:
        for node in parent.children:
            if node.type == "table":
                self._table(node)
            elif node.type == "bullet_list":
                for item in node.children:
                    self._blocks(item, "List Bullet 2" if style else "List Bullet")
            elif node.type == "ordered_list":  # Word would count on from one answer to the next
                for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
                    self._blocks(item, "List", f"{number}.\t")
            elif node.type == "blockquote":
                self._blocks(node, "Quote")
            elif node.type == "heading":
                level = max(2, int(node.tag[1]))
                self._inline(self._file.paragraph(style=f"Heading {level}"), node)
            elif node.type != "hr":
                self._last, label = self._file.paragraph(label, style), ""
                self._inline(self._last, node)

    def _table(self, node: SyntaxTreeNode) -> None:
        rows = [row.children for part in node.children for row in part.children]
        table = self._file.table(len(rows[0]))
        for at, row in enumerate(rows):
            for paragraph, cell in zip(self._file.add_row(table, at == 0), row, strict=True):
                self._inline(paragraph, cell, bold=at == 0)
                self._last = paragraph
        self._file.paragraph()

    def _inline(
        self, paragraph: Any, node: SyntaxTreeNode, bold: bool = False, italic: bool = False
    ) -> None:
        bold, italic = bold or node.type == "strong", italic or node.type == "em"
        for child in node.children:
            self._inline(paragraph, child, bold, italic)
        if node.children:
            return
        text = "\n" if node.type.endswith("break") else node.content.rstrip("\n")
        for mark in MARK.finditer(whole := text):
            numbers = cited_ids(mark[0])
            if all(number in self._sources for number in numbers):
                self._text(paragraph, whole[len(whole) - len(text) : mark.start()], bold, italic)
                text = whole[mark.end() :]
                for number in numbers:
                    self._unused.pop(number, None)
                    self._footnote(paragraph, self._sources[number])
        self._text(paragraph, text, bold, italic)

    def _text(self, paragraph: Any, text: str, bold: bool, italic: bool) -> None:
        for mark in MARKS:
            text = text.replace(mark, f"\0{mark}\0")
        for piece in filter(None, text.split("\0")):
            run = write(paragraph, piece)
            run.bold, run.italic = bold or None, italic or None
            if piece in MARKS:
                run.font.highlight_color = WD_COLOR_INDEX.YELLOW

    def _footnote(self, paragraph: Any, cited: Citation) -> None:
        if paragraph._p.xpath("w:r[last()]/w:footnoteReference"):  # or 1 and 2 would read as 12
            write(paragraph, ",").font.superscript = True
        self._file.footnote(paragraph, source(cited))
