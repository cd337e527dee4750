"""Real office files, made for a test."""

import zipfile

import docx
import openpyxl
import pptx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from openpyxl.comments import Comment
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from reactcli import Library

ROWS = [["", "2024", "2023"], ["Mooring fees", "1,480", "1,215"], ["Fuel sales", "932", "1,047"]]


def word(path, *paragraphs):
    file = docx.Document()
    for text in paragraphs:
        file.add_paragraph(text)
    if not paragraphs:
        file.add_heading("Staff", 1)
        changed = file.add_paragraph("The marina employs ")
        deleted = f"<w:del {nsdecls('w')}><w:r><w:delText>58</w:delText></w:r></w:del>"
        inserted = f"<w:ins {nsdecls('w')}><w:r><w:t>61</w:t></w:r></w:ins>"
        changed._p.extend(map(parse_xml, (deleted, inserted)))
        file.add_comment(changed.add_run(" people."), "The yard has 777 berths.")
        changed.add_run("2").font.superscript = True
        changed.add_run(" Unseen words.").font.hidden = True
        changed.add_run(" Wrong words.").font.double_strike = True
        file.add_heading("Income", 2)
        file.add_paragraph("(in thousands of dollars)")
        table = file.add_table(3, 3)
        for cell, text in zip(table._cells, (text for row in ROWS for text in row), strict=True):
            cell.text = text
    file.save(path)
    return path


def deck(path):
    file = pptx.Presentation()
    for title, body in (("Welcome", "Good morning."), ("Pontoons", "The pontoon opens in May.")):
        slide = file.slides.add_slide(file.slide_layouts[1])
        slide.shapes.title.text, slide.placeholders[1].text = title, body
    slide.notes_slide.notes_text_frame.text = "It may slip to July."
    data = CategoryChartData(number_format="0.0%")
    data.categories = ["North", "South"]
    data.add_series("Occupancy", [0.815, 0.64])
    slide.shapes.add_chart(XL_CHART_TYPE.BAR_CLUSTERED, 0, 5 * 10**6, 10**6, 10**6, data)
    file.save(path)
    return path


def workbook(path, length=0):
    file = openpyxl.Workbook()
    sheet = file.active
    sheet.title, sheet["B1"] = "Budget", "Costs (in thousands of dollars)"
    rows = [("Item", 2024, 2023), ("Dredging", 1234.56, -410), ("Lighting", 88, 79)]
    for number, row in enumerate(rows + [(f"Post {n}", n, n) for n in range(length)], 3):
        for column, value in enumerate(row, 2):
            sheet.cell(number, column, value).number_format = "#,##0;(#,##0)" if number > 3 else "0"
    sheet["C4"].comment = Comment("An estimate", "Ann")
    hidden = file.create_sheet("Old")
    hidden.sheet_state, hidden["A1"] = "hidden", "Last year's plan"
    file.save(path)
    return path


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in members.items():
            file.writestr(name, content)
    return path


def hwpx(path):
    def paragraph(inside, shape=0):
        return f'<p paraPrIDRef="{shape}"><run charPrIDRef="0">{inside}</run></p>'

    def cell(text, row, column, across=1):
        where = f'<cellAddr colAddr="{column}" rowAddr="{row}"/>'
        span = f'<cellSpan colSpan="{across}" rowSpan="1"/>'
        return f"<tc><subList>{paragraph(f'<t>{text}</t>')}</subList>{where}{span}</tc>"

    rows = [["구분", "2023년", "2024년"], ["방파제", "310", "△45"]]
    table = f"<tr>{cell('예산', 0, 1, 2)}</tr>" + "".join(
        f"<tr>{''.join(cell(text, r, c) for c, text in enumerate(row))}</tr>"
        for r, row in enumerate(rows, 1)
    )
    body = paragraph("<t>등대 관리</t>", 1)
    body += paragraph("<t>등대는 <deleteBegin/>9<deleteEnd/>14곳이다.</t>")
    body += paragraph("<t>(단위: 억 원)</t>") + paragraph(f'<tbl colCnt="3">{table}</tbl>')
    head = (
        '<charPr id="0" height="1000"/><paraPr id="1"><heading type="OUTLINE" level="0"/></paraPr>'
    )
    space = 'xmlns="http://www.hancom.co.kr/hwpml/2011/paragraph"'
    parts = {"header": f"<head {space}>{head}</head>", "section0": f"<sec {space}>{body}</sec>"}
    return zipped(path, {f"Contents/{name}.xml": xml for name, xml in parts.items()})


def rewritten(path, edit, added=()):
    """The same archive, with `edit` applied to the text of each XML part."""
    with zipfile.ZipFile(path) as file:
        members = {name: file.read(name) for name in file.namelist()}
    for name in (name for name in members if name.endswith((".xml", ".rels"))):
        members[name] = edit(name, members[name].decode())
    return zipped(path, members | dict(added))


def page(path, *parts):
    """A web page. A list of rows is a table."""

    def table(rows):
        cells = ("".join(f"<td>{cell}" for cell in row) for row in rows)
        return f"<table><tr>{'<tr>'.join(cells)}</table>"

    html = "".join(part if isinstance(part, str) else table(part) for part in parts)
    path.write_text(html, "utf-8")
    return path


def ingested(path):
    library = Library.open()
    [result] = library.ingest(path)
    assert result.status == "added", result.message
    return library


def text(path):
    return "\n".join(page.text for page in ingested(path).pages(path.name))


def cells(path):
    """By their text."""
    return {cell.text: cell for table in ingested(path).tables(path.name) for cell in table.cells}
