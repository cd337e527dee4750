import random
import re
from functools import partial

import openpyxl
import pytest

from reactcli import Library
from tests.pdfs import CASH_FLOW, drawn, filler, pdf, statement, write
from tests.server import act, final

FEE = "A vessel over twenty metres pays a fee of {} pounds for each night in the harbour."
GONE, COME = "Dogs are kept on a lead upon the quay.", "Drones may not fly above any berth."


def drafts(tmp_path):
    one, two = filler(1, 6), filler(2, 6)
    old = pdf(tmp_path / "old.pdf", f"# Fees\n{one} {FEE.format(40)}", f"# Conduct\n{two}\n{GONE}")
    broken = two.index(" ", 120)
    pages = f"# Conduct\n{COME} {two[:broken]}", f"{two[broken:]}\n# Fees\n{FEE.format(55)}\n{one}"
    Library.open().ingest([old, pdf(tmp_path / "new.pdf", *pages)])


def test_a_move_within_a_section_and_a_reflow_are_no_change(cli, tmp_path):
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


@pytest.fixture
def changes(tmp_path):
    """From one Markdown text to another: each change's kind, section, old text and new text."""
    library = Library.open(embedder="openai:e")

    def compare(old, new, section=None):
        for name, text in (("old.md", old), ("new.md", new)):
            (tmp_path / name).write_text(text, encoding="utf-8")
        library.ingest([tmp_path / "old.md", tmp_path / "new.md"])
        found = library.diff("old.md", "new.md", section).changes
        return [(c.kind, c.section, c.old and c.old.text, c.new and c.new.text) for c in found]

    return compare


def table(*rows):
    header, *rest = rows
    return "\n".join(
        f"| {row} |" for row in (header, "|".join("-" * (header.count("|") + 1)), *rest)
    )


@pytest.mark.parametrize(
    ("header", "old", "new", "kind"),
    [
        ("Risk | Rating 2024", "Flood | Low", "Flood | Critical", "changed"),
        ("Item | 2024 | 2025", "Tugs | $900 | $1,250", "Tugs | $900 | $1,950", "restated"),
        ("Item | 2024 | 2023", "Fares | 9,720 | 8,910", "Fares | n/a | 8,910", "changed"),
        ("Item | 2024 | 2023", "Other | 41 | 7", "Other | (41) | 7", "restated"),
        ("Item | 2024 | 2023", "Audit | ✓ | ✓", "Audit | ✗ | ✓", "changed"),
    ],
)
def test_any_cell_of_a_table_with_years_counts(changes, header, old, new, kind):
    other = " | ".join(["Fire", *["5"] * header.count("|")])
    [change] = changes(table(header, old, other), table(header, new, other))
    [(was, now)] = [
        pair for pair in zip(old.split(" | "), new.split(" | "), strict=True) if len(set(pair)) > 1
    ]
    assert (change[0], was in change[2], now in change[3]) == (kind, True, True)


def test_a_period_that_is_only_added_and_a_word_in_a_new_period_are_listed(changes):
    old = table("Item | 2025 | 2026", "Rent | 500 | 520")
    for header, row in (("2025 | 2026 | 2027", "500 | 520 | 900"), ("2026 | 2027", "520 | waived")):
        found = changes(old, table(f"Item | {header}", f"Rent | {row}"))
        assert f"Rent | {row}" in [change[3] for change in found]


def test_a_workbooks_value_counts_where_its_format_hides_the_change(tmp_path):
    for name, price in (("old", 1.2), ("new", 1.49)):
        book = openpyxl.Workbook()
        for row in (["Item", "Price"], ["Rope", price]):
            book.active.append(row)
        book.active["B2"].number_format = "0"
        book.save(tmp_path / f"{name}.xlsx")
    library = Library.open()
    library.ingest([tmp_path / "old.xlsx", tmp_path / "new.xlsx"])
    [change] = library.diff("old", "new").changes
    assert (change.old.text, change.new.text) == ("Rope | 1 (=1.2)", "Rope | 1 (=1.49)")


def test_when_periods_roll_on_the_other_columns_are_still_compared(changes):
    old = table(
        "Item | Owner | 2023 | 2022 | Change", "Tugs | Ann | 5 | 4 | 1", "Pier | Bo | 9 | 7 | 2"
    )
    new = table(
        "Item | Owner | 2024 | 2023 | Change", "Tugs | Cy | 8 | 5 | 3", "Pier | Bo | 1 | 9 | -8"
    )
    assert changes(old, new) == [("changed", "", "Tugs | Ann | 5 | 4 | 1", "Tugs | Cy | 8 | 5 | 3")]


@pytest.mark.parametrize("title", ["# {}", "{}:", "{}"])
def test_the_same_sentence_counts_in_each_section(changes, title):
    def terms(landlord, tenant):
        notice = "This party must give {} days of written notice."
        parts = (
            title.format("Landlord"),
            notice.format(landlord),
            title.format("Tenant"),
            notice.format(tenant),
        )
        return "\n\n".join(parts)

    found = changes(terms(30, 90), terms(90, 30))
    assert [(kind, old[21:23], new[21:23]) for kind, _, old, new in found] == [
        ("changed", "30", "90"),
        ("changed", "90", "30"),
    ]


