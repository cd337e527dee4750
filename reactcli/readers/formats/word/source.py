"""A Word file as it reads with every tracked change accepted."""

import email
import email.policy
import re
from zipfile import ZipFile

import mammoth
from lxml import etree

from reactcli.document.blocks import Kind
from reactcli.readers.flow import archive, drawings, lines, markup
from reactcli.readers.flow.source import Flow, sections
from reactcli.readers.formats.text import typed_lines
from reactcli.readers.formats.web.source import parsed, shown
from reactcli.readers.formats.word.docx_edits import OUTLINE, edit, text_of
from reactcli.readers.formats.word.list_numbers import Numbering
from reactcli.readers.formats.word.styles import Element, Styles, W
from reactcli.readers.inputs import File
from reactcli.readers.margins import PAGE_NUMBER
from reactcli.readers.pages import Line
from reactcli.textfiles import as_text

STYLES = f"""comment-reference => sup
p[style-name='Title'] => p.{markup.TITLE}:fresh
p[style-name^='toc '] => !
""" + "\n".join(f"p.{OUTLINE}{level} => h{level + 1}:fresh" for level in range(6))
KEPT = "\ue000"
"""With a number, it holds the place of what is read apart from mammoth."""
_MARK = re.compile("#((footnote|endnote|comment)-[^r].*)")


def read(file: File) -> Flow:
    found, warnings = _read(file)
    return Flow(sections(found), warnings=warnings)


def _read(file: File, is_inner: bool = False) -> tuple[list[Line], list[str]]:
    with archive.opened(file, ".docx") as original:
        word = _Word(original, is_inner)
        edited = archive.edited(original, word.edit)
    converted = mammoth.convert_to_html(
        edited.fp,
        style_map=STYLES,
        include_embedded_style_map=False,
        convert_image=mammoth.images.img_element(lambda image: {}),
    )
    root = markup.parse(converted.value)
    _move_notes(root)
    body = [line for read in markup.read(root) for line in word.kept.get(read.text, [read])]
    return word.notes() + body, word.warnings


class _Word:
    def __init__(self, original: ZipFile, is_inner: bool) -> None:
        self._original, self._plain, self._is_inner = original, archive.edited(original), is_inner
        self._styles = Styles(archive.part(self._plain, "word/styles.xml"))
        self._numbering = Numbering(archive.part(self._plain, "word/numbering.xml"), self._styles)
        self.kept: dict[str, list[Line]] = {}
        self._margins, self.warnings = list[str](), list[str]()

    def edit(self, name: str, content: bytes) -> bytes:
        if not (
            part := re.fullmatch(r"word/(document|footnotes|endnotes|numbering)\d*\.xml", name)
        ):
            return content
        root, links = etree.fromstring(content), archive.related(self._plain, name)
        if part[1] == "numbering":  # the numbers are written out, so mammoth is to make no lists
            root.clear()
        edit(root, self._styles, self._numbering, lambda element: self._keep(element, links))
        for link in root.iter(f"{W}headerReference", f"{W}footerReference"):
            self._read_margin(etree.QName(link).localname[:6], links.get(_id(link), ""))
        return bytes(etree.tostring(root))

    def notes(self) -> list[Line]:
        return [
            line for said in dict.fromkeys(self._margins) for line in lines.line(said, Kind.NOTE)
        ]

    def _read_margin(self, kind: str, name: str) -> None:
        root = archive.part(self._plain, name)
        edit(root, self._styles, self._numbering, lambda element: "")
        said = lines.tidy(text_of(root))
        if said and not PAGE_NUMBER.fullmatch(said):
            self._margins.append(f"{kind.title()}: {said}")

    def _keep(self, element: Element, links: dict[str, str]) -> str:
        if element.tag == f"{W}altChunk":
            found = self._embedded(links.get(_id(element), ""))
        else:
            found = drawings.framed(
                element, lambda id_: archive.part(self._plain, links.get(id_, ""))
            )
        self.kept[mark := f"{KEPT}{len(self.kept)}"] = found
        return mark * bool(found)

    def _embedded(self, name: str) -> list[Line]:
        """Programs that merge letters put in whole files, which Word shows in their place."""
        data = self._original.read(name) if name in self._original.NameToInfo else b""
        if name.endswith(".mht"):
            page = email.message_from_bytes(data, policy=email.policy.default).get_body(("html",))
            return shown(markup.parse(page.get_content())) if page else []
        if data.startswith(b"PK") and not self._is_inner:
            return _read(data, is_inner=True)[0]
        if data and not data.startswith((b"PK", b"{\\rtf")):
            return typed_lines(as_text(data))[0] if name.endswith(".txt") else shown(parsed(data))
        self.warnings.append("A file embedded in it was not read. Open it in Word, and save it.")
        return []


def _id(element: Element) -> str:
    return str(element.xpath("string(@*[local-name()='id'])"))


def _move_notes(root: markup.Element) -> None:
    """From the end of the file to the paragraph or table that they are about."""
    by_id = {element.get("id"): element for element in root.xpath("//li[@id] | //dt[@id]")}
    for link in reversed(root.xpath("//a[@href]")):
        mark = _MARK.fullmatch(link.get("href"))
        if not mark or (note := by_id.pop(mark[1], None)) is None:
            continue
        moved = root.makeelement("p")
        if mark[2] == "comment":
            moved.set("class", markup.NOTE)
            opening, link.text = "Comment:", ""
            note.text, note = "", note.getnext()
        else:
            opening = link.text_content()
        said = " ".join(paragraph.text_content() for paragraph in note)
        moved.text = f"{opening} {said.removesuffix('↑')}"
        note.drop_tree()
        link.xpath("ancestor::*[parent::body]")[0].addnext(moved)
