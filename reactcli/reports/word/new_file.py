"""A new Word file, with footnotes and a font for Korean. Outside text only ever becomes text."""

from datetime import UTC, datetime
from io import BytesIO
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import XmlPart
from docx.oxml.ns import nsdecls, qn
from docx.oxml.parser import OxmlElement, parse_xml
from docx.shared import Mm, Pt
from docx.text.paragraph import Paragraph

from reactcli.language.words import language, plain

AUTHOR = "reactcli"
FONTS = {"ascii": "Calibri", "hAnsi": "Calibri", "cs": "Calibri", "eastAsia": "Malgun Gothic"}
_FOOTNOTES = f"""<w:footnotes {nsdecls("w")}>
<w:footnote w:type="separator" w:id="-1"><w:p><w:r><w:separator/></w:r></w:p></w:footnote>
<w:footnote w:type="continuationSeparator" w:id="0"><w:p><w:r><w:continuationSeparator/></w:r></w:p>
</w:footnote></w:footnotes>"""


def element(tag: str, **attributes: object) -> Any:
    return OxmlElement(f"w:{tag}", {qn(f"w:{key}"): str(one) for key, one in attributes.items()})


def as_xml_text(text: str) -> str:
    """Without the characters that XML cannot hold."""
    return plain(text).replace("\ufffe", "").replace("\uffff", "")


def write(paragraph: Any, text: str) -> Any:
    return paragraph.add_run(as_xml_text(text))


class NewFile:
    def __init__(self, title: str, sample: str) -> None:
        """`sample` is text in the file's language."""
        self.document: Any = docx.Document()
        about = self.document.core_properties
        about.title, about.comments = as_xml_text(title)[:200], ""
        about.author = about.last_modified_by = AUTHOR
        about.created = about.modified = datetime.now(UTC)
        [page] = self.document.sections
        page.page_width, page.page_height = Mm(210), Mm(297)
        page.left_margin = page.right_margin = Mm(25)
        self._set_fonts(is_korean=language(sample) == "Korean")
        self._footnotes: Any = None

    def _set_fonts(self, is_korean: bool) -> None:
        styles = self.document.styles.element
        for fonts in styles.iter(qn("w:rFonts")):  # the template's own follow its theme
            fonts.attrib.clear()
            fonts.attrib.update({qn(f"w:{script}"): name for script, name in FONTS.items()})
        for spoken in styles.iter(qn("w:lang")) if is_korean else ():
            spoken.set(qn("w:eastAsia"), "ko-KR")

    def paragraph(self, text: str = "", style: str | None = None) -> Any:
        paragraph = self.document.add_paragraph(style=style)
        if text:
            write(paragraph, text)
        return paragraph

    def table(self, columns: int) -> Any:
        return self.document.add_table(0, columns, "Table Grid")

    def add_row(self, table: Any, is_header: bool = False) -> list[Any]:
        """Each cell's paragraph."""
        row = table.add_row()
        if is_header:
            row._tr.get_or_add_trPr().append(element("tblHeader"))
        return [cell.paragraphs[0] for cell in row.cells]

    def footnote(self, paragraph: Any, text: str) -> None:
        """At the paragraph's present end."""
        if self._footnotes is None:
            self._start_footnotes()
        number = len(self._footnotes) - 1
        paragraph.add_run(style="Footnote Reference")._r.append(
            element("footnoteReference", id=number)
        )
        self._footnotes.append(note := element("footnote", id=number))
        note.append(element("p"))
        own = Paragraph(note[0], self.document._body)
        own.style = "Footnote Text"
        own.add_run(style="Footnote Reference")._r.append(element("footnoteRef"))
        write(own, f" {text}")

    def _start_footnotes(self) -> None:
        styles, main = self.document.styles, self.document.part
        text = styles.add_style("Footnote Text", WD_STYLE_TYPE.PARAGRAPH, builtin=True)
        text.font.size, text.paragraph_format.space_after = Pt(8.5), Pt(2)
        mark = styles.add_style("Footnote Reference", WD_STYLE_TYPE.CHARACTER, builtin=True)
        mark.font.superscript = True
        self._footnotes = parse_xml(_FOOTNOTES)
        name, kind = PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES
        part = XmlPart(name, kind, self._footnotes, main.package)
        main.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)

    def close(self) -> bytes:
        return saved(self.document)


def saved(document: Any) -> bytes:
    data = BytesIO()
    document.save(data)
    return data.getvalue()
