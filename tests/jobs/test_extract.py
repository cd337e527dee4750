import re

import pytest
from openpyxl import load_workbook

from reactcli import Library
from reactcli.jobs.extract.fields import listed
from tests.pdfs import CASH_FLOW, statement
from tests.server import Fault, act, final
from tests.texts import table

READ = act("read_page", {"page": 1})


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder, prose = tmp_path_factory.mktemp("reports"), "Auditor: Wren and Partners"
    other = [
        ["Depreciation", "912", "877"] if r[0] == "Depreciation" else r for r in CASH_FLOW[:-1]
    ]
    return statement(folder / "tern.pdf", prose=prose), statement(folder / "auk.pdf", other)


@pytest.fixture(autouse=True)
def reports(ingested, files):
    ingested(*files)


def values(result):
    return [found["value"] for found in result.json["results"]]


def test_code_finds_the_row_and_the_periods_column(cli):
    fields = (
        "net income",
        "cash from operations",
        "purchases of vessels",
        "dividends per share",
        "goodwill",
    )
    named = [part for field in fields for part in ("--field", field)]
    result = cli("extract", *named, "--period", "FY22", "--doc", "tern", "--no-model", "--json")
    assert values(result) == [-310_000_000, 339_000_000, 415_000_000, 1.2, None]
    first = result.json["results"][0]
    assert (first["printed"], first["column"]) == ("$ (310)", "Year ended December 31, 2022")
    [text] = Library.open().extract("auditor", documents="tern", model=False).results
    assert (text.printed, text.value, text.page) == ("Wren and Partners", None, 1)


def test_a_workbook_has_numbers_live_formulas_and_sources(cli, tmp_path, files):
    (tmp_path / "f.txt").write_text(
        "- dividends per share\r\n- cover = depreciation / net income\r\n"
    )
    assert cli("extract", "--fields", "f.txt", "--no-model", "--out", "a.xlsx").code == 0
    figures, sources = load_workbook(tmp_path / "a.xlsx")
    assert [cell.value for cell in figures[2]][:6] == ["auk.pdf", "2023", "$", None, 912e6, 1240e6]
    assert "E2/F2" in figures["G2"].value and "Not found" in figures["D2"].comment.text
    source = sources[int(figures["E2"].hyperlink.location.removeprefix("Sources!A"))]
    assert source[8].value == "Depreciation"
    assert source[-1].hyperlink.target == files[1].as_uri()


def test_the_model_picks_only_what_code_cannot_decide_and_only_once(cli, server):
    fields = ("--field", "depreciation", "--field", "ships bought")
    command = ("extract", *fields, "--doc", "tern", "--json")
    server.script(Fault(401), "Purchases of vessels")
    assert cli(*command).code == 1
    for _ in range(2):
        found = cli(*command).json["results"][1]
        assert (found["value"], found["by"]) == (530e6, "model")
    assert len(server.requests) == 2 and "Sales of land" in server.prompt()


def test_a_pick_that_the_embedder_does_not_second_stays_empty(cli, server):
    server.script("Depreciation", READ, final("Depreciation was $655 million [1]"))
    [found] = cli("extract", "--field", "ships bought", "--doc", "tern", "--json").json["results"]
    assert (found["status"], found["value"]) == ("not_found", None)
    assert "The nearest are Purchases of vessels" in found["note"]


@pytest.mark.parametrize(
    ("answer", "printed"),
    [
        ("$530 million [1]", "(530)"),
        ("Wren and Partners [1]", "Wren and Partners"),
        ("$777 million [1]", None),
        ("$415 million [1]", None),
        ("Heron and Sons [1]", None),
    ],
)
def test_the_agents_value_must_pass_the_check(cli, server, answer, printed):
    server.script("None", READ, final(answer), final(answer))
    [found] = cli("extract", "--field", "ships bought", "--doc", "tern", "--json").json["results"]
    assert found["printed"] == printed


