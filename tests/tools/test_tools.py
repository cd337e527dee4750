import re

import pytest

from reactcli import AgentRunner
from tests.pdfs import filler, pdf
from tests.server import act, final


@pytest.fixture
def use(library):
    agent = AgentRunner.from_library(library)

    def observe(name, given):
        return agent.run_step(agent.create_task("x").task_id, action=(name, given)).observation

    return observe


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("0.1 + 0.2", "0.3"),
        ("$1,200 × 15%", "180"),
        ("2^10 % 1000", "24"),
        ("round(1,234.565, 2)", "1234.57"),
        ("max(1,200, 3) + abs(1,200-1,500)", "1500"),
        ("mean([1, 2, 6]) - △4", "7"),
        ("1 / 3 * 3", "1"),
        ("8.5 x 10 =", "85"),
        ("0 * -1", "0"),
    ],
)
def test_arithmetic(use, expression, value):
    assert use("calculate", expression).endswith(f" = {value}")


@pytest.mark.parametrize(
    "expression",
    [
        "9**9**9**9",
        "__import__('os')",
        "(" * 400 + "1",
        "1e999",
        "0/0",
        "sum(100,200) + 1",
        "-" * 999,
    ],
)
def test_anything_else_is_refused(use, expression):
    assert use("calculate", expression).startswith("Cannot calculate")


def test_a_formula_may_name_the_facts_that_the_run_has_seen(library):
    [found] = library.extract("rents", periods=2024, documents="harbour", model=False).results
    agent = AgentRunner.from_library(library)
    task = agent.create_task("x").task_id
    assert "not arithmetic" in agent.run_step(task, action=("calculate", found.fact)).observation
    agent.run_step(task, action=("read_page", {"document": "harbour", "page": found.page}))
    doubled = agent.run_step(task, action=("calculate", f"{found.fact} * 2")).observation
    assert doubled == "4130 * 2 = $8,260 thousand"


def test_read_page(use):
    assert "Heron Flats" in use("read_page", {"document": "harbour", "page": "last"})
    assert re.findall(r"page (\d)", use("read_page", {"document": "harb", "page": "2-3"})) == [
        *"23"
    ]
    assert "Calloway" in use("read_page", {"document": "harbour", "page": "4, 1"})
    assert "Surplus" in use("read_page", {"document": "harbour", "label": 4})
    assert "pages 1 to 5" in use("read_page", {"document": "harbour", "page": 9})


def test_lookup_counts_and_suggests(use):
    assert "harbour-report.pdf: 3, on 2 pages: 1, 3 (2 times)" in use("lookup", "CARGO")
    assert "occurs 1 time." in use("lookup", "oil-spill")
    assert "kittiwake" in use("lookup", "Kitiwake")


def test_list_documents_and_outline(use):
    assert "garam-safety-ko.pdf: 가람시 2024년 도시안전 보고서 (Korean, 4" in use(
        "list_documents", {}
    )
    assert "Statement of income (page 4)" in use("list_documents", "harbour")


def test_a_search_that_finds_little_says_so(use):
    assert "Near matches that are: kittiwake" in use("doc_search", "Kitiwak")
    assert "in Korean" in use("doc_search", {"query": "flood gauges", "document": "garam"})
    assert "weak" not in use("doc_search", "oil spill exercise")


def test_a_summary_covers_every_page_cites_and_is_cached(cli, server, tmp_path):
    cli("ingest", pdf(tmp_path / "long.pdf", *(f"Marker{n}x. {filler(n)}" for n in range(12))))

    def summarise(body):
        *_, last = re.findall(r"\[(\d+)\]", body["messages"][0]["content"])
        return f"Stones and rivers [{last}]."

    server.otherwise = summarise
    first = cli("summarize", "long", "--context", 2048, "--json")
    calls = len(server.requests)
    sent = " ".join(server.prompt(n) for n in range(calls))
    assert calls > 3 and all(f"Marker{n}x" in sent for n in range(12))
    assert (first.json["citations"][0]["page"], "part 2 of" in first.err) == (12, True)

    server.script(act("summarize", "long"), final("Stones [1]."))
    assert cli("ask", "Gist?", "--context", 2048, "--json").json["citations"][0]["page"] == 12
    assert len(server.requests) == calls + 2
    some = cli("summarize", "long", "--pages", "2-3", "--about", "bridges", "--json")
    assert (some.json["citations"][0]["page"], "about: bridges" in server.prompt()) == (3, True)
