"""Words that a line's end broke. The rest of the document shows how each is written."""

import re
from collections import Counter

from reactcli.language import LEXICONS
from reactcli.language.words import STOP_WORDS
from reactcli.readers.pages import SOFT_HYPHEN, WRAP, Sheet

_BROKEN = re.compile(rf"(?<![\w-])([\w-]*){SOFT_HYPHEN}(\w*)")
_WRAPPED = re.compile(rf"([가-힣]*){WRAP}(?=([가-힣]+))")


def mend_hyphens(sheets: list[Sheet]) -> None:
    texts = ["\n".join(text for line in sheet.lines for text in line.texts) for sheet in sheets]
    broken = [sheet for sheet, text in zip(sheets, texts, strict=True) if SOFT_HYPHEN in text]
    tokens = {token for text in texts for token in text.lower().split()} if broken else set()
    vocabulary = set(re.findall(r"[\w-]+", " ".join(t for t in tokens if SOFT_HYPHEN not in t)))
    for sheet in broken:
        for at, line in enumerate(sheet.lines):
            sheet.lines[at] = line._replace(parts=[_mend(part, vocabulary) for part in line.parts])
            if line.grid:
                line.grid.slots[:] = [
                    s._replace(text=_mend(s.text, vocabulary)) for s in line.grid.slots
                ]


def _mend(text: str, vocabulary: set[str]) -> str:
    """Close up a word broken at a line's end, but keep the hyphen of a compound."""

    def mended(match: re.Match[str]) -> str:
        first, second = match[1], match[2]
        closed, kept = first + second, f"{first}-{second}"
        if not second:  # nothing follows, so it is a minus or a dash
            return kept
        if closed.lower() in vocabulary and closed.isalpha():
            return closed
        if second in STOP_WORDS and (first.isupper() or second in ("and", "or")):
            return f"{first}- {second}"
        both_words = {first.lower(), second.lower()} <= vocabulary and len(first) > 2
        plain = closed.isalpha() and (second.islower() or closed.isupper())
        return kept if kept.lower() in vocabulary or both_words or not plain else closed

    return _BROKEN.sub(mended, text) if SOFT_HYPHEN in text else text


def mend_wraps(sheets: list[Sheet]) -> None:
    """Korean. With nothing to go by, two syllables belong together if they mostly stand so."""
    text = "\n".join(part for sheet in sheets for line in sheet.lines for part in line.texts)
    if WRAP not in text:
        return
    words = set(re.findall("[가-힣]+", text))
    pairs = Counter(re.findall("(?=([가-힣] ?[가-힣]))", text))

    def mended(match: re.Match[str]) -> str:
        first, second = match.groups()
        is_bound = first + second in words or second in LEXICONS["Korean"].endings
        together, apart = pairs[first[-1] + second[0]], pairs[f"{first[-1]} {second[0]}"]
        return first if is_bound or together > 2 * apart else f"{first} "

    for sheet in sheets:
        sheet.lines = [
            line._replace(parts=[_WRAPPED.sub(mended, part) for part in line.parts])
            for line in sheet.lines
        ]
