import io
import os
import signal
import sys
import textwrap
import unicodedata

import pypdfium2 as pdfium
import pytest
from PIL import Image, ImageChops

from reactcli import Library
from reactcli.readers import ocr, reader
from tests.pdfs import (
    ENGLISH,
    FIXTURES,
    KOREAN,
    drawn,
    filler,
    needs_ocr,
    pdf,
    scan,
    text_of,
    write,
)

ROWS = [["Port", "In", "Out"], ["Ansel", "", "41"], ["Skerry", "17", ""], ["Ness", "25", "36"]]


@pytest.mark.parametrize("by_column", [False, True])
def test_a_value_stays_under_its_header(tmp_path, by_column):
    def draw(canvas):
        cells = [(column, row) for row in range(4) for column in range(3)]
        for column, row in sorted(cells) if by_column else cells:
            canvas.drawString(60 + 120 * column, 700 - 18 * row, ROWS[row][column])

    expected = "\n".join(" | ".join(row).strip() for row in ROWS)
    assert text_of(drawn(tmp_path / "a.pdf", draw)) == expected


def test_columns_drawn_across_the_page_read_down(tmp_path):
    left, right = filler(1, 8), filler(2, 8)

    def draw(canvas):
        for row in range(20):
            for x, text in ((50, left), (320, right)):
                canvas.drawString(
                    x, 700 - 12 * row, "".join(textwrap.wrap(text, 48)[row : row + 1])
                )

    assert text_of(drawn(tmp_path / "a.pdf", draw)).split() == f"{left} {right}".split()


@pytest.mark.parametrize("producer", ["chromium", "libreoffice"])
def test_real_producers(producer):
    text = text_of(FIXTURES / f"{producer}.pdf", "last")
    assert "North quay and the long outer breakwater |  | 41 | Open" in text
    for typed in (
        "efficient office staff",
        "10 000 tonnes",
        "السلام عليكم",
        "שלום עולם",
        "항만 운영",
    ):
        assert typed in text
        decomposed = unicodedata.normalize("NFD", typed)
        assert Library.open().search(decomposed, mode="exact")


def test_words_broken_at_a_line_end_are_found_as_typed(tmp_path):
    def draw(canvas):
        for row, line in enumerate(["a famous and inter-", "national port, well-", "known abroad"]):
            canvas.drawString(60, 700 - 12 * row, line)

    assert "international port" in text_of(drawn(tmp_path / "a.pdf", draw))
    assert Library.open().search("well-known", mode="keyword")
    assert Library.open().search("well-known abroad", mode="exact")


def test_fields_and_comments_are_text(tmp_path):
    def draw(canvas):
        canvas.drawString(60, 700, "Applicant:")
        canvas.acroForm.textfield(name="f1", value="Mira Holt", x=115, y=694, height=18)
        canvas.textAnnotation("Check the date", (60, 600, 80, 620))

    text = text_of(drawn(tmp_path / "a.pdf", draw))
    assert text == "Applicant: | Mira Holt\nComment: Check the date"


def test_printed_numbers_and_running_headers(cli, tmp_path):
    def page(number):
        def draw(canvas):
            canvas.drawString(60, 810, "Tidewater Review, confidential")
            write(canvas, filler(number, 4))
            canvas.drawString(290, 30, f"- {number + 40} -")

        return draw

    cli("ingest", drawn(tmp_path / "a.pdf", *map(page, range(1, 7))))
    shown = cli("show", "a", "--label", 43)
    assert ("page 3 (printed 43)" in shown.err, "Tidewater" in shown.out) == (True, True)
    assert len(cli("search", "Tidewater", "--mode", "keyword", "--json").json["results"]) == 1


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_quote_is_marked_where_it_stands(cli, tmp_path, rotation):
    document = pdfium.PdfDocument(ENGLISH)
    document[1].set_rotation(rotation)
    document.save(tmp_path / "a.pdf")
    assert "route to Skerry Island. She carries" in text_of(tmp_path / "a.pdf", 2)
    cli("show", "a", "--page", 2, "--image", "a.png", "--highlight", "route to Skerry Island")
    plain = Image.open(io.BytesIO(Library.open().draw("a", 2)[0]))
    marks = ImageChops.difference(plain, Image.open("a.png")).rotate(rotation, expand=True)
    left, top, right, bottom = marks.getbbox()
    assert 150 < top < bottom < 240 and bottom - top > 35 and right - left > 400
    os.remove("a.pdf")
    assert "original file" in cli("show", "a", "--image", "b.png").err


@needs_ocr
@pytest.mark.parametrize(
    ("source", "turn", "phrase"),
    [
        (ENGLISH, 90, "first electric ferry"),
        (ENGLISH, 180, "Skerry Island"),
        (KOREAN, 0, "조기경보"),
    ],
)
def test_scans_any_way_up(tmp_path, source, turn, phrase):
    assert phrase in text_of(scan(tmp_path / "a.pdf", source, 2, turn))


@needs_ocr
def test_a_garbage_text_layer_goes_through_ocr(tmp_path):
    picture = pdfium.PdfDocument(ENGLISH)[4].render(2).to_pil()

    def draw(canvas):
        write(canvas, "Wkh txlfn eurzq ira mxpsv ryhu wkh odcb grj zklfk vohhsv. " * 5)
        canvas.drawInlineImage(picture, 0, 0, 595, 842)

    text = text_of(drawn(tmp_path / "a.pdf", draw))
    assert ("Heron Flats" in text, "txlfn" in text) == (True, False)


@needs_ocr
def test_without_tesseract_pages_are_named_and_picked_up_later(cli, spawn, tmp_path):
    mixed = pdfium.PdfDocument(pdf(tmp_path / "text.pdf", "A typed page."))
    mixed.import_pages(pdfium.PdfDocument(scan(tmp_path / "scan.pdf", ENGLISH, 2)))
    mixed.save(tmp_path / "mixed.pdf")
    out, err = spawn("ingest", "mixed.pdf", "scan.pdf", env=os.environ | {"PATH": ""}).communicate()
    assert "need OCR: 2" in out and ocr.INSTALL in out
    assert "failed    scan.pdf" in err
    assert cli("ingest", "mixed.pdf").out.startswith("updated")
    assert "Kittiwake" in cli("show", "mixed", "--page", 2).out


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(("blow", "cause"), [("SIGSEGV", "crashed"), ("SIGSTOP", "hung")])
def test_a_file_that_crashes_or_hangs_the_reader_fails_alone(monkeypatch, blow, cause):
    request = reader.Worker.request

    def struck(worker, **given):
        if given["job"] == "read" and given["path"] == str(KOREAN.resolve()):
            worker.start().send_signal(getattr(signal, blow))
        return request(worker, **given)

    monkeypatch.setattr(reader.Worker, "request", struck)
    bad, good = Library.open(read_timeout=4).ingest([KOREAN, ENGLISH])
    assert (bad.status, cause in bad.message, good.status) == ("failed", True, "added")
