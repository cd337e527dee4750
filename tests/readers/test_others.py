"""E-mail, e-books, OpenDocument, and what slides, web pages, HWPX and scans do awkwardly."""

import io
from email.message import EmailMessage

import pptx
import pytest
from lxml import etree
from PIL import Image, ImageDraw, ImageFont

from reactcli import Library
from tests import offices
from tests.offices import cells, ingested, page, rewritten, text, zipped
from tests.pdfs import ENGLISH, needs_ocr


def message(subject, body, **options):
    made = EmailMessage()
    made["Subject"], made["From"] = subject, "Ann <ann@example.org>"
    made.set_content(body, **options)
    return made


def test_an_email_with_its_attachments(tmp_path):
    mail = message("부두 공사", "The plain twin.")
    mail.add_alternative("<p>예산은 <b>425억 원</b>이다.</p>", subtype="html", charset="euc-kr")
    binary = {"maintype": "application", "subtype": "octet-stream"}
    mail.add_attachment(ENGLISH.read_bytes(), filename="report.pdf", **binary)
    mail.add_attachment(
        offices.workbook(tmp_path / "b.xlsx").read_bytes(), filename="b.xlsx", **binary
    )
    mail.add_attachment(b"junk", filename="broken.docx", **binary)
    mail.add_attachment(b"junk", filename="old.doc", **binary)
    mail.add_attachment(message("Earlier", "The crane weighs 310 tonnes."))
    (tmp_path / "a.eml").write_bytes(mail.as_bytes())
    library = Library.open()
    [result] = library.ingest(tmp_path / "a.eml")
    assert "broken.docx was not read" in result.message and "old.doc was not read" in result.message
    first = library.pages("a.eml")[0].text
    assert first == "부두 공사\nFrom: Ann <ann@example.org>\n예산은 425억 원이다."
    memo = "Ferry fares were $9,720 thousand in 2024. Dredging was $1,234.56 thousand in 2024."
    findings = library.check(f"{memo} The crane weighs 310 tonnes.").findings
    assert [(found.verdict, found.page_label) for found in findings] == [
        ("confirmed", "§ report.pdf, p. 4"),
        ("confirmed", "§ b.xlsx, sheet Budget"),
        ("confirmed", "§ forwarded message, Earlier"),
    ]


def test_an_ebook_follows_its_spine_and_a_locked_one_is_refused(tmp_path):
    items = '<item id="a" href="z%20z.xhtml"/><item id="b" href="a.xhtml"/>'
    members = {
        "META-INF/container.xml": '<container><rootfile full-path="book/x.opf"/></container>',
        "book/x.opf": f'<package>{items}<itemref idref="a"/><itemref idref="b"/></package>',
        "book/z z.xhtml": "<!DOCTYPE html><title/><h1>One</h1><p>Lit in 1871.</p>",
        "book/a.xhtml": "<h1>Two</h1><p>It has 143 steps.</p>",
    }
    assert text(zipped(tmp_path / "a.epub", members)) == "One\nLit in 1871.\nTwo\nIt has 143 steps."
    members["META-INF/encryption.xml"] = '<e><c URI="book/a.xhtml"/></e>'
    assert "rights" in Library.open().ingest(zipped(tmp_path / "b.epub", members))[0].message


def test_opendocument(tmp_path):
    def level(number):
        return f'<n level="{number}" num-format="1" num-suffix="." display-levels="{number}"/>'

    styles = f"""<list-style name="L">{level(1)}{level(2)}</list-style>
    <style name="up"><text-properties text-position="super 58%"/></style>"""
    cell = "<table-cell {}><p>{}</p></table-cell>".format
    body = f"""<tracked-changes><p>Deleted.</p></tracked-changes><h outline-level="1">Club</h>
    <p>It has<s/>52<span style-name="up">2</span> members.<note><note-citation>1</note-citation>
    <note-body><p>In June.</p></note-body></note><annotation><creator>Ann</creator><p>Sure?</p>
    </annotation></p><list style-name="L"><list-item><p>Fees.</p><list><list-item><p>Due in May.</p>
    </list-item></list></list-item></list><table><table-row>{cell("", "Site")}{cell("", "Rent")}
    </table-row><table-row>{cell('number-columns-repeated="2"', "7")}</table-row></table>"""
    content = f"<content>{styles}<body><text>{body}</text></body></content>"
    assert text(zipped(tmp_path / "a.odt", {"content.xml": content})).splitlines() == [
        "Club",
        "It has 52² members.¹",
        "¹ In June.",
        "1. Fees.",
        "1.1. Due in May.",
        "Site | Rent",
        "7 | 7",
        "Comment: Sure?",
    ]


@pytest.mark.parametrize("name", ["a.eml", "a.epub", "a.odt", "a.csv"])
def test_junk_under_a_new_suffix_fails_with_a_way_out(tmp_path, name):
    (tmp_path / name).write_bytes(ENGLISH.read_bytes()[-900:] + bytes(range(256)) * 9)
    [result] = Library.open().ingest(tmp_path / name)
    assert result.status == "failed" and "ave " in result.message


