import random
import zipfile
from io import BytesIO

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image

from reactcli.reports.word.new_file import NewFile
from tests import word_files
from tests.pdfs import pdf

RIGHT, WRONG = "Rents were $4,130 thousand in 2024.", "Rents were $3,990 thousand in 2024."
DEPTH = "The main channel was dredged to a depth of 16.5 metres."
FARES = "Ferry fares were $8,910 thousand in 2024."


@pytest.fixture
def check(cli, library):
    return lambda memo, out: cli("check", memo, "--doc", "harbour", "--out", out)


def ours(path, *stories):
    return [on for author, on, _ in word_files.comments(path, *stories) if author == "reactcli"]


@pytest.fixture
def memo(tmp_path):
    file = NewFile("Memo", "")
    file.document.core_properties.author = "Ann"
    file.paragraph(WRONG, "Heading 1")
    paragraph = file.paragraph(f"{RIGHT} Rents were $3,")
    paragraph.add_run("990").bold = True
    tracked = f'{nsdecls("w")} w:author="Bob"'
    deleted = f"<w:del {tracked}><w:r><w:delText> million</w:delText></w:r></w:del>"
    inserted = f'<w:ins {tracked}><w:r><w:t xml:space="preserve"> thousand</w:t></w:r></w:ins>'
    paragraph._p.extend(map(parse_xml, (deleted, inserted)))
    last = paragraph.add_run(" in 2024. Is that enough?")
    file.document.add_comment(last, "Ask the harbour master.", "Ann")
    file.footnote(paragraph, DEPTH)
    Image.new("RGB", (9, 9), "red").save(picture := BytesIO(), "PNG")
    file.document.add_picture(picture)
    table = file.table(2)
    for row in (
        ("In thousands of dollars", "2024"),
        ("Surplus", "6,345"),
        ("Ferry fares", "8,910"),
    ):
        for cell, text in zip(file.add_row(table), row, strict=True):
            cell.add_run(text)
    (tmp_path / "memo.docx").write_bytes(file.close())
    return tmp_path / "memo.docx"


def test_the_users_own_file_gains_comments_and_nothing_else(check, memo):
    before = memo.read_bytes()
    assert check(memo, "checked.docx").code == 3
    assert memo.read_bytes() == before
    assert ours("checked.docx", "footnotes") == [WRONG, "Ferry fares8,910", DEPTH]
    found = word_files.comments("checked.docx", "footnotes")
    assert ("Ann", " in 2024. Is that enough?", "Ask the harbour master.\n") in found
    assert all(words in found[0][2] for words in ("Contradicted", "4,130", "report.pdf, page 4"))
    heading = word_files.part("checked.docx")[0][0]
    assert heading.find(f"{word_files.W}commentRangeStart") is None
    for without in ((), ["ins"], ["del"]):
        assert (
            len({word_files.text(word_files.part(p), without) for p in (memo, "checked.docx")}) == 1
        )
    assert [r.text for r in docx.Document("checked.docx").paragraphs[1].runs if r.bold] == ["990"]
    with zipfile.ZipFile(memo) as old, zipfile.ZipFile("checked.docx") as new:
        for name in ("word/styles.xml", "word/media/image1.png"):
            assert new.read(name) == old.read(name)
        assert b'Target="comments.xml"' in new.read("word/_rels/footnotes.xml.rels")
    assert docx.Document("checked.docx").core_properties.author == "Ann"


def test_a_second_check_replaces_our_comments_alone(check, memo):
    check(memo, "checked.docx")
    file = docx.Document("checked.docx")
    next(
        run for run in file.paragraphs[1].runs if run.text == "Rents were $3,"
    ).text = "Rents were $4,"
    next(run for run in file.paragraphs[1].runs if run.bold).text = "130"
    file.save("mended.docx")
    check("mended.docx", "again.docx")
    assert ours("again.docx", "footnotes") == ["Ferry fares8,910", DEPTH]
    assert [author for author, *_ in word_files.comments("again.docx", "footnotes")].count(
        "Ann"
    ) == 1
    assert check("again.docx", "again.docx").code == 2


def test_a_comment_sits_on_its_words_however_the_runs_are_cut(check):
    rng, file, wanted = random.Random(0), docx.Document(), []
    for _ in range(12):
        said = rng.choices([RIGHT, WRONG, DEPTH, FARES, "Penguins."], k=rng.randint(1, 3))
        said = ["Penguins."] if "Penguins." in said else said
        wanted += [sentence for sentence in said if sentence != RIGHT]
        text, paragraph = (
            " ".join(said),
            file.add_paragraph(style=rng.choice([None, "List Number"])),
        )
        cuts = sorted(rng.sample(range(len(text)), rng.randrange(5)))
        for start, end in zip([0, *cuts], [*cuts, None], strict=True):
            paragraph.add_run(text[start:end]).italic = rng.random() < 0.5
    file.save("memo.docx")
    check("memo.docx", "checked.docx")
    assert ours("checked.docx") == wanted


@pytest.mark.parametrize("name", ["memo.md", "memo.pdf"])
def test_another_format_becomes_a_word_file(check, tmp_path, name):
    text = f"# Income\n{RIGHT} {FARES}"
    pdf(tmp_path / name, text) if name.endswith(".pdf") else (tmp_path / name).write_text(text)
    check(name, "checked.docx")
    assert [(p.style.name, p.text) for p in docx.Document("checked.docx").paragraphs] == [
        ("Heading 1", "Income"),
        ("Normal", f"{RIGHT} {FARES}"),
    ]
    assert ours("checked.docx") == [FARES]


def test_a_markdown_memo_loses_no_text(check, tmp_path):
    table = "| Line | Source |\n|---|---|\n| **Rents** | annual.pdf |"
    (tmp_path / "memo.md").write_text(f"{FARES}\n\n{table}\n\nhttps://example.org/a\n")
    check("memo.md", "checked.docx")
    text = word_files.text(word_files.part("checked.docx"))
    assert text.split() == f"{FARES} Line Source Rents annual.pdf https://example.org/a".split()
