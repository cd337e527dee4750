"""A page's own text, as words with boxes, in the order in which the file draws them."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from itertools import groupby
from string import ascii_lowercase

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from reactcli.readers.pages import SOFT_HYPHEN, Word

RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_WORD = re.compile("[^\\s\ufffe\x02]+[\ufffe\x02]?")
_COMPATIBLE = re.compile("[\ufb00-\ufdff\ufe70-\ufefc\u2e80-\u2fdf]+")
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]|\u00ad(?!$)")
_UNMAPPED = re.compile("[\x00-\x1f\x7f-\x9f\ufffe\uffff]")
_NOISE = re.compile("[\ufffd\ue000-\uf8ff]|■■|[¡-¶¸-ÿ]{3}")
_FOUR_LETTERS = re.compile("[^A-Za-z]*[A-Za-z]" * 4)
_BOLD = re.compile(rb"bold|black|heavy|demi|medi$|cmbx|sfbx", re.IGNORECASE)


def read_words(page: pdfium.PdfPage) -> tuple[list[Word], int]:
    """The words, and the clockwise turn in degrees that makes the unrotated page's text upright."""
    shown_as = page.get_rotation()
    textpage = page.get_textpage()
    turn = _upright(textpage)
    if turn != shown_as:  # PDFium orders the text as if the page's rotation made it upright
        textpage.close()
        page.set_rotation(turn)
        textpage = page.get_textpage()
        page.set_rotation(shown_as)
    handle, count = textpage.raw, textpage.count_chars()
    text = textpage.get_text_range()
    if len(text) != count:  # offsets must be character indices
        text = "".join(chr(min(raw.FPDFText_GetUnicode(handle, i), 0x10FFFF)) for i in range(count))
    x0, y0, x1, y1 = page.get_bbox()
    width, height = x1 - x0, y1 - y0
    first, last, font = raw.FS_RECTF(), raw.FS_RECTF(), ctypes.create_string_buffer(128)
    words = []
    for match in _WORD.finditer(text):
        raw.FPDFText_GetLooseCharBox(handle, match.start(), first)
        raw.FPDFText_GetLooseCharBox(handle, match.end() - 1, last)
        left, right = min(first.left, last.left) - x0, max(first.right, last.right) - x0
        top, bottom = y1 - first.top, y1 - first.bottom
        if turn % 180:
            left, right = first.left - x0, first.right - x0
            top, bottom = min(top, y1 - last.top), max(bottom, y1 - last.bottom)
        if right < 0 or left > width or bottom < 0 or top > height:
            continue
        if turn == 90:
            left, top, right, bottom = height - bottom, left, height - top, right
        elif turn == 180:
            left, top, right, bottom = width - right, height - bottom, width - left, height - top
        elif turn == 270:
            left, top, right, bottom = top, width - right, bottom, width - left
        # Weight matters only for headings, so only the ends of a line are asked for theirs.
        bold = False
        if (
            text[match.start() - 1 : match.start()] in "\n"
            or text[match.end() : match.end() + 2] in " \r\n"
        ):
            raw.FPDFText_GetFontInfo(handle, match.start(), font, len(font), None)
            bold = bool(_BOLD.search(font.value))
        word = match[0]
        if not word.isascii() and RIGHT_TO_LEFT.search(word):
            word = _unreversed(textpage, match.start(), word)
        if spelled := _spelled(word):
            words.append(Word(spelled, left, top, right, max(bottom, top + 1), bold))
    textpage.close()
    return words, turn


def _upright(textpage: pdfium.PdfTextPage) -> int:
    count = textpage.count_chars()
    angles = Counter(
        round(math.degrees(raw.FPDFText_GetCharAngle(textpage.raw, index)) / 90) % 4
        for index in range(0, count, count // 40 + 1)
        if not raw.FPDFText_IsGenerated(textpage.raw, index)
    )
    return -90 * angles.most_common(1)[0][0] % 360 if angles else 0


def _unreversed(textpage: pdfium.PdfTextPage, start: int, word: str) -> str:
    """PDFium reverses most right-to-left words, the letters within a ligature too, but not all."""
    boxed = groupby(enumerate(word, start), lambda c: textpage.get_charbox(c[0], loose=True))
    glyphs = [(box[0], "".join(char for _, char in chars)) for box, chars in boxed]
    lettered = [left for left, chars in glyphs if chars.isalpha() and RIGHT_TO_LEFT.match(chars)]
    if lettered and lettered[0] < lettered[-1]:
        return "".join(chars for _, chars in reversed(glyphs))
    return "".join(chars[::-1] for _, chars in glyphs)


def _spelled(word: str) -> str:
    """The word as a person would type it."""
    if word.isascii() and word.isprintable():
        return word
    if word[-1] in "\ufffe\x02":
        word = word[:-1] + SOFT_HYPHEN
    word = word.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    word = _COMPATIBLE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), word)
    word = _UNMAPPED.sub("\ufffd", _INVISIBLE.sub("", word))
    word = re.sub("^[\ue000-\uf8ff]$", "•", word)  # a symbol font's bullet
    return unicodedata.normalize("NFC", word)


def legible(words: list[Word]) -> list[Word]:
    """The words, less those of fonts that map glyphs to the wrong characters or to none."""
    sound = [word for word in words if word.text.isascii() or not _NOISE.search(word.text)]
    if length(sound) >= 0.8 * length(words) - 12:
        return [] if _scrambled(words) else words
    # A bad font's other words look clean. They are known by their size.
    votes: Counter[float] = Counter()
    for word in words:
        votes[_size(word)] += len(word.text) * (2 if _NOISE.search(word.text) else -1)
    sound = [word for word in sound if votes[_size(word)] <= 0]
    return [] if _scrambled(sound) else sound


def _size(word: Word) -> float:
    return round(word.bottom - word.top, 1)


def length(words: list[Word]) -> int:
    return sum(len(word.text) for word in words)


def _scrambled(words: list[Word]) -> bool:
    latin = [word.text for word in words if _FOUR_LETTERS.match(word.text)]
    if len(latin) < 8 or sum(map(len, latin)) < length(words) / 2:
        return False
    count = "".join(latin).lower().count
    letters, vowels, rare = (sum(map(count, s)) for s in (ascii_lowercase, "aeiouy", "qxzjkwv"))
    return vowels < letters * 0.26 and rare > letters * 0.15
