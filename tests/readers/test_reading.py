"""Pages that a plain text extractor misreads without a word. Each says what a person sees."""

import textwrap

import pypdfium2 as pdfium
import pytest
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFStream

from reactcli import Library
from tests.pdfs import ENGLISH, drawn, filler, grid, needs_ocr, pdf, text_of, write

CASES = {}


def reads(expected):
    def register(draw):
        CASES[draw.__name__] = draw, expected
        return draw

    return register


def runs(canvas, *parts, x=60, y=700):
    """Pieces of one line: text, or (text, font, size, rise)."""
    line = canvas.beginText(x, y)
    for part in parts:
        text, font, size, rise = (part, "Helvetica", 10, 0) if isinstance(part, str) else part
        line.setFont(font, size)
        line.setRise(rise)
        line.textOut(text)
    canvas.drawText(line)


@reads("The depot held 58² barrels in 2021.")
def footnote_mark(canvas):
    runs(canvas, "The depot held 58", ("2", "Helvetica", 6, 4), " barrels in 2021.")


@reads("The fee is ~~$40,000~~ 55,000 a year.")
def tracked_change(canvas):
    start, end = (60 + canvas.stringWidth(text) for text in ("The fee is ", "The fee is $40,000"))
    canvas.drawString(60, 700, "The fee is $40,000")
    canvas.drawString(end, 700, "55,000 a year.")
    canvas.line(start, 703, end, 703)


@reads("The dose was 6.1 × 10⁻⁴ grams.")
def power(canvas):
    runs(canvas, "The dose was 6.1 × 10", ("-4", "Helvetica", 6.5, 4), " grams.")


@reads("The account stood at -17.40 in May.")
def minus_drawn_as_a_soft_hyphen(canvas):
    canvas._code.append(r"BT /F1 10 Tf 60 700 Td (The account stood at \25517.40 in May.) Tj ET")


@reads("The bond was rated BBB-\nThe loan was rated A")
def minus_at_a_line_end(canvas):
    canvas.drawString(60, 700, "The bond was rated BBB-")
    canvas.drawString(60, 676, "The loan was rated A")


@reads("Store it at −18 degrees for ≥ 6 days.")
def signs_of_the_symbol_font(canvas):
    minus, at_least = (("−", "Symbol", 10, 0), ("≥", "Symbol", 10, 0))
    runs(canvas, "Store it at ", minus, "18 degrees for ", at_least, " 6 days.")


@reads("Service | Included\nTowing | ✔\nStorage | ✘\nFuel | ✔")
def ticks_and_crosses(canvas):
    grid(canvas, [["Service", "Included"], ["Towing", ""], ["Storage", ""], ["Fuel", ""]])
    canvas.setFont("ZapfDingbats", 10)
    for row, mark in enumerate("✔✘✔", 1):
        canvas.drawRightString(300, 700 - 16 * row, mark)


@reads("Copper | 1.20\nZinc | .35\nTin | 2.05")
def a_leader_before_a_decimal_point(canvas):
    for row, (name, share) in enumerate([("Copper", "1.20"), ("Zinc", ".35"), ("Tin", "2.05")]):
        canvas.drawString(60, 700 - 14 * row, f"{name} {'.' * 40}")
        canvas.drawRightString(230, 700 - 14 * row, share)


@reads("The señor agreed.")
def an_accent_drawn_apart(canvas):
    canvas.drawString(60, 700, "The senor agreed.")
    canvas.drawString(61.1 + canvas.stringWidth("The se"), 700, "˜")


@reads("The fee is 75 pounds.")
def text_in_the_colour_of_its_ground(canvas):
    canvas.setFillColorRGB(0.8, 0.9, 1)
    canvas.rect(50, 660, 300, 60, stroke=0, fill=1)
    canvas.drawString(60, 680, "The fee is waived for all.")
    canvas.setFillGray(0)
    canvas.drawString(60, 700, "The fee is 75 pounds.")


@reads("The fee is 75 pounds.")
def text_that_is_not_painted(canvas):
    canvas.drawString(60, 700, "The fee is 75 pounds.")
    canvas.drawString(60, 680, "The fee is waived for all.", mode=3)
    canvas.setFillAlpha(0)
    canvas.drawString(60, 660, "The fee is 5 pounds.")


@reads("Balance owed: 310.50")
def text_under_a_patch(canvas):
    canvas.drawString(60, 700, "Balance owed: 985.25")
    canvas.setFillGray(1)
    canvas.rect(127, 696, 60, 14, stroke=0, fill=1)
    canvas.setFillGray(0)
    canvas.drawString(128, 700, "310.50")