ACCOUNTS = """# Highlights
| | 2024 | 2023 |
|--|--|--|
| Adjusted operating profit | 990 | 910 |

# Consolidated income statement
| £000 | 2024 | Underlying 2023 | Total 2023 |
|--|--|--|--|
| Turnover | 8,400 | 7,900 | 7,900 |
| Cost of sales | (5,100) | (4,900) | (4,950) |
| Operating profit | 820 | 910 | 640 |
| Profit before tax | 700 | 800 | 530 |
| Taxation | 60 | (190) | (130) |
| Profit for the year | 760 | 610 | 400 |

# Consolidated balance sheet
| £000 | 2024 | 2023 |
|--|--|--|
| Stocks | 310 | 290 |
| Trade creditors | (450) | (420) |
| Net assets | 2,600 | 1,840 |

# Consolidated cash flow statement
| £000 | 2024 | 2023 |
|--|--|--|
| Increase in stocks | (20) | (15) |
| Net cash from operating activities | 900 | 700 |
| Purchase of tangible fixed assets | (240) | (200) |

# Company balance sheet
| £000 | 2024 | 2023 |
|--|--|--|
| Stocks | 12 | 11 |
| Total assets | 1,500 | 1,400 |
"""


def test_a_field_in_other_words_is_right_or_empty(tmp_path):
    (tmp_path / "british.md").write_text(ACCOUNTS)
    (library := Library.open()).ingest(tmp_path / "british.md")
    expected = {
        "revenue": (8400, 7900),
        "매출액": (8400, 7900),
        "cost of goods sold": (5100, 4950),
        "operating income": (820, 640),
        "adjusted operating profit": (990, 910),
        "income tax": (-60, 130),
        "net income": (760, 400),
        "inventories": (310, 290),
        "inventories (parent company)": (12, 11),
        "total equity": (2600, 1840),
        "capex": (240, 200),
        "total assets": (None, None),
        "accounts receivable": (None, None),
        "gross margin": (None, None),
    }
    results = library.extract(
        expected, periods=[2024, 2023], documents="british", model=False
    ).results
    found = {name: tuple(r.value for r in results if r.field == name) for name in expected}
    scale = dict.fromkeys(expected, 1000) | {"adjusted operating profit": 1}
    assert found == {n: tuple(v and v * scale[n] for v in both) for n, both in expected.items()}
    assert "The nearest are" in next(r.note for r in results if r.field == "total assets")


NOTES = """
# Note 3. Acquisition
| £000 | 2024 |
|--|--|
| Stocks | 44 |
| Total liabilities | (128) |

# Marine division
| £000 | 2024 | 2023 |
|--|--|--|
| Revenue | 5,100 | 4,700 |
| Order book | 2,210 | 1,980 |

# Five-year record
| £000 | 2024 | 2023 | 2022 |
|--|--|--|--|
| Net sales | 8,400 | 7,900 | 7,100 |
| Net debt | 510 | 640 | 700 |

# Outlook
| £000 | 2025 |
|--|--|
| Turnover | 9,000 |
"""


@pytest.mark.parametrize(
    ("field", "period", "value"),
    [
        ("revenue", 2022, 7_100_000),
        ("net debt", 2024, 510_000),
        ("trade payables", 2024, 450_000),
        ("total liabilities", 2024, None),
        ("order book", 2024, None),
        ("turnover", 2025, None),
    ],
)
def test_another_table_counts_only_if_it_agrees_with_the_statements(tmp_path, field, period, value):
    (tmp_path / "british.md").write_text(ACCOUNTS + NOTES)
    (library := Library.open()).ingest(tmp_path / "british.md")
    [found] = library.extract(field, periods=period, documents="british", model=False).results
    assert found.value == value


def test_a_quarterly_report_gives_only_its_own_quarter(tmp_path):
    ended = [f"{length} months ended September 30, 2024" for length in ("Three", "Nine")]
    income = table("Revenue | 130 | 380", "Net income | 7 | 12", header=f"| {' | '.join(ended)}")
    dates = "| September 30, 2024 | December 31, 2023"
    balance = table("Goodwill | 40 | 41", "Total assets | 713 | 701", header=dates)
    text = f"# Statements of operations{income}\n\n# Balance sheets{balance}"
    (tmp_path / "q3.md").write_text(re.sub(r"(202\d \|\n)(?=\| [RG])", r"\1|-|-|-|\n", text))
    (library := Library.open()).ingest(tmp_path / "q3.md")
    periods = "Q3 2024", "9M 2024", "Q2 2024", "Q3 2023"
    asked = library.extract(
        ["revenue", "total assets"], periods=periods, documents="q3", model=False
    )
    assert [found.value for found in asked.results] == [130, 713, 380, 713, None, None, None, None]


