"""No command spoils a file, and state outlives a kill, a move and a stray .env."""

import os
import shutil
import signal
import sqlite3
import time
import unicodedata
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest
from openpyxl import load_workbook

from reactcli import AgentRunner, Library
from tests.pdfs import ENGLISH, pdf
from tests.server import Fault, Reply, act, final

FIND = act("lookup", "Kittiwake")


def test_out_is_never_an_input_nor_one_of_the_products_files(ask, cli, home, tmp_path):
    ask(final("NOT FOUND"))
    (tmp_path / "q.txt").write_text("Who?")
    (tmp_path / "good.jsonl").write_text("kept")
    assert cli("ask", "--questions", "q.txt", "--out", "q.txt").code == 2
    assert cli("export", "--out", home / "log.sqlite3").code == 2
    assert cli("export", "--out", "x.pptx").code == 2
    cli("export", "--out", "good.jsonl", "--force")
    assert [(tmp_path / name).read_text() for name in ("q.txt", "good.jsonl")] == ["Who?", "kept"]
    assert cli("export", "--out", "x.xlsx").code == 0
    assert load_workbook(tmp_path / "x.xlsx").active["C2"].value == "NOT FOUND"


def test_a_grid_with_a_failed_cell_goes_beside_the_good_file(cli, server, library, tmp_path):
    (tmp_path / "out.csv").write_text("kept")
    server.script(final("Nobody."), Fault(401))
    assert cli("ask", "Who?", "--each", "--jobs", 1, "--out", "out.csv", "--force").code == 1
    assert (tmp_path / "out.csv").read_text() == "kept"
    assert "Nobody." in (tmp_path / "out.partial.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "command",
    [
        ("tables", "harbour", "--out", "a.xlsx"),
        ("extract", "--field", "rents", "--no-model", "--out", "a.csv"),
        ("diff", "harbour", "garam", "--out", "a.html"),
        ("check", "-", "--out", "a.html"),
        ("show", "harbour", "--image", "a.png"),
        ("ask", "Who?", "--out", "a.md"),
    ],
)
def test_out_replaces_only_what_reactcli_wrote(cli, server, library, tmp_path, command):
    server.otherwise = lambda body: final("Nobody.")
    run, path = partial(cli, *command, stdin="Rents were 7."), tmp_path / command[-1]
    path.write_text("My own work")
    refused = run()
    assert (refused.code, "--force" in refused.err, server.requests) == (2, True, [])
    assert path.read_text() == "My own work"
    assert f"Wrote {path.name}" in run("--force").err
    assert f"Wrote {path.name}" in run().err
    path.write_bytes(edited := path.read_bytes() + b" ")
    assert (run().code, path.read_bytes()) == (2, edited)
    path.write_bytes(b"")
    assert f"Wrote {path.name}" in run().err


def test_not_even_force_writes_a_macro_workbook_or_onto_stdins_file(cli, spawn, library, tmp_path):
    assert "cannot write a .xlsm" in cli("tables", "harbour", "--out", "m.xlsm", "--force").err
    (memo := tmp_path / "m.txt").write_text("Rents were 7.")
    with memo.open() as piped:
        assert spawn("check", "-", "--out", memo, "--force", stdin=piped).wait() == 2
    assert memo.read_text() == "Rents were 7."


def test_a_file_that_is_saved_during_the_work_is_kept(cli, server, library, tmp_path):
    def reply(body):
        (tmp_path / "a.md").write_text("Typed meanwhile")
        return final("Nobody.")

    server.otherwise = reply
    assert "Wrote a.new.md" in cli("ask", "Who?", "--out", "a.md").err
    assert (tmp_path / "a.md").read_text() == "Typed meanwhile"


def test_a_workbook_that_excel_has_open_is_refused_before_the_work(cli, library, monkeypatch):
    cli("tables", "harbour", "--out", "a.xlsx")
    opening = Path.open

    def as_on_windows(path, mode="r", *rest, **more):
        if path.name == "a.xlsx" and mode != "rb":
            raise PermissionError(13, "Permission denied")
        return opening(path, mode, *rest, **more)

    monkeypatch.setattr(Path, "open", as_on_windows)
    result = cli("tables", "harbour", "--out", "a.xlsx")
    assert (result.code, "open in another program" in result.err) == (2, True)


def test_the_catalog_alone_is_a_whole_backup_under_any_name(cli, spawn, home):
    assert spawn("ingest", ENGLISH).wait() == 0
    (home / "libraries/my copy").mkdir()
    shutil.copy(home / "libraries/default/catalog.sqlite3", home / "libraries/my copy")
    assert "my copy" in cli("list", "--libraries").out
    assert "Kittiwake" in cli("search", "electric ferry", "--library", "my copy").out


def test_another_programs_dotenv_costs_no_index(spawn, library, home, tmp_path):
    (tmp_path / ".env").write_text("KEY=value\r\n", encoding="utf-16")
    before = list(home.glob("libraries/default/chroma-*"))
    assert "Kittiwake" in spawn("search", "electric ferry", "--mode", "vector").communicate()[0]
    assert list(home.glob("libraries/default/chroma-*")) == before


