import os
import random
import re
import warnings

import numpy as np
import pytest
from langchain_text_splitters import RecursiveCharacterTextSplitter

from reactcli import Library
from reactcli.retrieval.meanings import Meanings
from tests import offices
from tests.pdfs import drawn, filler, pdf, write


def found(cli, query, *options):
    return [
        (r["document"], r["page"]) for r in cli("search", query, "--json", *options).json["results"]
    ]


@pytest.mark.parametrize(
    ("query", "mode", "page"),
    [
        ("Where was a wetland brought back?", "vector", 5),
        ("dredging", "keyword", 5),
        ("night  CROSSING", "exact", 2),
        ("Who leads the board?", "hybrid", 1),
        ("수위계", "hybrid", 2),
        ("대피", "keyword", 3),
        ("Wie viele Unfälle gab es bei der Arbeit?", "hybrid", 5),
    ],
)
def test_each_mode_finds_its_page(cli, library, query, mode, page):
    assert found(cli, query, "--mode", mode)[0][1] == page


def test_vector_mmr_selects_what_langchain_selects(tmp_path):
    from reactcli.evaluation.classic import Chroma, SameEmbedder

    library = Library.open()
    library.ingest(pdf(tmp_path / "a.pdf", *map(filler, range(10))))
    splitter = RecursiveCharacterTextSplitter(chunk_size=300, chunk_overlap=30)
    texts = [text for page in library.pages("a") for text in splitter.split_text(page.text)]
    with warnings.catch_warnings(action="ignore"):
        embedder = SameEmbedder(library.store.embedder())
        theirs = Chroma.from_texts(texts, embedder, persist_directory=str(tmp_path / "theirs"))
    retriever = theirs.as_retriever(search_type="mmr", search_kwargs={"k": 2, "lambda_mult": 0.5})
    diverse = 0
    for query in (filler(seed, 1) for seed in range(50, 65)):
        ours, plain = (
            {hit.text for hit in library.search(query, 2, mode="vector", mmr_lambda=weight)}
            for weight in (0.5, 1)
        )
        assert ours == {chunk.page_content for chunk in retriever.invoke(query)}
        diverse += ours != plain
    assert diverse


def test_a_heading_gives_its_own_page_before_contents_and_mentions(cli, tmp_path):
    pages = [
        "# Contents\nStaff Pension Scheme .......... 3\nOutlook .......... 4",
        "The staff pension scheme grew. See the staff pension scheme. Staff pension scheme rules.",
        f"# Staff Pension Scheme\n{filler(1)}",
    ]
    cli("ingest", pdf(tmp_path / "a.pdf", *pages))
    assert found(cli, "staff pension scheme")[0] == ("a.pdf", 3)


def test_every_sentence_of_a_question_counts(cli, library):
    assert (
        found(cli, "I am reading about the salt marsh. How large is it?Answer briefly.")[0][1] == 5
    )


def test_a_question_that_names_a_document_or_page_goes_there(cli, tmp_path):
    for name in ("norvik_2021", "norvik_2022", "aldane_2022", "brisa_2022"):
        pdf(tmp_path / f"{name}.pdf", filler(name, 3), f"Staff numbered {len(name)} in the year.")
    cli("ingest", tmp_path)
    assert found(cli, "How many staff did Norvik have in 2022?")[0] == ("norvik_2022.pdf", 2)
    assert found(cli, "How many staff did Aldanne have?")[0] == ("aldane_2022.pdf", 2)
    assert found(cli, "Which staff are on the first page?", "--doc", "brisa")[0][1] == 1


def test_a_ratio_finds_the_tables_that_the_report_keeps_citing(cli, tmp_path):
    def table(title):
        def draw(canvas):
            write(canvas, f"# {title}")
            for row in range(10):
                for column, text in enumerate((filler(row, 1)[:12], f"{row}1", f"{row}2")):
                    canvas.drawString(60 + 150 * column, 690 - 15 * row, text)

        return draw

    talk = "The gearing of our engines in 2020 is on the Asset Register and the Trading Account."
    prose = [lambda canvas, n=n: write(canvas, f"{talk} {filler(n, 2)}") for n in range(12)]
    cli(
        "ingest",
        drawn(tmp_path / "a.pdf", *prose, table("Trading Account"), table("Asset Register")),
    )
    assert {13, 14} <= {page for _, page in found(cli, "What is the 2020 solvency ratio?")}


def test_a_row_comes_with_its_tables_header(library):
    passage = library.search("Surplus", mode="exact")[0].passage
    assert passage.text == "Surplus | 6,345 | 3,780 | 5,960"
    assert passage.header.endswith("(in thousands of dollars)\n| 2024 | 2023 | 2022")


