"""Real PDFs, made for a test."""

import random
import textwrap
from pathlib import Path

import pypdfium2 as pdfium
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfgen.canvas import Canvas

ROOT = Path(__file__).parent.parent
ENGLISH = ROOT / "sample_docs" / "harbour-report.pdf"
KOREAN = ROOT / "sample_docs" / "garam-safety-ko.pdf"
FIXTURES = ROOT / "tests" / "fixtures"
registerFont(UnicodeCIDFont("HYSMyeongJo-Medium"))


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
