import pytest
from pybtex.database import parse_string

from tests.pdfs import drawn, filler, write

TITLE = "Tides & 100% of {Salt} Marsh_Loss"


def paper(path, *lines, abstract="# Abstract", author=""):
    def first_page(canvas):
        canvas.setAuthor(author)
        canvas.setFont("Helvetica-Bold", 18)
        canvas.drawString(60, 750, TITLE)
        cited = "As Reed published in 1999 (doi:10.9999/other), it grows."
        write(canvas, "\n".join([*lines, abstract, filler(1, 6), cited]))

    return drawn(path, first_page)


@pytest.mark.parametrize(
    ("lines", "stated", "authors", "year", "doi"),
    [
        (
            ["Ida J. Marsh1,2, Tom van der Berg* and Mei-Lin McCabe", "University of Tarn"],
            "",
            ["Ida J. Marsh", "Tom van der Berg", "Mei-Lin McCabe"],
            None,
            None,
        ),
        (
            ["Ida Marsh", "Harbour Institute", "ida@tarn.example", "Tom Reed", "March 3, 2021"],
            "imarsh",
            ["Ida Marsh", "Tom Reed"],
            2021,
            None,
        ),
        (
            ["Received 2019; published 4 May 2020 (https://doi.org/10.1234/a(2018)_7)."],
            "Ida Marsh; Tom Reed",
            ["Ida Marsh", "Tom Reed"],
            2020,
            "10.1234/a(2018)_7",
        ),
        (
            ["A Study of Tidal Flats", "Received 2019, revised 2020"],
            "Microsoft Office User",
            *[None] * 3,
        ),
        (["Ida Marsh", "Harbour Works", "2000 Main Street"], "Windows User", *[None] * 3),
        (
            ["A Systematic Review", "Ida Marsh", "Received 2019"],
            "Ida Marsh",
            ["Ida Marsh"],
            None,
            None,
        ),
        (["김가람, 이도윤", "한빛대학교"], "", ["김가람", "이도윤"], None, None),
    ],
)
def test_list_gives_what_a_paper_prints(cli, tmp_path, lines, stated, authors, year, doi):
    cli("ingest", paper(tmp_path / "a.pdf", *lines, author=stated), "--embedder", "openai:e")
    [row] = cli("list", "--json").json["documents"]
    assert (row["authors"], row["year"], row["doi"]) == (authors, year, doi)


def test_a_bibtex_parser_reads_the_entries(cli, library, tmp_path):
    for name, doi in (("a.pdf", "10.1234/a_1"), ("b.pdf", "10.1234/b")):
        library.ingest(paper(tmp_path / name, "Ida Marsh and Tom van der Berg", f"© 2021. {doi}"))
    entries = parse_string(cli("list", "--bibtex").out, "bibtex").entries
    assert list(entries) == ["marsh2021", "marsh2021-2", "garamsafetyko", "harbourreport"]
    first = entries["marsh2021"]
    assert [str(person) for person in first.persons["author"]] == [
        "Marsh, Ida",
        "van der Berg, Tom",
    ]
    assert (first.fields["year"], first.fields["doi"]) == ("2021", "10.1234/a_1")
    assert r"Tides \& 100\% of" in first.fields["title"]
    assert list(entries["harbourreport"].fields) == ["title"]
    assert "Ida Marsh, Tom van der Berg; 2021; 10.1234/b" in cli("list").out
