"""Each number with its own meaning: its document's notation, its cell's unit, its table's scope."""

import random
from decimal import Decimal

import pytest

from reactcli.document.quantities import quantities, sole_quantity
from tests.offices import cells, ingested, page
from tests.pdfs import drawn, grid, pdf, write

GERMAN = "<p>Die Zahlen sind mit den Werten für das Vorjahr nicht zu vergleichen.</p>"


def verdicts(library, *claims, **options):
    return [library.check(claim, **options).claims[0].verdict for claim in claims]


@pytest.mark.parametrize("seed", range(5))
def test_a_number_has_one_value_in_every_notation(seed):
    rng = random.Random(seed)
    for _ in range(200):
        value = Decimal(rng.randrange(1, 10 ** rng.randint(1, 12))).scaleb(-rng.randint(0, 4))
        for gap, mark in (",.", ".,", " ,", "\xa0,", "\u202f.", "'."):
            written = f"{value:,f}".translate(str.maketrans(",.", gap + mark))
            assert sole_quantity(written, mark).value == value, written
            assert [q.value for q in quantities(f"It was EUR {written}.", mark)] == [value], written


def test_a_plain_space_alone_does_not_join_two_numbers():
    assert [q.value for q in quantities("The axis shows 100 200 300.")] == [100, 200, 300]


@pytest.mark.parametrize(
    ("prose", "other", "value"),
    [
        ("", "1.204.500", 46_000),
        ("", "0,75", 46_000),
        ("<p>It rose by 3,5 %, then by 2,1 % and 0,4 %.</p>", "12", 46_000),
        (GERMAN, "12", 46_000),
        (GERMAN, "1,204.50", 46),
        ("<p>These are the weights.</p>", "12", 46),
        ("<p>These are the weights.</p>", "0,75", 46_000),
        ("<p>The sample cost EUR 12,50.</p>", "12", None),
    ],
)
def test_the_document_decides_what_a_point_means(tmp_path, prose, other, value):
    rows = [["Ort", "Wert"], ["Kiel", "46.000"], ["Jever", other]]
    assert cells(page(tmp_path / "a.html", prose, rows))["46.000"].value == value


def test_where_nothing_tells_a_number_gets_no_value(cli, tmp_path):
    path = page(tmp_path / "a.html", [["Ort", "Wert"], ["Kiel", "46.000"], ["Jever", "12"]])
    assert "decimals or thousands" in cli("ingest", path, "--json").json["files"][0]["message"]
    [table] = cli("tables", "a.html", "--json").json["tables"]
    assert [cell["value"] for cell in table["cells"] if cell["column"]] == [None, None, 12]
    assert cli("check", "-", "--json", stdin="Kiel has 46,000.").json["counts"]["confirmed"] == 0


def test_german_prose_confirms_an_english_claim_and_a_german_one(tmp_path):
    said = "<p>Der Umsatz betrug 2023 TEUR 4.215. Der Gewinn betrug 2023 1,5 Mio. EUR.</p>"
    library = ingested(page(tmp_path / "a.html", GERMAN, said))
    assert verdicts(
        library,
        "Umsatz was €4,215,000 in 2023.",
        "Umsatz was €4,215 in the year 2023.",
        "Umsatz 2023: 4.215 TEUR",
        "Der Umsatz ist 2023 mit 4.215.000 EUR ausgewiesen und das ist nicht viel.",
        figures_only=True,
    ) == ["confirmed", "contradicted", "confirmed", "confirmed"]


