"""Folders of mixed files, addresses and pipes."""

import shutil
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from PIL import Image

from reactcli import Library
from reactcli.library import fetching
from reactcli.library.addresses import remembered
from tests import offices
from tests.pdfs import ENGLISH, filler, pdf, statement
from tests.server import act, final

HTML = {"Content-Type": "text/html"}


def names():
    return sorted(document.name for document in Library.open().documents())


class Site(SimpleHTTPRequestHandler):
    """Serves a folder, and before that the replies in `routes`."""

    def log_message(self, *_):
        pass

    def do_GET(self):
        self.server.agents.append(self.headers["User-Agent"])
        if not (route := self.server.routes.get(self.path.partition("?")[0])):
            return super().do_GET()
        headers, body = route
        self.send_response(302 if "Location" in headers else 200)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body() if callable(body) else body)


@pytest.fixture
def web(tmp_path):
    (tmp_path / "site").mkdir()
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(Site, directory=tmp_path / "site")
    ) as running:
        running.routes, running.agents = {}, []
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield running
        running.shutdown()


@pytest.fixture
def site(web):
    return f"http://127.0.0.1:{web.server_port}"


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
    alone = cli("ingest", folder / "h.hwp")
    assert (alone.code, "Save it as .hwpx" in alone.out) == (1, True)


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
    monkeypatch.setattr(fetching, "MAX_BYTES", 100)
    assert ("over the limit" in cli("ingest", f"{site}/a.pdf").err, names()) == (True, [])


def test_stdin_needs_a_name(cli, spawn):
    assert cli("ingest", "-").code == cli("ingest", "-", "--name", "../a.pdf").code == 2
    with ENGLISH.open("rb") as piped:
        assert spawn("ingest", "-", "--name", "보고서.pdf", stdin=piped).wait() == 0
    assert cli("show", "보고서", "--page", 2, "--image", "a.png").code == 0


def test_a_report_of_ours_is_never_ingested(cli, server, tmp_path, home):
    folder = statement(tmp_path / "work/a.pdf").parent
    cli("ingest", folder)
    server.otherwise = lambda body: final("Tugs cost $4,321 million.")
    for name in ("r.md", "r.html", "r.xlsx"):
        cli("ask", "Tugs?", "--out", folder / name)
    (folder / "piped.md").write_text(cli("export", "last").out + "\nAnd my own remark.")
    (folder / "log.txt").write_text(cli("log", "last").out)
    (folder / "checked.txt").write_text(cli("check", "-", stdin="Tugs cost $4,321 million.").out)
    shutil.rmtree(home / "written")  # as on a colleague's machine
    cli("show", "a.pdf", "--image", folder / "page.png")
    assert cli("ingest", folder).out.count("reactcli wrote it") == 7
    assert (cli("ingest", *folder.iterdir()).code, names()) == (0, ["a.pdf"])


def test_an_error_in_plain_words_never_replaces_a_csv(cli, web, site):
    web.routes["/a.csv"] = {}, b"Site,Rent\nQuay,410\nYard,245\nSlip,77\n"
    cli("ingest", f"{site}/a.csv")
    web.routes["/a.csv"] = {"Content-Type": "application/json"}, b'{"error": "token expired"}'
    assert cli("ingest", f"{site}/a.csv").code == 1
    assert "Yard | 245" in cli("show", "a.csv").out


@pytest.mark.parametrize("was_page", [False, True])
@pytest.mark.parametrize("page", ['Sign in <input type="password">', "<h1>Back soon</h1>"])
def test_a_stand_in_page_never_replaces_the_copy(cli, web, site, tmp_path, home, was_page, page):
    text = filler(1, 5)
    good = (HTML, text.encode()) if was_page else ({}, pdf(tmp_path / "a.pdf", text).read_bytes())
    web.routes["/report"] = good
    cli("ingest", f"{site}/report")
    web.routes["/report"] = HTML, page.encode()
    result = cli("ingest", f"{site}/report")
    assert (result.code, "sign in" in result.err, "keeps its earlier copy" in result.err) == (
        1,
        True,
        True,
    )
    assert cli("show", "report").out == f"{text}\n"
    assert [copy.read_bytes() for copy in home.rglob("copies/*")] == [good[1]]


