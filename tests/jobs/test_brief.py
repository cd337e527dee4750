"""The model is scripted, so these show what code does with a draft, and nothing of its quality."""

import re

import docx
import pytest

from reactcli import AgentRunner, Library
from tests import offices, word_files
from tests.pdfs import ENGLISH, filler, pdf
from tests.server import Fault, Reply, act, final

PLAN = "1. What were rents in 2024?\n2. Who audits the accounts?"
RENTS = [act("doc_search", "rents 2024"), final("Rents were $4,130 thousand in 2024 [1].")]
NO_AUDITOR = [act("doc_search", "auditor"), final("NOT FOUND")]
RIGHT = "Rents were $4,130 thousand in 2024."


def length(answer):
    return len([word for word in re.sub(r"\[\d+\]", "", answer).split() if re.search(r"\w", word)])


@pytest.fixture
def brief(cli, server, ingested):
    ingested(ENGLISH)

    def invoke(*replies, options=("--words", 60)):
        server.script(*replies)
        return cli("brief", "The port's income", "--json", *options)

    return invoke


def test_what_fails_the_check_is_left_out_and_what_is_in_doubt_is_marked(brief, cli):
    draft = (
        f"# Note\n{RIGHT} [1] Ferry fares were $8,910 thousand in 2024 [1]. Penguins love jazz. "
        "Harbour dues, rents and ferry fares make up total revenue nicely [1]. We recommend the "
        "bankrupt port, whose rents were $4,130 thousand in 2024 [1]. Rents were $4,1"
    )
    result = brief(
        PLAN,
        *RENTS,
        *NO_AUDITOR,
        Reply(draft, finish="length"),
        options=("--words", 60, "--out", "b.docx"),
    )
    answer, claims = result.json["answer"], result.json["claims"]
    assert answer.startswith(f"{RIGHT} [")
    assert not re.search("8,910|Penguins|Note|bankrupt|4,1 ", answer)
    assert "Left out:\nFerry fares were $8,910" in result.json["steps"][-1]["observation"]
    assert [claim["verdict"] for claim in claims[:2]] == ["confirmed", "unplaced"]
    assert all(answer[claim["start"] :].startswith(claim["text"]) for claim in claims)
    assert answer.endswith("- Who audits the accounts? No answer was found in harbour-report.pdf.")
    assert 48 <= length(answer) <= 72

    file = docx.Document("b.docx")
    assert file.paragraphs[1].text.endswith("nicely. (?)")
    assert [[cell.text for cell in row.cells] for row in file.tables[0].rows] == [
        ["Line", "2022", "2023", "2024", "Source"],
        ["Rents (thousand)", "3,840", "3,990", "4,130", "harbour-report.pdf"],
    ]
    assert "page 4: “Rents | 4,130 | 3,990 | 3,840”" in word_files.footnotes("b.docx")[0]
    assert cli("log", "last", "--json").json["answer"] == answer


def test_a_brief_that_was_stopped_carries_on(brief, server):
    assert brief(PLAN, *RENTS, Fault(401)).code == 1
    server.requests.clear()
    result = brief(*NO_AUDITOR, f"{RIGHT} [1]")
    assert len(server.requests) == 3
    assert result.json["answer"].startswith(RIGHT)
    assert result.json["citations"][0]["row"] == "Rents"
    assert result.json["usage"]["model_calls"] == 6


def test_with_no_answer_nothing_is_written_up(brief):
    result = brief("Who audits the accounts?", *NO_AUDITOR)
    assert (result.code, result.json["status"], result.json["claims"]) == (3, "not_found", [])


