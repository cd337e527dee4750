"""Workbooks and CSV files, as people lay them out and save them."""

from decimal import Decimal

import openpyxl
import pytest
import xlsxwriter

from reactcli import Library
from tests import offices
from tests.offices import cells, ingested, rewritten, text


def book(path, *rows, formats=()):
    file = openpyxl.Workbook()
    for row in rows:
        file.active.append(row)
    for address, pattern in dict(formats).items():
        file.active[address].number_format = pattern
    file.save(path)
    return path


@pytest.mark.parametrize(
    ("header", "stored", "pattern", "shown", "value"),
    [
        ("2024", 1234.5678, "#,##0", "1,235", "1234.5678"),
        ("2024", -1200, "#,##0;[Red]#,##0", "1,200", "-1200"),
        ("2024", 4_215_300, "#,##0,", "4,215", "4215300"),
        ("$ thousand", 4_215_300, "#,##0,", "4,215", "4215300"),
        ("$ thousand", 4215, "#,##0", "4,215", "4215000"),
        ("2024", 4_200_000, '0.0,,"m"', "4.2m", "4200000"),
        ("2024", 123_400, '0\\.0,"만원"', "12.3만원", "123400"),
        ("2024", 1_234_000_000, '0"."00,,"억"', "12.34억", "1234000000"),
        ("2024", 0.06849, "0.0%", "6.8%", "6.849"),
        ("2024", 12.5, '0.0" kg"', "12.5 kg", "12.5"),
        ("2024", 977, "00000", "00977", None),
    ],
)
def test_the_text_is_as_displayed_and_the_value_as_stored(
    tmp_path, header, stored, pattern, shown, value
):
    path = book(tmp_path / "a.xlsx", ["Item", header], ["Sales", stored], formats={"B2": pattern})
    assert cells(path)[shown].value == (value and Decimal(value))


def test_a_minus_by_colour_alone_is_spelled_out(tmp_path):
    rows = ["Item", "2024"], ["Profit", -1250]
    path = book(tmp_path / "a.xlsx", *rows, formats={"B2": "#,##0;[Red]#,##0"})
    assert "B2 is -1250" in text(path)
    assert Library.open().check("Profit was 1,250 in 2024.").findings[0].verdict != "confirmed"


def test_tables_under_and_beside_each_other(tmp_path):
    path = book(
        tmp_path / "a.xlsx",
        ["$ million", 2024, None, "Tonnes", "Landed"],
        ["Sales", 67, None, "Cod", 510],
        ["Costs", 49, None, "Ling", 38],
        ["Table 2. Staff"],
        ["People", 2024],
        ["Pilots", 142],
    )
    found = cells(path)
    assert [found[said].value for said in ("67", "510", "142")] == [67_000_000, 510, 142]
    assert found["510"].beside == ("Cod",)


def test_what_is_hidden_uncalculated_raised_or_drawn(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as file:
        sheet = file.add_worksheet()
        for row, values in enumerate([["Item", "Count"], ["Old", 5], ["Sum", "=B2"], ["Signed"]]):
            sheet.write_row(row, 0, values)
        sheet.set_row(1, options={"hidden": True})
        sheet.write(3, 1, 45000, file.add_format({"num_format": 31}))
        sheet.write_rich_string("A5", "Permits 518", file.add_format({"font_script": 1}), "1")
        sheet.insert_textbox("D2", "A refund of 760 is due.")
        chart = file.add_chart({"type": "bar"})
        chart.add_series({"values": "=Sheet1!$B$2:$B$3"})
        chart.set_x_axis({"name": "Boats a day"})
        sheet.insert_chart("D9", chart)
    assert set(text(tmp_path / "a.xlsx").splitlines()) >= {
        "Old (hidden) | 5",
        "Sum | (not calculated)",
        "Signed | 2023-03-15",
        "Permits 518¹",
        "A refund of 760 is due.",
        "Axes: Boats a day",
    }


@pytest.mark.parametrize("make", [offices.workbook, offices.deck, offices.word])
def test_a_strict_file_reads_as_its_twin(tmp_path, make):
    def strict(name, xml):
        for space in (
            "spreadsheetml",
            "presentationml",
            "wordprocessingml",
            "drawingml",
            "officeDocument",
        ):
            xml = xml.replace(
                f"schemas.openxmlformats.org/{space}/2006/", f"purl.oclc.org/ooxml/{space}/"
            )
        return xml

    suffix = {offices.workbook: "xlsx", offices.deck: "pptx", offices.word: "docx"}[make]
    twin = rewritten(make(tmp_path / f"strict.{suffix}"), strict)
    assert text(twin) == text(make(tmp_path / f"usual.{suffix}"))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'Site,Rent\n"Quay, 부두","12,400.5"\nYard,310\n'.encode()),
        ("a.csv", "Site;Rent\r\nQuay, 부두;12.400,5\r\nYard;310\r\n".encode("utf-8-sig")),
        ("a.csv", 'Rents, by site\n\nSite,Rent,\n"Quay, 부두", 12400.5,\n,,\nYard,310,'.encode()),
        ("a.csv", "sep=|\nSite|Rent\nQuay, 부두|12400.5\nYard|310".encode()),
        ("a.tsv", "Site\tRent\rQuay, 부두\t12400.5\rYard\t310".encode("utf-16")),
    ],
)
def test_csv_as_people_save_it(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    [table] = ingested(tmp_path / name).tables(name)
    assert [(c.beside, c.above, c.value) for c in table.cells if c.value] == [
        (("Quay, 부두",), ("Rent",), Decimal("12400.5")),
        (("Yard",), ("Rent",), 310),
    ]


def test_a_long_csv_is_cited_by_its_rows(tmp_path):
    (tmp_path / "a.csv").write_text("Site,Rent\n" + "".join(f"Berth {n},{n}\n" for n in range(200)))
    last = ingested(tmp_path / "a.csv").tables("a.csv")[-1]
    assert (last.page_label, last.cells[-1].above) == ("rows 162-201", ("Rent",))


def test_our_own_csv_is_no_evidence_even_when_edited(cli, library, ask, tmp_path):
    ask("Final Answer: 2022")
    (folder := tmp_path / "out").mkdir()
    cli("check", "-", "--out", folder / "a.csv", stdin="Ferry fares were $9,720 thousand in 2024.")
    cli("extract", "--field", "rents", "--no-model", "--out", folder / "b.csv")
    cli("export", "last", "--out", folder / "c.csv")
    for path in folder.iterdir():
        path.write_bytes(path.read_bytes().replace(b",", b";") + b"edited")
    assert [result.status for result in library.ingest(folder)] == ["skipped"] * 3


def test_labels_may_stand_in_the_last_column(tmp_path):
    (tmp_path / "a.csv").write_text("Share,Rent,Site\n38%,12400,Quay\n62%,310,Yard\n")
    assert cells(tmp_path / "a.csv")["310"].beside == ("Yard",)
