from reactcli import Library
from tests.pdfs import CASH_FLOW, filler, pdf, statement
from tests.server import act, final

FEE = "A vessel over twenty metres pays a fee of {} pounds for each night in the harbour."
GONE, COME = "Dogs are kept on a lead upon the quay.", "Drones may not fly above any berth."


def drafts(tmp_path):
    one, two = filler(1, 6), filler(2, 6)
    old = pdf(tmp_path / "old.pdf", f"# Fees\n{one} {FEE.format(40)}", f"# Conduct\n{two}\n{GONE}")
    broken = two.index(" ", 120)
    pages = f"# Conduct\n{COME} {two[:broken]}", f"{two[broken:]}\n# Fees\n{FEE.format(55)}\n{one}"
    Library.open().ingest([old, pdf(tmp_path / "new.pdf", *pages)])


def test_moved_and_reflowed_text_is_no_change(cli, tmp_path):
    drafts(tmp_path)
    changes = cli("diff", "old", "new", "--json").json["changes"]
    listed = {(c["kind"], c["section"], (c["new"] or c["old"])["text"]) for c in changes}
    assert listed == {
        ("added", "Conduct", COME),
        ("removed", "Conduct", GONE),
        ("changed", "Fees", FEE.format(55)),
    }
    assert (
        "[-40-] {+55+}" in (out := cli("diff", "old", "new", "--section", "fees").out)
        and COME not in out
    )
    assert cli("diff", "old", "old").out == "No changes.\n"
    assert "--outline" in cli("diff", "old", "new", "--section", "tides").err
    cli("diff", "old", "new", "--out", "a.html")
    assert "<del>40</del>" in (tmp_path / "a.html").read_text()


def test_only_another_value_for_the_same_row_and_period_is_restated(cli, tmp_path):
    later = [[label, now and "7", now] for label, now, _ in CASH_FLOW]
    later[0], later[3] = ["", "2024", "2023"], ["Depreciation", "700", "661"]
    Library.open().ingest([statement(tmp_path / "old.pdf"), statement(tmp_path / "new.pdf", later)])
    [change] = cli("diff", "old", "new", "--json").json["changes"]
    assert change["kind"] == "restated"
    assert "2023: 655" in change["old"]["text"] and "2023: 661" in change["new"]["text"]


def test_the_agent_compares_and_cites_both(cli, server, tmp_path):
    drafts(tmp_path)
    asked = {"old": "old", "new": "new", "section": "Fees"}
    server.script(act("diff", asked), final("The fee was 40 pounds [1] and is 55 pounds [2]."))
    data = cli("ask", "What changed?", "--json").json
    assert ([c["document"] for c in data["citations"]], data["unsupported"]) == (
        ["old.pdf", "new.pdf"],
        [],
    )
