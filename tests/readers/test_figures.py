"""Charts and pictures: their words, and a model that looks at them."""

import base64
import io
import json

import pytest
from PIL import Image, ImageDraw, ImageFont
from reportlab.lib.utils import ImageReader

from reactcli import Library
from tests.pdfs import drawn, filler, needs_ocr, write
from tests.server import Reply, act, final

BARS = {"Skerry": 140, "Holm": 95, "Ness": 60}


def columns(canvas):
    write(canvas, f"{filler(1, 4)}\nAs Figure 2 shows, the docks are old.")
    for at, value in enumerate(BARS.values()):
        canvas.rect(120 + 90 * at, 400, 40, value, stroke=0, fill=1)
        canvas.drawCentredString(140 + 90 * at, 404 + value, str(value))
    for at, name in enumerate(BARS):
        canvas.drawCentredString(140 + 90 * at, 388, name)
    write(canvas, "Figure 1. Sailings by route", 360)


def pictured(canvas):
    image = Image.new("RGB", (900, 500), "white")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(44)
    pen.rectangle((400, 60, 800, 140), "navy")
    pen.text((30, 75), "Drydock 378", "black", font)
    write(canvas, f"{filler(2, 4)}\nFigure 2. Repairs")
    canvas.drawImage(ImageReader(image), 80, 400, 360, 200)


@pytest.fixture
def charts(tmp_path):
    def with_logo(draw):
        logo = ImageReader(Image.new("RGB", (9, 9), "teal"))
        return lambda canvas: (draw(canvas), canvas.drawImage(logo, 380, 20, 190, 130))

    pages = columns, pictured, lambda canvas: write(canvas, filler(3))
    library = Library.open()
    library.ingest(drawn(tmp_path / "charts.pdf", *map(with_logo, pages)))
    return library


def images(request):
    contents = [m["content"] for m in request["messages"] if isinstance(m["content"], list)]
    return [part["image_url"]["url"] for parts in contents for part in parts if "image_url" in part]


def test_a_chart_keeps_each_value_by_its_label_and_a_logo_is_no_figure(charts):
    first, second, third = charts.pages("charts")
    [figure] = first.figures
    assert first.text[figure.start : figure.end] == "Skerry: 140\nHolm: 95\nNess: 60"
    assert figure.caption == "Figure 1. Sailings by route"
    assert (len(second.figures), third.figures) == (1, [])
    assert charts.search("What does figure 2 show?")[0].page == 2


@needs_ocr
def test_words_in_a_picture_are_found_and_never_confirmed(charts):
    assert charts.search("drydock", mode="keyword")[0].page == 2
    [found] = charts.check("The drydock had 378 repairs.").findings
    assert (found.verdict, found.pictured) == ("unplaced", True)


def test_a_model_that_sees_gets_the_newest_pictures_and_the_log_none(cli, server, charts, home):
    views = [{"page": 3}, {"page": 2}, {"page": 1, "figure": 1}]
    server.script(*(act("view_page", view) for view in views), final("Holm had 95, and 7 ran [3]."))
    data = cli("ask", "Which sailings?", "--vision", "--json").json
    sent = images(server.requests[-1])
    crop = Image.open(io.BytesIO(base64.b64decode(sent[-1].partition(",")[2])))
    assert len(sent) == 2 and crop.width > crop.height
    assert [(f["verdict"], f["pictured"]) for f in data["findings"]][1] == ("unplaced", True)
    assert (data["unsupported"], data["citations"][0]["pictured"]) == ([], True)
    assert data["steps"][2]["picture"] == "charts.pdf#page=1&figure=1"
    cli("export", "--format", "finetune", "--out", "a.jsonl")
    assert "base64" not in (home.parent / "a.jsonl").read_text()
    cli("export", "--out", "a.html")
    assert "The evidence, marked" in (home.parent / "a.html").read_text()


def test_a_picture_follows_all_the_results_of_native_calls(cli, server, charts):
    server.script(Reply("", (("view_page", {"page": 2}), ("calculate", {"expression": "1+1"}))))
    server.script("It is navy [1].")
    assert cli("ask", "Colour?", "--vision", "--protocol", "tools").code == 0
    roles = [message["role"] for message in server.requests[-1]["messages"]]
    assert (roles[-3:], len(images(server.requests[-1]))) == (["tool", "tool", "user"], 1)


def test_a_model_that_cannot_see_points_at_the_figure(cli, server, charts):
    server.script(act("doc_search", "figure 2 repairs"), final("NOT FOUND."))
    assert "may be in the figure on page 2" in cli("ask", "What colour is the bar?").out
    assert "view_page" not in json.dumps(server.requests)
    assert cli("open", 1, "--json").json["page"] == 2
    assert "--projector" in cli("ask", "Colour?", "--model", "local", "--vision").err
