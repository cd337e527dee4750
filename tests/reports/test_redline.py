import random

import docx
import pytest

from reactcli import Library
from reactcli.reports.word import redline
from tests import offices, word_files
from tests.pdfs import filler, pdf
from tests.word_files import W

REJECTED, ACCEPTED = ("ins", "moveTo"), ("del", "moveFrom")
FEES = "The customer shall pay all fees within thirty days."
AUDIT = "The supplier may audit the customer once a year."


def below_the_summary(path):
    body = word_files.part(path)[0]
    at = next(n for n, block in enumerate(body) if block.find(f".//{W}br[@{W}type]") is not None)
    del body[: at + 1]
    return body


def test_changes_and_moves_are_tracked_after_a_summary(cli, tmp_path):
    law, notice = "This agreement is governed by Irish law.", "Notices must be given in writing."
    offices.page(
        tmp_path / "old.html", f"<h1>Fees</h1><p>{FEES}<p>{AUDIT}<h1>Law</h1><p>{law} {notice}"
    )
    later = FEES.replace("thirty", "sixty")
    offices.page(
        tmp_path / "new.html", f"<h1>Fees</h1><p>{later}<h1>Law</h1><p>{law} {notice}<p>{AUDIT}"
    )
    cli("ingest", "old.html", "new.html", "--embedder", "openai:e")
    assert cli("diff", "old", "new", "--out", "r.docx").code == 0
    assert "1 added, 1 removed, 1 changed" in word_files.text(word_files.part("r.docx"))
    body = below_the_summary("r.docx")

    def tracked(name):
        return [said for one in body.iter(W + name) if (said := "".join(one.itertext()).strip())]

    assert list(map(tracked, ("del", "ins", "moveFrom", "moveTo"))) == [
        ["thirty"],
        ["sixty"],
        [AUDIT],
        [AUDIT],
    ]
    [source], [target] = (body.iter(f"{W}move{end}RangeStart") for end in ("From", "To"))
    assert source.get(f"{W}name") == target.get(f"{W}name")
    assert [line.strip() for line in word_files.text(body, REJECTED).splitlines()] == [
        *("Fees", FEES, AUDIT, "Law", f"{law} {notice}")
    ]
    cli("diff", "old", "new", "--section", "Fees", "--out", "r.docx")
    assert word_files.text(below_the_summary("r.docx"), ACCEPTED).split() == f"Fees {later}".split()


def edition(rng, blocks):
    """Each block is a heading, a list of sentences or a table's rows."""
    blocks = [list(block) if isinstance(block, list) else block for block in blocks]
    for _ in range(rng.randrange(1, 7)):
        at, block = rng.randrange(len(blocks)), rng.choice(blocks)
        change = rng.choice(["drop", "move", "add", "reword", "split", "join"])
        if change in ("drop", "move"):
            taken = blocks.pop(at)
            if change == "move":
                blocks.insert(rng.randrange(len(blocks)), taken)
        elif change == "add":
            blocks.insert(at, random_block(rng))
        elif isinstance(block, list) and isinstance(block[0], tuple):
            block[rng.randrange(len(block))] = filler(rng.random(), 1)[:12], "7", str(at)
            del block[2 : 2 + rng.randrange(2)]
        elif isinstance(block, list) and change == "reword":
            block[0] = block[0].replace(rng.choice(block[0].split()[:-1]), "Slate", 1)
        elif isinstance(block, list) and change == "split" and len(block) > 1:
            blocks.insert(blocks.index(block) + 1, [block.pop()])
        elif isinstance(block, list):
            block.insert(rng.randrange(len(block) + 1), filler(rng.random(), 1))
    return blocks


def random_block(rng):
    kind = rng.choice(["heading", "text", "text", "text", "table"])
    if kind == "table":
        rows = [(filler(rng.random(), 1)[:12], str(rng.randrange(99)), "5") for _ in range(3)]
        return [("Item", "2023", "2024"), *rows]
    if kind == "heading":
        return filler(rng.random(), 1)[:20]
    return [rng.choice([FEES, "• Yes.", filler(rng.random(), 1)]) for _ in range(rng.randint(1, 3))]


def written(path, blocks):
    """The file, and its words."""
    parts, words = [], []
    for number, block in enumerate(blocks, 1):
        if isinstance(block, list) and isinstance(block[0], tuple):
            parts.append(block if path.suffix == ".html" else "Table omitted.")
            words += (
                [cell for row in block for cell in row] if path.suffix == ".html" else parts[-1:]
            )
        else:
            words.append(f"{number}. {block if isinstance(block, str) else ' '.join(block)}")
            tags = ("<h2>{}</h2>", "<p>{}</p>") if path.suffix == ".html" else ("# {}", "{}")
            words[-1] = words[-1] if path.suffix == ".html" else words[-1].replace("• ", "")
            parts.append(tags[isinstance(block, list)].format(words[-1]))
    file = offices.page(path, *parts) if path.suffix == ".html" else pdf(path, "\n".join(parts))
    return file, "".join("".join(words).split())


@pytest.mark.parametrize(("ending", "rounds"), [(".html", 30), (".pdf", 5)])
def test_rejecting_all_gives_the_old_text_and_accepting_all_the_new(tmp_path, ending, rounds):
    rng, library, pairs = random.Random(1), Library.open(embedder="openai:e"), []
    for n in range(rounds):
        old = [random_block(rng) for _ in range(10)]
        sides = {"old": old, "new": edition(rng, old)}
        pairs.append([written(tmp_path / f"{name}{n}{ending}", one) for name, one in sides.items()])
    library.ingest([file for pair in pairs for file, _ in pair])
    for (old, was), (new, now) in pairs:
        (tmp_path / "r.docx").write_bytes(redline.render(library.diff(str(old), str(new))))
        body = below_the_summary(tmp_path / "r.docx")
        assert "".join(word_files.text(body, REJECTED).split()) == was
        assert "".join(word_files.text(body, ACCEPTED).split()) == now


def test_a_comment_stays_out_and_a_space_that_changes_a_word_is_tracked(cli, tmp_path):
    for name, said in (
        ("old.docx", "He is not able to pay."),
        ("new.docx", "He is notable to pay."),
    ):
        file = docx.Document()
        file.add_comment(file.add_paragraph().add_run(said), "Do not show this.")
        file.save(name)
    cli("ingest", "old.docx", "new.docx", "--embedder", "openai:e")
    cli("diff", "old", "new", "--out", "r.docx")
    body = below_the_summary("r.docx")
    assert word_files.text(body, REJECTED).strip() == "He is not able to pay."
    assert word_files.text(body, ACCEPTED).strip() == "He is notable to pay."
