"""Results as a person reads them."""

import sys

from tests.pdfs import pdf
from tests.server import Reply, act, final

TABLE = "| Ferry | Year |\n|---|---|\n| **Kittiwake** | 2022 [1] |\n\n"
TABLE += "<b>x</b> [a](http://127.0.0.1/) &#x202e;"


def test_a_models_markdown_is_rendered_and_stays_text(cli, server, library, monkeypatch, capsys):
    server.script(act("lookup", "Kittiwake"), final(TABLE))
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    shown = cli("ask", "When?").out
    assert (
        "|---|" not in shown and "**" not in shown and "<b>x</b>" in shown and "\u202e" not in shown
    )
    html = cli("export", "--format", "html").out
    assert (
        "<td><strong>Kittiwake</strong></td>" in html
        and "<b>" not in html
        and 'href="http' not in html
    )


def test_a_grids_html_opens_with_the_grid_and_stays_small(cli, server, library, tmp_path):
    def reply(body):
        return final("In 2022 [1].") if body["messages"][2:] else act("read_page", {"page": 2})

    server.otherwise = reply
    (tmp_path / "q.txt").write_text(
        "\n".join(f"When did ferry {name} enter service?" for name in "abcdefghijkl")
    )
    cli("ask", "--questions", "q.txt", "--doc", "harbour", "--out", "a.html")
    html = (tmp_path / "a.html").read_text()
    assert (
        html.index("<table>") < html.index("<article") and html.count("The evidence, marked") == 12
    )
    assert len(html) < 1_000_000 and "The whole page" in html


def test_a_title_names_a_document_except_for_remove(cli, tmp_path):
    cli(
        "ingest",
        pdf(
            tmp_path / "x7.pdf",
            "# Tide Tables of Skerry\nHigh water 1.\nHigh water 2.\nHigh water 3.",
        ),
    )
    assert "Tide Tables of Skerry" in cli("list").out
    assert (
        "2 more matches"
        in cli("search", "high water", "--mode", "exact", "-k", 1, "--doc", "tide tables").err
    )
    assert cli("remove", "tide tables").code == 1


def test_a_summary_that_was_cut_off_ends_at_a_sentence_and_shows_it(cli, server, tmp_path):
    cli("ingest", pdf(tmp_path / "a.pdf", "Otters swim. Moles dig."))
    server.script(Reply("Otters swim [1]. Moles d", finish="length"))
    assert cli("summarize", "a.pdf", "--json").json["answer"] == "Otters swim [1]. …"


def test_several_documents_are_summarised_each_with_its_sources(cli, server, tmp_path):
    cli("ingest", pdf(tmp_path / "a.pdf", "Otters swim."), pdf(tmp_path / "b.pdf", "Moles dig."))
    server.script("Otters swim [1].", "Moles dig [1].")
    data = cli("summarize", "a.pdf", "b.pdf", "--json").json
    assert data["answer"] == "## a.pdf\nOtters swim [1].\n\n## b.pdf\nMoles dig [2]."
    assert [cited["document"] for cited in data["citations"]] == ["a.pdf", "b.pdf"]
