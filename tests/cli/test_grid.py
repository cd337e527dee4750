import csv
import threading

from tests.pdfs import pdf
from tests.server import Fault, act, final


def test_a_grid_resumes_and_opens_safely_in_a_spreadsheet(cli, server, tmp_path):
    for name in "abc":
        pdf(tmp_path / f"{name}.pdf", f"=Report {name}.")
    cli("ingest", tmp_path)
    (tmp_path / "q.txt").write_text("무엇?\r\n\r\nWho?\r\n", encoding="utf-16")
    together, down = threading.Barrier(2), {"c.pdf"}

    def reply(body):
        if any(name in body["messages"][0]["content"] for name in down):
            return Fault(401)
        if len(body["messages"]) > 2:
            return final("=A+cmd|x [1]")
        together.wait(60)  # passes only if two calls run side by side
        return act("read_page", {"page": 1})

    server.otherwise = reply
    command = ("ask", "--each", "--questions", "q.txt", "--out", "out.csv")
    assert cli(*command).code == 1
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    assert header == "document question answer status pages quotes unsupported".split()
    assert rows[0] == ["a.pdf", "무엇?", "'=A+cmd|x (?) [1]", "answered", "1", "[1] =Report a.", ""]
    assert [row[3] for row in rows] == ["answered"] * 4 + ["failed"] * 2

    down.clear()
    server.requests.clear()
    cli("ingest", pdf(tmp_path / "a.pdf", "Changed."))
    assert (cli(*command).code, len(server.requests)) == (0, 8)
    assert not any("b.pdf" in server.prompt(n) for n in range(8))
    assert cli("log").out.count("cited page changed") == 2


def test_jobs_all_adapt_to_a_refusal_and_a_failed_grid_replaces_nothing(
    cli, server, library, tmp_path
):
    together = threading.Barrier(2)

    def reply(body):
        if "temperature" not in body:
            return final("Nobody.")
        together.wait(60)
        return Fault(400, "temperature is not supported")

    server.otherwise = reply
    command = ("ask", "Who?", "--each", "--out", "out.csv", "--fresh", "--usage")
    result = cli(*command)
    assert (result.code, "2 model calls, 200 tokens in" in result.err) == (0, True)
    server.otherwise = lambda body: Fault(401)
    assert cli(*command).code == 1
    assert "Nobody." in (tmp_path / "out.csv").read_text(encoding="utf-8")
