import shutil
import signal
import sys

import pytest

from benchmarks import crashes
from tests.pdfs import ENGLISH, filler, pdf
from tests.server import final

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


@posix
def test_kills_lose_nothing(tmp_path, server):
    assert crashes.kills(tmp_path, server.url, rounds=3)["lost"] == 0


def test_four_ingests_beside_a_chat(tmp_path, server):
    assert crashes.writers(tmp_path, server) == {"writers": 4, "errors": 0, "lost": 0}


@pytest.mark.parametrize(
    "damage", ["folder", "chroma.sqlite3", "*/header.bin", "*/data_level0.bin"]
)
def test_a_damaged_index_is_rebuilt_without_embedding(cli, spawn, server, tmp_path, home, damage):
    path = pdf(tmp_path / "a.pdf", *(filler(n, 60) for n in range(25)))
    cli("ingest", path, "--embedder", "openai:e", "--chunk-size", 100, "--chunk-overlap", 0)
    search = ("search", filler(3, 1), "--mode", "vector", "--json")
    before = cli(*search).out
    [folder] = home.glob("libraries/default/chroma-*")
    if damage == "folder":
        shutil.rmtree(folder)
    else:
        [file] = folder.glob(damage)
        file.write_bytes(b"\xff" * (file.stat().st_size // 2))
    server.embedded.clear()
    assert spawn(*search).communicate()[0] == before
    assert server.embedded == [filler(3, 1)]


def test_doctor_offers_and_makes_the_repair(cli, server, library, home):
    server.models = ["scripted"]
    assert cli("doctor").code == 0
    shutil.rmtree(*home.glob("libraries/default/chroma-*"))
    broken = cli("doctor")
    assert (broken.code, "--repair" in broken.out) == (1, True)
    assert cli("doctor", "--repair").code == 0


@posix
def test_a_full_disk_keeps_what_was_stored(cli, spawn, library, tmp_path):
    import resource

    def cramped():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))

    path = pdf(tmp_path / "big.pdf", *(filler(n, 40) for n in range(100)))
    process = spawn("ingest", path, preexec_fn=cramped)
    assert "disk space" in process.communicate()[1]
    assert (process.returncode, len(library.documents())) == (1, 2)
    assert "Heron Flats" in cli("search", "salt marsh").out


def test_a_home_that_cannot_be_written(cli, monkeypatch):
    monkeypatch.setenv("REACTCLI_HOME", str(ENGLISH / "home"))
    assert "REACTCLI_HOME" in cli("ingest", ENGLISH).err


@posix
def test_stored_files_are_private(cli, server, home):
    server.script(final("x"))
    assert (cli("ingest", ENGLISH).code, cli("ask", "When?").code) == (0, 0)
    assert [path for path in (home, *home.rglob("*")) if path.stat().st_mode & 0o077] == []