@pytest.mark.parametrize(
    ("caption", "header", "label", "printed", "value", "unit"),
    [
        ("", "2024 $’m", "Sales", "615", "615e6", "$"),
        ("", "2024 £000’s", "Sales", "615", "615e3", "GBP"),
        ("", "2024 TEUR", "Umsatz", "615", "615e3", "EUR"),
        ("", "2024 EUR", "Umsatz", "615", "615", "EUR"),
        ("Angaben in Mio. €", "2024", "Umsatz", "61,5", "61.5e6", "EUR"),
        ("(Rs. in Cr)", "2024", "Sales", "615", "615e7", "INR"),
        ("(₹ in lakhs)", "2024", "Sales", "1,23,456", "123456e5", "INR"),
        ("（単位：千円）", "2024", "売上高", "615", "615e3", "JPY"),
        ("Balances in CHF", "2024", "Cash", "615", "615", "CHF"),
        ("(US$ million)", "2024", "Earnings per share (cents)", "61.5", "0.615", "USD"),
        ("(€ million)", "2024", "Dividend, cents per share", "61", "0.61", "EUR"),
        ("(£m)", "2024", "Earnings per share (p)", "61.5", "0.615", "GBP"),
        ("(£m, except per share amounts in pence)", "2024", "Basic EPS", "61.5", "0.615", "GBP"),
        ("(Millions of yen)", "2024", "Employees", "6,150", "6150", None),
        ("(Millions of yen)", "2024", "Output (tonnes)", "6,150", "6150", None),
        ("(Millions of yen)", "2024", "Share price (yen)", "6,150", "6150", "JPY"),
        ("(Millions of yen)", "2024", "Employee benefits", "6,150", "6150e6", "JPY"),
        ("All figures in percent.", "2024", "Vacancy", "8.5", "8.5", "%"),
        ("", "2024 £m", "Return on capital employed", "16.4", "16.4", None),
        ("", "2024 £m", "Gross margin", "6,150", "6150e6", "GBP"),
        ("(€ million)", "2024", "Bonds denominated in euros", "615", "615e6", "EUR"),
        ("(In millions of yen and thousands of dollars)", "2024", "Sales", "$615", "615e3", "$"),
        ("(In millions of yen and thousands of dollars)", "2024", "Sales", "¥615", "615e6", "JPY"),
        ("(shares in thousands)", "2024", "Sales", "$615", "615", "$"),
        ("(shares in thousands)", "2024", "Shares in issue", "615", "615e3", None),
        ("(Dollars and shares in millions)", "2024", "Sales", "615", "615e6", "$"),
    ],
)
def test_a_unit_belongs_to_a_cell(tmp_path, caption, header, label, printed, value, unit):
    rows = [["", header], ["Costs of the year", "33"], [label, printed]]
    cell = cells(page(tmp_path / "a.html", f"<p>{caption}</p>", rows))[printed]
    assert (cell.value, cell.unit) == (Decimal(value), unit)


@pytest.mark.parametrize("header", ["Note", "Notes", "Note No.", "주석", ""])
def test_a_note_column_is_no_period(tmp_path, header):
    rows = [["", header, "2022 £’000", "2021 £’000"], ["Revenue", "6", "31,652", "21,660"]]
    rows += [["Earnings per share", "11", "0.19p", "0.06p"], ["Tax", "4,7", "624", "580"]]
    library = ingested(page(tmp_path / "a.html", rows))
    [found] = library.extract("earnings per share", periods=2022, model=False).results
    assert (found.value, found.unit, found.row) == (0.0019, "GBP", "Earnings per share")
    assert verdicts(library, "Revenue was £31,652,000 in 2022.") == ["confirmed"]
    assert "confirmed" not in verdicts(library, "Earnings per share were 11.", "Tax was 7.")


def test_tables_side_by_side_are_two_but_a_wide_one_is_one(tmp_path):
    two = [["Assets", "2024", "Debts", "2024"], ["Cash", "310", "Loans", "85"]]
    one = [["Winner", "Score", "Loser", "Score"], ["Ayr", "3", "Wick", "1"]]
    library = ingested(
        page(tmp_path / "a.html", [*two, ["Land", "40", "Tax", "9"]], "<p>And:", one)
    )
    assert [table.width for table in library.tables("a.html")] == [2, 2, 4]
    assert verdicts(library, "Loans were 85 in 2024.") == ["confirmed"]
    assert verdicts(library, "Cash was 85 in 2024.") == ["contradicted"]


