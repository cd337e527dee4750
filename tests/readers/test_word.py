"""What Word shows, and a plain conversion drops or garbles."""

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from tests.offices import cells, rewritten, text

SPACES = nsdecls("w", "m", "r", "a", "c") + ' xmlns:x="urn:x"'
RELATED = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
CHART = """<chartSpace xmlns="urn:c"><chart><plotArea><barChart><ser><tx><v>Calls</v></tx>
<cat><pt idx="0"><v>Summer</v></pt></cat><val><pt idx="0"><v>864</v></pt></val></ser></barChart>
<valAx><title><p><r><t>Ships</t></r></p></title></valAx></plotArea></chart></chartSpace>"""


def run(said):
    return f'<w:r><w:t xml:space="preserve">{said}</w:t></w:r>'


def document(path, *blocks, file=None, parts=()):
    """A part's name is also its id."""
    file = file or docx.Document()
    for block in parse_xml(f"<w:body {SPACES}>{''.join(blocks)}</w:body>"):
        file.element.body.sectPr.addprevious(block)
    file.save(path)
    links = "".join(
        f'<Relationship Id="{n}" Type="{RELATED}/x" Target="{n}"/>' for n in dict(parts)
    )

    def edit(name, xml):
        return xml.replace("</Rel", f"{links}</Rel") if name.endswith("document.xml.rels") else xml

    return rewritten(path, edit, {f"word/{name}": content for name, content in dict(parts).items()})


FRACTION = "<m:f><m:num><m:r><m:t>3</m:t></m:r></m:num><m:den><m:r><m:t>8</m:t></m:r></m:den></m:f>"
CHOICES = '<w:result w:val="1"/><w:listEntry w:val="Low"/><w:listEntry w:val="High"/>'


@pytest.mark.parametrize(
    ("inside", "expected"),
    [
        (f"<m:oMath>{FRACTION}</m:oMath>", "It is 3/8."),
        (
            f"<w:r><w:ruby><w:rt>{run('kō')}</w:rt><w:rubyBase>{run('港')}</w:rubyBase></w:ruby></w:r>",
            "It is 港(kō).",
        ),
        (
            f'<w:r><w:fldChar w:fldCharType="begin"><w:ffData><w:ddList>{CHOICES}</w:ddList>'
            '</w:ffData></w:fldChar></w:r><w:r><w:fldChar w:fldCharType="end"/></w:r>',
            "It is High.",
        ),
        (f"<w:moveFrom>{run('old')}</w:moveFrom><w:moveTo>{run('new')}</w:moveTo>", "It is new."),
        (
            f"{run('wet')}<w:r><w:drawing><x:box><w:txbxContent><w:p>{run('Mind the gap.')}</w:p>"
            "</w:txbxContent></x:box></w:drawing></w:r>",
            "It is wet.\nMind the gap.",
        ),
        (
            f'{run("shown")}<w:r><w:drawing><a:graphicData><c:chart r:id="chart.xml"/>'
            "</a:graphicData></w:drawing></w:r>",
            "It is shown.\nAxes: Ships\n| Calls\nSummer | 864",
        ),
        (
            f'{run("planned")}<w:r><w:drawing><a:graphicData><x:relIds r:dm="art.xml"/>'
            "</a:graphicData></w:drawing></w:r>",
            "It is planned.\nSurvey in May",
        ),
    ],
)
def test_within_a_paragraph(tmp_path, inside, expected):
    parts = {"chart.xml": CHART, "art.xml": "<data><p><r><t>Survey in May</t></r></p></data>"}
    paragraph = f"<w:p>{run('It is ')}{inside}{run('.')}</w:p>"
    assert text(document(tmp_path / "a.docx", paragraph, parts=parts)) == expected


def test_headers_footers_embedded_files_and_styles(tmp_path):
    file = docx.Document()
    file.sections[0].header.paragraphs[0].text = "Contract 4471"
    file.sections[0].footer.paragraphs[0].text = "Page 1 of 3"
    file.styles.add_style("Secret", WD_STYLE_TYPE.CHARACTER).font.hidden = True
    file.styles.add_style("Mark", WD_STYLE_TYPE.CHARACTER).font.superscript = True
    paragraph = file.add_paragraph("The school has 275")
    paragraph.add_run("1", "Mark")
    paragraph.add_run(" or 880", "Secret")
    parts = {"part.html": "<p>There are 37 late invoices.</p>"}
    path = document(tmp_path / "a.docx", '<w:altChunk r:id="part.html"/>', file=file, parts=parts)
    assert text(path).splitlines() == [
        "The school has 275¹",
        "There are 37 late invoices.",
        "Header: Contract 4471",
    ]


def test_numbers_from_styles_in_legal_form(tmp_path):
    file = docx.Document()
    levels = [("upperRoman", "Article %1", ""), ("decimalZero", "%1.%2", "<w:isLgl/>")]
    scheme = "".join(
        f'<w:lvl w:ilvl="{n}"><w:start w:val="1"/><w:numFmt w:val="{form}"/>'
        f'<w:pStyle w:val="Heading{n + 1}"/>{more}<w:lvlText w:val="{label}"/></w:lvl>'
        for n, (form, label, more) in enumerate(levels)
    )
    numbering = file.part.numbering_part.element
    numbering.insert(
        0, parse_xml(f'<w:abstractNum {SPACES} w:abstractNumId="77">{scheme}</w:abstractNum>')
    )
    number = numbering.add_num(77).numId
    for level in (1, 2):
        file.styles[
            f"Heading {level}"
        ].element.pPr.get_or_add_numPr().get_or_add_numId().val = number
    for said, level in (("Goods", 1), ("Delivery", 2), ("Warranty", 1), ("Faults", 2)):
        file.add_heading(said, level)
    assert text(document(tmp_path / "a.docx", file=file)).splitlines() == [
        "Article I Goods",
        "1.01 Delivery",
        "Article II Warranty",
        "2.01 Faults",
    ]


def test_rows_that_start_late_nested_tables_and_two_figures_in_a_cell(tmp_path):
    def row(*texts, before=""):
        inside = (t if t.startswith("<") else f"<w:p>{run(t)}</w:p>" for t in texts)
        return f"<w:tr>{before}{''.join(f'<w:tc>{cell}</w:tc>' for cell in inside)}</w:tr>"

    inner = f"<w:tbl>{row('Port', 'Calls')}{row('Wick', '19')}</w:tbl><w:p/>"
    rows = row("Site", "Rent (£000)", "Share (%)") + row("Quay", "410", inner)
    rows += row("Yard", f"<w:p>{run('120')}</w:p><w:p>{run('340')}</w:p>", "38")
    rows += row("655", "100", before='<w:trPr><w:gridBefore w:val="1"/></w:trPr>')
    found = cells(document(tmp_path / "a.docx", f"<w:tbl>{rows}</w:tbl>"))
    assert [found[said].value for said in ("410", "655", "120; 340")] == [410_000, 655_000, None]
    assert (found["100"].unit, found["19"].above) == ("%", ("Calls",))