@pytest.mark.parametrize(
    ("boxes", "expected"),
    [
        (
            [["North", "South"], ["Opens in May.", "Stays closed."]],
            "North/Opens in May./South/Stays closed.",
        ),
        ([["Sales", "120"], ["Costs", "85"]], "Sales/120/Costs/85"),
        ([["$48m", "$7m"], ["Revenue", "Profit"]], "$48m Revenue/$7m Profit"),
    ],
)
def test_a_slide_is_read_down_its_columns_unless_it_has_rows(tmp_path, boxes, expected):
    deck = pptx.Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[6])
    for top, row in enumerate(boxes):
        for left, said in enumerate(row):
            slide.shapes.add_textbox(left * 4000, top * 1000, 3000, 900).text_frame.text = said
    frame = slide.shapes.add_textbox(0, 5000, 8000, 900).text_frame
    frame.text = "Floods\nSteel"
    for paragraph in frame.paragraphs:
        looks = paragraph._p.get_or_add_pPr()
        etree.SubElement(looks, f"{looks.tag[:-3]}buAutoNum", type="alphaLcParenR", startAt="2")
    deck.save(tmp_path / "a.pptx")
    assert text(tmp_path / "a.pptx").replace("\n", "/") == f"{expected}/b) Floods/c) Steel"


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ('<ol type="a" start="2"><li>Rye.<li value="5">Oats.</ol>', "b. Rye.\ne. Oats."),
        (
            '<ol reversed style="list-style-type: upper-roman"><li>Rye.<li>Oats.</ol>',
            "II. Rye.\nI. Oats.",
        ),
        ("<p>It needs <math><mfrac><mn>2</mn><mn>3</mn></mfrac></math>.</p>", "It needs 2/3."),
        ("<main><p>First.</p></main><section><p>Second.</p></section>", "First.\nSecond."),
        (
            "<table><tr><td>Site<td>2023<td>2024"
            '<tr><td>Quay<td style="visibility:hidden">9<td>7</table>',
            "Site | 2023 | 2024\nQuay |  | 7",
        ),
        (
            "<ul>" + "<li><a href=x>The quay opens again in May</a>" * 3 + "</ul>",
            "\n".join(["• The quay opens again in May"] * 3),
        ),
    ],
)
def test_web_pages(tmp_path, html, expected):
    assert text(page(tmp_path / "a.html", html)) == expected


def test_hwpx_numbers_equations_and_nested_tables(tmp_path):
    def cell(said, row, column):
        where = f'<cellAddr colAddr="{column}" rowAddr="{row}"/><cellSpan colSpan="1" rowSpan="1"/>'
        return f"<tc><p><run><t>{said}</t></run></p>{where}</tc>"

    inner = f"<tr>{cell('국비', 0, 0)}{cell('70%', 0, 1)}</tr>"
    inner += f"<tr>{cell('도비', 1, 0)}{cell('30%', 1, 1)}</tr>"
    edits = {
        "<paraPr": '<numbering id="4"><paraHead level="1" numFormat="HANGUL_SYLLABLE">'
        "^1.</paraHead></numbering><paraPr",
        "<t>등대 관리</t>": '<secPr outlineShapeIDRef="4"/><t>등대 관리</t>',
        "곳이다.</t>": "곳의</t><equation><script>{3} over {8}</script></equation><t>이다.</t>",
        "<t>방파제</t>": f'<t>방파제</t><tbl colCnt="2">{inner}</tbl>',
    }

    def edit(name, xml):
        for old, new in edits.items():
            xml = xml.replace(old, new)
        return xml

    found = cells(rewritten(offices.hwpx(tmp_path / "a.hwpx"), edit))
    assert (found["310"].value, found["70%"].value) == (31_000_000_000, 70)
    assert (
        Library.open().pages("a.hwpx")[0].text.startswith("가. 등대 관리\n등대는 14곳의 3/8이다.")
    )


def table_scan():
    rows = [["Branch", "Loans", "Fines"], ["Castle", "8,410", "65"], ["Green", "5,975", "4"]]
    image, font = Image.new("L", (2000, 900), 255), ImageFont.load_default(44)
    pen = ImageDraw.Draw(image)
    for top, row in enumerate([*rows, ["Wharf", "3,260", "97"]]):
        for left, said in enumerate(row):
            x, y = 200 + 520 * left, 200 + 110 * top
            pen.rectangle((x, y, x + 520, y + 110), 255 if top else 50, 0, 3)
            pen.text((x + 30, y + 30), said, 0 if top else 255, font)
    return image


@needs_ocr
@pytest.mark.parametrize("saved", ["askew", "on its side", "in 16 bits"])
def test_a_scanned_table_with_rules_and_a_dark_header(tmp_path, saved):
    image, options = table_scan(), {}
    if saved == "askew":
        image = image.rotate(1.2, Image.Resampling.BICUBIC, fillcolor=255)
    elif saved == "on its side":
        image, options = image.rotate(90, expand=True), {"tiffinfo": {274: 6}}
    else:
        image = Image.frombytes(
            "I;16B", image.size, bytes(b for v in image.tobytes() for b in (v, v))
        )
    image.save(data := io.BytesIO(), "TIFF", dpi=(300, 300), **options)
    (tmp_path / "a.tif").write_bytes(data.getvalue())
    assert ingested(tmp_path / "a.tif").pages("a.tif")[0].text.splitlines() == [
        "Branch | Loans | Fines",
        "Castle | 8,410 | 65",
        "Green | 5,975 | 4",
        "Wharf | 3,260 | 97",
    ]
