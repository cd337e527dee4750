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
    def as_person(name, *arguments):
        monkeypatch.setenv("REACTCLI_HOME", str(tmp_path / name))
        return cli(*arguments, "--json")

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

    def formats():
        return {part.metadata["format"] for part in client.list_collections()}

    assert person("bo", "tables", "a").json["tables"]
    assert person("bo", "ingest", "a.pdf").json["files"][0]["status"] == "unchanged"
    assert formats() == {1}
    assert person("bo", "upgrade", "--yes").json["files"][0]["status"] == "updated"
    assert formats() == {2} and names(person("cy", "list")) == ["a.pdf"]
