"""`reactcli check`, over a library of several companies."""

import pytest
from openpyxl import load_workbook

from reactcli import Library
from tests.pdfs import CASH_FLOW, pdf, statement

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


def test_each_figure_is_traced_in_its_own_companys_report(cli, memo):
    checked = cli("check", memo, "--json")
    found = [f for claim in checked.json["claims"] for f in claim["findings"]]
    assert [(f["verdict"], f["document"]) for f in found] == [
        *[("confirmed", "one.pdf")] * 2,
        ("contradicted", "one.pdf"),
        ("contradicted", "two.pdf"),
        ("confirmed", "two.pdf"),
        ("not_found", None),
    ]
    assert (checked.code, checked.json["claims"][0]["verdict"]) == (3, "confirmed")
    assert (
        "6 figures: 3 confirmed, 0 unplaced, 1 not found, 2 contradicted." in cli("check", memo).out
    )


def test_stdin_and_a_pdf_are_memos_too(cli, memo, tmp_path):
    claim = "Depreciation was $912 million in 2023."
    assert cli("check", "-", "--doc", "two", stdin=claim).code == 0
    assert cli("check", "-", "--doc", "one", stdin=claim).code == 3
    assert cli("check", pdf(tmp_path / "m.pdf", "# Auk Lines", claim)).code == 0


def test_a_memo_in_the_library_does_not_confirm_itself(cli, memo, tmp_path):
    cli("ingest", pdf(tmp_path / "m.pdf", "Tern Shipping bought tugs for $4,321 million in 2023."))
    assert cli("check", "m.pdf").code == 3


def test_the_findings_go_to_a_file(cli, memo, tmp_path):
    for name in ("a.html", "a.xlsx"):
        assert cli("check", memo, "--out", name).code == 3
    html = (tmp_path / "a.html").read_text()
    assert html.count("data:image/png") == 5 and "<script>" not in html
    rows = list(load_workbook(tmp_path / "a.xlsx").active.values)
    assert rows[1][:2] + rows[1][4:7] == ("$655 million", "confirmed", "one.pdf", 1, "Depreciation")
    assert cli("check", memo, "--out", memo, "--format", "csv").code == 2
    assert memo.read_text() == MEMO
