"""Scanned pages, read by the system's Tesseract."""

import io
import os
import re
import shutil
import subprocess
import sys
from functools import cache
from itertools import groupby
from statistics import median
from typing import TYPE_CHECKING

from reactcli.errors import ReadError
from reactcli.readers.pages import SOFT_HYPHEN, Word

if TYPE_CHECKING:
    import pypdfium2 as pdfium
    from PIL.Image import Image

DPI = 300
MAX_PIXELS = 30_000_000
SECONDS = 180
INSTALL = {
    "darwin": "brew install tesseract tesseract-lang",
    "win32": "winget install UB-Mannheim.TesseractOCR",
}.get(sys.platform, "sudo apt install tesseract-ocr tesseract-ocr-kor")


@cache
def languages() -> list[str]:
    """The languages to read in: REACTCLI_OCR_LANG, or English and Korean as far as installed."""
    if not shutil.which("tesseract"):
        return []
    listed = subprocess.run(["tesseract", "--list-langs"], capture_output=True, check=False)
    installed = listed.stdout.decode(errors="replace").split()
    wanted = os.environ.get("REACTCLI_OCR_LANG", "kor+eng").split("+")
    return [name for name in wanted if name in installed]


def render(page: "pdfium.PdfPage", dpi: int, turn: int = 0) -> tuple["Image", float]:
    """The unrotated page turned clockwise, and its pixels a point."""
    width, height = page.get_size()
    scale = min(dpi / 72, (MAX_PIXELS / (width * height)) ** 0.5)
    image: Image = page.render(scale, rotation=(turn - page.get_rotation()) % 360).to_pil()
    return image, scale


def read_words(page: "pdfium.PdfPage") -> tuple[list[Word], int]:
    """The words, and the clockwise turn that makes them upright."""
    image, scale = render(page, DPI)
    image = image.convert("L")
    guess = re.search(r"Rotate: (\d+)", _tesseract(image, "--psm", "0", optional=True))
    best: tuple[float, list[Word], int] = (0, [], 0)
    # The guess needs a few lines of text, so a poor reading is tried the other ways up as well.
    for turn in dict.fromkeys((int(guess[1]) if guess else page.get_rotation(), 0, 180, 90, 270)):
        turned = image.rotate(-turn, expand=True)
        rows = _recognise(turned, "3") or ([] if guess else _recognise(turned, "6"))
        sure = [r for r in rows if float(r[10]) > 70 and (int(r[8]) > int(r[9]) or len(r[11]) < 3)]
        score = sum(len(row[11]) for row in sure)
        share = score / max(1, sum(len(row[11]) for row in rows))
        if score > best[0] and share > 0.4:
            best = score, _words(rows, scale), turn
        if share > 0.7 and (guess or score > 12):
            break
    return best[1], best[2]


def _recognise(image: "Image", mode: str) -> list[list[str]]:
    table = _tesseract(image, "-l", "+".join(languages()), "--psm", mode, "tsv")
    rows = [line.split("\t") for line in table.splitlines()[1:]]
    return [row for row in rows if len(row) == 12 and row[11].strip()]


def _words(rows: list[list[str]], scale: float) -> list[Word]:
    words: list[Word] = []
    for _, group in groupby(rows, key=lambda row: row[2:5]):
        line = [(row[11], *(int(value) / scale for value in row[6:10])) for row in group]
        # Ink boxes vary with the letters; the layout wants one height a line, as fonts give.
        height = 1.25 * sorted(word[4] for word in line)[len(line) * 3 // 4]
        middle = median(word[2] + word[4] / 2 for word in line)
        for index, (text, left, _top, width, _height) in enumerate(line):
            # Tesseract gives Hangul a syllable at a time.
            syllable = re.search("[가-힣]", text + words[-1].text[-1]) if index else None
            if syllable and left - words[-1].right < 0.24 * height:
                text, left, width = words[-1].text + text, words[-1].left, width + left
                width -= words.pop().left
            words.append(Word(text, left, middle - height / 2, left + width, middle + height / 2))
        if re.search("[a-z]-$", words[-1].text):
            words[-1] = words[-1]._replace(text=words[-1].text[:-1] + SOFT_HYPHEN)
    return words


def _tesseract(image: "Image", *arguments: str, optional: bool = False) -> str:
    data = io.BytesIO()
    image.save(data, "PPM")
    done = subprocess.run(
        ["tesseract", "-", "-", "--dpi", str(DPI), *arguments],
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
