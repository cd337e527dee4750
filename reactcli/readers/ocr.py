"""Scanned pages, read by the system's Tesseract."""

import io
import os
import re
import shutil
import subprocess
import sys
from functools import cache
from itertools import groupby, islice
from statistics import median
from typing import TYPE_CHECKING, NamedTuple

from reactcli.document.tables import Box
from reactcli.errors import ReadError
from reactcli.language.words import language
from reactcli.readers.layout.marks import Word
from reactcli.readers.layout.rows import level_lines
from reactcli.readers.pages import SOFT_HYPHEN

if TYPE_CHECKING:
    import pypdfium2 as pdfium
    from PIL.Image import Image

DPI = 300
MAX_PIXELS = 30_000_000
SECONDS = 180
FLAT_COLOURS, FLAT_SHARE = 8, 0.75
"""In a chart or a diagram, so few colours cover so much."""
FIGURES, FEW = 0.2, 20
"""A page with this share of figures among its words, or with so few words, may be a table."""
MAX_REREAD = 20
INSTALL = {
    "darwin": "brew install tesseract tesseract-lang",
    "win32": "winget install UB-Mannheim.TesseractOCR",
}.get(sys.platform, "sudo apt install tesseract-ocr tesseract-ocr-kor")


@cache
def program() -> str:
    """Its installer for Windows does not put it on the path."""
    roots = map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"))
    folders = [
        os.path.join(r, *p, "Tesseract-OCR") for r in roots if r for p in ((), ("Programs",))
    ]
    return shutil.which("tesseract", path=os.pathsep.join([*os.get_exec_path(), *folders])) or ""


@cache
def languages() -> list[str]:
    """The languages to read in: REACTCLI_OCR_LANG, or English and Korean as far as installed."""
    if not program():
        return []
    listed = subprocess.run([program(), "--list-langs"], capture_output=True, check=False)
    installed = listed.stdout.decode(errors="replace").split()
    wanted = os.environ.get("REACTCLI_OCR_LANG", "kor+eng").split("+")
    return [name for name in wanted if name in installed]


def render(
    page: "pdfium.PdfPage", dpi: int, turn: int = 0, window: Box | None = None
) -> tuple["Image", float]:
    """The unrotated page turned clockwise, or a window on that, and its pixels a point."""
    width, height = page.get_size()
    scale = min(dpi / 72, (MAX_PIXELS / (width * height)) ** 0.5)
    rotation = (turn - page.get_rotation()) % 360
    width, height = (height, width) if rotation % 180 else (width, height)
    left, top, right, bottom = window or (0, 0, width, height)
    crop = left, max(0, height - bottom), max(0, width - right), top
    image: Image = page.render(scale, rotation, crop).to_pil()
    return image, scale