def test_text_moved_to_another_section_is_removed_there_and_added_here(changes):
    cover = "# Included\n\n- Fire\n{}\n# Not included\n\n{}- War\n"
    assert changes(cover.format("- Flood\n", ""), cover.format("", "- Flood\n")) == [
        ("removed", "Included", "• Flood", None),
        ("added", "Not included", None, "• Flood"),
    ]
    parts = "# Included\n\nFire.\n\n{}# Not included\n\nWar.\n\n{}"
    boats = "## Boats\n\nAll hulls.\n\n"
    assert [c[0] for c in changes(parts.format(boats, ""), parts.format("", boats))] == [
        "removed",
        "added",
    ]


def test_rising_fees_are_no_table_of_contents(changes):
    def fees(*amounts):
        return "\n\n".join(
            f"Berth {name} {fee}" for name, fee in zip("ABCDE", amounts, strict=True)
        )

    found = changes(fees(25, 45, 80, 120, 300), fees(30, 45, 80, 120, 350))
    assert [change[2:] for change in found] == [
        ("Berth A 25", "Berth A 30"),
        ("Berth E 300", "Berth E 350"),
    ]


def test_a_renumbered_section_is_found_and_only_its_rewording_listed(changes):
    old = """1. ## Fees

   1.1 Fees are due monthly.

2. ## Liability

   2.1 The cap is one year of fees.

   2.2 Fraud is never capped."""
    new = """1. Liability
    1. The cap is two years of fees.
    2. Fraud is never capped.

2. Fees
    1. Fees are due monthly."""
    wanted = [
        (
            "changed",
            "1. Liability",
            "2.1 The cap is one year of fees.",
            "1. The cap is two years of fees.",
        )
    ]
    assert changes(old, new) == changes(old, new, "liability") == wanted


def test_a_quantity_that_opens_a_line_is_no_section_number(changes):
    assert len(changes("# 2.4 GHz radios\n\nAllowed.", "# 3.5 GHz radios\n\nAllowed.")) == 1
    assert len(changes("Article 5 applies.", "Article 6 applies.")) == 1


def test_a_running_header_counts_and_its_page_number_does_not(cli, tmp_path):
    def edition(name, status, pages):
        def page(canvas, number):
            canvas.drawString(60, 820, f"Harbour rules, {status}")
            write(canvas, filler(number, 3) if number < 5 else "")
            canvas.drawString(300, 20, f"Page {number} of {pages}")

        return drawn(tmp_path / name, *(partial(page, number=n + 1) for n in range(pages)))

    cli("ingest", edition("a.pdf", "draft", 4), edition("b.pdf", "final", 4))
    assert "[-draft-] {+final+}" in (out := cli("diff", "a.pdf", "b.pdf").out)
    assert out.endswith("0 added, 0 removed, 1 changed, 0 restated.\n")


def test_each_row_of_a_long_table_is_a_change_of_its_own(changes):
    old, new = (
        table("Part | Price", *(f"Bolt {n} | {n + more}" for n in range(500))) for more in (1, 2)
    )
    assert changes(old, new) == [
        ("changed", "", f"Bolt {n} | {n + 1}", f"Bolt {n} | {n + 2}") for n in range(500)
    ]


def random_document(rng):
    """As sections, each a list of lines. Its few words and sentences repeat, as a contract's do."""
    words = "harbour tenant shall may not pay notice days fee berth".split()
    stock = [" ".join(rng.choices(words, k=6)).capitalize() + "." for _ in range(4)]
    sections = []
    for title in rng.choices(["Fees", "Notice", "Scope", "Other terms"], k=4):
        lines = [
            f"## {title}",
            *rng.choices(stock, k=2),
            f"- {rng.choice(words)} {rng.randint(1, 99)}",
        ]
        rows = [
            f"{word} | {rng.randint(1, 99)} | -{rng.randint(1, 99)}"
            for word in rng.sample(words, 2)
        ]
        sections.append([*lines, table("Item | 2024 | 2023", *rows)])
    return sections


def test_any_one_edit_is_reported(changes):
    for seed in range(40):
        rng = random.Random(seed)
        sections = random_document(rng)
        old = "\n\n".join(line for section in sections for line in section)
        if seed % 4 == 0:
            source, target = rng.sample(sections, 2)
            target.insert(rng.randint(1, 4), source.pop(rng.randint(1, 3)))
            new = "\n\n".join(line for section in sections for line in section)
            assert {"removed", "added"} == {change[0] for change in changes(old, new)}, seed
            continue
        token = rng.choice(list(re.finditer(r"-?\w+", old)))
        other = "zebra"
        if token[0][-1].isdigit():
            other = rng.choice([str(-int(token[0])), str(int(token[0]) + rng.choice([2, 7]))])
        found = changes(old, old[: token.start()] + other + old[token.end() :])
        assert any(other in (change[3] or "") for change in found), (seed, token, found)
        assert len(found) <= 3, (seed, found)
