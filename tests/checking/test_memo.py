"""`reactcli check`, over a library of several companies."""

import base64
import io
import re

import pytest
from openpyxl import load_workbook
from PIL import Image

from reactcli import Library
from reactcli.models import entailment
from tests import offices
from tests.pdfs import CASH_FLOW, drawn, filler, pdf, statement, write

MEMO = """# Two shippers

## Tern Shipping
Depreciation was **$655 million** in 2023, up 8.8%. It posted a net
income of $310 million in 2022.

## Auk Lines
Depreciation was $655 million in 2023. Purchases of vessels took $530 million in 2023.
Petrel's depreciation was $655 million in 2023. <script>
"""


@pytest.fixture
def memo(tmp_path):
    other = [["Depreciation", "912", "877"] if r[0] == "Depreciation" else r for r in CASH_FLOW]
    files = statement(tmp_path / "one.pdf"), statement(tmp_path / "two.pdf", other, "Auk Lines")
    Library.open().ingest(files)
    (tmp_path / "memo.md").write_text(MEMO)
    return tmp_path / "memo.md"


@pytest.mark.entailment
def test_each_figure_is_traced_in_its_own_companys_report(cli, memo):
    checked = cli("check", memo, "--json", "--figures-only")
    found = [f for claim in checked.json["claims"] for f in claim["findings"]]
    assert [(f["verdict"], f["document"]) for f in found] == [
        *[("confirmed", "one.pdf")] * 2,
        ("contradicted", "one.pdf"),
        ("contradicted", "two.pdf"),
        ("confirmed", "two.pdf"),
        ("not_found", None),
    ]
    assert (checked.code, checked.json["claims"][0]["verdict"]) == (3, "confirmed")
    printed = cli("check", memo, "--figures-only").out
    assert "6 figures: 3 confirmed, 0 unplaced, 1 not found, 2 contradicted." in printed
    assert [claim["verdict"] for claim in cli("check", memo, "--json").json["claims"]][:5] == [
        *("confirmed", "contradicted", "contradicted", "confirmed", "not_found")
    ]


def test_a_long_sentence_with_no_spaces_is_shown_by_its_start(cli, memo):
    sentence = "港の倉庫は火事で焼けたが" * 8 + "。"
    assert f"✗] {sentence[:20]}" in cli("check", "-", stdin=sentence).out


def test_stdin_and_a_pdf_are_memos_too(cli, memo, tmp_path):
    claim = "Depreciation was $912 million in 2023."
    assert cli("check", "-", "--doc", "two", stdin=claim).code == 0
    assert cli("check", "-", "--doc", "one", stdin=claim).code == 3
    assert cli("check", pdf(tmp_path / "m.pdf", "# Auk Lines", claim)).code == 0


def test_a_memo_in_the_library_does_not_confirm_itself(cli, memo, tmp_path):
    cli("ingest", pdf(tmp_path / "m.pdf", "Tern Shipping bought tugs for $4,321 million in 2023."))
    assert cli("check", "m.pdf").code == 3


@pytest.mark.entailment
def test_the_findings_go_to_a_file(cli, memo, tmp_path):
    for name in ("a.html", "a.xlsx"):
        assert cli("check", memo, "--out", name).code == 3
    html = (tmp_path / "a.html").read_text()
    assert html.count("data:image/png") == 5 and "<script>" not in html
    rows = list(load_workbook(tmp_path / "a.xlsx").active.values)
    assert rows[1][:2] + rows[1][4:7] == ("$655 million", "confirmed", "one.pdf", 1, "Depreciation")
    assert cli("check", memo, "--out", memo, "--format", "csv").code == 2
    assert memo.read_text() == MEMO


def test_the_picture_shows_the_evidence_on_a_page_in_the_markers_own_colour(cli, tmp_path):
    claim = "The harbour bought tugs for $4,321 million in 2023."

    def page(canvas):
        canvas.setFillColorRGB(1, 0.95, 0.61)
        canvas.rect(60, 740, 400, 30, stroke=0, fill=1)
        canvas.setFillColorRGB(0, 0, 0)
        write(canvas, claim, top=80)

    cli("ingest", drawn(tmp_path / "banner.pdf", page))
    assert cli("check", "-", "--figures-only", "--out", "a.html", stdin=claim).code == 0
    [data] = re.findall('data:image/png;base64,([^"]+)', (tmp_path / "a.html").read_text())
    shown = Image.open(io.BytesIO(base64.b64decode(data))).convert("L")
    assert shown.height < 150 and shown.getextrema()[0] < 128


TUGS = """Tern Shipping bought tugs for ${} million in 2023. The board was told of it in the spring,
and agreed that the older boats should be sold. Nobody expects further purchases before the harbour
has been dredged, which the council has put off again."""


@pytest.mark.parametrize("name", ["draft.md", "final.md", "-"])
def test_an_earlier_draft_is_no_source_under_any_name(cli, memo, tmp_path, name):
    (tmp_path / "draft.md").write_text(TUGS.format("4,321"))
    cli("ingest", "draft.md")
    edited = TUGS.format("4,321").replace("spring", "autumn")
    (tmp_path / name).write_text(edited)
    result = cli("check", name, "--json", stdin=edited)
    assert {claim["verdict"] for claim in result.json["claims"]} == {"not_found"}
    assert "draft of the memo: draft.md" in result.err