def test_a_papers_table_needs_no_period(tmp_path):
    rows = "Model | 2-hop | 4-hop", "--|--|--", "Baseline | 61.5 | 40.1", "Ours | 70.2 | 48.7"
    text = "Lee (2022) asks two-hop questions.\n\nTable 2: F1 on HOVER\n\n" + "\n".join(rows)
    (tmp_path / "paper.md").write_text(text)
    (library := Library.open()).ingest(tmp_path / "paper.md")
    fields = "ours, F1 on HOVER 4-hop", "F1 on HOVER 4-hop", "ours"
    results = library.extract(fields, documents="paper", model=False).results
    assert [(r.value, r.period) for r in results] == [(48.7, None), (None, None), (None, None)]
    assert "different values" in results[2].note


@pytest.mark.parametrize(
    "typed",
    [
        "a\nb c\n",
        "a,b c",
        "1. a\n2) b c",
        'Field\n"a",\nb c,',
        "a;b c",
        "Field,Notes\r\na,the first\r\nb c,",
        "Field, Notes\na, x\nb c, y",
        "a\tx, y\nb c\tz",
        'a;"x; y"\n;\nb c;z',
    ],
)
def test_a_list_of_fields_as_people_type_it(typed):
    assert listed(typed) == ["a", "b c"]


@pytest.mark.parametrize("typed", ["{}", "{}\n", '"{}",note\nb,', "- {}\n- b", "Field;Unit\n{};$"])
def test_a_comma_stays_in_a_fields_name(typed):
    name = "Property, plant and equipment"
    assert listed(typed.format(name)) in ([name], [name, "b"])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--field", "a = a + 1"), "formula of 'a' leads back to itself"),
        (("--field", "a = b /"), "formula of 'a' cannot be used: it is not a whole expression"),
        (("--field", "a", "--period", "soon"), "'soon' is no period"),
        ((), "Name 1 to 200 fields"),
    ],
)
def test_a_wrong_field_or_period_is_named(cli, options, cause):
    result = cli("extract", *options, "--no-model")
    assert (result.code, cause in result.err) == (2, True)


@pytest.mark.parametrize(
    ("formula", "value", "unit"),
    [
        ("revenue * tax rate", 500, "$"),
        ("revenue * (1 - tax rate)", 1500, "$"),
        ("revenue * 10%", 200, "$"),
        ("revenue / tax rate", 8000, "$"),
        ("tax rate - interest rate", 21, "pp"),
        ("tax rate + 5%", 30, "%"),
        ("1 - tax rate", 0.75, None),
        ("costs / revenue", 0.4, None),
    ],
)
def test_a_percentage_in_a_formula_is_a_ratio(tmp_path, formula, value, unit):
    [*_, found] = (
        Library.open()
        .extract(f"result = {formula}", documents=rates(tmp_path), model=False)
        .results
    )
    assert (found.value, found.unit) == (value, unit)


def test_a_workbook_holds_a_percentage_as_a_ratio(cli, tmp_path):
    cli(
        "extract",
        "--field",
        "tax = revenue * tax rate",
        "--doc",
        rates(tmp_path),
        "--no-model",
        "--out",
        "a.xlsx",
    )
    revenue, rate, tax = load_workbook(tmp_path / "a.xlsx", data_only=True).active[2][3:]
    assert (revenue.value, rate.value, rate.number_format, tax.value) == (2000, 0.25, "0.0#%", 500)


def rates(tmp_path):
    rows = (
        "Revenue | $2,000 | $1,700",
        "Costs | $800 | $750",
        "Tax rate | 25% | 21%",
        "Interest rate | 4% | 3%",
    )
    (tmp_path / "rates.md").write_text("\n".join(["Item | 2024 | 2023", "--|--|--", *rows]))
    Library.open().ingest(tmp_path / "rates.md")
    return "rates.md"
