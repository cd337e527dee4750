import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.pdfs import ENGLISH, KOREAN, filler, pdf, statement
from tests.server import act, final


class ChromaServer:
    def __init__(self, folder):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.folder, self.url = folder, f"http://127.0.0.1:{self.port}"

    def start(self):
        chroma = Path(sys.executable).with_name("chroma")
        where = ["--path", self.folder, "--host", "127.0.0.1", "--port", str(self.port)]
        self.process = subprocess.Popen([chroma, "run", *where], stdout=subprocess.DEVNULL)
        while self.process.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.05)

    def stop(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture
def chroma(tmp_path, monkeypatch):
    running = ChromaServer(tmp_path / "server")
    running.start()
    monkeypatch.setenv("REACTCLI_CHROMA_URL", running.url)
    yield running
    running.stop()


@pytest.fixture
def person(cli, monkeypatch, tmp_path, chroma):
    def as_person(name, *arguments, **options):
        monkeypatch.setenv("REACTCLI_HOME", str(tmp_path / name))
        return cli(*arguments, "--json", **options)

    return as_person


def names(result):
    return [document["document"] for document in result.json["documents"]]


def test_a_colleague_with_an_empty_home_gets_the_same(person, server, chroma, tmp_path):
    note = pdf(tmp_path / "note.pdf", "First edition.")
    assert person("ann", "ingest", ENGLISH, KOREAN, note).code == 0
    for command in (["list"], ["search", "accidents at work"], ["show", "garam", "--page", 3]):
        assert person("bo", *command).json == person("ann", *command).json
    server.script(act("doc_search", "electric ferry"), final("2022 [1]"))
    assert person("bo", "ask", "When?").json["citations"][0]["page"] == 2

    person("ann", "ingest", pdf(note, "Second edition."))
    assert person("bo", "show", "note").json["text"] == "Second edition."
    person("bo", "remove", "garam")
    assert names(person("ann", "list")) == [ENGLISH.name, "note.pdf"]
    assert "--embedder" in person("cy", "ingest", KOREAN, "--embedder", "openai:e").json["error"]

    chroma.stop()
    assert "chroma run" in person("bo", "list").json["error"]
    chroma.start()
    assert (
        person("di", "search", "restoring a wetland", "--mode", "vector").json["results"][0]["page"]
        == 5
    )


def test_two_writers_and_one_killed_midway(person, spawn, server, tmp_path):
    def writer(name, pages):
        path = pdf(tmp_path / f"{name}.pdf", *(filler(f"{name}{n}") for n in range(pages)))
        env = os.environ | {"REACTCLI_HOME": str(tmp_path / name)}
        return spawn("ingest", path, "--embedder", "openai:e", env=env)

    assert [process.wait() for process in (writer("ann", 5), writer("bo", 5))] == [0, 0]
    import chromadb

    client = chromadb.HttpClient(os.environ["REACTCLI_CHROMA_URL"])
    [vectors] = (c for c in client.list_collections() if c.name.endswith("vectors"))
    before, doomed = vectors.count(), writer("cy", 500)
    while vectors.count() == before and doomed.poll() is None:
        time.sleep(0.005)
    doomed.kill()
    doomed.wait()
    assert names(person("di", "list")) == ["ann.pdf", "bo.pdf"]
    assert person("cy", "ingest", "cy.pdf").code == 0
    assert person("di", "show", "cy", "--page", 500).code == 0


def test_the_token_and_headers_are_sent_and_never_shown(cli, server, monkeypatch):
    monkeypatch.setenv("REACTCLI_CHROMA_TOKEN", "team-secret-123")
    monkeypatch.setenv("REACTCLI_CHROMA_HEADERS", '{"X-Team": "audit"}')
    result = cli("list", "--chroma-url", server.url.removesuffix("/v1"))  # it is no Chroma
    assert server.headers["Authorization"] == "Bearer team-secret-123"
    assert server.headers["X-Team"] == "audit"
    assert result.code == 1
    assert "team-secret" not in result.err


def test_last_years_copy_outlives_its_old_path(person, tmp_path):
    report = pdf(tmp_path / "report.pdf", "Last year.")
    person("ann", "ingest", report, "--embedder", "openai:e")
    person("bo", "list")
    kept = report.rename(tmp_path / "report-2023.pdf")
    person("ann", "ingest", kept, pdf(report, "This year."))
    for name in ("bo", "cy", "bo", "ann"):
        assert names(person(name, "list")) == ["report-2023.pdf", "report.pdf"]
    assert person("bo", "show", "report.pdf").json["text"] == "This year."


def test_a_colleague_is_told_the_teams_recipe_and_embedding_server(person, server, tmp_path):
    note = pdf(tmp_path / "note.pdf", "A river.")
    person("ann", "ingest", note, "--embedder", "openai:e", "--embed-url", server.url)
    assert f"embed_url {server.url}" in person("bo", "search", "river").json["error"]
    person("bo", "config", "set", "embed_url", server.url)
    assert person("bo", "search", "river").json["results"]
    person("ann", "remove", "note")
    assert "300/30" in person("cy", "ingest", note, "--chunk-size", 200).json["error"]


def test_a_teams_older_format_is_used_as_it_is_until_upgraded(person, chroma, tmp_path):
    import chromadb

    person("ann", "ingest", statement(tmp_path / "a.pdf"), "--embedder", "openai:e")
    client = chromadb.HttpClient(chroma.url)
    for part in client.list_collections():
        part.modify(metadata=part.metadata | {"format": 1})
        rows = part.get(include=["documents", "embeddings"])
        if not part.name.endswith("vectors"):
            newer = ("blocks", "earlier", "reader", "warnings")
            kept = [
                {k: v for k, v in json.loads(r).items() if k not in newer}
                for r in rows["documents"]
            ]
            part.update(rows["ids"], rows["embeddings"], documents=list(map(json.dumps, kept)))
            part.update(rows["ids"], metadatas=[{"owners": None, "further": None}] * len(kept))

    def formats():
        return {part.metadata["format"] for part in client.list_collections()}

    assert person("bo", "tables", "a").json["tables"]
    assert "config set embedder openai:e" in person("bo", "search", "vessels").json["error"]
    person("bo", "config", "set", "embedder", "openai:e")
    assert person("bo", "ingest", "a.pdf").json["files"][0]["status"] == "unchanged"
    assert formats() == {1}
    assert person("bo", "upgrade", "--yes").json["files"][0]["status"] == "updated"
    assert formats() == {3} and names(person("cy", "list")) == ["a.pdf"]


def texts(person, name):
    paths = [document["path"] for document in person(name, "list").json["documents"]]
    return sorted(person(name, "show", path).json["text"] for path in paths)


def test_two_peoples_files_at_one_path_are_both_kept(person, tmp_path):
    report = tmp_path / "data/report.pdf"
    person("ann", "ingest", pdf(report, "Ann one."))
    assert person("bo", "ingest", pdf(report, "Bo one.")).json["files"][0]["status"] == "added"
    assert texts(person, "ann") == texts(person, "cy") == ["Ann one.", "Bo one."]
    person("ann", "ingest", pdf(report, "Ann two."))
    person("bo", "ingest", pdf(report, "Bo two."))
    assert texts(person, "ann") == texts(person, "cy") == ["Ann two.", "Bo two."]
    assert person("ann", "show", report).json["text"] == "Ann two."
    report.unlink()
    person("cy", "ingest", report.parent, "--prune")
    person("bo", "ingest", report.parent, "--prune")
    assert texts(person, "cy") == texts(person, "bo") == ["Ann two."]


def test_a_file_that_two_have_ingested_stays_until_both_let_it_go(person, tmp_path):
    report = pdf(tmp_path / "data/report.pdf", "Shared.")
    person("ann", "ingest", report)
    person("bo", "ingest", report)
    person("ann", "ingest", pdf(report, "Edited."))
    assert texts(person, "cy") == ["Edited.", "Shared."]
    person("bo", "ingest", report)
    assert texts(person, "cy") == ["Edited."]
    report.unlink()
    person("ann", "ingest", report.parent, "--prune")
    assert texts(person, "cy") == ["Edited."]
    person("bo", "ingest", report.parent, "--prune")
    assert texts(person, "cy") == []


def test_remove_reaches_a_colleagues_copy_and_names_the_servers_disk(person, chroma, tmp_path):
    piped = pdf(tmp_path / "a.pdf", "Puffins nest here.").read_bytes()
    person("ann", "ingest", "-", "--name", "a.pdf", stdin=piped)
    assert list((tmp_path / "ann").rglob("copies/*"))
    assert "chroma vacuum" in person("bo", "remove", "a.pdf").json["still_held"][0]
    assert (names(person("ann", "list")), list((tmp_path / "ann").rglob("copies/*"))) == ([], [])
    chroma.stop()
    program = Path(sys.executable).with_name("chroma")
    subprocess.run(
        [program, "vacuum", "--path", chroma.folder, "--force"], capture_output=True, check=True
    )
    assert not [f for f in tmp_path.rglob("*.sqlite3*") if b"Puffins" in f.read_bytes()]


def test_rows_and_filters_stay_within_chroma_clouds_limits(person, chroma, tmp_path, monkeypatch):
    import chromadb

    rows = "".join(f"| 항목 {n} | {n} | {n * 7} |\n" for n in range(600))
    (tmp_path / "long.md").write_text(f"| 구분 | 2024 | 2023 |\n|-|-|-|\n{rows}", encoding="utf-8")
    for n in range(10):
        (tmp_path / f"note{n}.md").write_text("Puffins nest here." if n == 9 else filler(n, 1))
    person("ann", "ingest", *tmp_path.glob("*.md"))
    [pages] = (
        c for c in chromadb.HttpClient(chroma.url).list_collections() if c.name.endswith("pages")
    )
    sizes = [len(text.encode()) for text in pages.get()["documents"]]
    assert max(sizes) <= 16_384 < sum(sizes) / 3
    assert person("bo", "tables", "long").json == person("ann", "tables", "long").json
    filters, query = [], type(pages).query
    monkeypatch.setattr(
        type(pages), "query", lambda *a, **k: filters.append(k["where"]) or query(*a, **k)
    )
    found = person("bo", "search", "seabirds", "--doc", "note*", "--mode", "vector").json
    assert found["results"][0]["document"] == "note9.md"
    assert [len(where["document"]["$in"]) for where in filters] == [8, 2]
