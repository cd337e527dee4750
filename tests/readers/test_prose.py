"""Layout may improve on the order in which a page is drawn. It may never lose or mix words."""

import random
import textwrap

import pypdfium2
import pytest
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from tests.offices import cells
from tests.pdfs import drawn, filler, grid, text_of

ROWS = [["Item", "2024", "2023"], ["Dues", "1,204", "1,110"], ["Fares", "860", "790"]]
ROWS += [["Rents", "415", "402"], ["Other", "77", "65"]]
TABLE = "\n".join(map(" | ".join, ROWS))


def lines(canvas, texts, x=60, y=720, step=13):
    for at, text in enumerate(texts):
        canvas.drawString(x, y - step * at, text)


def read(tmp_path, draw):
    return text_of(drawn(tmp_path / "a.pdf", draw))


def test_a_font_of_signs_does_not_reach_into_the_next_line(tmp_path):
    tall = TTFont("Tall", "VeraIt.ttf")  # embedded, so the machine's fonts play no part
    tall.face.descent = tall.face.bbox[1] = -971
    registerFont(tall)

    def draw(canvas):
        for y, before, after in (
            (720, "We state the problem ", " as a set of"),
            (708, "rules ", " here."),
        ):
            line = canvas.beginText(60, y)
            for font, text in (("Times-Roman", before), ("Tall", "P"), ("Times-Roman", after)):
                line.setFont(font, 10)
                line.textOut(text)
            canvas.drawText(line)

    path = drawn(tmp_path / "a.pdf", draw)
    with pypdfium2.PdfDocument(path) as file:
        assert file[0].get_textpage().get_charbox(21, loose=True)[1] < 712
    assert text_of(path).split() == "We state the problem P as a set of rules P here.".split()


@pytest.mark.parametrize("seed", range(4))
def test_a_column_of_prose_beside_a_table_stays_whole(tmp_path, seed):
    prose, rng = filler(seed, 8), random.Random(seed)

    def column(canvas):
        canvas.setFont("Helvetica", 10)
        lines(canvas, textwrap.wrap(prose, 44), 50, 730)

    def table(canvas):
        for at, row in enumerate(ROWS):
            for left, text in zip((275, 360, 430), row, strict=True):
                canvas.drawString(left, 704 - 16 * at, text)

    text = read(tmp_path, lambda canvas: [draw(canvas) for draw in rng.sample([column, table], 2)])
    assert prose in text.replace("\n", " ") and TABLE in text


@pytest.mark.parametrize(
    ("end", "start", "expected"),
    [
        ("a balance of -", "4.2 million.", "of -4.2 million"),
        ("a balance of -$", "5.5 million.", "of -$5.5 million"),
        ("a range of 10-", "15 million.", "of 10-15 million"),
        ("one result -", "12 ships left.", "result - 12 ships"),
    ],
)
def test_a_sign_at_the_end_of_a_line(tmp_path, end, start, expected):
    opening = "The accounts of the northern harbour for the whole year show "
    assert expected in read(tmp_path, lambda canvas: lines(canvas, [opening + end, start]))


@pytest.mark.parametrize(("grey", "size", "angle"), [(0.8, 20, 0), (0, 60, 0), (0.7, 12, 35)])
def test_a_watermark_stays_out_of_a_table(tmp_path, grey, size, angle):
    def draw(canvas):
        grid(canvas, ROWS)
        canvas.setFillGray(grey)
        canvas.setFont("Helvetica", size)
        for copy in range(3 if angle else 1):
            canvas.saveState()
            canvas.translate(130 + 110 * copy, 655)
            canvas.rotate(angle)
            canvas.drawString(0, 0, f"DRAFT COPY {copy + 7}")
            canvas.restoreState()

    assert read(tmp_path, draw).startswith(f"{TABLE}\nDRAFT COPY 7")


@pytest.mark.parametrize(
    ("texts", "numbers", "step"),
    [
        (
            [
                "The tenant pays a deposit of",
                "500 pounds, which is held for a term of",
                "12 months.",
            ],
            3,
            24,
        ),
        (["Q. Who was there?", "A. There were", "4 of us.", "Q. Thank you."], 4, 24),
        (["The Court finds as follows.", "Both claims fail.", "Costs are reserved."], 28, 14),
    ],
)
def test_line_numbers_are_left_out(tmp_path, texts, numbers, step):
    def draw(canvas):
        lines(canvas, map(str, range(1, numbers + 1)), 40, step=24)
        lines(canvas, texts, 80, step=step)

    assert read(tmp_path, draw).split() == " ".join(texts).split()