@pytest.mark.parametrize("total", ["", "Due within a year"])
def test_a_group_ends_with_its_sum(tmp_path, total):
    rows = [["", "2024"], ["Creditors", ""], ["Trade", "310"], ["Tax", "85"], [total, "395"]]
    found = cells(page(tmp_path / "a.html", [*rows, ["Share capital", "70"]]))
    assert [found[text].group for text in ("85", "395", "70")] == ["Creditors", "Creditors", ""]


def test_a_group_ends_at_a_blank_line(tmp_path):
    rows = [["", "2024", "2023"], ["Creditors"], ["Trade", "310", "300"], ["Tax", "85", "80"]]
    rows += [["Loans", "12", "11"], [""], ["Share capital", "70", "71"]]
    found = cells(drawn(tmp_path / "a.pdf", lambda canvas: grid(canvas, rows)))
    assert (found["12"].group, found["70"].group) == ("Creditors", "")


@pytest.mark.parametrize("year", ["2023/2024", "2023-2024", "FY 2023/2024"])
def test_a_fiscal_year_in_full(tmp_path, year):
    library = ingested(
        page(tmp_path / "a.html", [["", year, "2022/2023"], ["Grants", "£820", "£790"]])
    )
    claims = "Grants were £820 in 2023/24.", "Grants were £820 in 2022/23."
    assert verdicts(library, *claims) == ["confirmed", "contradicted"]


def accounts(path, *statements):
    def draw(canvas, title, label, now, before):
        write(canvas, f"# {title}\n(in thousands of euros)", 780)
        grid(canvas, [["", "2024", "2023"], [label, now, before], ["Other", "12", "11"]])

    return drawn(path, *(lambda canvas, one=one: draw(canvas, *one) for one in statements))


def test_the_groups_accounts_go_before_the_parents(cli, tmp_path):
    library = ingested(
        accounts(
            tmp_path / "a.pdf",
            ("Consolidated balance sheet", "Total assets", "9,415", "8,120"),
            ("Company balance sheet", "Total assets", "5,233", "4,870"),
            ("Results by segment", "Ferries", "1,377", "1,290"),
        )
    )
    assert [table.scope for table in library.tables("a.pdf")] == ["group", "company", "segment"]
    assert verdicts(
        library,
        "Total assets were €9,415 thousand in 2024.",
        "Total assets were €5,233 thousand in 2024.",
        "Consolidated total assets were €5,233 thousand in 2024.",
        "The parent company's total assets were €5,233 thousand in 2024.",
        "The parent company's total assets were €9,415 thousand in 2024.",
    ) == ["confirmed", "unplaced", "contradicted", "confirmed", "contradicted"]
    checked = cli("check", "-", stdin="Total assets were €5,233 thousand in 2024.").out
    assert "page 2 (the parent company alone)" in checked
    fields = ["total assets", "total assets (parent company)"]
    results = library.extract(fields, periods=2024, model=False).results
    assert [(r.value, r.scope) for r in results] == [(9_415_000, "group"), (5_233_000, "company")]
    for query, scope in (("total assets", "group"), ("parent company total assets", "company")):
        assert cli("search", query, "--json").json["results"][0]["scope"] == scope


def test_korean_accounts_without_the_word_are_the_parents(tmp_path):
    def table(amount):
        return "<p>(단위: 억원)</p>", [["", "2024년", "2023년"], ["매출액", amount, "900"]]

    parts = ["<h2>2. 연결재무제표</h2>", *table("3,008"), "<h2>4. 재무제표</h2>", *table("2,090")]
    library = ingested(page(tmp_path / "a.html", *parts, "<h2>6. 배당</h2>", *table("77")))
    assert [table.scope for table in library.tables("a.html")] == ["group", "company", None]
    claims = (f"2024년 {scope} 매출액은 2,090억원이다." for scope in ("연결", "별도"))
    assert verdicts(library, *claims) == ["contradicted", "confirmed"]


