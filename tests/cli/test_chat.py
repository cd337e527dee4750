from pathlib import Path

from tests.pdfs import pdf
from tests.server import Fault, act, final

FIND = act("lookup", "Kittiwake")


def test_ids_count_on_and_a_session_resumes_with_its_citations(cli, server, library):
    server.script(FIND, final("2022 [1]"), act("lookup", "Calloway"), final("Since 2019 [2]"))
    turns = cli("chat", "--session", "work", "--json", stdin="Ferry?\n\nChair?\n").lines
    assert [turn["citations"][0]["id"] for turn in turns] == [1, 2]
    for resume in (["--session", "work"], ["--continue"]):
        server.script(final("2022 [1]"))
        [turn] = cli("chat", *resume, "--json", stdin="Again?\n").lines
        assert (turn["citations"][0]["page"], turn["unsupported"]) == (2, [])
        assert "Chair?" in server.prompt()


def test_slash_commands(cli, server, library, tmp_path):
    pdf(tmp_path / "my note.pdf", "Puffins nest here.")
    server.script(FIND, final("2022 [1]"), Fault(401), final("Fresh."))
    lines = """/help|/verbose|Ferry?|/sources|/open 1|/export out.md|/ingest my note.pdf|/docs
    |/nope|Fails?|/doc my note.pdf|/model openai:other|/clear|New?|/exit|Never?"""
    result = cli("chat", stdin=lines.replace("|", "\n"))
    assert result.out.count("harbour-report.pdf, page 2") == 2
    assert all(part in result.out for part in ("/clear", "my note.pdf (1 pages)", "Fresh."))
    assert all(part in result.err for part in ("Observation:", "no command /nope", "refused"))
    picture = Path(result.out.split("harbour-report.pdf: ")[1].splitlines()[0])
    assert picture.read_bytes().startswith(b"\x89PNG")
    picture.unlink()
    assert "Skerry" in (tmp_path / "out.md").read_text()
    assert (len(server.requests), server.requests[-1]["model"]) == (4, "other")
    assert not any(part in server.prompt() for part in ("Ferry?", "harbour-report"))


def test_a_guided_follow_up_sees_the_turn_before(cli, server, library):
    for year, count in ((2024, 7), (2023, 12)):
        server.script(
            act("doc_search", f"reportable accidents {year}"), final(f"There were {count}.")
        )
    asked = "How many reportable accidents were there in 2024?\nand in 2023?\n"
    turns = cli("chat", "--protocol", "guided", "--json", stdin=asked).lines
    assert "Final Answer: There were 7." in server.prompt(2)
    assert (turns[1]["unsupported"], turns[1]["citations"][0]["page"]) == ([], 5)


def test_step_runs_edits_hints_and_hurries(cli, server, library):
    sums = [act("calculate", f"{n}+{n}") for n in range(4)]
    server.script(*sums, final("2022 [1]"))
    keys = '\ne lookup {"text": "Kittiwake"}\nh Mind the tide\na\n'
    data = cli("ask", "When?", "--step", "--json", stdin=keys).json
    assert [(s["action"], s["by"]) for s in data["steps"]] == [
        ("calculate", "model"),
        ("lookup", "user"),
    ]
    assert all(part in server.prompt() for part in ("Mind the tide", "No more tools"))
    assert (data["status"], data["citations"][0]["page"]) == ("answered", 2)


def test_step_stops_before_the_action(cli, server, library):
    server.script(FIND)
    assert cli("ask", "When?", "--step", stdin="s\n").code == 130
    assert cli("log", "last", "--json").json["steps"] == []
