import pytest
from openpyxl import load_workbook

from reactcli import Library
from reactcli.jobs.fields import listed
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
    assert (source[8].value, source[-1].hyperlink.target.endswith("auk.pdf")) == (
        "Depreciation",
        True,
    )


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
    "typed", ["a\nb c\n", "a, b c", "1. a\n2) b c", 'Field\n"a",\nb c,', "a;b c"]
)
def test_a_list_of_fields_as_people_type_it(typed):
    assert listed(typed) == ["a", "b c"]


@pytest.mark.parametrize(
    "option",
    [("--field", "a = a + 1"), ("--field", "a = b /"), ("--field", "a", "--period", "soon"), ()],
)
def test_a_wrong_field_or_period_is_named(cli, option):
    assert cli("extract", *option, "--no-model").code == 2