def read_rest(page: "pdfium.PdfPage", turn: int, known: str) -> list[Word]:
    """The words of a page whose legible part already shows its turn and its script."""
    image, scale = render(page, DPI * 2 // 3, turn)
    mode = "6" if language(known) == "Korean" else "3"
    marks = _recognise(image.convert("L"), mode, _likely(known))
    return _words([mark for mark in marks if mark.confidence > 30], scale)


def read_picture(page: "pdfium.PdfPage", turn: int, box: Box, known: str) -> str:
    """The words in a chart or a diagram. A photograph is passed over: it is slow and has none."""
    image, scale = render(page, DPI * 2 // 3, turn, box)
    small = image.convert("RGB").resize((64, 64), 0).point(lambda level: level // 16)
    counts = sorted((count for count, _ in small.getcolors(64 * 64) or ()), reverse=True)
    if sum(counts[:FLAT_COLOURS]) < FLAT_SHARE * 64 * 64:
        return ""
    marks = _recognise(image.convert("L"), "11", _likely(known))
    words = _words([m for m in marks if m.confidence > 70 and any(map(str.isalnum, m.text))], scale)
    lines = (sorted(line, key=lambda word: word.left) for line in level_lines(words))
    text = "\n".join(" ".join(word.text for word in line) for line in lines)
    return text.replace(SOFT_HYPHEN, "-") if len(text) > 8 else ""


def _likely(known: str) -> list[str]:
    korean = language(known) == "Korean"
    return [name for name in languages() if korean or name != "kor"] or languages()


def read_words(page: "pdfium.PdfPage") -> tuple[list[Word], int]:
    """The words, and the clockwise turn that makes them upright."""
    from reactcli.readers.cleaning import cleaned

    image, scale = render(page, DPI)
    image = image.convert("L")
    guess = re.search(r"Rotate: (\d+)", _tesseract(image, "--psm", "0", optional=True))
    best: tuple[float, list[Word], int] = (0, [], 0)
    # The guess needs a few lines of text, so a poor reading is tried the other ways up as well.
    for turn in dict.fromkeys((int(guess[1]) if guess else page.get_rotation(), 0, 180, 90, 270)):
        turned = cleaned(image.rotate(-turn, expand=True))
        marks = _recognise(turned, "3", languages())
        # Tesseract's page analysis tears lines of Hangul apart, and overlooks lone lines and cells.
        said = " ".join(mark.text for mark in marks)
        is_table = sum(mark.text[-1].isdigit() for mark in marks) > FIGURES * len(marks)
        if language(said) == "Korean" or is_table or len(marks) < FEW:
            by_lines = _recognise(turned, "6", _likely(said) if len(said) > FEW else languages())
            if language(said) == "Korean" or _sure(by_lines) >= 0.95 * _sure(marks):
                marks = by_lines
        score = _sure(marks)
        share = score / max(1, sum(len(mark.text) for mark in marks))
        if score > best[0] and share > 0.4:
            doubtful = (m for m in marks if is_table and m.confidence < 85 and m.text.isascii())
            again = {m: _reread(turned, m, _likely(said)) for m in islice(doubtful, MAX_REREAD)}
            marks = [again.get(mark, mark) for mark in marks]
            best = score, _words(marks, scale), turn
        if share > 0.7 and (guess or score > 12):
            break
    return best[1], best[2]


class _Mark(NamedTuple):
    """A word or, in Hangul, a syllable, with its box in pixels."""

    text: str
    line: tuple[str, ...]
    left: int
    top: int
    width: int
    height: int
    confidence: float
    spaced: bool


def _reread(image: "Image", mark: _Mark, wanted: list[str]) -> _Mark:
    """At another size. A figure alone in its cell has no words to lean on."""
    edge = mark.height // 2
    crop = image.crop(
        (mark.left - edge, mark.top - edge, mark.left + mark.width + edge, mark.top + 3 * edge)
    )
    again = _recognise(
        crop.resize((max(1, crop.width * 48 // max(1, crop.height)), 48)), "7", wanted
    )
    is_alike = [len(other.text) for other in again] == [len(mark.text)]
    is_better = is_alike and again[0].confidence > mark.confidence
    return mark._replace(text=again[0].text, confidence=again[0].confidence) if is_better else mark


def _sure(marks: list[_Mark]) -> int:
    """How many characters were read well, in words that lie level."""
    level = (mark for mark in marks if mark.width > mark.height or len(mark.text) < 3)
    return sum(len(mark.text) for mark in level if mark.confidence > 70)


def _recognise(image: "Image", mode: str, wanted: list[str]) -> list[_Mark]:
    """The table gives the boxes, and only the plain text says where the spaces are."""
    options = ["-l", "+".join(wanted), "--psm", mode, "-c", "preserve_interword_spaces=1"]
    options += ["-c", "tessedit_create_tsv=1", "-c", "tessedit_create_txt=1"]
    lines = [line.split("\t") for line in _tesseract(image, *options).splitlines()]
    text, at, marks = "\n".join(line[0] for line in lines if len(line) == 1), 0, []
    for row in lines:
        if len(row) == 12 and row[0] == "5" and (word := row[11].strip()):
            found = text.find(word, at)
            left, top, width, height = map(int, row[6:10])
            box = left, top, width, height
            marks.append(_Mark(word, tuple(row[2:5]), *box, float(row[10]), found != at))
            at = found + len(word) if found >= 0 else at
    return marks


def _words(marks: list[_Mark], scale: float) -> list[Word]:
    words: list[Word] = []
    for _, group in groupby(marks, key=lambda mark: mark.line):
        line = list(group)
        # Ink boxes vary with the letters; the layout wants one height a line, as fonts give.
        reach = 0.625 * sorted(mark.height for mark in line)[len(line) * 3 // 4] / scale
        middle = median(mark.top + mark.height / 2 for mark in line) / scale
        for mark in line:
            left, right = mark.left / scale, (mark.left + mark.width) / scale
            is_rest = re.match(r",\d{3}", mark.text) and words and words[-1].text[-1].isdigit()
            if (mark.spaced and not is_rest) or mark is line[0]:
                words.append(Word(mark.text, left, middle - reach, right, middle + reach))
            else:
                words[-1] = words[-1]._replace(text=words[-1].text + mark.text, right=right)
        if re.search("[a-z]-$", words[-1].text):
            words[-1] = words[-1]._replace(text=words[-1].text[:-1] + SOFT_HYPHEN)
    return words


def _tesseract(image: "Image", *arguments: str, optional: bool = False) -> str:
    data = io.BytesIO()
    image.save(data, "PPM")
    done = subprocess.run(
        [program(), "-", "-", "--dpi", str(DPI), *arguments],
        input=data.getvalue(),
        capture_output=True,
        timeout=SECONDS,
        env=os.environ | {"OMP_THREAD_LIMIT": "1"},  # pages already run side by side
        check=False,
    )
    if done.returncode and not optional:
        cause = done.stderr.decode(errors="replace").strip()[-200:]
        raise ReadError(f"Tesseract failed ({cause}). Reinstall it, or pass --ocr never.")
    return done.stdout.decode(errors="replace")
