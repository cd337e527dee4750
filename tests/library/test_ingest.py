import os
import random
import shutil
import unicodedata

import pytest

from reactcli import Library
from tests.pdfs import ENGLISH, drawn, filler, pdf
from tests.server import Fault


def statuses(result):
    return [file["status"] for file in result.json["files"]]


def names(cli):
    return [document["document"] for document in cli("list", "--json").json["documents"]]


def test_added_unchanged_updated_removed(cli, tmp_path, home):
    path = pdf(tmp_path / "a.pdf", "Same first page.", "The zebrafinch sings.")
    assert statuses(cli("ingest", path, "--json")) == ["added"]
    path.touch()
    assert statuses(cli("ingest", path, "--json")) == ["unchanged"]
    pdf(path, "Same first page.", "The quokkabird sings.")
    [update] = cli("ingest", path, "--json").json["files"]
    assert (update["status"], update["changed_pages"]) == ("updated", [2])
    assert "zebrafinch" not in cli("search", "zebrafinch").out
    assert cli("show", "a", "--page", 2, "--json").json["text"] == "The quokkabird sings."

    assert Library.open().remove(iter(())) == []
    assert cli("remove", ".pdf").code == 1
    removal = cli("remove", "a.pdf")
    assert (removal.code, names(cli), path.exists()) == (0, [], True)
    stored = b"".join(file.read_bytes() for file in home.rglob("*") if file.is_file())
    assert b"quokka" not in stored and b"zebra" not in stored


def test_bad_files_fail_alone_with_their_cause(cli, tmp_path):
    contents = {
        "empty": b"",
        "cut short": ENGLISH.read_bytes()[:900],
        "web page": b"<!DOCTYPE html>",
    }
    for number, content in enumerate(contents.values()):
        (tmp_path / f"{number}.pdf").write_bytes(content)
    pdf(tmp_path / "3.pdf", "Secret.", encrypt="sesame")
    pdf(tmp_path / "4.pdf", "")
    drawn(tmp_path / "5.pdf", lambda canvas: canvas.setPageSize((20_000, 20_000)))
    with (tmp_path / "6.pdf").open("wb") as sparse:
        sparse.truncate(10**9 + 1)
    result = cli("ingest", *(f"{number}.pdf" for number in range(8)), ENGLISH, "--json")
    causes = [*contents, "--password", "no text", "200 inches", "1 GB", "No such file"]
    assert (result.code, statuses(result)) == (1, ["failed"] * 8 + ["added"])
    for cause, file in zip(causes, result.json["files"], strict=False):
        assert cause in file["message"]


def test_a_password_opens_a_file_and_is_not_stored(cli, tmp_path, home, monkeypatch):
    path = pdf(tmp_path / "locked.pdf", "Hidden text.", encrypt="opensesame")
    assert "wrong" in cli("ingest", path, "--password", "nope").err
    monkeypatch.setenv("REACTCLI_PASSWORD", "opensesame")
    assert statuses(cli("ingest", path, ENGLISH, "--json")) == ["added", "added"]
    assert not any(b"opensesame" in f.read_bytes() for f in home.rglob("*") if f.is_file())


@pytest.mark.parametrize(
    ("arguments", "code", "advice"),
    [
        (("ingest", ENGLISH, "--chunk-overlap", 300), 2, "smaller than the chunk size"),
        (("ingest", ENGLISH, "--embedder", "magic"), 2, "openai:NAME"),
        (("ask", "Why?"), 1, "reactcli ingest"),
        (("search", "why"), 1, "reactcli ingest"),
        (("ask", " "), 2, "empty"),
        (("ask", "x" * 20_001), 2, "limit"),
        (("ask", "Why?", "--pdf", "gone.pdf"), 1, "No such file"),
        (("ask", "Why?", "--max-steps", 0), 2, "from 1 to"),
        (("ask", "Why?", "--colour"), 2, "--help"),
        (("list", "--library", "../up"), 2, "slash"),
    ],
)
def test_bad_input_gets_one_message(cli, monkeypatch, arguments, code, advice):
    monkeypatch.delenv("REACTCLI_DEBUG")
    result = cli(*arguments, "--json")
    assert (result.code, advice in result.json["error"]) == (code, True)


