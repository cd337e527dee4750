"""Real PDFs, made for a test."""

import random
import textwrap
from pathlib import Path

import pypdfium2 as pdfium
import pytest
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfgen.canvas import Canvas

from reactcli import Library
from reactcli.readers import ocr

ROOT = Path(__file__).parent.parent
ENGLISH = ROOT / "sample_docs" / "harbour-report.pdf"
KOREAN = ROOT / "sample_docs" / "garam-safety-ko.pdf"
FIXTURES = ROOT / "tests" / "fixtures"
registerFont(UnicodeCIDFont("HYSMyeongJo-Medium"))
needs_ocr = pytest.mark.skipif("kor" not in ocr.languages(), reason="needs Tesseract with Korean")
CASH_FLOW = [
    ["", "2023", "2022"],
    ["Operating activities:", "", ""],
    ["Net income (loss)", "$ 1,240", "$ (310)"],
    ["Depreciation", "655", "602"],
    ["Changes in receivables", "(85)", "47"],
    ["Net cash from operating activities", "1,810", "339"],
    ["Investing activities:", "", ""],
    ["Purchases of vessels", "(530)", "(415)"],
    ["Sales of land", "64", "128"],
    ["Net cash used in investing activities", "(466)", "(287)"],
    ["Dividends per share", "1.35", "1.20"],
]


def drawn(path, *pages, **options):
    """Each page is a function that draws on a ReportLab canvas."""
    path.parent.mkdir(parents=True, exist_ok=True)
    canvas = Canvas(str(path), invariant=True, **options)
    for draw in pages:
        canvas.setFont("Helvetica", 10)
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return path


def write(canvas, text, top=720):
    """A line that starts with "# " is a heading."""
    for paragraph in text.split("\n"):
        font = "Helvetica" if paragraph.isascii() else "HYSMyeongJo-Medium"
        canvas.setFont(*(("Helvetica-Bold", 14) if paragraph.startswith("# ") else (font, 10)))
        for line in textwrap.wrap(paragraph.removeprefix("# "), 90):
            canvas.drawString(60, top, line)
            top -= 13
        top -= 12


def pdf(path, *texts, **options):
    return drawn(
        path, *(lambda canvas, text=text: write(canvas, text) for text in texts), **options
    )


def filler(seed, sentences=20):
    rng = random.Random(seed)
    words = """river stone market garden engine letter window harvest bridge copper meadow signal
    orchard lantern valley timber compass anchor pepper marble""".split()
    return " ".join(" ".join(rng.choices(words, k=9)).capitalize() + "." for _ in range(sentences))


def scan(path, source, page, turn=0):
    """The top of a page as a scanner would give it: a picture and no text."""
    image = pdfium.PdfDocument(source)[page - 1].render(200 / 72, grayscale=True).to_pil()
    top = image.crop((0, 0, image.width, image.height // 3))
    top.rotate(turn, expand=True).save(path, resolution=200)
    return path


def grid(canvas, rows, top=700):
    """A table with no rules: labels at the left, and the other columns set to the right."""
    canvas.setFont("Helvetica", 10)
    for at, (label, *cells) in enumerate(rows):
        canvas.drawString(60, top - 16 * at, label)
        for column, text in enumerate(cells):
            canvas.drawRightString(300 + 90 * column, top - 16 * at, text)


def statement(path, rows=CASH_FLOW, company="Tern Shipping", prose=""):
    def draw(canvas):
        title = f"# {company}\n# Statements of Cash Flows\n(In millions, except per share data)"
        write(canvas, title, 795)
        canvas.drawCentredString(335, 716, "Year ended December 31,")
        canvas.line(270, 712, 392, 712)
        grid(canvas, rows)
        write(canvas, prose, 660 - 16 * len(rows))

    return drawn(path, draw)


def text_of(path, page=1):
    library = Library.open()
    assert library.ingest(path)[0].status == "added"
    return library.pages(path.name, page)[0].text