def test_any_string_is_a_valid_query(library):
    rng = random.Random(4)
    bits = [
        *"\"'*:()-^{}\\%_?\0\n",
        "AND",
        "NEAR",
        "ferry",
        "값",
        "\ud800",
        "😀",
        "ﬁ",
        "٣",
        "½",
        "ـ",
    ]
    for _ in range(40):
        noise = "".join(rng.choices(bits, k=6))
        for mode in ("hybrid", "keyword"):  # no sign or operator in it may hide the one real word
            hits = library.search(f"{noise} Kittiwake {noise}", 3, mode=mode)
            assert any("Kittiwake" in hit.passage.text for hit in hits), (mode, noise)
        assert len(library.search(f"{noise}.", 3, mode="vector")) == 3
        assert library.search(f"{noise} Zebra", mode="exact") == []


def test_a_large_librarys_shortcuts_find_the_same(cli, library, monkeypatch):
    searches = [
        ("How many people got hurt?", "--doc", "harbour", "--mode", "vector"),
        ("Kittiwake harbour authority", "--mode", "keyword", "-k", 1),
    ]
    monkeypatch.setattr("reactcli.library.catalog.keywords.FEW_DOCUMENTS", 0)
    monkeypatch.setattr("reactcli.retrieval.query.FEW_DOCUMENTS", 0)
    small = [found(cli, *search) for search in searches]
    monkeypatch.setattr("reactcli.library.catalog.keywords.MAX_SCORED", 1)
    for large in (1, library.document("harbour").chunks + 1):
        monkeypatch.setattr("reactcli.library.index.LARGE", large)
        assert [found(cli, *search) for search in searches] == small


def test_the_converted_reranker_scores_as_its_published_weights():
    from reactcli.retrieval.retriever import reranker

    texts = [
        "Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square "
        "kilometers.",
        "Berlin is well known for its museums.",
    ]
    scores = reranker().score("How many people live in Berlin?", texts)
    assert scores == pytest.approx([8.6, -4.3], abs=0.3)  # the example on its model card


def test_a_name_is_judged_among_the_documents_that_are_searched(tmp_path):
    said = "Net income was {} in the year."
    files = [
        pdf(tmp_path / "tern.pdf", "Tern is a ferry company.", said.format("low")),
        pdf(
            tmp_path / "skua.pdf", "Skua runs buses.", "What net income was: " + said.format("high")
        ),
        pdf(tmp_path / "birds.pdf", *(f"The tern, part {n}. {filler(n, 2)}" for n in range(6))),
    ]
    library = Library.open()
    library.ingest(files)
    [hit] = library.search("What was Tern's net income?", 1, documents=["tern.pdf", "skua.pdf"])
    assert (hit.document, hit.page) == ("tern.pdf", 2)


def test_a_huge_library_is_searched_by_its_sketches(library, monkeypatch):
    queries = ["How many people got hurt?", "침수 경보", "money that came from letting land"]

    def nearest():
        meanings, documents = Meanings(library.store), library.documents()
        return [meanings.nearest(query, documents, True, 2) for query in queries]

    exact = nearest()
    monkeypatch.setattr("reactcli.library.index.LARGE", 0)
    monkeypatch.setattr("reactcli.retrieval.meanings.HUGE", 0)
    monkeypatch.setattr("reactcli.retrieval.meanings.SHORTLIST", 4)
    monkeypatch.delattr("reactcli.library.index.EmbeddedIndex.nearest")
    catalog = library.store.catalog
    assert catalog.value("SELECT count(*) FROM sketches") == 2
    assert nearest() == exact
    with catalog.transaction() as db:  # as after a migration
        db.execute("DELETE FROM sketches WHERE document = 1")
    catalog.set(generation=catalog.get("generation") + 1)
    assert nearest() == exact
    library.remove("garam")
    assert catalog.rows("SELECT document FROM sketches")[0][0] == library.document("harbour").id
    assert catalog.value("SELECT count(*) FROM sketches") == 1


def test_a_search_of_a_small_library_loads_neither_chroma_nor_langchain(spawn, library):
    process = spawn("search", "electric ferry", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    out, imported = process.communicate()
    assert "Kittiwake" in out
    assert "onnxruntime" in imported
    assert not re.search("chromadb|langchain", imported)


def test_the_embedder_reads_a_chunks_gist(tmp_path, embed):
    rows = [["Item", "2024"], ["Nets", "1,250"]]
    library = Library.open()
    library.ingest(
        offices.page(tmp_path / "a.html", "<p>The WHO paid for all of the 90 nets.</p>", rows)
    )
    stored = np.frombuffer(library.store.catalog.value("SELECT vector FROM vectors"), "<f4")
    assert stored == pytest.approx(embed(["The WHO paid for all of the 90 nets. Item Nets"])[0])
