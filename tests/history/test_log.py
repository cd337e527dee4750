import json
import zipfile

from tests.pdfs import FIXTURES
from tests.server import Reply, act, final

FIND = act("lookup", "Kittiwake")


def test_runs_are_listed_searched_replayed_and_deleted(ask, cli, home):
    run = ask(FIND, final("2022 [1]")).json["run"]
    ask(final("Hello."), question="Greeting?")
    ask(final("Unsaved."), options=("--no-save",))
    assert len(cli("log", "--json").json["runs"]) == 2
    assert [r["run"] for r in cli("log", "--search", "FERRY", "--json").json["runs"]] == [run]
    assert all(part in cli("log", run[:5]).out for part in ("Thought:", "Observation:", "page 2"))
    assert cli("log", "--delete").code == 2
    assert cli("log", "--doc", "harbour", "--delete").out == "Deleted 1 runs.\n"
    assert not any(b"Kittiwake" in file.read_bytes() for file in home.glob("log.*"))


def test_a_failed_run_keeps_its_steps(ask, cli):
    ask(FIND)
    saved = cli("log", "last", "--json").json
    assert (saved["status"], saved["steps"][0]["action"]) == ("failed", "lookup")


def test_exports_hold_the_sources_and_escape_outside_text(ask, cli):
    answer = final("<script>x</script> ![i](http://127.0.0.1/x) 1850 [1]")
    ask(FIND, answer, answer, question="<b>When</b>?")
    html, markdown, sheet = (cli("export", "--format", k).out for k in ("html", "markdown", "csv"))
    assert all("Skerry Island" in text and "1850" in text for text in (html, markdown, sheet))
    assert not any(tag in html + markdown for tag in ("<script>", "<b>"))
    assert "](" not in markdown
    assert all(part in html for part in ("data:image/png;base64,iVBOR", "<details>", "Unsupported"))


def test_only_good_runs_are_exported_and_as_they_took_place(ask, cli, server):
    ask("Unreadable", FIND, final("2022 [1]"))
    sent = server.requests[-1]["messages"]
    ask(FIND, final("1850 [1]"), final("1850 [1]"))
    ask(final("NOT FOUND"))
    [example] = cli("export", "--format", "finetune").lines
    *asked, reply = example["messages"]
    assert [message.pop("weight", 1) for message in asked] == [1, 1, 0, 1, 1, 1]
    assert (asked, reply["content"]) == (sent, final("2022 [1]"))


def test_a_run_of_native_calls_is_exported_with_its_tools(ask, cli):
    ask(
        Reply(calls=[("lookup", {"text": "Kittiwake"})]),
        "2022 [1]",
        options=("--protocol", "tools"),
    )
    [example] = cli("export", "--format", "finetune").lines
    assert [m["role"] for m in example["messages"][2:]] == ["assistant", "tool", "assistant"]
    assert example["tools"][0]["function"]["name"] == "doc_search"


def test_a_run_from_format_1_is_rebuilt_with_a_notice(cli, home):
    zipfile.ZipFile(FIXTURES / "format-1.zip").extractall(home)
    exported = cli("export", "--format", "finetune")
    assert "rebuilt" in exported.err and "Kittiwake" in json.dumps(exported.lines)