@reads("Due by June\n4,180.00")
def text_whited_out_and_typed_again(canvas):
    for amount in ("4,760.00", "4,180.00"):
        canvas.setFillGray(1)
        canvas.rect(50, 660, 200, 60, stroke=0, fill=1)
        canvas.setFillGray(0)
        canvas.drawString(60, 700, "Due by June")
        canvas.drawString(60, 670, amount)


@reads("Send 14 pallets.")
def text_clipped_or_cropped_away(canvas):
    canvas.setCropBox((0, 200, 595, 842))
    canvas.drawString(60, 100, "Printer's proof")
    frame = canvas.beginPath()
    frame.rect(50, 690, 300, 30)
    canvas.clipPath(frame, stroke=0)
    canvas.drawString(60, 700, "Send 14 pallets.")
    canvas.drawString(60, 660, "Send 700 pallets.")


@reads("The lease runs for ~~ten~~ four years.")
def struck_out(canvas):
    canvas.drawString(60, 700, "The lease runs for ten four years.")
    start = 60 + canvas.stringWidth("The lease runs for ")
    canvas.line(start, 703, start + canvas.stringWidth("ten"), 703)


@reads("Keep the gate shut.\nRing the bell twice.")
def white_on_dark_and_underlined(canvas):
    canvas.rect(50, 692, 200, 22, stroke=0, fill=1)
    canvas.setFillGray(1)
    canvas.drawString(60, 700, "Keep the gate shut.")
    canvas.setFillGray(0)
    canvas.drawString(60, 660, "Ring the bell twice.")
    canvas.line(60, 658, 145, 658)


@reads("The hoist takes 250 kilograms.")
def bold_by_overprinting(canvas):
    for shift in (0, 0.3, 0.6):
        canvas.drawString(60 + shift, 700, "The hoist takes 250 kilograms.")


@reads("Berth: East basin")
def a_drop_down_shows_its_label(canvas):
    canvas.drawString(60, 700, "Berth:")
    options = [["West basin", "w"], ["East basin", "e"]]
    canvas.acroForm.choice(name="b", value="e", options=options, x=95, y=694, height=18)


@reads("Sacks sent: 72\nSacks lost: 3")
def fields_far_from_their_labels(canvas):
    for row, (label, value) in enumerate([("Sacks sent:", "72"), ("Sacks lost:", "3")]):
        canvas.drawString(60, 700 - 40 * row, label)
        canvas.acroForm.textfield(name=f"f{row}", value=value, x=420, y=694 - 40 * row, height=18)


@reads("☐ Pilot\n☑ Tug")
def check_boxes(canvas):
    for row, label in enumerate(["Pilot", "Tug"]):
        canvas.acroForm.checkbox(name=label, checked=bool(row), x=60, y=697 - 30 * row, size=12)
        canvas.drawString(78, 700 - 30 * row, label)


@reads("Odometer 061250")
def typed_on_a_blank(canvas):
    canvas.drawString(60, 700, "Odometer ____________")
    canvas.freeTextAnnotation("061250", "/Helv 10 Tf 0 g", (112, 697, 170, 711))


@reads("Crop | Acres | Yield\nOats | 40 | 3.1\nRye | 25 | 2.8\nPeas | 18 | 1.9\nCOPY")
def a_watermark_over_a_table(canvas):
    rows = [["Crop", "Acres", "Yield"], ["Oats", "40", "3.1"], ["Rye", "25", "2.8"]]
    grid(canvas, [*rows, ["Peas", "18", "1.9"]])
    canvas.setFillGray(0.85)
    canvas.translate(120, 600)
    canvas.rotate(35)
    canvas.setFont("Helvetica-Bold", 60)
    canvas.drawString(0, 0, "COPY")


@reads(
    "Yard | Jan | Feb | Mar\nHill | 305 | 118 | 642\nDale | 271 | 930 | 455\nFen | 186 | 207 | 513"
)
def columns_one_space_apart(canvas):
    rows = ["Yard Jan Feb Mar", "Hill 305 118 642", "Dale 271 930 455", "Fen 186 207 513"]
    for row, line in enumerate(rows):
        for x, text in zip((60, 110, 131, 152), line.split(), strict=True):
            canvas.drawString(x, 700 - 13 * row, text)


@reads(filler(1, 12))
def line_numbers_in_the_margin(canvas):
    for row, line in enumerate(textwrap.wrap(filler(1, 12), 80)):
        canvas.drawRightString(45, 700 - 13 * row, str(row + 1))
        canvas.drawString(70, 700 - 13 * row, line)


@reads(
    "The ferry will not sail until the ramp has been mended and passed by the surveyor. "
    "Foot passengers may take the launch from the steps beside the old customs house."
)
def two_short_columns(canvas):
    left = [
        "The ferry will not sail until the",
        "ramp has been mended and",
        "passed by the surveyor.",
    ]
    right = [
        "Foot passengers may take the",
        "launch from the steps beside",
        "the old customs house.",
    ]
    for row, pair in enumerate(zip(left, right, strict=True)):
        for x, text in zip((60, 240), pair, strict=True):
            canvas.drawString(x, 700 - 12 * row, text)


