"""A checked memo in Word, with a comment on each claim that needs a look."""

import logging
from pathlib import Path
from typing import Any
from zipfile import is_zipfile

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.oxml import serialize_part_xml
from docx.oxml.ns import qn
from docx.oxml.parser import parse_xml

from reactcli.checking.findings import Claim, Finding, Memo, Verdict
from reactcli.document.blocks import Kind
from reactcli.language.sentences import clipped
from reactcli.reports.word.anchors import PROPERTIES, Anchors, P
from reactcli.reports.word.new_file import (
    AUTHOR,
    NewFile,
    as_xml_text,
    element,
    saved,
    write,
)

log = logging.getLogger("reactcli")

NOTES = {RELATIONSHIP_TYPE.FOOTNOTES: "footnote", RELATIONSHIP_TYPE.ENDNOTES: "endnote"}
_MARKS = tuple(qn(f"w:comment{name}") for name in ("RangeStart", "RangeEnd", "Reference"))
_ID = qn("w:id")


def render(memo: Memo, title: str, original: Path | None) -> bytes:
    """A Word `original` keeps all that it has. Any other memo becomes a new file."""
    document = _opened(original) if original else None
    document = document or _new(memo, title)
    parts = {
        link.target_part: NOTES[link.reltype]
        for link in document.part.rels.values()
        if link.reltype in NOTES
    }
    roots = {part: parse_xml(part.blob) for part in parts}
    _remove_ours(document, [document.element, *roots.values()])
    notes = {
        (qn(f"w:{parts[part]}Reference"), note.get(_ID)): note
        for part, root in roots.items()
        for note in root
    }
    _add(document, memo, Anchors(_without_notes(memo), document.element.body, notes))
    for part, root in roots.items():
        part._blob = serialize_part_xml(root)
        if next(root.iter(*_MARKS), None) is not None:
            # LibreOffice 7.4 looks for a note's comments from the note, or fails to open the file.
            comments = document.part.part_related_by(RELATIONSHIP_TYPE.COMMENTS)
            part.relate_to(comments, RELATIONSHIP_TYPE.COMMENTS)
    return saved(document)


def _opened(path: Path) -> Any:
    if not is_zipfile(path):
        return None
    try:
        return docx.Document(str(path))
    except (KeyError, ValueError):  # a zip of another kind, or a variant that python-docx lacks
        if path.suffix.lower().startswith(".do"):
            log.warning(
                "Only the text of %s is copied. To keep its layout, save it in Word as a plain "
                "Word Document (.docx), and check that.",
                path.name,
            )
        return None


def _new(memo: Memo, title: str) -> Any:
    file, at = NewFile(title, memo.text), 0

    def add(text: str, style: str | None = None) -> None:
        if any(map(str.isalnum, text)):
            file.paragraph(" ".join(text.replace("**", "").split()), style)

    for block in memo.blocks:
        for line in memo.text[at : block.start].splitlines():  # such as a link or code
            add(line)
        text, at = memo.text[block.start : block.end], max(at, block.end)
        if block.table:
            _add_table(file, text.replace("**", ""))
        else:
            add(text, "Heading 1" if block.kind is Kind.HEADING else None)
    for line in memo.text[at:].splitlines():
        add(line)
    return file.document


def _add_table(file: NewFile, text: str) -> None:
    lines = [line.strip() for line in text.splitlines() if any(map(str.isalnum, line))]
    is_framed = all(line.startswith("|") and line.endswith("|") for line in lines)
    rows = [
        (line[1:-1] if is_framed else line).split("|" if "|" in line else "\t") for line in lines
    ]
    table = file.table(max(map(len, rows), default=1))
    for row in rows:
        for paragraph, cell in zip(file.add_row(table), row, strict=False):
            write(paragraph, cell.strip())
    file.paragraph()


def _without_notes(memo: Memo) -> str:
    """Its text with comments blanked. They quote its sentences, and are not among its runs."""
    characters = list(memo.text)
    for block in memo.blocks:
        if block.kind is Kind.NOTE:
            characters[block.start : block.end] = " " * (block.end - block.start)
    return "".join(characters)


def _remove_ours(document: Any, stories: list[Any]) -> None:
    """Those of an earlier check. A person's reply to one stays, as a comment of its own."""
    links = document.part.rels.values()
    if not any(link.reltype == RELATIONSHIP_TYPE.COMMENTS for link in links):
        return
    ours = [one._comment_elm for one in document.comments if one.author == AUTHOR]
    ids = {comment.get(_ID) for comment in ours}
    for mark in [mark for story in stories for mark in story.iter(*_MARKS) if mark.get(_ID) in ids]:
        holder = mark.getparent()
        holder.remove(mark)
        if holder.tag == qn("w:r") and all(part.tag == PROPERTIES for part in holder):
            holder.getparent().remove(holder)
    paragraphs = {name for one in ours for name in one.xpath(".//@*[local-name()='paraId']")}
    for comment in ours:
        comment.getparent().remove(comment)
    for link in links if paragraphs else ():
        if link.reltype.endswith(("/commentsExtended", "/commentsIds")):
            link.target_part._blob = _without(link.target_part.blob, paragraphs)


def _without(threads: bytes, paragraphs: set[str]) -> bytes:
    """Word keeps who replied to what in parts of their own, by the comments' paragraphs."""
    root = parse_xml(threads)
    for entry in list(root):
        for name, value in list(entry.attrib.items()):
            if value in paragraphs and name.endswith("}paraId"):
                root.remove(entry)
            elif value in paragraphs and name.endswith("}paraIdParent"):
                del entry.attrib[name]
    return serialize_part_xml(root)


def _add(document: Any, memo: Memo, anchors: Anchors) -> None:
    edges: list[tuple[int, bool, int]] = []
    for claim in (claim for claim in memo.claims if claim.verdict is not Verdict.CONFIRMED):
        number = document.comments.add_comment(
            as_xml_text(_remarks(claim)), AUTHOR, "rc"
        ).comment_id
        if span := anchors.span(claim.start, claim.end):
            edges += [(span[0], True, number), (span[1], False, number)]
        else:  # all its text is in charts or embedded files
            run = document.add_paragraph().add_run()
            run.mark_comment_range(run, number)
    for place, is_start, number in sorted(edges, reverse=True):
        if is_start:
            anchors.run_from(place).addprevious(element("commentRangeStart", id=number))
        else:
            _close(anchors.run_to(place), number)


def _close(last: Any, number: int) -> None:
    """The reference stands in the paragraph itself, outside a link or a tracked insertion."""
    outermost = next(one for one in (last, *last.iterancestors()) if one.getparent().tag == P)
    outermost.addnext(reference := element("r"))
    reference.append(element("commentReference", id=number))
    last.addnext(element("commentRangeEnd", id=number))


def _remarks(claim: Claim) -> str:
    doubts = (found for found in claim.findings if found.verdict is not Verdict.CONFIRMED)
    return "\n".join(_remark(found) for found in sorted(doubts, key=lambda f: -f.verdict.rank))


def _remark(found: Finding) -> str:
    quote = clipped(found.quote or "")
    lines = [
        f"{found.verdict.label.capitalize()}: “{' '.join(found.figure.split())}”",
        found.reason,
    ]
    if found.where:
        lines.append(f"{found.where}: “{quote}”" if quote else found.where)
    return "\n".join(lines)