def test_columns_may_have_scopes_and_a_lone_company_has_none(tmp_path):
    rows = [["", "Group 2024", "Company 2024"], ["Cash", "£9,415", "£5,233"]]
    library = ingested(page(tmp_path / "a.html", rows))
    assert verdicts(library, "Cash was £9,415 in 2024.", "Cash was £5,233 in 2024.") == [
        "confirmed",
        "unplaced",
    ]
    lone = accounts(tmp_path / "b.pdf", ("Standalone balance sheet", "Land", "7,733", "4,870"))
    assert verdicts(ingested(lone), "Land was €7,733 thousand in 2024.") == ["confirmed"]


def test_a_column_of_units_and_a_finer_figure_set_the_tables_scale_aside(tmp_path):
    units = [["", "Unit", "2024"], ["Price", "USD/t", "415"], ["Output", "kt", "1350"]]
    units += [["Fees", "USD 000", "77"], ["Sales", "", "560"]]
    finer = [["", "2024"], ["Costs", "911"], ["Tax", "52"], ["Shares (in thousands)", ""]]
    finer += [["Basic", "8,120"], ["Diluted", "8,300"], ["Dividends declared", "0.96"]]
    caption = "<p>(USD millions, unless the row says otherwise)</p>"
    found = cells(page(tmp_path / "a.html", caption, units, caption, finer))
    values = [found[text].value for text in ("415", "1350", "77", "560", "8,120", "0.96")]
    assert values == [415, 1350, 77_000, 560_000_000, 8_120_000, Decimal("0.96")]


def test_a_header_may_repeat_a_word_instead_of_merging_cells(tmp_path):
    rows = [["", "Group", "Group"], ["£m", "2024", "2023"], ["Cash", "88.1", "70.3"]]
    cell = cells(page(tmp_path / "a.html", rows))["70.3"]
    assert (cell.above, cell.value) == (("Group", "2023"), 70_300_000)


@pytest.mark.parametrize(
    ("headers", "values"),
    [
        (["2024", "2023"], [1_472_000, 685_000]),
        (["Sales FY24", "Sales FY23"], [1_472_000, 685_000]),
        (["Tonnage", "Price"], [1_472_000, 685]),
    ],
)
def test_a_unit_set_over_one_column_holds_for_its_other_periods(tmp_path, headers, values):
    rows = [["", *headers], ["", "(in thousands)", ""], ["Ferries", "1,472", "685"]]
    found = cells(page(tmp_path / "a.html", [*rows, ["Freight", "310", "295"]]))
    assert [found["1,472"].value, found["685"].value] == values


def test_a_clauses_number_is_no_figure(tmp_path):
    notes = "<h2>2.15 Leases</h2><p>None.</p><h2>2.16 Revenue</h2><p>2.5 million came in.</p>"
    library = ingested(page(tmp_path / "a.html", notes))
    claims = "Revenue was 2.16.", "Revenue was 2.5 million."
    assert verdicts(library, *claims) == ["not_found", "confirmed"]


def test_a_lakh_crore_is_one_scale():
    assert [q.value for q in quantities("₹2.85 lakh crore")] == [2_850_000_000_000]


@pytest.mark.parametrize(("heading", "is_own"), [("References", False), ("Findings", True)])
def test_a_cited_title_is_not_what_the_paper_says(tmp_path, heading, is_own):
    title = "Salt marshes shelter young eels."
    own = "We counted the young eels of the Tarn salt marshes, and of its open shore."
    text = f"# Method\n{own}", f"# {heading}\n{title}"
    library = ingested(pdf(tmp_path / "a.pdf", *text))
    assert verdicts(library, title) == ["confirmed" if is_own else "unplaced"]
    assert library.search("Do salt marshes shelter young eels?")[0].page == (2 if is_own else 1)
    assert library.search("Is a work cited on whether salt marshes shelter eels?")[0].page == 2
