"""Folders of mixed files, addresses and pipes."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from PIL import Image

from reactcli import Library
from reactcli.library import copies
from tests import offices
from tests.pdfs import ENGLISH, pdf, statement
from tests.server import act, final


def names():
    return sorted(document.name for document in Library.open().documents())


@pytest.fixture
def site(tmp_path):
    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    (tmp_path / "site").mkdir()
    handler = partial(Quiet, directory=tmp_path / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as running:
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{running.server_port}"
        running.shutdown()


def test_a_folder_gains_its_other_documents_with_a_notice_and_no_strays(cli, tmp_path):
    folder = statement(tmp_path / "work/a.pdf").parent
    offices.word(folder / "b.docx")
    strays = ".hidden.txt .git2/c.txt tool/setup.py tool/README.md LICENSE.txt ~$b.docx d.py"
    for name in [*strays.split(), "page_files/e.html", "f.doc", "g.doc", "h.hwp"]:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(f"Words of {name}")
    (folder / "page.html").write_text("<p></p>")
    Image.new("RGB", (60, 60), "teal").save(folder / "logo.png")
    assert (cli("ingest", folder, "--pdf-only").code, names()) == (0, ["a.pdf"])
    cli("tables", "a.pdf", "--out", folder / "ours.xlsx")
    result = cli("ingest", folder)
    assert (result.code, names()) == (0, ["a.pdf", "b.docx"])
    assert "--pdf-only" in result.out
    assert "2 .doc (save as .docx), 1 .hwp (save as .hwpx)" in result.out
    assert "--pdf-only" not in cli("ingest", folder).out
    assert "Save it as .hwpx" in cli("ingest", folder / "h.hwp").out


def test_an_address_is_remembered_and_its_copy_goes_with_it(cli, server, site, tmp_path, home):
    pdf(tmp_path / "site/tide 1", "Puffins nest here.")
    url = f"{site}/tide%201?v=2"
    server.script(act("lookup", "Puffins"), final("Here [1]."))
    with_password = url.replace("//", "//ann:secret@")
    [cited] = cli("ask", "Where?", "--pdf", with_password, "--json").json["citations"]
    assert (cited["document"], cited["path"]) == ("tide 1", url)
    assert cli("show", "tide", "--image", "a.png").code == 0
    assert cli("ingest", url).out.startswith(f"unchanged {url}")
    pdf(tmp_path / "site/tide 1", "Gannets nest here.")
    assert cli("ingest", url).out.startswith("updated")
    assert len(list(home.rglob("copies/*"))) == 1
    assert (cli("remove", "tide 1").code, list(home.rglob("copies/*"))) == (0, [])


def test_a_download_that_fails_or_is_too_large_says_so(cli, site, tmp_path, monkeypatch):
    assert "404" in cli("ingest", f"{site}/none.pdf").err
    pdf(tmp_path / "site/a.pdf", "Words.")
    monkeypatch.setattr(copies, "MAX_BYTES", 100)
    assert ("over the limit" in cli("ingest", f"{site}/a.pdf").err, names()) == (True, [])


def test_stdin_needs_a_name(cli, spawn):
    assert cli("ingest", "-").code == cli("ingest", "-", "--name", "../a.pdf").code == 2
    with ENGLISH.open("rb") as piped:
        assert spawn("ingest", "-", "--name", "보고서.pdf", stdin=piped).wait() == 0
    assert cli("show", "보고서", "--page", 2, "--image", "a.png").code == 0