@pytest.mark.parametrize(("sentences", "words"), [(1, 100), (30, 100), (30, 250)])
def test_it_keeps_to_its_length(server, tmp_path, sentences, words):
    said = [f"The yard has {filler(n, 1).lower()}" for n in range(40)]
    library = Library.open(embedder="openai:e", rerank=False)
    library.ingest(pdf(tmp_path / "yard.pdf", " ".join(said)))
    server.script(
        "What does the yard have?", act("read_page", {"page": 1}), final(f"{said[0]} [1]")
    )
    server.script(" ".join(f"{sentence} [1]" for sentence in said[:sentences]))
    response = AgentRunner.from_library(library).brief("The yard", words=words)
    assert 0.8 * words <= length(response.answer) <= 1.2 * words
    assert ("In the documents' words" in response.answer) == (sentences == 1)
    assert [c.quote for c in response.citations[: min(2, sentences)]] == said[: min(2, sentences)]


def test_papers_are_cited_by_author_and_year_and_their_disagreement_is_shown(server, tmp_path):
    library, found = Library.open(), "The marsh at Tarn covers {} hectares."
    for name, author, year, size in (("a", "Ida Marsh", 2020, 36), ("b", "Tom Reed", 2021, 52)):
        text = f"# Salt marsh survey {name}\n{author}\n© {year}\nAbstract\n{found.format(size)}"
        library.ingest(pdf(tmp_path / f"{name}.pdf", text))
    server.script("How large is the marsh at Tarn?")
    for size in (36, 52):
        server.script(act("doc_search", "marsh hectares"), final(f"{found.format(size)} [1]"))
    server.script(f"{found.format(36)} [1]")
    answer = AgentRunner.from_library(library).brief("The marsh", words=50).answer
    assert answer.startswith("The marsh at Tarn covers 36 hectares (Marsh, 2020). [")
    disagreement = answer.partition("## Where they disagree")[2]
    assert f"Marsh, 2020: “{found.format(36)}” Reed, 2021: “{found.format(52)}” [" in disagreement


@pytest.mark.parametrize(("second", "disagree"), [("skua-2024", False), ("tern-2024", True)])
def test_only_one_owners_accounts_can_disagree(server, tmp_path, second, disagree):
    library = Library.open()
    server.script("What were berth fees in 2023?")
    for name, fees in sorted({"tern-2023": "1,480", second: "1,215"}.items()):
        rows = [["", "2023", "2022"], ["Berth fees", fees, "932"], ["Fuel sales", "71", "64"]]
        library.ingest(offices.page(tmp_path / f"{name}.html", rows))
        server.script(
            act("doc_search", "berth fees"), final(f"Berth fees were {fees} in 2023 [1].")
        )
    server.script("Berth fees were 932 in 2022 [1].")
    answer = AgentRunner.from_library(library).brief("Fees", words=80).answer
    assert ("Berth fees, 2023 = 1,215" in answer.partition("disagree")[2]) == disagree
    assert "| Berth fees | 932 | 1,480 | tern-2023.html [" in answer


def test_many_gaps_do_not_stretch_a_short_brief(brief):
    plan = "\n".join(f"Who audits the accounts of the ferry route number {n}?" for n in range(4))
    result = brief(f"What were rents in 2024?\n{plan}", *RENTS, *NO_AUDITOR * 4, f"{RIGHT} [1]")
    assert result.json["answer"].endswith("- And 3 more.")
    assert length(result.json["answer"]) <= 72


def test_a_small_model_plans_from_examples_and_writes_from_the_rows(brief, server):
    plan = "- What were rents?"
    result = brief(plan, *RENTS, RIGHT, options=("--words", 60, "--protocol", "guided"))
    planning, writing = server.requests[0]["messages"], server.requests[-1]["messages"]
    assert [message["role"] for message in planning[:3]] == ["user", "assistant", "user"]
    assert planning[-1]["content"] == "Topic: The port's income"
    assert result.json["steps"][1]["action_input"]["question"] == "In 2024: What were rents?"
    assert "3,990 thousand in 2023, 4,130 thousand in 2024" in writing[0]["content"]
    assert result.json["answer"].startswith(RIGHT)