def chat(session, server, *replies):
    agent = AgentRunner.from_library(Library.open())
    agent.resume(session)
    server.script(*replies)
    return agent


def test_a_resumed_chat_cannot_cite_a_replaced_page(server, tmp_path):
    Library.open().ingest(pdf(tmp_path / "a.pdf", "The pier is 40 metres long."))
    chat("s", server, act("lookup", "pier"), final("40 metres [1]")).chat("How long?")
    Library.open().ingest(pdf(tmp_path / "a.pdf", "The pier is 55 metres long."))
    again = chat("s", server, *[final("40 metres [1]")] * 2).chat("Again?")
    assert (again.citations, again.unsupported) == ([], ["[1]", "40"])


def test_two_chats_on_one_session_keep_their_sources_apart(server, library):
    one, two = chat("s", server), chat("s", server)
    server.script(FIND, final("2022 [1]"), act("lookup", "salt marsh"), final("36 hectares [1]"))
    one.chat("When?"), two.chat("How large?")
    both = chat("s", server)
    assert [turn.answer for turn in both.turns] == ["2022 [1]", "36 hectares [2]"]
    assert [both.evidence.get(turn.citations[0].id).page for turn in both.turns] == [2, 5]


def test_a_moved_file_keeps_its_runs(cli, server, tmp_path):
    cli("ingest", shutil.copy(ENGLISH, tmp_path / "old.pdf"))
    server.script(FIND, final("2022 [1]"))
    cli("ask", "When?")
    os.rename("old.pdf", "new.pdf")
    cli("ingest", "new.pdf")
    assert len(cli("log", "--doc", "new.pdf", "--json").json["runs"]) == 1
    assert cli("open", "1", "--json").json["page"] == 2
    assert cli("open", "2").code == 2


@pytest.mark.parametrize(("stop", "code"), [("SIGTERM", 130), ("SIGHUP", 130), ("SIGKILL", -9)])
def test_a_stopped_run_is_not_left_running(spawn, cli, server, library, stop, code):
    server.script(Reply(delay=120))
    process = spawn("ask", "When?", preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL))
    while not server.requests and process.poll() is None:
        time.sleep(0.05)
    assert cli("log", "last", "--json").json["status"] == "running"
    process.send_signal(getattr(signal, stop))
    assert (process.wait(60), cli("log", "last", "--json").json["status"]) == (code, "interrupted")


def test_doctor_checks_the_log(ask, cli, home):
    ask(final("x"))
    with closing(sqlite3.connect(home / "log.sqlite3")) as db:
        db.executescript("PRAGMA writable_schema=ON; UPDATE sqlite_schema SET rootpage = 99")
    checks = cli("doctor", "--json").json["checks"]
    assert [check["status"] for check in checks if check["check"] == "log"] == ["failed"]


def test_names_that_differ_only_in_composition(cli, tmp_path):
    for form in ("NFC", "NFD"):
        cli("ingest", pdf(tmp_path / unicodedata.normalize(form, "보고.pdf"), f"In {form}."))
    names = [document["document"] for document in cli("list", "--json").json["documents"]]
    assert {cli("show", name).out for name in names} == {"In NFC.\n", "In NFD.\n"}


def test_odd_arguments_and_a_full_disk_get_one_message(cli, spawn, library):
    assert cli("log", "-n", 10**30).code == 0
    assert "not UTF-8" in cli("search", "caf\udce9").err
    with open("/dev/full", "w") as full:
        error = spawn("list", "--json", stdout=full).communicate()[1]
    assert "no space" in error and "Traceback" not in error


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_a_short_korean_file_is_read_in_each_encoding(cli, server, library, tmp_path, encoding):
    (tmp_path / "q.txt").write_text("무엇?", encoding=encoding)
    server.script(final("x"))
    assert cli("ask", "--questions", "q.txt", "--json").json["results"][0]["question"] == "무엇?"


@pytest.mark.parametrize(
    ("name", "head", "text", "encoding", "tail"),
    [
        ("a.txt", "", "The Authority’s", "cp1252", b""),
        ("a.md", "", "Umsatzerlöse: £4,130", "cp1252", b""),
        ("a.html", '<meta charset="utf-8">', "The café’s rents", "utf-8", b"<!-- \xff -->"),
        ("a.html", '<meta charset="iso-8859-1">', "It’s €5", "cp1252", b""),
        ("a.html", '<meta charset="shift_jis">', "売上高", "shift_jis", b""),
        ("a.html", "", "매출액이 늘었다", "cp949", b""),
    ],
)
def test_text_is_read_as_it_was_typed(cli, tmp_path, name, head, text, encoding, tail):
    (tmp_path / name).write_bytes((head + text).encode(encoding) + tail)
    cli("ingest", name, "--embedder", "openai:e")
    assert cli("show", name).out == f"{text}\n"
