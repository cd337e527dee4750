import json

from tests.server import act, final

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


def test_only_good_trajectories_are_exported_for_finetuning(ask, cli):
    ask("Unreadable", FIND, final("2022 [1]"))
    ask(FIND, final("1850 [1]"), final("1850 [1]"))
    ask(final("NOT FOUND"))
    [example] = cli("export", "--format", "finetune").lines
    roles = [message["role"] for message in example["messages"]]
    assert roles == ["system", "user", "assistant", "user", "assistant"]
    assert "Unreadable" not in json.dumps(example)