def test_a_longer_draft_with_the_memos_title_is_no_source(cli, memo, tmp_path):
    (tmp_path / "v1.md").write_text(f"# Note on tugs\n\n{TUGS.format('4,321')}")
    cli("ingest", "v1.md")
    cut = "# Note on tugs\n\nTern Shipping bought tugs for $4,321 million in 2023."
    assert cli("check", "-", "--json", stdin=cut).json["claims"][0]["verdict"] == "not_found"


def test_a_memo_may_quote_its_source_word_for_word(cli, tmp_path):
    cli(
        "ingest",
        pdf(tmp_path / "notice.pdf", f"{TUGS.format('4,321')} {filler(1)}".replace("\n", " ")),
    )
    assert cli("check", "-", stdin=TUGS.format("4,321")).code == 0


def test_no_break_spaces_are_spaces(cli, memo):
    def findings(text):
        [claim] = cli("check", "-", "--doc", "one", "--json", stdin=text).json["claims"]
        return [(found["verdict"], found["row"], found["column"]) for found in claim["findings"]]

    line = "Depreciation rose from $602 million in 2022 to $655 million in 2023."
    assert findings(line.replace(" ", "\xa0")) == findings(line)
    assert [found[0] for found in findings(line)] == ["confirmed"] * 2


def test_a_pound_sign_piped_in_windows_1252_is_no_dollar(cli, memo):
    piped = "Depreciation was £655 million in 2023.".encode("cp1252")
    [claim] = cli("check", "-", "--doc", "one", "--json", stdin=piped).json["claims"]
    assert (claim["findings"][0]["figure"], claim["verdict"]) == ("£655 million", "contradicted")


def test_an_empty_memo_and_a_word_memo_over_the_limit_are_refused(cli, memo, tmp_path, monkeypatch):
    empty = cli("check", "-", stdin=" \n")
    assert (empty.code, "memo is empty" in empty.err) == (2, True)
    monkeypatch.setattr("reactcli.jobs.memo.reading.MAX_CHARACTERS", 100)
    long = cli("check", offices.word(tmp_path / "long.docx", filler(1)))
    assert (long.code, "over the limit" in long.err) == (2, True)


def test_the_report_is_written_and_the_exit_code_kept_when_the_pipe_closes(
    cli, spawn, memo, tmp_path
):
    cli("check", "-", "--out", "r.csv", stdin="Tern Shipping paid $9,999 million in 2023.")
    process = spawn("check", memo, "--out", "r.csv")
    process.stdout.close()
    assert process.wait() == 3
    assert "$655 million,confirmed" in (tmp_path / "r.csv").read_text(encoding="utf-8")


def test_a_file_outside_doc_is_never_named(cli, memo):
    result = cli("check", "-", "--doc", "one", stdin="Auk Lines's depreciation was $912 million.")
    assert "about Auk Lines" in result.out and "two.pdf" not in result.out + result.err


@pytest.mark.parametrize(("count", "verdict"), [("7", "unplaced"), ("731", "not_found")])
def test_a_small_number_of_no_named_document_is_no_fault(cli, tmp_path, count, verdict):
    (tmp_path / "tern.md").write_text("The fleet has 9 ocean vessels.")
    (tmp_path / "auk.md").write_text("The crews are trained in Bergen.")
    cli("ingest", "tern.md", "auk.md")
    text = f"The fleet has {count} ocean vessels."
    [claim] = cli("check", "-", "--json", "--figures-only", stdin=text).json["claims"]
    assert claim["verdict"] == verdict
    assert "use --doc" in claim["findings"][0]["reason"]


def test_a_figure_in_a_row_that_was_read_as_text_is_no_fault(cli, tmp_path):
    row = "항만 건설 지방채 잔액 812.4 856.1 903.7 (예산대비, %) 31.2 32.0 33.5"
    (tmp_path / "채무.md").write_text(row, encoding="utf-8")
    cli("ingest", "채무.md")
    text = "항만 건설 지방채 잔액은 903.7억원이다."
    [claim] = cli("check", "-", "--json", "--figures-only", stdin=text).json["claims"]
    assert (claim["verdict"], claim["findings"][0]["quote"]) == ("unplaced", row)


@pytest.mark.parametrize(("rate", "verdict"), [("25%", "confirmed"), ("10%", "contradicted")])
def test_a_rise_between_two_years_runs_up_to_the_later(cli, tmp_path, rate, verdict):
    table = "| | 2021 | 2022 | 2023 |\n|---|---|---|---|\n| Visitors | 1,600 | 1,760 | 2,000 |\n"
    (tmp_path / "museum.md").write_text(table)
    cli("ingest", "museum.md")
    text = f"Visitors rose by {rate} between 2021 and 2023."
    [claim] = cli("check", "-", "--json", stdin=text).json["claims"]
    assert claim["verdict"] == verdict


@pytest.mark.parametrize(("figure", "verdict"), [("290", "confirmed"), ("2,130", "unplaced")])
def test_a_rise_in_a_heading_makes_no_level_a_change(cli, tmp_path, monkeypatch, figure, verdict):
    monkeypatch.setattr(entailment, "relation", lambda *_: entailment.Relation.LEANS)
    table = "| Service | 2022 | 2023 |\n|---|---|---|\n| Book loans | 1,840 | 2,130 |\n"
    (tmp_path / "library.md").write_text(f"## Loans increased\n\n{table}| Visits | 910 | 975 |\n")
    cli("ingest", "library.md")
    text = f"Book loans increased by {figure} in 2023."
    [claim] = cli("check", "-", "--json", stdin=text).json["claims"]
    assert claim["verdict"] == verdict
