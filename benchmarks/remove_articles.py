"""Make a question set unanswerable by taking each question's article out of its PDF.

    python benchmarks/remove_articles.py SET/questions.jsonl OUT
    reactcli eval OUT/questions.jsonl

An article runs from one heading to the next. Whole pages go, so the ends of its neighbours go too.
"""

import json
import sys
from pathlib import Path

import pypdfium2 as pdfium

from reactcli.evaluation.questions import locate, read_questions
from reactcli.readers.reader import Reader


def main(source, out):
    questions = read_questions(source)
    path = locate(questions[0].file, source.parent)
    with Reader(60) as reader:
        pages = reader.read(path, None, "never", lambda *_: None).pages
    headed = [(p.number, start == p.body[0]) for p in pages for start, _, _ in p.headings]
    ends = [number - opens_page for number, opens_page in headed[1:]] + [len(pages)]
    articles = [range(first, last + 1) for (first, _), last in zip(headed, ends, strict=True)]
    out.mkdir(parents=True, exist_ok=True)
    lines = []
    for question in questions:
        gone = {page for article in articles if question.pages[0] in article for page in article}
        name = f"without-{min(gone)}-{max(gone)}.pdf"
        if not (out / name).exists():
            kept = [page.number - 1 for page in pages if page.number not in gone]
            copy = pdfium.PdfDocument.new()
            copy.import_pages(pdfium.PdfDocument(path), kept)
            copy.save(out / name)
        entry = {"id": question.id, "question": question.question, "answer": None, "file": name}
        lines.append(json.dumps(entry) + "\n")
    (out / "questions.jsonl").write_text("".join(lines))
    print(f"{len(articles)} articles, {len(lines)} questions")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
