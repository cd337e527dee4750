"""A Word file as it reads with every tracked change accepted."""

import io
import re
from zipfile import ZipFile

import mammoth
from lxml import etree

from reactcli.readers.flow import archive, markup
from reactcli.readers.flow.source import Flow, sections
from reactcli.readers.formats.word.numbering import write_numbers

STYLES = f"""comment-reference => sup
p[style-name='Title'] => p.{markup.TITLE}:fresh
p[style-name^='toc '] => !"""
ALIKE = {"dstrike": "strike", "cr": "br", "ptab": "tab", "fldSimple": "smartTag"}
_MARK = re.compile("#((footnote|endnote|comment)-[^r].*)")
_ON = "[not(@*='0' or @*='false' or @*='off')]"


def read(path: str) -> Flow:
    with archive.opened(path) as file:
        shown = _as_shown(file)
    converted = mammoth.convert_to_html(
        shown,
        style_map=STYLES,
        include_embedded_style_map=False,
        convert_image=mammoth.images.img_element(lambda image: {}),
    )
    root = markup.parse(converted.value)
    _move_notes(root)
    for listed in root.iter("ol"):  # numbered by a style, and HTML would start each run at 1
        listed.tag = "ul"
    return Flow(sections(markup.read(root)))


def _as_shown(file: ZipFile) -> io.BytesIO:
    """Without its pictures, and with what mammoth would misread put in a form that it knows."""
    data, names = io.BytesIO(), file.namelist()
    has_lists = "word/numbering.xml" in names
    with ZipFile(data, "w") as copy:
        for name in (name for name in names if name.endswith((".xml", ".rels"))):
            content = file.read(name)
            if re.fullmatch(r"word/(document\d*|footnotes|endnotes)\.xml", name):
                root = etree.fromstring(content)
                _simplify(root)
                if has_lists:
                    write_numbers(root, etree.fromstring(file.read("word/numbering.xml")))
                content = etree.tostring(root)
            copy.writestr(name, content)
    return data


def _simplify(root: markup.Element) -> None:
    space = {"w": etree.QName(root).namespace}
    w = f"{{{space['w']}}}"
    for run in root.xpath(f"//w:r[w:rPr/w:vanish{_ON}]", namespaces=space):
        run.getparent().remove(run)
    for element in root.iter(*(w + name for name in ALIKE)):
        element.tag = w + ALIKE[etree.QName(element).localname]
    for equation in list(root.iter("{*}oMathPara", "{*}oMath")):
        text = " ".join(part.text or "" for part in equation.iter("{*}t"))
        equation.clear()
        equation.tag = f"{w}r"
        etree.SubElement(equation, f"{w}t").text = text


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