def test_a_segments_row_is_named_by_its_table(server, tmp_path):
    rows = [["", "2023", "2022"], ["Revenue", "1,480", "932"], ["Fuel sales", "71", "64"]]
    library = Library.open()
    library.ingest(offices.page(tmp_path / "a.html", "<h2>Towage segment</h2>", rows))
    said = final("The towage segment's revenue was 1,480 in 2023 [1].")
    server.script("What was revenue?", act("doc_search", "revenue"), said, "Penguins love jazz.")
    answer = AgentRunner.from_library(library).brief("Revenue", words=80).answer
    assert "| Towage segment: Revenue | 932 | 1,480 | a.html [" in answer


def test_a_row_above_the_first_currency_sign_is_not_money(server, tmp_path):
    rows = [["", "2023", "2022"], ["Memberships", "1,480", "932"], ["Fees", "$7,100", "$6,400"]]
    library = Library.open()
    library.ingest(
        offices.page(tmp_path / "a.html", "<p>(in thousands)</p>", [*rows, ["Tolls", "81", "72"]])
    )
    [table] = library.tables("a.html")
    units = {cell.text: cell.unit for cell in table.cells}
    assert (units["1,480"], units["$7,100"], units["81"]) == (None, "$", "$")
    server.script(act("doc_search", "memberships"), final("[Memberships | 2023]"))
    agent = AgentRunner.from_library(library, protocol="guided")
    assert agent.query("How many memberships in 2023?").answer.startswith("1,480 thousand")


def test_a_last_quarter_is_not_its_year_and_a_sum_is_no_disagreement(server, tmp_path):
    library = Library.open()
    days = ["", "December 31, 2023", "September 30, 2023", "June 30, 2023"]
    quarters = [days, ["Berth fees", "410", "370", "325"], ["Fuel sales", "71", "64", "58"]]
    years = [["", "2023", "2022"], ["Berth fees", "1,480", "932"], ["Fuel sales", "252", "164"]]
    server.script("What were berth fees?")
    for name, rows, *said in (
        ("tern-2023", quarters, act("calculate", "410 + 370"), final("Berth fees were 780 [1].")),
        ("tern-2024", years, final("Berth fees were 1,480 in 2023 [1].")),
    ):
        library.ingest(offices.page(tmp_path / f"{name}.html", rows))
        server.script(act("doc_search", "berth fees"), *said)
    server.script("Penguins love jazz.")
    answer = AgentRunner.from_library(library).brief("Fees", words=150).answer
    assert f"| Line | {' | '.join(days[1:])} | 2023 | Source |" in answer
    assert answer.endswith("Nowhere in the passages that were read.")


def test_an_answer_from_a_table_alone_is_filled_out_from_a_wider_search(server, tmp_path):
    said = [f"Berth fees paid for {filler(n, 1).lower()}" for n in range(12)]
    library = Library.open(embedder="openai:e", rerank=False)
    library.ingest(pdf(tmp_path / "yard.pdf", "Berth fees | 1,480", " ".join(said)))
    server.script("What were berth fees?", act("read_page", {"page": 1}), final("1,480 [1]"))
    server.script("Penguins love jazz.")
    response = AgentRunner.from_library(library).brief("Berth fees", words=80)
    assert 64 <= length(response.answer) <= 96
    assert {cited.quote for cited in response.citations} <= set(said)


def test_a_footnote_on_two_distant_rows_shows_both(cli, server, tmp_path):
    between = [[f"Upkeep of the quay numbered {n}", f"{n}5", f"{n}4"] for n in range(1, 20)]
    rows = [["", "2023", "2022"], ["Berth fees", "1,480", "932"], *between, ["Tolls", "716", "640"]]
    Library.open().ingest(offices.page(tmp_path / "a.html", rows))
    said = "In 2023, berth fees were 1,480 and tolls were 716 [1]."
    server.script("What were fees?", act("read_page", {"page": 1}), final(said), said)
    cli("brief", "Fees", "--words", 60, "--out", "b.docx")
    assert "“Berth fees | 1,480 | 932 … Tolls | 716 | 640”" in word_files.footnotes("b.docx")[0]