def test_a_format_is_told_by_the_bytes_the_headers_and_the_last_address(cli, web, site, tmp_path):
    paper = pdf(tmp_path / "a.pdf", "In a PDF.").read_bytes()
    offices.word(tmp_path / "site/real.docx", "In Word.")
    web.routes["/view.html"] = {"Content-Type": "text/plain"}, paper
    web.routes["/get"] = {"Location": "/file.docx"}, b""
    web.routes["/file.docx"] = (
        {"Content-Type": "application/octet-stream"},
        (tmp_path / "site/real.docx").read_bytes(),
    )
    web.routes["/ru"] = (
        {"Content-Type": "text/html; charset=koi8-r"},
        "<p>Выручка</p>".encode("koi8-r"),
    )
    assert cli("ingest", f"{site}/view.html?id=1", f"{site}/get", f"{site}/ru").code == 0
    shown = [cli("show", name).out for name in ("view.html", "get", "ru")]
    assert shown == ["In a PDF.\n", "In Word.\n", "Выручка\n"]
    assert web.agents[0].startswith("reactcli/")
    cli("config", "set", "user_agent", "Ann ann@example.org")
    cli("ingest", f"{site}/ru")
    assert web.agents[-1] == "Ann ann@example.org"


def test_no_signature_is_stored(cli, server, site, tmp_path, home):
    pdf(tmp_path / "site/a.pdf", "Puffins nest here.")
    server.script(act("lookup", "Puffins"), final("Here [1]."))
    signed = f"{site}/a.pdf?X-Amz-Date={{}}&X-Amz-Signature=opensesame&token=opensesame"
    assert cli("ask", "Where?", "--pdf", signed.format(1)).code == 0
    pdf(tmp_path / "site/a.pdf", "Gannets nest here.")
    assert cli("ingest", signed.format(2)).out.startswith("updated")
    assert not [f for f in home.rglob("*") if f.is_file() and b"opensesame" in f.read_bytes()]


@pytest.mark.parametrize(
    ("query", "kept"),
    [
        ("?id=7&lang=ko", "?id=7&lang=ko"),
        ("?file=annual-report-2024.pdf", "?file=annual-report-2024.pdf"),
        ("?sv=2024&se=2030&sp=r&sig=abc%3D&id=7", "?id=7"),
        ("?Expires=9&Signature=abc&Key-Pair-Id=K", ""),
        ("?api_key=abc", "?api_key=~ba7816bf"),
        (";jsessionid=abc#page=2", ""),
    ],
)
def test_an_address_keeps_what_tells_documents_apart(query, kept):
    address = "https://example.org/a.pdf"
    assert remembered(address + query) == remembered(address + kept) == address + kept


def test_remove_erases_pictures_and_killed_downloads(cli, spawn, server, web, site, tmp_path, home):
    cli("ingest", pdf(tmp_path / "a.pdf", "Puffins nest here."))
    server.script(act("lookup", "Puffins"), final("Here [1]."))
    cli("ask", "Where?")
    picture = Path(cli("open", "--json").json["image"])
    web.routes["/slow.pdf"] = {}, lambda: time.sleep(30) or b""
    download = spawn("ingest", f"{site}/slow.pdf")
    while not list(home.rglob("incoming/*/download")) and download.poll() is None:
        time.sleep(0.02)
    download.kill()
    download.wait()
    assert picture.exists() and list(home.rglob("incoming/*/download"))
    assert "Saved runs that quote a.pdf: 1" in cli("remove", "a.pdf").err
    assert (picture.exists(), list(home.rglob("incoming/*"))) == (False, [])
