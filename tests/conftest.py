import io
import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import dataclass
from functools import cache

import pytest

from reactcli import Library
from reactcli.cli.main import run
from reactcli.language.wording import wording
from reactcli.models import entailment
from reactcli.models.embedders import load_embedder, phrase_embedder
from reactcli.models.profiles import DEFAULT_EMBEDDER
from tests.pdfs import ENGLISH, KOREAN
from tests.server import ModelServer


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture(autouse=True)
def server(monkeypatch, tmp_path):
    """Every test has a home of its own, and every model client points at this server."""
    for name in list(os.environ):
        if name.startswith(("REACTCLI_", "OPENAI_", "OLLAMA_", "LANGSMITH_", "LANGCHAIN_")):
            monkeypatch.delenv(name)
    with ModelServer() as running:
        monkeypatch.setenv("REACTCLI_HOME", str(tmp_path / "home"))
        monkeypatch.setenv("REACTCLI_DEBUG", "1")
        monkeypatch.setenv("REACTCLI_MODEL", "openai:scripted")
        monkeypatch.setenv("OPENAI_BASE_URL", running.url)
        monkeypatch.setenv("OLLAMA_HOST", running.url.removesuffix("/v1"))
        monkeypatch.chdir(tmp_path)
        yield running
        running.shutdown()


@pytest.fixture(autouse=True)
def entailment_model(monkeypatch, request):
    """It is slow, so only tests marked `entailment` have it. In the others, a text follows from
    one that has all its words."""

    def by_words(premise, hypothesis):
        follows = wording(hypothesis).words <= wording(premise).words
        follows &= "not" in premise.split() or "not" not in hypothesis.split()
        return entailment.Relation.ENTAILS if follows else entailment.Relation.OPEN

    if not request.node.get_closest_marker("entailment"):
        monkeypatch.setattr(entailment, "relation", by_words)


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def cli(capsys, monkeypatch):
    def invoke(*arguments, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        capsys.readouterr()
        code = run([str(argument) for argument in arguments])
        return Outcome(code, *capsys.readouterr())

    return invoke


@pytest.fixture
def spawn():
    """The command as a process of its own."""
    started = []

    def start(*arguments, **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [sys.executable, "-m", "reactcli", *map(str, arguments)]
        # Tests started in the background would hand down a Ctrl-C that is ignored.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        started.append(subprocess.Popen(command, encoding="utf-8", **pipes | options))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


@pytest.fixture(scope="session")
def catalogs():
    return {}


@pytest.fixture
def ingested(home, catalogs):
    """The default library with these files. They are read once, and later tests get a copy."""

    def opened(*files):
        folder = home / "libraries/default"
        if files not in catalogs:
            Library.open().ingest(files)
            catalogs[files] = shutil.copytree(folder, home.parent / "kept")
            with closing(sqlite3.connect(catalogs[files] / "catalog.sqlite3")) as db:
                db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        elif folder.exists():
            Library.open().ingest(files)
        else:
            home.mkdir(mode=0o700, exist_ok=True)
            shutil.copytree(catalogs[files], folder)
        return Library.open()

    return opened


@pytest.fixture
def library(ingested):
    return ingested(ENGLISH, KOREAN)


@pytest.fixture
def ask(cli, server, library):
    """`ask --json` over the samples, with the model's replies."""

    def invoke(*replies, question="When did the electric ferry enter service?", options=()):
        server.script(*replies)
        return cli("ask", question, "--json", *options)

    return invoke


@pytest.fixture(scope="session")
def embed():
    """The real embedder, loaded by the first test that uses it."""
    return phrase_embedder(cache(lambda: load_embedder(DEFAULT_EMBEDDER, None, 60)))
