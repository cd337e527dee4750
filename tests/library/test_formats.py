"""What a release stored opens whole, and what an older reader read is read again."""

import shutil
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing

import pytest

from reactcli import AgentRunner, Library
from tests.pdfs import ENGLISH, FIXTURES, statement
from tests.server import Fault, act, final

CATALOG, LOG = "libraries/default/catalog.sqlite3", "log.sqlite3"
DIES_IN_THE_STEP = """
import os
import reactcli.{} as migrations
def die(*_): os._exit(9)
migrations.typed_page = die
from reactcli.cli.main import run
run({!r})
"""


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement, values).fetchall()


@pytest.fixture
def format_1(home):
    zipfile.ZipFile(FIXTURES / "format-1.zip").extractall(home)


@pytest.mark.parametrize("number", [1, 2])
def test_each_format_opens_whole_without_its_originals(cli, server, home, number):
    zipfile.ZipFile(FIXTURES / f"format-{number}.zip").extractall(home)
    vectors = sql(home / CATALOG, "SELECT * FROM vectors")
    assert cli("config", "get", "max_steps").out == "9\n"
    assert [d.pages for d in Library.open().documents()] == [4, 5]
    assert Library.open().search("restoring a wetland", mode="vector")[0].page == 5
    assert Library.open().search("수위계", mode="keyword")[0].page == 2
    assert any(cell.value for table in Library.open().tables("harbour") for cell in table.cells)
    [rents] = (
        Library.open().extract("rents", periods=2024, documents="harbour", model=False).results
    )
    assert (rents.value, rents.page) == (4_130_000, 4)
    assert "Kittiwake" in cli("log", "last").out
    agent = AgentRunner.from_library(Library.open())
    agent.resume("kept")
    server.script(act("calculate", "1+1"), final("2022 [1]"))
    assert agent.chat("Again?").citations[0].page == 2
    assert sql(home / CATALOG, "SELECT * FROM vectors") == vectors
    assert not list(home.rglob("*.backup"))


@pytest.mark.parametrize(
    ("package", "file", "command", "kept"),
    [
        ("library.catalog.migrations", CATALOG, ["list"], "harbour"),
        ("history.log_migrations", LOG, ["log", "last"], "2022"),
    ],
)
def test_a_kill_in_a_migration_loses_nothing(cli, format_1, home, package, file, command, kept):
    code = DIES_IN_THE_STEP.format(package, command)
    assert subprocess.run([sys.executable, "-c", code]).returncode == 9
    for copy in (file, f"{file}.backup"):
        assert sql(home / copy, "PRAGMA user_version") == [(1,)]
    assert kept in cli(*command).out
    assert sql(home / file, "PRAGMA user_version") == [(4 if file == CATALOG else 3,)]
    assert not (home / f"{file}.backup").exists()


def test_a_migration_that_fails_changes_nothing(cli, format_1, home):
    sql(home / CATALOG, "UPDATE pages SET headings = '{' WHERE id = (SELECT max(id) FROM pages)")
    before = sql(home / CATALOG, "SELECT * FROM pages")
    assert "could not be upgraded" in cli("list").err
    assert sql(home / CATALOG, "SELECT * FROM pages") == before


@pytest.mark.parametrize("file", [CATALOG, LOG])
def test_a_newer_format_is_refused(ask, home, file):
    ask(final("x"))
    sql(home / file, "PRAGMA user_version = 99")
    assert "newer reactcli" in ask().json["error"]


def test_ingest_reads_again_and_saved_citations_stay_valid(cli, format_1, home, tmp_path):
    path = shutil.copy(ENGLISH, tmp_path)
    [(old,)] = sql(home / CATALOG, "SELECT path FROM files WHERE path LIKE '%harbour%'")
    sql(home / CATALOG, "UPDATE files SET path = ? WHERE path = ?", path, old)
    sql(home / LOG, "UPDATE runs SET response = replace(response, ?, ?)", old, path)
    assert "newer reader: 2." in cli("doctor").out
    upgraded = cli("upgrade", "--json").json
    assert [file["status"] for file in upgraded["files"]] == ["updated"]
    assert upgraded["waiting"] == ["garam-safety-ko.pdf"]
    assert cli("ingest", path).out.startswith("unchanged")
    assert "changed" not in cli("log", "last").out
    assert all(cell.box for table in Library.open().tables("harbour") for cell in table.cells)


def test_reading_again_embeds_only_the_text_that_changed(cli, server, home, tmp_path):
    cli("ingest", statement(tmp_path / "a.pdf"), "--embedder", "openai:e")
    first, *rest = [text for text in server.embedded if text != "ready"]
    sql(home / CATALOG, "UPDATE documents SET reader = 'pdf 1', key = 'old'")
    lost = "SELECT digest FROM chunks ORDER BY id LIMIT 1"
    sql(home / CATALOG, f"UPDATE vectors SET digest = x'00' WHERE digest = ({lost})")
    server.embedded.clear()
    assert cli("ingest", "a.pdf").out.startswith("updated")
    assert rest and len(server.embedded) == 1 and server.embedded[0] in (first, *rest)


def test_an_old_library_keeps_its_embedder_until_a_move_is_whole(cli, server, format_1, home):
    vectors = sql(home / CATALOG, "SELECT * FROM vectors")
    assert cli("search", "people hurt", "--embedder", "local").code == 0
    assert "--rebuild --embedder local:granite" in cli("doctor").out
    server.embedding_fault = lambda body: Fault(401) if len(server.embedded) > 1 else None
    assert cli("ingest", "--rebuild", "--embedder", "ollama:nomic-embed-text").code == 1
    assert sql(home / CATALOG, "SELECT * FROM vectors") == vectors
    server.embedding_fault = lambda body: None
    assert cli("ingest", "--rebuild", "--embedder", "ollama:nomic-embed-text").code == 0
    cli("search", "tides", "--mode", "vector")
    *passages, query = (text for text in server.embedded if not text.endswith("ready"))
    assert query == "search_query: tides" and len(passages) == len(set(passages)) == len(vectors)


def test_a_signed_address_of_format_2_loses_its_signature(cli, home):
    zipfile.ZipFile(FIXTURES / "format-2.zip").extractall(home)
    [(old,)] = sql(home / CATALOG, "SELECT path FROM files WHERE path LIKE '%harbour%'")
    signed = "https://example.org/harbour.pdf?sig=opensesame"
    sql(home / CATALOG, "UPDATE files SET path = ? WHERE path = ?", signed, old)
    sql(
        home / LOG,
        "UPDATE runs SET response = replace(response, ?1, ?2), "
        "evidence = replace(evidence, ?1, ?2)",
        old,
        signed,
    )
    [cited] = cli("log", "last", "--json").json["citations"]
    assert cited["path"] == Library.open().document("harbour").path == signed.partition("?")[0]
    assert not [f for f in home.rglob("*") if f.is_file() and b"opensesame" in f.read_bytes()]
