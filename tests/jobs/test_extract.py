import pytest
from openpyxl import load_workbook

from reactcli import Library
from reactcli.jobs.extract.fields import listed
from tests.pdfs import CASH_FLOW, statement
from tests.server import Fault, act, final

READ = act("read_page", {"page": 1})


@pytest.fixture(autouse=True)
def reports(tmp_path):
    prose = "Auditor: Wren and Partners"
    other = [
        ["Depreciation", "912", "877"] if r[0] == "Depreciation" else r for r in CASH_FLOW[:-1]
    ]
    files = statement(tmp_path / "tern.pdf", prose=prose), statement(tmp_path / "auk.pdf", other)
    Library.open().ingest(files)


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


def test_a_workbook_has_numbers_live_formulas_and_sources(cli, tmp_path):
    (tmp_path / "f.txt").write_text(
        "- dividends per share\r\n- cover = depreciation / net income\r\n"
    )
    assert cli("extract", "--fields", "f.txt", "--no-model", "--out", "a.xlsx").code == 0
    figures, sources = load_workbook(tmp_path / "a.xlsx")
    assert [cell.value for cell in figures[2]][:6] == ["auk.pdf", "2023", "$", None, 912e6, 1240e6]
    assert "E2/F2" in figures["G2"].value and "Not found" in figures["D2"].comment.text
    source = sources[int(figures["E2"].hyperlink.location.removeprefix("Sources!A"))]
    assert source[8].value == "Depreciation"
    assert source[-1].hyperlink.target == (tmp_path / "auk.pdf").as_uri()


def test_the_model_is_asked_only_what_code_cannot_decide_and_only_once(cli, server):
    command = ("extract", "--field", "depreciation", "--field", "capex", "--doc", "tern", "--json")
    server.script(Fault(401), READ, final("$530 million [1]"))
    assert cli(*command).code == 1
    for _ in range(2):
        found = cli(*command).json["results"][1]
        assert (found["value"], found["by"], found["row"]) == (
            530e6,
            "model",
            "Purchases of vessels",
        )
    assert len(server.requests) == 3


@pytest.mark.parametrize("answer", ["$777 million [1]", "$415 million [1]", "Heron and Sons [1]"])
def test_a_models_value_must_pass_the_check(cli, server, answer):
    server.script(READ, final(answer), final(answer))
    [found] = cli("extract", "--field", "capex", "--doc", "tern", "--json").json["results"]
    assert (found["status"], found["printed"]) == ("not_found", None)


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
        ("tax rate - interest rate", 21, "%"),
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