@pytest.mark.parametrize("name", CASES)
def test_a_page_is_read_as_it_looks(tmp_path, name):
    draw, expected = CASES[name]
    text = text_of(drawn(tmp_path / "a.pdf", draw))
    if "|" in expected:
        assert text == expected
    else:
        assert text.replace(" | ", " ").split() == expected.split()


def test_a_footnote_mark_is_no_digit_of_its_number(tmp_path):
    text_of(drawn(tmp_path / "a.pdf", footnote_mark))
    assert Library.open().search("58", mode="keyword")
    assert not Library.open().search("582", mode="keyword")


def test_a_spread_is_read_one_side_after_the_other(tmp_path):
    def draw(canvas):
        for side, rows in enumerate([["Coal", "Salt", "Wool"], ["Iron", "Clay", "Hemp"]]):
            canvas.saveState()
            canvas.translate(595 * side, 0)
            write(canvas, filler(side, 8), 790)
            grid(canvas, [["Cargo", "Tonnes"], *([name, f"{side + 1}00"] for name in rows)], 640)
            write(canvas, filler(side + 2, 8), 540)
            canvas.restoreState()

    text = text_of(drawn(tmp_path / "a.pdf", draw, pagesize=(1190, 842)))
    order = filler(0, 1), "Wool | 100\n", filler(2, 1), filler(1, 1), "Hemp | 200\n", filler(3, 1)
    places = [text.index(part) for part in order]
    assert places == sorted(places)


@needs_ocr
@pytest.mark.parametrize("layer", [False, True])
def test_a_stamped_scan_is_read_once_with_its_stamp(tmp_path, layer):
    sentence = "The barge was insured for 27,300 pounds against fire and flood."
    picture = pdfium.PdfDocument(pdf(tmp_path / "paper.pdf", sentence))[0].render(3).to_pil()

    def draw(canvas):
        canvas.drawInlineImage(picture, 0, 0, 595, 842)
        canvas.drawString(60, 40, "Registry copy, shelf 12")
        if layer:
            canvas.drawString(60, 720, sentence, mode=3)

    text = text_of(drawn(tmp_path / "a.pdf", draw))
    assert (text.count("27,300 pounds"), text.count("shelf 12")) == (1, 1)


def test_the_files_of_a_portfolio_are_read(cli, tmp_path):
    cover = pdfium.PdfDocument(pdf(tmp_path / "cover.pdf", "Open this in a portfolio viewer."))
    cover.new_attachment("report.pdf").set_data(ENGLISH.read_bytes())
    cover.new_attachment("notes.bin").set_data(b"\x00\x01")
    cover.save(tmp_path / "all.pdf")
    [result] = cli("ingest", "all.pdf", "--json").json["files"]
    assert (result["pages"], "notes.bin" in result["message"]) == (6, True)
    [hit] = cli("search", "Kittiwake ferry", "-k", 1, "--json").json["results"]
    assert (hit["page"], hit["page_label"]) == (3, "report.pdf p. 2")


def test_an_xfa_form_is_named_and_its_notice_not_stored(cli, tmp_path):
    def draw(canvas):
        canvas.drawString(60, 700, "Please wait. Your viewer cannot show this form.")
        template = canvas._doc.Reference(PDFStream(content="<xdp:xdp/>"))
        canvas._doc.Catalog.AcroForm = PDFDictionary({"Fields": PDFArray([]), "XFA": template})

    result = cli("ingest", drawn(tmp_path / "a.pdf", draw))
    assert (result.code, "XFA form" in result.err, Library.open().documents()) == (1, True, [])


def test_a_file_locked_with_a_certificate_asks_for_no_password(cli, tmp_path):
    path = pdf(tmp_path / "a.pdf", "Secret.", encrypt="word")
    path.write_bytes(path.read_bytes().replace(b"/Standard", b"/PubSec  "))
    result = cli("ingest", path)
    assert (result.code, "certificate" in result.err, "--password" in result.err) == (
        1,
        True,
        False,
    )


def test_unmapped_glyphs_are_named_and_not_stored(cli, tmp_path):
    def garbled(canvas):
        write(canvas, "Wkh txlfn eurzq ira mxpsv ryhu wkh odcb grj zklfk vohhsv. " * 5)

    path = drawn(tmp_path / "a.pdf", lambda canvas: write(canvas, filler(1)), garbled)
    [result] = cli("ingest", path, "--ocr", "never", "--json").json["files"]
    assert "2" in result["message"] and "txlfn" not in cli("show", "a", "--page", 2).out
