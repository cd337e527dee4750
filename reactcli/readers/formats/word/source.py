"""A Word file as it reads with every tracked change accepted."""

import io
import re
from zipfile import ZipFile

import mammoth
from lxml import etree

from reactcli.readers.flow import archive, markup
from reactcli.readers.flow.source import Flow, sections

STYLES = f"""comment-reference => sup
p[style-name='Title'] => p.{markup.TITLE}:fresh
p[style-name^='toc '] => !"""
_MARK = re.compile("#((footnote|endnote|comment)-[^r].*)")
_ON = "[not(@*='0' or @*='false' or @*='off')]"


def read(path: str) -> Flow:
    with archive.opened(path) as file:
        shown = _without_hidden(file)
    converted = mammoth.convert_to_html(
        shown,
        style_map=STYLES,
        include_embedded_style_map=False,
        convert_image=mammoth.images.img_element(lambda image: {}),
    )
    root = markup.parse(converted.value)
    _move_notes(root)
    return Flow(sections(markup.read(root)))


def _without_hidden(file: ZipFile) -> io.BytesIO:
    """Mammoth would show hidden text, and would not mark what is struck out twice."""
    data = io.BytesIO()
    with ZipFile(data, "w") as copy:
        for name in (name for name in file.namelist() if name.endswith((".xml", ".rels"))):
            content = file.read(name)
            if b"vanish" in content or b"dstrike" in content:
                root = etree.fromstring(content)
                for run in root.xpath(f"//*[local-name()='r'][*/*[local-name()='vanish']{_ON}]"):
                    run.getparent().remove(run)
                for mark in root.xpath(f"//*[local-name()='dstrike']{_ON}"):
                    mark.tag = mark.tag.replace("dstrike", "strike")
                content = etree.tostring(root)
            copy.writestr(name, content)
    return data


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