def test_folders(cli, tmp_path):
    folder = tmp_path / "my [papers]"
    pdf(folder / "2023" / "report.pdf", "Old.")
    pdf(folder / "2024" / "report.pdf", "New.")
    korean = pdf(folder / unicodedata.normalize("NFD", "[초안] 보고서.PDF"), "Draft.")
    shutil.copy(korean, folder / "copy.pdf")
    (folder / "._junk.pdf").write_bytes(b"\0\5")
    (folder / "notes.py").write_text("x")
    (folder / "2024" / "loop").symlink_to(folder)
    assert sorted(statuses(cli("ingest", folder, "--json"))) == ["added"] * 3 + ["unchanged"]
    assert names(cli) == ["2023/report.pdf", "2024/report.pdf", "[초안] 보고서.PDF"]
    assert cli("show", "copy").out == cli("show", "[초안]").out == "Draft.\n"
    assert "matches 2" in cli("show", "report.pdf").err
    assert len(cli("list", "--doc", "rep*.pdf", "--json").json["documents"]) == 2

    (folder / "2023" / "report.pdf").rename(folder / "moved.pdf")
    (folder / "2024" / "report.pdf").unlink()
    korean.unlink()
    folder.rename(tmp_path / "unplugged")
    assert (cli("ingest", folder, "--prune").code, len(names(cli))) == (1, 3)
    (tmp_path / "unplugged").rename(folder)
    assert statuses(cli("ingest", folder, "--prune", "--json")).count("removed") == 2
    assert names(cli) == ["copy.pdf", "moved.pdf"]


def test_chunks_cover_their_page(tmp_path):
    rng = random.Random(5)
    texts = ["\n".join(filler(rng.random(), rng.randint(1, 9)) for _ in range(5)) for _ in range(6)]
    library = Library.open()
    library.ingest(pdf(tmp_path / "a.pdf", *texts, "echo " * 400))
    spans = library.store.catalog.rows("SELECT page & 255, start, end FROM chunks")
    for page in library.pages("a"):
        covered = {at for number, a, b in spans if number == page.number for at in range(a, b)}
        assert all(at in covered or char.isspace() for at, char in enumerate(page.text))
    assert max(end - start for _, start, end in spans) <= 300


def test_recipes_never_mix_and_a_rebuild_needs_no_file(cli, server, tmp_path):
    cli("ingest", pdf(tmp_path / "a.pdf", filler(1)))
    os.remove("a.pdf")
    other = ("--embedder", "openai:e", "--chunk-size", 100)
    refusal = cli("ingest", ENGLISH, *other)
    assert (refusal.code, "--rebuild" in refusal.err, names(cli)) == (1, True, ["a.pdf"])
    assert cli("ingest", "--rebuild", *other).code == 0
    assert 0 < max(map(len, server.embedded)) <= 100
    assert cli("search", "river", "--mode", "vector", "--json").json["results"]
    assert server.embedded[-1] == "river"


def test_paid_embeddings_are_kept_and_batches_shrink(cli, server, tmp_path):
    def fault(body):
        if len(body["input"]) > 8:
            return Fault(400, "batch size is too large")
        return Fault(401) if len(server.embedded) > 12 else None

    server.embedding_fault = fault
    path = pdf(tmp_path / "a.pdf", *map(filler, range(8)))
    assert statuses(cli("ingest", path, "--embedder", "openai:e", "--json")) == ["failed"]
    assert cli("search", "river", "--json").json["results"]
    server.embedding_fault = lambda body: None
    assert cli("ingest", path).code == 0
    assert len(set(server.embedded)) == len(server.embedded) > 30

    server.embedded.clear()
    cli("ingest", pdf(path, *map(filler, range(7)), "One new line."))
    assert server.embedded == ["One new line."]


def test_a_long_pdf_is_asked_at_once_and_embedded_later(cli, server, tmp_path):
    path = pdf(tmp_path / "a.pdf", *map(filler, range(70)))
    server.script("Final Answer: x")
    assert "by keywords" in cli("ask", "Why?", "--pdf", path, "--embedder", "openai:e").err
    assert cli("list", "--json").json["documents"][0]["pending"]
    cli("ingest", path)
    assert not cli("list", "--json").json["documents"][0]["pending"]


def test_a_document_that_cannot_be_embedded_blocks_no_other(cli, server, tmp_path):
    server.embedding_fault = lambda body: Fault(400) if "Refused." in body["input"] else None
    cli("ingest", pdf(tmp_path / "a.pdf", "Refused."), "--embedder", "openai:e")
    files = cli("ingest", pdf(tmp_path / "b.pdf", "Taken."), "--json").json["files"]
    assert [(f["path"][-5:], f["status"]) for f in files] == [
        ("b.pdf", "added"),
        ("a.pdf", "failed"),
    ]
