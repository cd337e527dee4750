"""From the codes that a font gives to the characters that a person sees."""

import re
import unicodedata
from functools import lru_cache

from reactcli.readers.pages import SOFT_HYPHEN

PRIVATE = re.compile("[\ue000-\uf8ff]")
ACCENTS = dict(
    zip(
        "´`¨ˆ˜¸ˇ˘˙˚˝¯˛^~",
        "\u0301\u0300\u0308\u0302\u0303\u0327\u030c\u0306\u0307\u030a\u030b\u0304\u0328\u0302\u0303",
        strict=True,
    )
)
ACCENTS |= {mark: mark for mark in ACCENTS.values()}

_COMPATIBLE = re.compile("[\ufb00-\ufdff\ufe70-\ufefc\u2e80-\u2fdf]+")
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]|\u00ad(?!$)")
# Some fonts give the hyphen that they draw as a soft one. Beside a figure it is never that.
_PLAIN_KOREAN = re.compile("[!-~가-힣]+")
_DRAWN_HYPHEN = re.compile("(?<![^\\W\\d_])\u00ad|\u00ad(?=[\\d$€£(.])")
_UNMAPPED = re.compile("[\x00-\x1f\x7f-\x9f\ufffe\uffff]")

_SYMBOL = dict(
    enumerate(
        " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"
        "‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
        0x20,
    )
) | dict(enumerate("€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…│─↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑", 0xA0))
_WINGDINGS = dict(zip(b"\xfb\xfc\xfd\xfexoprq\xa8", "✗✓☒☑☒☐☐☐☐☐", strict=True))
_WINGDINGS |= dict(
    zip(b"lmnuv\x9f\xa1\xa4\xa7\xab\xd8JKLCD(*", "●○■◆❖•○◉▪★➢☺😐☹👍👎☎✉", strict=True)
)
_WINGDINGS |= dict(
    zip(b"\xd9\xda\xdf\xe0\xe1\xe2\xe7\xe8\xe9\xea\xef\xf0\xf1\xf2", "▲▼←→↑↓←→↑↓⇦⇨⇧⇩", strict=True)
)
_DINGBATS = {code: chr(0x26E0 + code) for code in range(0x21, 0x7F)}
_DINGBATS |= dict(zip(b"Hlnstuw", "★●■▲▼◆◗", strict=True))
_TABLES = {
    r"^Symbol(MT|PS)?\b": _SYMBOL,
    r"OpenSymbol|StandardSym": _SYMBOL,
    r"Wingdings[ -]?2": dict(zip(b"OPQRST\xa3\x97\x98\x99", "✗✓☒☑☒☒☐•●○", strict=True)),
    r"Wingdings[ -]?3": dict(zip(b"pqtu\x81\x82fghi", "▲▼◀▶▲▼←→↑↓", strict=True)),
    r"Wingdings": _WINGDINGS,
    r"Webdings": dict(zip(b"arcgn=456", "✓✗☐■●•▶▲▼", strict=True)),
    r"Dingbats|MonotypeSorts": _DINGBATS,
    r"Awesome": {0x0C: "✓", 0x0D: "✗", 0x46: "☑", 0x58: "✓", 0x57: "✗", 0x96: "☐", 0x68: "−"},
}


@lru_cache(maxsize=256)
def symbols(font: str) -> dict[int, str]:
    """For a font of signs: its own codes, and their copies in the private area, to Unicode."""
    name = font.rpartition("+")[2]
    table = next((t for pattern, t in _TABLES.items() if re.search(pattern, name, re.I)), {})
    private = {0xF000 + code: sign for code, sign in table.items()}
    if re.search("Awesome|OpenSymbol|StandardSym", name):
        return private
    return private | {code: sign for code, sign in table.items() if chr(code) not in "×÷¬µ"}


def spelled(word: str) -> str:
    """The word as a person would type it."""
    if (word.isascii() and word.isprintable()) or _PLAIN_KOREAN.fullmatch(word):
        return word
    word = _DRAWN_HYPHEN.sub("-", word)
    if word[-1] in "\ufffe\x02":
        word = word[:-1] + SOFT_HYPHEN
    word = word.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    word = _COMPATIBLE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), word)
    return unicodedata.normalize("NFC", _UNMAPPED.sub("\ufffd", _INVISIBLE.sub("", word)))
