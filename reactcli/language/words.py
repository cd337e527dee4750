"""How text is compared: keyword search, lookup, highlighting and quote checks all agree here."""

import re
import threading
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise

from Stemmer import Stemmer

from reactcli.language import LEXICONS

HANGUL = "\u1100-\u11ff\u3130-\u318f\uac00-\ud7a3"
KANA_HAN = "\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0002ffff"
UNSPACED = f"{HANGUL}{KANA_HAN}\u0e01-\u0e5b"
UNSPACED_CHARACTER = re.compile(f"[{UNSPACED}]")
# A run of a-z is taken in one step, for speed alone.
_LETTERS = rf"(?:[a-z]+(?![a-z])|[^\W\d_a-z{UNSPACED}]|[\u0900-\u0963\u0971-\u0dff])+"
_TOKEN = re.compile(rf"[{UNSPACED}]+|\d+(?:,\d\d\d(?!\d))*(?:\.\d+)?|{_LETTERS}")
_HYPHENATED = re.compile(rf"\b({_LETTERS})-(?=({_LETTERS}))")
_MARK_RANGES = "\u0300-\u036f\u0591-\u05c7\u0610-\u061a\u0640\u064b-\u065f\u0670\u00ad\u200b-\u200f"
_MARKS = re.compile(f"[{_MARK_RANGES}]")
RAISE = str.maketrans(
    "0123456789+-−()abcdefghijklmnoprstuvwxyz,", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ˒"
)
RAISED_MARKS = "⁰¹²³⁴-⁹⁽⁾˒ᵃ-ᶻʰ-ʸˡ-ˣⁱⁿ"
_RAISED = re.compile("(?<=[0-9])(?=[⁰¹²³⁴-⁹])|(?<=[a-z]{3})(?=[ᵃ-ᶻʰ-ʸˡ-ˣⁱⁿ])")
"""Before a footnote's mark or a power, which is no part of the number or word that it follows."""
_CONTROLS = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)
_PIECE = re.compile(
    rf"[{UNSPACED}]|\d+(?:,\d\d\d(?!\d))*(?:\.\d+)?|(?:{_LETTERS}|{_MARKS.pattern})+"
)
_SCRIPTS = {
    "Korean": f"[{HANGUL}]",
    "Japanese": "[\u3041-\u30ff]",
    "Chinese": "[\u3400-\u9fff]",
    "Thai": "[\u0e01-\u0e5b]",
    "Arabic script": "[\u0600-\u06ff]",
    "Hebrew": "[\u0590-\u05ff]",
    "Cyrillic script": "[\u0400-\u04ff]",
    "Greek": "[\u0370-\u03ff]",
    "Indic script": "[\u0900-\u0dff]",
}
_STEMMING = threading.Lock()
"""A stemmer may serve only one thread at a time."""
STOP_WORDS = LEXICONS["English"].function_words
FUNCTION_WORDS = {name: one.function_words for name, one in LEXICONS.items() if one.function_words}


def plain(text: str) -> str:
    """Text with nothing in it that a terminal would obey."""
    return _CONTROLS.sub("", text)


def fold(text: str) -> str:
    """Without case, accents, vowel points, ligatures or width."""
    if text.isascii():
        return text.lower()
    bare = _MARKS.sub("", unicodedata.normalize("NFKD", _RAISED.sub(" ", text)).casefold())
    return unicodedata.normalize("NFC", bare)


def terms(text: str) -> list[str]:
    """Words, numbers and, for Hangul and unspaced scripts, overlapping pairs of characters.

    Libraries store these, so a change here is a change of format.
    """
    folded = fold(text)
    found = " ".join(_TOKEN.findall(folded)).replace(",", "").replace(".", "·").split()
    if not folded.isascii() and UNSPACED_CHARACTER.search(folded):
        found = [term for token in found for term in _pairs(token)]
    if "-" in folded:
        dashed = " ".join(word for word in folded.split() if "-" in word)
        found += (first + second for first, second in _HYPHENATED.findall(dashed))
    return found


def _pairs(token: str) -> list[str]:
    if not UNSPACED_CHARACTER.match(token):
        return [token]
    return [token[at : at + 2] for at in range(max(1, len(token) - 1))]


def keywords(text: str) -> list[str]:
    return [term for term in dict.fromkeys(terms(text)) if term not in STOP_WORDS]


@cache
def _stemmer(name: str) -> Stemmer:
    return Stemmer(name)


@lru_cache(maxsize=50_000)
def stem(term: str, stemmer: str = "english") -> str:
    """Two texts are compared by the English stemmer, since a label is too short to show its
    language. The glossary uses each language's own."""
    with _STEMMING:
        return str(_stemmer(stemmer).stemWord(term))


def stems(text: str) -> set[str]:
    """Keywords without their endings, to measure overlap."""
    return {stem(term) for term in keywords(text)}


def occurrences(needle: str, text: str) -> Iterator[tuple[int, int]]:
    """Where `needle` stands in `text` as whole words, whatever the spacing and punctuation."""
    wanted = "".join(_pieces(needle)[0])
    pieces, spans = _pieces(text)
    starts, ends, at = {}, {}, 0
    for piece, (start, end) in zip(pieces, spans, strict=True):
        starts[at] = start
        at += len(piece)
        ends[at] = end
    joined = "".join(pieces)
    at = joined.find(wanted) if wanted else -1
    while at >= 0:
        whole = at in starts and at + len(wanted) in ends
        if whole:
            yield starts[at], ends[at + len(wanted)]
        at = joined.find(wanted, at + (len(wanted) if whole else 1))


def contains(needle: str, text: str) -> bool:
    return next(occurrences(needle, text), None) is not None


def _pieces(text: str) -> tuple[list[str], list[tuple[int, int]]]:
    if any("\u1100" <= char <= "\u11ff" for char in text[:200]):
        text = unicodedata.normalize("NFC", text)  # typed on macOS; pages are already composed
    matches = list(_PIECE.finditer(text))
    # A number is closed off, so that "8 5" is not "85".
    pieces = [fold(m[0]).replace(",", "") + "#" * m[0][0].isdigit() for m in matches]
    return pieces, [match.span() for match in matches]


@lru_cache(maxsize=1024)  # the check asks again for each objection
def language(text: str) -> str:
    """The language, or the script where that does not settle it. English when in doubt."""
    sample = fold(text[:20_000])
    counts = {name: len(re.findall(letters, sample)) for name, letters in _SCRIPTS.items()}
    if counts["Japanese"] * 10 > counts["Chinese"]:
        counts["Japanese"] += counts["Chinese"]
    name = max(counts, key=counts.__getitem__)
    if counts[name] * 3 > len(re.findall("[a-z]", sample)):
        return name
    # A word counts once for each that follows it, or "Los Angeles" down a column would be Spanish.
    used = Counter(word for word, _ in set(pairwise([*re.findall("[a-z]+", sample), ""])))
    votes = {name: sum(used[word] for word in words) for name, words in FUNCTION_WORDS.items()}
    name = max(votes, key=votes.__getitem__)
    return name if votes[name] > votes["English"] + 1 else "English"