def test_short_columns_drawn_line_by_line(tmp_path):
    left = ["The north quay was rebuilt by the", "Harbour Board in 2019."]
    right = ["The south quay stays closed until", "March of next year."]

    def draw(canvas):
        for at in range(2):
            lines(canvas, [left[at]], 60, 720 - 13 * at)
            lines(canvas, [right[at]], 300, 720 - 13 * at)

    assert read(tmp_path, draw) == f"{' '.join(left)}\n{' '.join(right)}"


@pytest.mark.parametrize("by_font", [False, True])
def test_japanese_from_top_to_bottom(tmp_path, by_font):
    columns = [
        "吾輩は港の灯台守である。",
        "名前はまだ無いが、毎晩百四十三段の階段を上り",
        "下りする。",
        "冬は風が強い。",
    ]
    font = UnicodeCIDFont("HeiseiKakuGo-W5" if by_font else "HeiseiMin-W3", isVertical=by_font)
    registerFont(font)

    def draw(canvas):
        canvas.setFont(font.fontName, 12)
        for at, column in enumerate(columns):
            # PDFium drops a lone character of a font that this machine lacks, hence the space.
            pieces = [column] if by_font else [f"{character} " for character in column]
            lines(canvas, pieces, 500 - 20 * at, 760)

    assert read(tmp_path, draw).splitlines() == [columns[0], columns[1] + columns[2], columns[3]]


@pytest.mark.parametrize("space", [" ", ""])
def test_korean_that_wraps_inside_a_word(tmp_path, space):
    texts = ["가람시는 지난해 봄부터 하천을 따라 수위계를 세우고 새로운 조기경"]
    texts += [f"보를 시작하였으며 시민에게 측정값을 오 분마다 빠짐없이 알리는 일을{space}"]
    texts += ["맡았다. 조기경보를 받는 시민은 해마다 조금씩 늘어나고 있다고 밝혔습", "니다."]

    def draw(canvas):
        canvas.setFont("HYSMyeongJo-Medium", 10)
        lines(canvas, texts)

    text = read(tmp_path, draw)
    assert (
        "새로운 조기경보를 시작" in text and "일을 맡았다" in text and text.endswith("밝혔습니다.")
    )


def test_a_page_number_takes_in_no_title(tmp_path):
    def draw(canvas):
        lines(canvas, ["60"], 20, 30)
        canvas.setFont("Helvetica-Bold", 18)
        lines(canvas, ["Company balance sheet"], 60, 780)
        canvas.setFont("Helvetica", 10)
        lines(canvas, ["It was signed in April."], 60, 300)

    assert "Company balance sheet" in read(tmp_path, draw).splitlines()


def test_a_heading_at_the_margin_stays_over_its_centred_table(tmp_path):
    def draw(canvas):
        canvas.setFont("Helvetica-Bold", 24)
        lines(canvas, ["Annual report of the Cedar harbour"], 150, 780)
        canvas.setFont("Helvetica", 10)
        lines(canvas, ["Fees"], 20, 720)
        grid(canvas, ROWS)

    assert read(tmp_path, draw).endswith(f"Fees\n{TABLE}")


def test_one_column_is_read_from_the_top_however_it_is_drawn(tmp_path):
    texts = ["Leases", "The office is leased for ten years.", "Grants", "None came in this year."]

    def draw(canvas):
        for at in (0, 2, 3, 1):
            lines(canvas, [texts[at]], y=700 - 40 * at)

    assert read(tmp_path, draw).splitlines() == texts


def test_a_table_carries_on_under_a_groups_label(tmp_path):
    def first(canvas):
        lines(canvas, ["(in millions of euros)"], y=220)
        grid(canvas, ROWS, 200)

    def second(canvas):
        grid(canvas, [["Financing"], ["Loans", "311", "290"], ["Leases", "45", "41"]], 720)

    cell = cells(drawn(tmp_path / "a.pdf", first, second))["311"]
    assert (cell.above, cell.value) == (("2024",), 311_000_000)
